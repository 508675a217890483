"""The store in SQLite: a game is its record, and one small row for each change since."""

from __future__ import annotations

import json
import time
import uuid
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from ..common.errors import SpiderError
from ..engine.history import HistoryNode
from ..engine.position import Position
from ..engine.record import Record
from ..formats import record_text
from ..formats.json_format import read_numbered
from ..formats.tree import grow_line, lines_of
from .database import TICK_SECONDS, StorageError, open_for_reading, open_for_writing
from .drill_log import DrillLog, add_to_tables, log_in_tables
from .journal import GONE, Journal, grew_from
from .listing import Standing
from .results import store_result
from .reviews import GameReview, store_review

if TYPE_CHECKING:
    import sqlite3

# A game's record as text, and its rows of changes, of comments and of its standing.
_Rows = tuple[str, list[Any], list[Any], list[Any]]
_Answer = TypeVar("_Answer")


class RowStore:
    def __init__(self, path: Path) -> None:
        self._path = path

    def tables(self) -> sqlite3.Connection:
        return open_for_reading(self._path)

    def load(self, key: int) -> Record:
        with closing(self.tables()) as db, db:
            db.execute("BEGIN")
            rows = _rows(db, key)
        return _replayed(*rows)  # with the file closed, since a reader keeps writers waiting

    def forget(self, key: int) -> None:
        _in_transaction(self._path, lambda db: _delete_game(db, key))

    def journal(self, record: Record) -> Journal:
        return _RowJournal(record, self._path)

    def add_review(self, review: GameReview) -> None:
        _in_transaction(self._path, lambda db: store_review(db, review))

    def drill_log(self) -> DrillLog:
        with closing(self.tables()) as db:
            return log_in_tables(db)

    def add_to_drill_log(self, new: DrillLog) -> None:
        _in_transaction(self._path, lambda db: add_to_tables(db, new))


class _Stored(NamedTuple):
    """How far a record is stored. It is noted in one step, and only after the commit."""

    key: int
    basis: tuple[Position, int]  # see `_basis`
    nodes: int
    comments: int  # entries of the history's comment log
    seconds: float
    changes: int
    saved_at: float  # of the last of them


