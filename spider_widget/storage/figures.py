"""The statistics: the figures that the stored results and reviews add up to."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from itertools import groupby
from typing import Any, Final, NoReturn

from ..common.errors import NoSuchKeyError
from ..common.wording import counted, listed
from ..engine.deck import STANDARD_DECKS
from .database import StorageError
from .results import GameResult, stored_results
from .reviews import ReviewFigures, review_figures
from .stores import opened

_GAMES_PRINTED: Final = 8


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
        mistake_costs: The report's `loss` for each saved game that was reviewed, oldest first.
            It is that of the costliest line that was reported on, even if played elsewhere.
        error_rates: The `error_rate` of the same lines. Earlier releases kept none, so there may
            be fewer of these than of the costs.
        mistake_kinds: How often each kind of mistake was found, commonest first. A mistake counts
            once for each position of a game.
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
    error_rates: tuple[float, ...] = ()
    mistake_kinds: dict[str, int] = field(default_factory=dict, hash=False)


class Statistics(dict[int, SuitStatistics]):
    """The figures for 1, 2 and 4 suits. It prints as a table."""

    def __missing__(self, suits: object) -> NoReturn:
        raise NoSuchKeyError(f"the figures are for {listed(self, 'or')} suits, not {suits!r:.40}")

    def __repr__(self) -> str:
        rows: list[list[Any]] = [["suits", *self]] + [
            [each.name, *(getattr(figures, each.name) for figures in self.values())]
            for each in fields(SuitStatistics)
            if each.name not in ReviewFigures._fields
        ]
        table = [
            f"{name:<20}" + "".join(f"{'-' if value is None else round(value):>7}" for value in row)
            for name, *row in rows
        ]
        reviews = [
            f"{name}, {counted(suits, 'suit')}: {_printed(name, value)}"
            for name in ReviewFigures._fields
            for suits, figures in self.items()
            if (value := getattr(figures, name))
        ]
        return "\n".join(table + reviews)


def statistics() -> Statistics:
    """The `SuitStatistics` of the games played at a table, by suit count: `statistics()[2].won`.

    The result prints as a table.
    """
    with opened() as db:
        results = stored_results(db)
        reviews = {suits: review_figures(db, suits) for suits in STANDARD_DECKS}
    if not all(isinstance(value, int | float) for result in results for value in result[1:]):
        raise StorageError("the stored statistics are damaged")
    return Statistics(
        (suits, _figures([result for result in results if result.suits == suits], reviews[suits]))
        for suits in STANDARD_DECKS
    )


def _figures(results: list[GameResult], reviews: ReviewFigures) -> SuitStatistics:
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
        **reviews._asdict(),
    )


def _printed(name: str, figures: tuple[float, ...] | dict[str, int]) -> str:
    if isinstance(figures, dict):
        return ", ".join(f"{kind} {count}" for kind, count in figures.items())
    earlier = "... " if len(figures) > _GAMES_PRINTED else ""
    digits = 3 if name == "error_rates" else 2  # a good game's rate is under 0.01
    return earlier + " ".join(f"{figure:.{digits}f}" for figure in figures[-_GAMES_PRINTED:])


def _streaks(outcomes: Iterable[bool]) -> tuple[int, int]:
    """The wins in a row up to now, and the most ever."""
    runs = [len(list(run)) if won else 0 for won, run in groupby(map(bool, outcomes))] or [0]
    return runs[-1], max(runs)


def _bests(wins: list[GameResult]) -> tuple[int | None, float | None]:
    return (
        max((win.score for win in wins), default=None),
        min((win.seconds for win in wins), default=None),
    )
