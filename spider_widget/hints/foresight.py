"""A look one card ahead (expectimax), where the game is in danger and the best plans are close.

Each of those plans is tried with every card that it could turn, and a quick search says how the
game would stand then. Only with one suit are there few enough such cards.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Generator
from itertools import chain
from typing import Final

from ..engine.cards import KING, UNKNOWN
from ..engine.deck import unseen_cards
from ..engine.position import Position
from ..solver.layers import Reach
from ..solver.lines import positions_along
from .memo import Remembering
from .planner import Effort, Plan, Planner
from .weights import UNIT

_GLANCE: Final = Effort(width=24, patience=5, reach=Reach.SPLITS, finalists=4, plans=1, closest=1)
_CERTAIN: Final = 100_000  # chances are whole numbers too, so that all machines agree
_CLOSE: Final = 3 * UNIT // 10
_DANGER: Final = 85_000  # under one hint in a hundred is in such danger, so each may take longer
_MOST_WEIGHED: Final = 5
_OWN_SHARE: Final = 15  # per cent of a plan's final chance, for the one that it came with


def foreseen(position: Position, plans: list[Plan]) -> Generator[None, None, list[Plan]]:
    """The same plans, perhaps with another one first."""
    is_one_suit = position.ranks == KING and len({*position.sets}) == 1
    if not is_one_suit or _chance(plans[0]) >= _DANGER or not _turns(position, plans[0]):
        return plans
    close = [
        plan
        for plan in plans[:_MOST_WEIGHED]
        if plan.score > plans[0].score - _CLOSE and _turns(position, plan)
    ]
    if len(close) < 2:
        return plans
    chances = {}
    for plan in close:
        ahead = yield from _chance_after_the_turn(_end_of(position, plan))
        chances[plan] = _OWN_SHARE * _chance(plan) + (100 - _OWN_SHARE) * ahead
    best = max(close, key=chances.__getitem__)
    return [best, *(plan for plan in plans if plan is not best)]


@Remembering
def _chance_after_the_turn(position: Position) -> Generator[None, None, int]:
    column = next(index for index, cards in enumerate(position.columns) if UNKNOWN in cards[-1:])
    cards = chain(*position.columns, *position.stock)
    unseen = Counter(unseen_cards(cards, "".join(position.sets), position.ranks))
    total = 0
    for card, copies in unseen.items():
        if plans := (yield from Planner(position._with_exposed(column, card), _GLANCE).plans()):
            total += copies * _chance(plans[0])
        yield
    return total // unseen.total()


def _turns(position: Position, plan: Plan) -> bool:
    exposed = [column[-1:] for column in _end_of(position, plan).columns]
    return not plan.moves[-1].is_deal and (UNKNOWN,) in exposed


def _end_of(position: Position, plan: Plan) -> Position:
    return positions_along(position, list(plan.moves))[-1]


def _chance(plan: Plan) -> int:
    return round(_CERTAIN * (1 + math.tanh(plan.score / UNIT / 2)) / 2)
