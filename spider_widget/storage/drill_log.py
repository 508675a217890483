"""The player's own drills and the attempts at any drill, as the stores hold them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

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


def add_to_tables(db: sqlite3.Connection, log: DrillLog) -> None:
    db.executemany("INSERT OR IGNORE INTO drills (id, data, at) VALUES (?, ?, ?)", log.drills)
    db.executemany("INSERT INTO attempts (drill, solved, at) VALUES (?, ?, ?)", log.attempts)


def log_in_tables(db: sqlite3.Connection) -> DrillLog:
    drills = db.execute("SELECT id, data, at FROM drills ORDER BY number").fetchall()
    attempts = db.execute("SELECT drill, solved, at FROM attempts ORDER BY number").fetchall()
    return DrillLog(
        list(map(StoredDrill._make, drills)),
        [Attempt(drill, bool(solved), at) for drill, solved, at in attempts],
    )
