"""Keeps one record's stored copy up to date, at the cost of one small row for each change."""

import json
import sqlite3
import time
import uuid
from contextlib import suppress

from ..engine.history import History
from ..engine.position import Position
from ..engine.record import Record
from ..records import record_text
from ..records.tree import lines_of
from .database import StorageError, transaction
from .games import stored_record
from .results import Result, counts_in_statistics, store_result


class Journal:
    """What has been stored of a record, and what is still to be.

    A stored game has one writer at a time. A journal that finds another in its place stores its
    game anew, so that two kernels playing on from one save both keep their moves.
    """

    def __init__(self, record: Record) -> None:
        self.record = record
        self.key: int | None = None
        self.is_behind = len(record.history) > 1  # a deal that nobody touched is not worth a row
        self._writer = ""
        self._start: Position | None = None  # as stored; naming a card makes a new one
        self._nodes = self._changes = 0
        # A game that was won before it came to the table is no win of this table's.
        self._counts = counts_in_statistics(record) and not _has_win(record.history)
        self._result: Result | None = None
        self._stored_result: Result | None = None

    def note_change(self) -> None:
        history = self.record.history
        is_won = history.current.position.is_won
        if len(history) > 1 or self.key is not None or not history.root.position.is_known:
            self.is_behind = True
        if self._counts and len(history) > 1 and (is_won or self._result is None):
            self._result, self._counts = Result.of(self.record), not is_won

    def write(self, db: sqlite3.Connection) -> None:
        if self._result is not self._stored_result and self._result:
            store_result(db, self._result)
            self._stored_result = self._result
        if self._start is not self.record.history.root.position or not self._append(db):
            self._store_whole(db)
        self.is_behind = False

    def _append(self, db: sqlite3.Connection) -> bool:
        """Add a row, unless another writer has taken the game. To repeat this does no harm."""
        record, history = self.record, self.record.history
        cursor = db.execute(
            """INSERT OR REPLACE INTO changes SELECT key, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?
            FROM games WHERE key = ? AND writer = ?""",
            (
                self._changes,
                json.dumps(list(lines_of(history, self._nodes))),
                history.current._index,
                *(record.seconds, record.undos, record.hints, record.solves),
                *(history.current.depth, record.score, history.current.position.is_won),
                *(time.time(), self.key, self._writer),
            ),
        )
        self._changes, self._nodes = self._changes + 1, len(history)
        return cursor.rowcount > 0

    def _store_whole(self, db: sqlite3.Connection) -> None:
        record, start = self.record, self.record.history.root.position
        self._start = None  # until the commit, so that a failure leads here again
        with transaction(db):
            key = self._replaceable_key(db)
            db.execute("DELETE FROM changes WHERE key = ?", (key,))
            writer = self._writer or uuid.uuid4().hex
            self.key = db.execute(
                "INSERT OR REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?)",
                (
                    *(key, record.id, writer, record.suits),
                    *(record.deal and str(record.deal.seed), record_text(record)),
                ),
            ).lastrowid
            self._writer, self._nodes, self._changes = writer, len(record.history), 0
            self._append(db)
        self._start = start

    def _replaceable_key(self, db: sqlite3.Connection) -> int | None:
        """A stored copy of this game that holds no move that the record lacks."""
        copies = db.execute(
            "SELECT key, writer = ? AS ours FROM games WHERE id = ? ORDER BY ours DESC",
            (self._writer, self.record.id),
        )
        for key, is_ours in copies.fetchall():
            with suppress(StorageError):
                if is_ours or _grew_from(self.record.history, stored_record(db, key).history):
                    return int(key)
        return None


def _has_win(history: History) -> bool:
    return any(node.position.is_won for node in history)


def _grew_from(history: History, earlier: History) -> bool:
    return (
        len(earlier) <= len(history)
        and earlier.root.position == history.root.position
        and all(
            old.move is new.move and old.parent._index == new.parent._index
            for old, new in zip(earlier, history, strict=False)
            if old.parent and new.parent
        )
    )
