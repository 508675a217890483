"""From the lines that a search met to plans.

A plan stops at its first new card, since that may change everything. It is scored by the best
that is sure to follow it, and the best few are then judged by the match network.
"""

from __future__ import annotations

from collections.abc import Generator
from typing import Final, NamedTuple

import numpy as np

from ..batch.selection import Variety, lowest, only
from ..batch.stacks import Flags, Ints, scrambled
from ..engine.moves import DEAL, Move
from ..engine.position import Position
from .beam import Effort, Lines, Search
from .model.graph_net import Finalists, match_worth
from .model.weights import HOPELESS, UNIT, whole

_NEAR_BEST: Final = UNIT  # a plan that is further behind is no finalist
_VARIETY_OF_FINALISTS: Final = Variety(UNIT / 8)
_JUDGED_AT_ONCE: Final = 40
_DIFFERENT: Final = 20  # plans that are returned since they differ in what they gain
_CLOSEST: Final = 6  # the best plans, which are returned even if they don't


class Plan(NamedTuple):
    score: int  # log-odds of winning, in UNITs
    moves: tuple[Move, ...]
    gain: int = 0  # the same for plans that gain much the same


def planned(position: Position, effort: Effort) -> Generator[None, None, list[Plan]]:
    """Plans, best first. Works in slices."""
    search = Search(position, effort)
    stops = yield from ranked_stops(search, search.stacks.lay_out(position.columns))
    deals, gain = search.may_deal(stops), np.where(stops.turned_by, stops.turned_by, stops.family)
    different = np.sort(np.unique(gain, return_index=True)[1])[:_DIFFERENT]
    plans = []
    for place in sorted({*different, *range(min(_CLOSEST, len(gain)))}):
        moves = search.trail.line_to(int(stops.numbers[place])) + [DEAL] * int(deals[place])
        plans.append(Plan(int(stops.score[place]), tuple(moves), int(gain[place])))
    return plans


def ranked_stops(search: Search, roots: Ints) -> Generator[None, None, Lines]:
    """The lines where a plan may stop, with their final scores, best first. Finalists lead."""
    lines = yield from search.lines_from(roots)
    places = _where_plans_stop(search, lines)
    stops, ends = only(lines, places), only(lines, search.outlook.best_ends(lines.worth)[places])
    if not len(places):
        return stops
    plans = Finalists(stops.columns, ends.columns, ends.worth - stops.worth, search.may_deal(stops))
    style, deal_worth = search.weights.style, search.weights.tables["deal_worth"]
    score = stops.score + plans.to_come * whole(1 - style.first) // UNIT
    score += plans.deals * (int(deal_worth[search.sight.stage]) + whole(style.deal))
    score += _wins(search, stops) * 100 * UNIT

    best = _finalists(stops._replace(score=score), search.effort.finalists)
    for some in np.array_split(best, 1 + len(best) // _JUDGED_AT_ONCE):
        score[some] += match_worth(search.stacks, search.sight, search.weights, only(plans, some))
        yield from search.pause_if_due()
    behind = np.full(len(score), 1 << 30)
    behind[best] = 0
    return only(stops._replace(score=score), lowest(behind - score, len(score)))


def _where_plans_stop(search: Search, lines: Lines) -> Ints:
    """At a card, a deal or a win. For a root that reaches none of them, at a finished set."""
    stops = search.may_deal(lines) | _wins(search, lines) | (lines.turned_by > 0)
    finishes = lines.cards < lines.cards[lines.root]
    return (stops | finishes & ~np.isin(lines.root, lines.root[stops])).nonzero()[0]


def _wins(search: Search, lines: Lines) -> Flags:
    return np.asarray((lines.cards == 0) & (not search.position.stock))


def _finalists(stops: Lines, count: int) -> Ints:
    best = np.full(stops.root.max() + 1, HOPELESS)
    np.maximum.at(best, stops.root, stops.score)
    near = (stops.score > best[stops.root] - _NEAR_BEST).nonzero()[0]
    root, cost = stops.root[near], -stops.score[near]
    kind = scrambled(root << 8 | stops.turned_by[near])
    return near[_VARIETY_OF_FINALISTS.choose(cost, kind, count, root)]
