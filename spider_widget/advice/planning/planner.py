"""From the lines that a search met to plans.

A plan stops at its first new card, since that may change everything. It is scored by the best
that is sure to follow it, and the best few are then judged by the graph network.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final

import numpy as np

from ...batch.selection import Variety, lowest, only
from ...batch.stacks import Flags, Ints, scrambled
from ...common.slices import Sliced
from ...engine.moves import DEAL, Move
from ...engine.position import Position
from ..model.graph_net import Finalists, graph_value
from ..model.weights import HOPELESS, UNIT, Floats, whole
from .beam import Beam, Effort, Lines

NEAR_BEST: Final = UNIT  # a plan that is further behind is no finalist
FINALIST_CROWDING: Final = UNIT / 8
_VARIETY_OF_FINALISTS: Final = Variety(FINALIST_CROWDING)
_JUDGED_AT_ONCE: Final = 40
_DIFFERENT: Final = 20  # plans that are returned since they differ in what they gain
_CLOSEST: Final = 6  # the best plans, which are returned even if they don't


@dataclass(frozen=True)
class Candidate:
    """Moves to the next new card, with what they are worth and what they are ranked by.

    `value` estimates the log-odds of winning, and is infinite only for a proved win or loss.
    `score` is for comparing plans: it is in UNITs, and also charges for each move. The rank is the
    plan's place in its list, where rough plans come last and the lookahead may overrule scores.
    """

    moves: tuple[Move, ...]
    value: float
    score: int
    kind: int = 0  # the same for plans that gain much the same
    is_rough: bool = False  # whether the graph network has not judged it


def planned(position: Position, effort: Effort) -> Sliced[list[Candidate]]:
    """Plans, best first."""
    beam = Beam(position, effort)
    lines, value, is_rough = yield from ranked_stops(beam, beam.stacks.lay_out(position.columns))
    deals, kind = beam.may_deal(lines), np.where(lines.turned_by, lines.turned_by, lines.family)
    different = np.sort(np.unique(kind, return_index=True)[1])[:_DIFFERENT]
    return [
        Candidate(
            moves=(*beam.trail.line_to(int(lines.numbers[i])), *[DEAL] * int(deals[i])),
            value=float(value[i]),
            score=int(lines.score[i]),
            kind=int(kind[i]),
            is_rough=bool(is_rough[i]),
        )
        for i in sorted({*different, *range(min(_CLOSEST, len(kind)))})
    ]


def ranked_stops(beam: Beam, roots: Ints) -> Sliced[tuple[Lines, Floats, Flags]]:
    """The lines where plans stop, best first; the value of each; and whether that is rough."""
    lines = yield from beam.lines_from(roots)
    places = _where_plans_stop(beam, lines)
    stops, ends = only(lines, places), only(lines, beam.edges.best_ends(lines.gain)[places])
    is_rough, wins = np.ones(len(places), bool), _wins(beam, stops)
    if not len(places):
        return stops, np.zeros(0), is_rough
    plans, score = _scored(beam, stops, ends, beam.may_deal(stops))
    score += wins * 100 * UNIT

    best = _finalists(stops._replace(score=score), beam.effort.finalists)
    for some in np.array_split(best, 1 + len(best) // _JUDGED_AT_ONCE):
        score[some] += graph_value(beam.stacks, only(plans, some))
        yield from beam.pause_if_due()
    is_rough[best] = False
    # Training fits the score without the price of moves to the chance of winning.
    value = np.where(wins, np.inf, (score + beam.price_of_moves(stops, ends)) / UNIT)
    order = lowest(is_rough * (1 << 30) - score, len(score))
    return only(stops._replace(score=score), order), value[order], is_rough[order]


def value_of(start: Position, stop: Position, deals: bool, effort: Effort) -> Sliced[float]:
    """The value of a given plan, which stops where it has turned a card or where it deals."""
    beam = Beam(start, effort)
    root = beam.stacks.lay_out(stop.columns)
    lines = beam.first_layer(root) if deals else (yield from beam.lines_from(root, True))
    stops, ends = only(lines, np.arange(1)), only(lines, beam.edges.best_ends(lines.gain)[:1])
    plan, score = _scored(beam, stops, ends, np.array([deals]))
    score += graph_value(beam.stacks, plan) + beam.price_of_moves(stops, ends)
    return int(score[0]) / UNIT


def _scored(beam: Beam, stops: Lines, ends: Lines, deals: Flags) -> tuple[Finalists, Ints]:
    """Plans as the graph network takes them, and their scores without its term."""
    plans = Finalists(stops.columns, ends.columns, ends.gain - stops.gain, deals)
    style, tables = beam.stacks.networks.style, beam.stacks.networks.tables
    for_dealing = int(tables["deal_value"][beam.stacks.features.stage]) + whole(style.deal)
    to_come = plans.to_come * whole(1 - style.discount) // UNIT
    return plans, stops.score + to_come + deals * for_dealing


def _where_plans_stop(beam: Beam, lines: Lines) -> Ints:
    """At a card, a deal or a win. For a root that reaches none of them, at a finished set."""
    stops = beam.may_deal(lines) | _wins(beam, lines) | (lines.turned_by > 0)
    finishes = lines.cards < lines.cards[lines.root]
    return (stops | finishes & ~np.isin(lines.root, lines.root[stops])).nonzero()[0]


def _wins(beam: Beam, lines: Lines) -> Flags:
    return np.asarray((lines.cards == 0) & (not beam.position.stock))


def _finalists(stops: Lines, count: int) -> Ints:
    best = np.full(stops.root.max() + 1, HOPELESS)
    np.maximum.at(best, stops.root, stops.score)
    near = (stops.score > best[stops.root] - NEAR_BEST).nonzero()[0]
    root, cost = stops.root[near], -stops.score[near]
    kind = scrambled(root << 8 | stops.turned_by[near])
    return near[_VARIETY_OF_FINALISTS.choose(cost, kind, count, root)]
