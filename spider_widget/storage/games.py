"""Stored games: list them, load one, forget one."""

from __future__ import annotations

import json
import time
from contextlib import closing, suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ..engine.deals import DealNumber
from ..engine.errors import SpiderError
from ..engine.record import Record
from ..records.json_format import read_numbered
from ..records.tree import grow_line
from .database import StorageError, database_path, explained, open_for_writing, opened

if TYPE_CHECKING:
    import sqlite3

# A game's record as text, its rows of changes, and its rows of comments.
_Rows = tuple[str, list[Any], list[Any]]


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


def unfinished_games(but: int | None = None) -> list[SavedGame]:
    """The games that were never won, last played first, but for the one with that key."""
    with opened() as db:
        rows = db.execute(
            """SELECT key, suits, seed, moves, score, seconds, min(saved_at, ?)
            FROM games CROSS JOIN changes USING (key)
            WHERE number = (SELECT max(number) FROM changes WHERE key = games.key)
                AND NOT EXISTS (SELECT 1 FROM changes WHERE key = games.key AND won)
                AND key IS NOT ?
            ORDER BY saved_at DESC, key DESC""",
            (time.time(), but),
        ).fetchall()
    return [SavedGame(*row) for row in rows]


def unfinished_copy(deal: DealNumber, but: int | None) -> SavedGame | None:
    """The unfinished game of a deal that was played last, and that can be opened."""
    for game in unfinished_games(but):
        if (game.suits, game.seed) == (deal.suits, deal.text):
            with suppress(StorageError):
                if load_game(game.key).deal == deal:  # only the record has the numbering
                    return game
    return None


def help_used(game_id: str) -> list[int]:
    """The most undos, hints and solves of any copy of a game, even of one that was deleted."""
    with opened() as db:
        counts = db.execute(
            """SELECT max(undos), max(hints), max(solves) FROM (
                SELECT undos, hints, solves FROM games JOIN changes USING (key) WHERE id = :id
                UNION ALL SELECT undos, hints, solves FROM results WHERE id = :id)""",
            {"id": game_id},
        ).fetchone()
    return [count if isinstance(count, int) else 0 for count in counts]


def load_game(key: int) -> Record:
    with opened() as db, db:
        db.execute("BEGIN")
        rows = _rows(db, key)
    return _replayed(*rows)  # with the file closed, since a reader keeps writers waiting


def forget_game(key: int) -> None:
    """Remove a game from the list. Its part in the statistics stays."""
    path = database_path()
    with explained(path), closing(open_for_writing(path)) as db, db:
        db.execute("BEGIN IMMEDIATE")
        delete_game(db, key)


def delete_game(db: sqlite3.Connection, key: int | None) -> None:
    for table in "comments", "changes", "games":
        db.execute(f"DELETE FROM {table} WHERE key = ?", (key,))


def stored_record(db: sqlite3.Connection, key: int) -> Record:
    return _replayed(*_rows(db, key))


def _rows(db: sqlite3.Connection, key: int) -> _Rows:
    row = db.execute("SELECT record FROM games WHERE key = ?", (key,)).fetchone()
    if row is None:
        raise StorageError("that game is no longer among the saved ones")
    changes = db.execute(
        """SELECT lines, current, seconds, undos, hints, solves
        FROM changes WHERE key = ? ORDER BY number""",
        (key,),
    ).fetchall()
    comments = db.execute("SELECT node, text FROM comments WHERE key = ?", (key,)).fetchall()
    return row[0], changes, comments


def _replayed(record_text: str, changes: list[Any], comments: list[Any]) -> Record:
    """Read a game's record, and replay each change since through the engine."""
    try:
        record, nodes = read_numbered(record_text)
        for lines, current, seconds, *counts in changes:
            for origin, moves in json.loads(lines):
                nodes += grow_line(record.history, nodes[origin], moves)
            record.history.goto(nodes[current])
            record.seconds = float(seconds)
            record.undos, record.hints, record.solves = map(int, counts)
        for node, text in comments:
            record.history.set_comment(nodes[node], text)
    except SpiderError as error:
        raise StorageError(f"the saved game is damaged: {error}") from error
    except (ValueError, TypeError, IndexError) as error:
        raise StorageError("the saved game is damaged: its moves can't be read") from error
    return record
