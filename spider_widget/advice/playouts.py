"""Chances that are counted: deal the hidden cards by lot, play a plan, and follow the hints."""

from __future__ import annotations

from collections.abc import Sequence

from ..engine.lines import positions_along
from ..engine.moves import Move
from ..engine.position import Position
from ..slices import progress_bar
from .analysis import best_moves


def count_wins(
    seen: Position, plans: Sequence[Sequence[Move]], playouts: int, jobs: int | None
) -> list[int]:
    """How often each plan wins. All meet the same samples, so that luck partly cancels."""
    import joblib  # slow to import, and seldom needed

    samples = (joblib.delayed(outcomes)(seen, plans, seed) for seed in range(playouts))
    rows = []
    with progress_bar(total=playouts, unit="sample", delay=0.5, leave=False) as bar:
        for row in joblib.Parallel(jobs, return_as="generator")(samples):
            rows.append(row)
            bar.update()
    return [sum(wins) for wins in zip(*rows, strict=True)]


def outcomes(seen: Position, plans: Sequence[Sequence[Move]], seed: int) -> list[bool]:
    """Whether each plan wins one sample."""
    sample = seen.sample(seed)
    return [hints_win(positions_along(sample, plan)[-1]) for plan in plans]


def hints_win(position: Position) -> bool:
    while moves := best_moves(position):
        position = positions_along(position, moves)[-1]
    return position.is_won
