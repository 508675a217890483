"""The chance of winning from a position, and after any plan. All take masked positions.

A figure is exact where the solver or expectimax settles it. Otherwise it is the planner's value,
calibrated; and a plan other than the best is judged by how far its value lags behind the best's.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from enum import StrEnum
from statistics import fmean
from typing import Final, NamedTuple

from ..batch.layers import Reach
from ..engine.lines import positions_along, turned_columns
from ..engine.moves import Move
from ..engine.position import Position
from ..engine.revealing import unnamed_columns
from ..slices import Cached, Sliced
from .analysis import analysing, best_plan, searched_plans
from .beam import Effort
from .exact import can_never_deal, exactly, is_worth_trying
from .model.calibration import LEAST, calibration_for, is_calibrated, unproved
from .planner import Plan, value_of
from .shortening import shortened

AFTER_A_PLAN: Final = Effort(width=50, idle_layers=6, reach=Reach.SPLITS)
_NAMINGS: Final = 6  # ways, drawn by lot, to name several unknown cards that are exposed


class Basis(StrEnum):
    """What a chance rests on. The surest comes first."""

    EXACT = "exact"
    PLAYED_OUT = "played out"
    ESTIMATED = "estimated"
    ROUGH = "rough"


def least_sure(bases: Iterable[Basis]) -> Basis:
    return max(bases, key=list(Basis).index)


class Odds(NamedTuple):
    chance: float
    basis: Basis


Line = tuple[Move, ...]


def weighed_plans(seen: Position, n: int) -> Sliced[list[tuple[Line, Odds]]]:
    """The hints' plans, in their order, with the odds of each."""
    weighed: list[tuple[Line, Odds]] = []
    for plan in (yield from analysing(seen, n)):
        odds = yield from odds_after(seen, plan.moves, None if plan.is_rough else plan.value)
        if weighed and odds.basis is not Basis.EXACT and weighed[-1][1].chance > 0:
            # The order also counts moves and the lookahead. An estimate does not overrule it.
            odds = odds._replace(chance=min(odds.chance, weighed[-1][1].chance))
        weighed.append((plan.moves, odds))
    return weighed


@Cached
def odds_of(seen: Position) -> Sliced[Odds]:
    """The odds in a position."""
    if seen.is_won or can_never_deal(seen):
        return Odds(float(seen.is_won), Basis.EXACT)
    best = yield from best_plan(seen)
    if best and math.isinf(best.value):
        return Odds(float(best.value > 0), Basis.EXACT)
    if (chance := (yield from _exact_chance(seen, best))) is not None:
        return Odds(chance, Basis.EXACT)
    if unnamed_columns(seen):
        return Odds((yield from _before_naming(seen)), Basis.ROUGH)
    return Odds(_estimate(seen, best), _basis_of_estimates(seen))


def odds_after(seen: Position, moves: Sequence[Move], value: float | None = None) -> Sliced[Odds]:
    """The odds of legal moves and the best that can follow. Pass their `value` if it is known.

    An estimate is never above that of the position: the planner has weighed these moves too.
    """
    here, end = (yield from odds_of(seen)), _end_of(seen, moves)
    if end.is_won or here.chance == 0 or can_never_deal(end):
        return Odds(float(end.is_won), Basis.EXACT)
    best = yield from best_plan(seen)
    # Expectimax may know of something better than the hint. The solver and the planner do not.
    is_hints_own = seen.is_known or here.basis is not Basis.EXACT
    if best and is_hints_own and _is_on_the_way(seen, best, end):
        return here
    if not (moves[-1].is_deal or turned_columns(seen, end)):
        there = yield from odds_of(end)
        is_exact = there.basis is Basis.EXACT
        return there if is_exact else there._replace(chance=min(there.chance, here.chance))
    if here.basis is Basis.EXACT and (exact := (yield from exactly(end))):
        return Odds(float(exact.chance), Basis.EXACT)
    if value is None:
        value = yield from plan_value(seen, moves)
    chance = calibration_for(seen).chance_behind(here.chance, best.value - value if best else 0)
    return Odds(chance, Basis.ROUGH if here.basis is Basis.ROUGH else _basis_of_estimates(seen))


def best_line(seen: Position) -> Sliced[Line]:
    """The hint's moves, unless expectimax has proved other moves better. Empty without either."""
    here, best = (yield from odds_of(seen)), (yield from best_plan(seen))
    moves = best.moves if best else ()
    if here.basis is Basis.EXACT and here.chance > 0 and not seen.is_won:
        is_beaten = not moves or (yield from odds_after(seen, moves)).chance < here.chance
        if is_beaten and (exact := (yield from exactly(seen))) and exact.moves:
            return tuple((yield from shortened(seen, exact.moves)))
    return moves


def plan_value(seen: Position, moves: Sequence[Move]) -> Sliced[float]:
    """What the planner would make of moves that have turned a card or end in a deal."""
    deals = moves[-1].is_deal
    stop = _end_of(seen, moves[:-1] if deals else moves)
    return value_of(seen, stop, deals, AFTER_A_PLAN)


def _exact_chance(seen: Position, best: Plan | None) -> Sliced[float | None]:
    """By expectimax. With no plan in sight there are few moves, so a proof may be near."""
    if best:
        if seen.is_known or not is_worth_trying(seen):
            return None
        # The hint is often sure to win, and then no other plan need be searched.
        if (after_hint := (yield from exactly(_end_of(seen, best.moves)))) is None:
            return None
        if after_hint.chance == 1:
            return 1.0
    exact = yield from exactly(seen)
    return None if exact is None else float(exact.chance)


def _estimate(seen: Position, best: Plan | None) -> float:
    if best is None or can_never_deal(_end_of(seen, best.moves)):
        return LEAST
    return calibration_for(seen).chance(seen, best.value)


def _before_naming(seen: Position) -> Sliced[float]:
    """An estimate while exposed cards are unknown, so that the planner can't use them."""
    if len(unnamed_columns(seen)) == 1:  # as at the end of any plan that turns a card
        value = yield from value_of(seen, seen, False, AFTER_A_PLAN)
        return calibration_for(seen).chance(seen, value)
    chances = []
    for named in (seen.sample(seed).masked() for seed in range(_NAMINGS)):
        best = next(iter((yield from searched_plans(named))), None)
        chances.append(1.0 if named.is_won else _estimate(named, best))
    return unproved(fmean(chances))


def _is_on_the_way(seen: Position, plan: Plan, end: Position) -> bool:
    """Whether a plan passes through this table, with the columns in any order."""
    table = sorted(end.columns), len(end.stock)
    passed = positions_along(seen, plan.moves)[1:]
    return any((sorted(each.columns), len(each.stock)) == table for each in passed)


def _end_of(seen: Position, moves: Sequence[Move]) -> Position:
    return positions_along(seen, moves)[-1]


def _basis_of_estimates(seen: Position) -> Basis:
    return Basis.ESTIMATED if is_calibrated(seen) else Basis.ROUGH
