"""Chances that are counted: deal the hidden cards by lot, play a plan, and follow the hints."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from ...common.intervals import wilson_interval
from ...common.slices import progress_bar
from ...engine.errors import IllegalMoveError
from ...engine.lines import positions_along
from ...engine.moves import Move
from ...engine.position import Position
from ..model.calibration import unproved
from ..planning.choice import best_moves
from .odds import Basis, Odds


def win_rates(
    seen: Position, plans: Sequence[Sequence[Move]], playouts: int, jobs: int | None
) -> list[Odds]:
    """How often each plan wins. All meet the same samples, so that luck partly cancels."""
    import joblib  # slow to import, and seldom needed

    samples = (joblib.delayed(outcomes)(seen.sample(seed), plans) for seed in range(playouts))
    rows = []
    with progress_bar(total=playouts, unit="sample", delay=0.5, leave=False) as bar:
        for row in joblib.Parallel(jobs, return_as="generator")(samples):
            rows.append(row)
            bar.update()
    return [_win_rate(sum(wins), playouts) for wins in zip(*rows, strict=True)]


def outcomes(sample: Position, plans: Sequence[Sequence[Move]]) -> list[bool]:
    """Whether each plan wins. Games that come to the same position are played on only once."""
    won: dict[Position, bool] = {}
    return [_hints_win(_after(sample, plan), won) for plan in plans]


def _after(position: Position, plan: Sequence[Move]) -> Position:
    with suppress(IllegalMoveError):  # a sampled card may finish a set, and so forbid a deal
        for move in plan:
            position = position.after(move)
    return position


def _hints_win(position: Position, won: dict[Position, bool]) -> bool:
    passed = [position]
    while position not in won and (moves := best_moves(position)):
        passed.append(position := positions_along(position, moves)[-1])
    won |= dict.fromkeys(passed, won.get(position, position.is_won))
    return won[position]


def _win_rate(wins: int, playouts: int) -> Odds:
    """Winning every sample is no proof, and nor is losing them all."""
    low, high = wilson_interval(wins, playouts)
    return Odds(unproved(wins / playouts), Basis.PLAYED_OUT, (unproved(low), unproved(high)))
