"""The chance of winning from a position, and after any plan. All take masked positions.

A figure is exact where the solver or expectimax settles it. In the kinds of position that were
measured, it is otherwise the planner's value, calibrated; and a plan other than the best is judged
by how far its value lags behind the best's. Anywhere else it is unknown.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from statistics import fmean
from typing import Final

from ...common.intervals import mean_interval
from ...common.slices import Cached, Sliced
from ...engine.lines import positions_along, turned_columns
from ...engine.moves import DEAL, Move
from ...engine.position import Position
from ..exact import can_never_deal, exactly
from ..measured import as_planned, can_fill_the_columns, is_measured
from ..model.calibration import LEAST, calibration_for, unproved
from ..planning.choice import analysing, best_plan
from ..planning.efforts import effort_after_a_plan
from ..planning.planner import Candidate, value_of
from ..planning.shortening import shortened
from .odds import NOT_KNOWN, Basis, Odds

_SAMPLED_DEALS: Final = 30


Line = tuple[Move, ...]


def weighed_plans(seen: Position, n: int) -> Sliced[list[tuple[Line, Odds]]]:
    """The hints' plans, in their order, with the odds of each."""
    weighed: list[tuple[Line, Odds]] = []
    for plan in (yield from analysing(seen, n)):
        odds = yield from odds_after(seen, plan.moves, None if plan.is_rough else plan.value)
        # The order also counts moves and the lookahead. An estimate does not overrule it.
        weighed.append((plan.moves, _at_most(odds, weighed[-1][1]) if weighed else odds))
    return weighed


def odds_of(seen: Position) -> Sliced[Odds]:
    """The odds in a position."""
    if (chance := (yield from _exact_chance(seen))) is not None:
        return Odds(chance, Basis.EXACT)
    if not is_measured(seen):
        return NOT_KNOWN
    best = yield from best_plan(seen)
    if best is None or can_never_deal(_end_of(seen, best.moves)):
        return Odds(LEAST, Basis.ESTIMATED)
    return Odds(calibration_for(seen).chance(seen, best.value), Basis.ESTIMATED)


def odds_after(seen: Position, moves: Sequence[Move], value: float | None = None) -> Sliced[Odds]:
    """The odds of legal moves and the best that can follow. Pass their `value` if it is known.

    An estimate is never above that of the position: the planner has weighed these moves too.
    """
    here, end = (yield from odds_of(seen)), _end_of(seen, moves)
    if end.is_won or here.chance == 0 or can_never_deal(end):
        return Odds(float(end.is_won), Basis.EXACT)
    best = yield from best_plan(seen)
    # Expectimax may know of something better than the hint. The solver and the planner do not.
    is_hints_own = seen.is_known or here.basis is Basis.ESTIMATED
    if best and is_hints_own and _is_on_the_way(seen, best, end):
        return here
    if not is_finished(seen, moves):
        return _at_most((yield from odds_of(end)), here)
    if here.basis is not Basis.ESTIMATED and (exact := (yield from exactly(end))):
        return Odds(float(exact.chance), Basis.EXACT)
    if here.chance is None or not (is_measured(seen) and can_fill_the_columns(end)):
        return NOT_KNOWN
    if moves[-1].is_deal and not all((dealt_onto := _end_of(seen, moves[:-1])).columns):
        return _at_most((yield from _mean_over_deals(dealt_onto)), here)
    if value is None:
        value = yield from plan_value(seen, moves)
    lag = best.value - value if best else 0
    return Odds(calibration_for(seen).chance_behind(here.chance, lag), Basis.ESTIMATED)


def best_line(seen: Position) -> Sliced[Line]:
    """The hint's moves, unless expectimax has proved other moves better. Empty without either."""
    here, best = (yield from odds_of(seen)), (yield from best_plan(seen))
    moves = best.moves if best else ()
    if here.basis is Basis.EXACT and here.chance and not seen.is_won:
        is_beaten = not moves or (yield from odds_after(seen, moves)) != here
        if is_beaten and (exact := (yield from exactly(seen))) and exact.moves:
            return tuple((yield from shortened(seen, exact.moves)))
    return moves


def is_finished(seen: Position, moves: Sequence[Move]) -> bool:
    """Whether legal moves come to a new card or to the win."""
    end = _end_of(seen, moves)
    return end.is_won or len(end.stock) < len(seen.stock) or bool(turned_columns(seen, end))


def plan_value(seen: Position, moves: Sequence[Move]) -> Sliced[float]:
    """What the planner would make of moves that have turned a card or end in a deal."""
    deals = moves[-1].is_deal
    stop = _end_of(seen, moves[:-1] if deals else moves)
    return value_of(as_planned(seen), stop, deals, effort_after_a_plan(seen))


@Cached
def _exact_chance(seen: Position) -> Sliced[float | None]:
    """By the solver or by expectimax, if that is affordable."""
    if seen.is_won or can_never_deal(seen):
        return float(seen.is_won)
    if best := (yield from best_plan(seen)):
        if math.isinf(best.value):
            return float(best.value > 0)
        if seen.is_known:  # what the solver could not settle is too much for expectimax
            return None
        # The hint is often sure to win, and then no other plan need be searched.
        if (after_hint := (yield from exactly(_end_of(seen, best.moves)))) is None:
            return None
        if after_hint.chance == 1:
            return 1.0
    exact = yield from exactly(seen)
    return None if exact is None else float(exact.chance)


def _at_most(odds: Odds, bound: Odds) -> Odds:
    """An estimate, lowered to another figure. Only a proof brings one to 0."""
    if odds.basis is Basis.ESTIMATED and odds.chance and 0 < (bound.chance or 0) < odds.chance:
        return Odds(bound.chance, Basis.ESTIMATED)
    return odds


def _mean_over_deals(position: Position) -> Sliced[Odds]:
    """The networks can't judge a deal onto an empty column, but they can judge where it leads."""
    chances = []
    for seed in range(_SAMPLED_DEALS):
        odds = yield from odds_of(position.sample(seed).after(DEAL).masked())
        if odds.chance is None:
            return NOT_KNOWN
        chances.append(odds.chance)
    low, high = map(unproved, mean_interval(chances))
    return Odds(unproved(fmean(chances)), Basis.ESTIMATED, (low, high))


def _is_on_the_way(seen: Position, plan: Candidate, end: Position) -> bool:
    """Whether a plan passes through this table, with the columns in any order."""
    table = sorted(end.columns), len(end.stock)
    passed = positions_along(seen, plan.moves)[1:]
    return any((sorted(each.columns), len(each.stock)) == table for each in passed)


def _end_of(seen: Position, moves: Sequence[Move]) -> Position:
    return positions_along(seen, moves)[-1]