class _RowJournal(Journal):
    """Each write is one transaction."""

    def __init__(self, record: Record, path: Path) -> None:
        super().__init__(record)
        self._path = path
        self._writer = uuid.uuid4().hex
        self._stored: _Stored | None = None
        # Where the game has stood since the last write, and its score. Redo follows those lines.
        self._visits: list[tuple[HistoryNode, int]] = []

    @property
    def key(self) -> int | None:
        return self._stored.key if self._stored else None

    @property
    def _basis(self) -> tuple[Position, int]:
        """What no row can express: a card that was named, or old moves made by another gesture."""
        return self.record.history.root.position, self.record.history.regroupings

    def note_change(self) -> None:
        super().note_change()
        node = self.record.history.current
        if self._visits and self._visits[-1][0] in (node, node.parent):
            self._visits.pop()  # the way to this node says as much
        self._visits.append((node, self.record.score))

    def write(self) -> None:
        stored = self._stored
        if self.is_behind:
            stored = _in_transaction(self._path, self._store_changes)
        elif stored and stored.seconds != self.record.seconds and self._path.exists():
            stored = _in_transaction(self._path, partial(self._store_clock, stored=stored))
        else:
            return
        self._stored, self._visits, self.is_behind = stored, [], False

    def _store_changes(self, db: sqlite3.Connection) -> _Stored:
        if self.result:
            store_result(db, self.result)
        stored = self._stored
        if stored and stored.basis == self._basis and self._finds(db, stored):
            return self._append(db, stored, self._visits[:-1])
        return self._store_whole(db)

    def _store_clock(self, db: sqlite3.Connection, stored: _Stored) -> _Stored:
        if self._finds(db, stored):
            db.execute(
                "UPDATE changes SET seconds = ? WHERE key = ? AND number = ?",
                (self.record.seconds, stored.key, stored.changes - 1),
            )
        return stored._replace(seconds=self.record.seconds)

    def _finds(self, db: sqlite3.Connection, stored: _Stored) -> bool:
        """Whether the game's last row is the very one that this journal wrote last.

        It is not if the game was deleted or taken over, or if an older file has been put back.
        """
        last = db.execute(
            """SELECT number, saved_at FROM changes
            WHERE key = (SELECT key FROM games WHERE key = ? AND writer = ?)
            ORDER BY number DESC LIMIT 1""",
            (stored.key, self._writer),
        ).fetchall()
        return last == [(stored.changes - 1, stored.saved_at)]

    def _append(
        self, db: sqlite3.Connection, stored: _Stored, earlier: list[tuple[HistoryNode, int]]
    ) -> _Stored:
        """Add a row for each earlier visit, and one for now. The first has all the new moves."""
        record, history = self.record, self.record.history
        [(latest,)] = db.execute("SELECT coalesce(max(saved_at), 0) FROM changes").fetchall()
        saved_at = max(time.time(), latest + TICK_SECONDS)
        lines = json.dumps(list(lines_of(history, stored.nodes)))
        visits = [*earlier, (history.current, record.score)]
        db.executemany(
            "INSERT INTO changes VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            [
                (
                    *(stored.key, stored.changes + index, "[]" if index else lines),
                    *(history.number(node), record.seconds, *record.help_used),
                    *(node.depth, score, history.win is not None, saved_at),
                )
                for index, (node, score) in enumerate(visits)
            ],
        )
        db.executemany(
            "INSERT OR REPLACE INTO comments VALUES (?, ?, ?)",
            [
                (stored.key, history.number(node), text)
                for node, text in history.comment_log[stored.comments :]
            ],
        )
        reviewed = history.reviewed and history.number(history.reviewed)
        db.execute(
            "INSERT OR REPLACE INTO standings VALUES (?, ?, ?, ?, ?, ?, ?)",
            (stored.key, saved_at, *Standing.of(record), reviewed),
        )
        return self._as_stored(stored.key, stored.changes + len(visits), saved_at)

    def _as_stored(self, key: int, changes: int = 0, saved_at: float = 0.0) -> _Stored:
        history = self.record.history
        counts = len(history), len(history.comment_log)
        return _Stored(key, self._basis, *counts, self.record.seconds, changes, saved_at)

    def _store_whole(self, db: sqlite3.Connection) -> _Stored:
        record, old_key = self.record, self._replaceable_key(db)
        _delete_game(db, old_key)
        key: Any = db.execute(
            "INSERT INTO games VALUES (?, ?, ?, ?, ?, ?)",
            (
                *(old_key, record.id, self._writer, record.suits),
                *(record.deal and record.deal.text, record_text(record)),
            ),
        ).lastrowid
        return self._append(db, self._as_stored(key), [])

    def _replaceable_key(self, db: sqlite3.Connection) -> int | None:
        """A stored copy of this game that holds no move or comment that the record lacks."""
        copies = db.execute(
            "SELECT key, writer = ? AS ours FROM games WHERE id = ? ORDER BY ours DESC",
            (self._writer, self.record.id),
        ).fetchall()
        for key, is_ours in copies:
            with suppress(StorageError):
                if is_ours or grew_from(self.record.history, stored_record(db, key).history):
                    return int(key)
        return None


def _in_transaction(path: Path, write: Callable[[sqlite3.Connection], _Answer]) -> _Answer:
    """Not a generator for `with`: an interrupt could leave that suspended, and the file locked."""
    with closing(open_for_writing(path)) as db, db:
        db.execute("BEGIN IMMEDIATE")
        return write(db)


def _delete_game(db: sqlite3.Connection, key: int | None) -> None:
    for table in "standings", "comments", "changes", "games":
        db.execute(f"DELETE FROM {table} WHERE key = ?", (key,))


def stored_record(db: sqlite3.Connection, key: int) -> Record:
    return _replayed(*_rows(db, key))


def _rows(db: sqlite3.Connection, key: int) -> _Rows:
    row = db.execute("SELECT record FROM games WHERE key = ?", (key,)).fetchone()
    if row is None:
        raise StorageError(GONE)
    changes = db.execute(
        """SELECT lines, current, seconds, undos, hints, solves
        FROM changes WHERE key = ? ORDER BY number""",
        (key,),
    ).fetchall()
    comments = db.execute("SELECT node, text FROM comments WHERE key = ?", (key,)).fetchall()
    standings = db.execute(
        """SELECT reviewed FROM standings WHERE key = :key
        AND saved_at = (SELECT max(saved_at) FROM changes WHERE key = :key)""",
        {"key": key},
    ).fetchall()
    return row[0], changes, comments, standings


def _replayed(
    record_text: str, changes: list[Any], comments: list[Any], standings: list[Any]
) -> Record:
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
        for (reviewed,) in standings:
            record.history.reviewed = None if reviewed is None else nodes[reviewed]
    except SpiderError as error:
        raise StorageError(f"the saved game is damaged: {error}") from error
    except (ValueError, TypeError, IndexError) as error:
        raise StorageError("the saved game is damaged: its moves can't be read") from error
    return record
