"""Statistics: one result for each game, however it is undone, saved or resumed."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, fields
from itertools import groupby
from typing import TYPE_CHECKING, Any, Final, NamedTuple, NoReturn

from ..engine.columns import face_down_count
from ..engine.deck import STANDARD_DECKS
from ..engine.errors import NoSuchKeyError
from ..engine.record import Record
from ..engine.wording import counted, listed
from .costs import stored_costs
from .database import StorageError, opened

if TYPE_CHECKING:
    import sqlite3

_FACE_DOWN_IN_A_DEAL: Final = 44
_STOCK_IN_A_DEAL: Final = 5
_COSTS_PRINTED: Final = 8


class GameResult(NamedTuple):
    """A game as it stood at its first win. Until then it has only its counts of help."""

    id: str
    suits: int
    won: bool
    score: int
    seconds: float
    undos: int
    hints: int
    solves: int

    @classmethod
    def of(cls, record: Record) -> GameResult:
        won = record.history.current.position.is_won
        score, seconds = (record.score, record.seconds) if won else (0, 0.0)
        return cls(record.id, record.suits, won, score, seconds, *record.help_used)

    @property
    def won_unaided(self) -> bool:
        return self.won and not (self.undos or self.hints or self.solves)


@dataclass(frozen=True)
class SuitStatistics:
    """The games of one suit count. An unaided win used no undo, no hint and no solver.

    `mistake_costs` has the `loss` of each game whose report was made, oldest first.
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
    """Games played and won at a table, by suit count: `statistics()[2].won`.

    Each has `played`, `won`, `streak`, `best_streak`, `best_score` and `best_seconds`; the same
    for wins without help (`won_unaided`, `unaided_streak`, `best_unaided_streak`,
    `best_unaided_score`, `best_unaided_seconds`); `won_with_undo`, `won_with_hints` and
    `won_with_solver`; and `mistake_costs`, for the games whose report was made.
    """
    with opened() as db:
        rows = db.execute(f"SELECT {', '.join(GameResult._fields)} FROM results ORDER BY number")
        results = [GameResult(*row) for row in rows.fetchall()]
        costs = {suits: stored_costs(db, suits) for suits in STANDARD_DECKS}
    if not all(isinstance(value, int | float) for result in results for value in result[1:]):
        raise StorageError("the stored statistics are damaged")
    return Statistics(
        (suits, _figures([result for result in results if result.suits == suits], costs[suits]))
        for suits in STANDARD_DECKS
    )


def counts_in_statistics(record: Record) -> bool:
    """Only whole deals count, so that scores and times can be compared."""
    start = record.history.root.position
    return (
        len(start.sets) == len(STANDARD_DECKS[1])
        and len(start.stock) == _STOCK_IN_A_DEAL
        and sum(map(face_down_count, start.columns)) == _FACE_DOWN_IN_A_DEAL
    )


def store_result(db: sqlite3.Connection, result: GameResult) -> None:
    """Count a game. Its first win stands, with the most help that any copy of it had used."""
    db.execute(
        f"""INSERT INTO results ({", ".join(GameResult._fields)}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT (id) DO UPDATE SET won = excluded.won, score = excluded.score,
            seconds = excluded.seconds, undos = max(undos, excluded.undos),
            hints = max(hints, excluded.hints), solves = max(solves, excluded.solves)
        WHERE NOT won""",
        result,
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
