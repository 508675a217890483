"""The statistics: the figures that the stored results and costs add up to."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, fields
from itertools import groupby
from typing import Any, Final, NoReturn

from ..common.errors import NoSuchKeyError
from ..common.wording import counted, listed
from ..engine.deck import STANDARD_DECKS
from .costs import stored_costs
from .database import StorageError
from .games import opened
from .results import GameResult, stored_results

_COSTS_PRINTED: Final = 8


@dataclass(frozen=True)
class SuitStatistics:
    """The games of one suit count. An unaided win used no undo, no hint and no solver.

    Attributes:
        played: The games in which a move was made at a table.
        won, won_unaided: Those that were won.
        streak, unaided_streak: The wins in a row up to now.
        best_streak, best_unaided_streak: The most wins in a row.
        best_score, best_unaided_score: The highest score of a win, or None.
        best_seconds, best_unaided_seconds: The shortest time of a win, or None.
        won_with_undo, won_with_hints, won_with_solver: A win may be in several of these.
        mistake_costs: The report's `loss` for each game that was saved with one, oldest first.
            It is that of the longest line that was reported on, even if played in another program.
    """

    played: int
    won: int
    streak: int
    best_streak: int
    best_score: int | None
    best_seconds: float | None
    won_unaided: int
    unaided_streak: int
    best_unaided_streak: int
    best_unaided_score: int | None
    best_unaided_seconds: float | None
    won_with_undo: int
    won_with_hints: int
    won_with_solver: int
    mistake_costs: tuple[float, ...] = ()


class Statistics(dict[int, SuitStatistics]):
    """The figures for 1, 2 and 4 suits. It prints as a table."""

    def __missing__(self, suits: object) -> NoReturn:
        raise NoSuchKeyError(f"the figures are for {listed(self, 'or')} suits, not {suits!r:.40}")

    def __repr__(self) -> str:
        rows: list[list[Any]] = [["suits", *self]] + [
            [field.name, *(getattr(figures, field.name) for figures in self.values())]
            for field in fields(SuitStatistics)
            if field.name != "mistake_costs"
        ]
        table = [
            f"{name:<20}" + "".join(f"{'-' if value is None else round(value):>7}" for value in row)
            for name, *row in rows
        ]
        costs = [
            f"mistake_costs, {counted(suits, 'suit')}: {_latest(figures.mistake_costs)}"
            for suits, figures in self.items()
            if figures.mistake_costs
        ]
        return "\n".join(table + costs)


def statistics() -> Statistics:
    """The `SuitStatistics` of the games played at a table, by suit count: `statistics()[2].won`.

    The result prints as a table.
    """
    with opened() as db:
        results = stored_results(db)
        costs = {suits: stored_costs(db, suits) for suits in STANDARD_DECKS}
    if not all(isinstance(value, int | float) for result in results for value in result[1:]):
        raise StorageError("the stored statistics are damaged")
    return Statistics(
        (suits, _figures([result for result in results if result.suits == suits], costs[suits]))
        for suits in STANDARD_DECKS
    )


def _figures(results: list[GameResult], costs: tuple[float, ...]) -> SuitStatistics:
    wins = [result for result in results if result.won]
    unaided = [win for win in wins if win.won_unaided]
    # The newest game may be under way, so it ends no streak until another is begun.
    decided = results if results and results[-1].won else results[:-1]
    return SuitStatistics(
        len(results),
        len(wins),
        *_streaks(result.won for result in decided),
        *_bests(wins),
        len(unaided),
        *_streaks(result.won_unaided for result in decided),
        *_bests(unaided),
        won_with_undo=sum(win.undos > 0 for win in wins),
        won_with_hints=sum(win.hints > 0 for win in wins),
        won_with_solver=sum(win.solves > 0 for win in wins),
        mistake_costs=costs,
    )


def _latest(costs: tuple[float, ...]) -> str:
    earlier = "... " if len(costs) > _COSTS_PRINTED else ""
    return earlier + " ".join(f"{cost:.2f}" for cost in costs[-_COSTS_PRINTED:])


def _streaks(outcomes: Iterable[bool]) -> tuple[int, int]:
    """The wins in a row up to now, and the most ever."""
    runs = [len(list(run)) if won else 0 for won, run in groupby(map(bool, outcomes))] or [0]
    return runs[-1], max(runs)


def _bests(wins: list[GameResult]) -> tuple[int | None, float | None]:
    return (
        max((win.score for win in wins), default=None),
        min((win.seconds for win in wins), default=None),
    )
