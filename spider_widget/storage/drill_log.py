"""The player's own drills and the attempts at any drill, as the stores hold them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from .database import TICK_SECONDS

if TYPE_CHECKING:
    import sqlite3


class StoredDrill(NamedTuple):
    id: str
    data: str  # JSON
    at: float


class Attempt(NamedTuple):
    """One try at a drill."""

    drill: str  # its id
    solved: bool
    at: float  # seconds since 1970


class DrillLog(NamedTuple):
    """Both oldest first. They belong to no game, and nothing is ever taken out."""

    drills: Sequence[StoredDrill] = ()
    attempts: Sequence[Attempt] = ()

    def dated_after(self, latest: float) -> DrillLog:
        """So that the entries keep their order, even if the system clock was set back."""

        def later(at: float) -> float:
            nonlocal latest
            latest = max(at, latest + TICK_SECONDS)
            return latest

        return DrillLog(
            [drill._replace(at=later(drill.at)) for drill in self.drills],
            [attempt._replace(at=later(attempt.at)) for attempt in self.attempts],
        )


def add_to_tables(db: sqlite3.Connection, new: DrillLog) -> None:
    [(latest,)] = db.execute(
        "SELECT max(at) FROM (SELECT at FROM drills UNION ALL SELECT at FROM attempts)"
    ).fetchall()
    log = new.dated_after(latest or 0.0)
    db.executemany("INSERT OR IGNORE INTO drills (id, data, at) VALUES (?, ?, ?)", log.drills)
    db.executemany("INSERT INTO attempts (drill, solved, at) VALUES (?, ?, ?)", log.attempts)


def log_in_tables(db: sqlite3.Connection) -> DrillLog:
    drills = db.execute("SELECT id, data, at FROM drills ORDER BY number").fetchall()
    attempts = db.execute("SELECT drill, solved, at FROM attempts ORDER BY number").fetchall()
    return DrillLog(
        list(map(StoredDrill._make, drills)),
        [Attempt(drill, bool(solved), at) for drill, solved, at in attempts],
    )
