"""Stored games: list them, load one, forget one."""

import json
import sqlite3
from contextlib import closing
from dataclasses import dataclass

from ..engine.record import Record
from ..records import read_record
from ..records.tree import grow_line
from .database import StorageError, database_path, explained, open_for_writing, opened, transaction


@dataclass(frozen=True)
class SavedGame:
    """One line of the list of unfinished games. It holds no card."""

    key: int
    suits: int
    seed: str | None  # text, since a PySol seed has no upper limit
    moves: int
    score: int
    seconds: float
    saved_at: float  # seconds since 1970


def unfinished_games(limit: int, but: int | None = None) -> list[SavedGame]:
    """The games that do not stand at a win, last played first, but for the one with that key."""
    with opened() as db:
        rows = db.execute(
            """SELECT key, suits, seed, moves, score, seconds, saved_at
            FROM games CROSS JOIN changes USING (key)
            WHERE number = (SELECT max(number) FROM changes WHERE key = games.key)
                AND NOT won AND key IS NOT ?
            ORDER BY saved_at DESC, key DESC LIMIT ?""",
            (but, limit),
        )
        return [SavedGame(*row) for row in rows]


def load_game(key: int) -> Record:
    with opened() as db:
        return stored_record(db, key)


def forget_game(key: int) -> None:
    """Remove a game from the list. Its part in the statistics stays."""
    path = database_path()
    with explained(path), closing(open_for_writing(path)) as db, transaction(db):
        db.execute("DELETE FROM changes WHERE key = ?", (key,))
        db.execute("DELETE FROM games WHERE key = ?", (key,))


def stored_record(db: sqlite3.Connection, key: int) -> Record:
    """Read a game's record, and replay each change since through the engine."""
    row = db.execute("SELECT record FROM games WHERE key = ?", (key,)).fetchone()
    if row is None:
        raise StorageError("that game is no longer among the saved ones")
    changes = db.execute(
        """SELECT lines, current, seconds, undos, hints, solves
        FROM changes WHERE key = ? ORDER BY number""",
        (key,),
    )
    try:
        record = read_record(row[0])
        for lines, current, seconds, *counts in changes:
            for origin, moves in json.loads(lines):
                grow_line(record.history, origin, moves)
            record.history._goto(record.history._nodes[current])
            record.seconds = float(seconds)
            record.undos, record.hints, record.solves = map(int, counts)
    except (ValueError, TypeError, IndexError) as error:
        raise StorageError(f"the saved game is damaged: {error}") from error
    return record
