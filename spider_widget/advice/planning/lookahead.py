"""A look one card ahead (expectimax), where the game is in any doubt and the best plans are close.

Each of those plans is tried with every card that it could turn, and a narrow beam says how the
game would stand then. Only with one suit are there few enough such cards.
"""

from __future__ import annotations

import math
from collections import Counter
from itertools import chain
from typing import Final

import numpy as np

from ...batch.layers import Reach
from ...common.slices import Sliced
from ...engine.cards import KING
from ...engine.deck import unseen_cards
from ...engine.lines import positions_along, turned_columns
from ...engine.position import Position
from ..model.weights import HOPELESS, UNIT
from .beam import Beam, Effort
from .planner import Candidate, ranked_stops

_NARROW: Final = Effort(width=12, idle_layers=5, reach=Reach.SPLITS, finalists=3)
CERTAIN: Final = 100_000  # chances are whole numbers too, so that all machines agree
_CLOSE: Final = 3 * UNIT // 10
_NO_DOUBT: Final = 99_000
_MOST_WEIGHED: Final = 6
_OWN_SHARE: Final = 30  # per cent of a plan's final chance, for the one that it came with


def looked_ahead(position: Position, plans: list[Candidate]) -> Sliced[list[Candidate]]:
    """The same plans, perhaps with another one first."""
    is_one_suit = position.ranks == KING and len({*position.sets}) == 1
    if not is_one_suit or _chance(plans[0].score) >= _NO_DOUBT:
        return plans
    ends = {
        plan: end
        for plan in plans[:_MOST_WEIGHED]
        if plan.score > plans[0].score - _CLOSE and not plan.moves[-1].is_deal
        if turned_columns(position, end := positions_along(position, plan.moves)[-1])
    }
    if len(ends) < 2 or plans[0] not in ends:
        return plans
    yield  # the search that made the plans may have used up its slice
    ahead = yield from chances_after_the_turn(position, list(ends.values()))
    chances = {
        plan: _OWN_SHARE * _chance(plan.score) + (100 - _OWN_SHARE) * chance
        for plan, chance in zip(ends, ahead, strict=True)
    }
    best = max(chances, key=chances.__getitem__)
    return [best, *(plan for plan in plans if plan is not best)]


def chances_after_the_turn(start: Position, ends: list[Position]) -> Sliced[list[int]]:
    """For each end, the mean chance over the cards that its newly turned one could be."""
    unseen = Counter(unseen_cards(chain(*start.columns), "".join(start.sets), start.ranks))
    beam, cards = Beam(start, _NARROW, roots=len(ends) * len(unseen)), np.array([*unseen])
    roots = []
    for end in ends:
        layer = beam.stacks.lay_out(end.columns).repeat(len(cards), axis=1)
        column = turned_columns(start, end)[0]
        layer[column] = beam.stacks.showing(layer[column], cards)
        roots.append(layer)
    stops, _, _ = yield from ranked_stops(beam, np.hstack(roots))

    scores = np.full((len(ends), len(cards)), HOPELESS)
    root, first = np.unique(stops.root, return_index=True)
    scores.flat[root] = stops.score[first]
    return [
        sum(copies * _chance(score) for copies, score in zip(unseen.values(), row, strict=True))
        // unseen.total()
        for row in scores.tolist()
    ]


def _chance(score: int) -> int:
    return round(CERTAIN * (1 + math.tanh(score / UNIT / 2)) / 2)
