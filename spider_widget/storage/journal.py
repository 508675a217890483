"""Keeps one record's stored copy up to date, at the cost of one small row for each change."""

from __future__ import annotations

import json
import time
import uuid
from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Final, NamedTuple

from ..engine.history import GameTree, Node
from ..engine.position import Position
from ..engine.record import Record
from ..records import record_text
from ..records.tree import lines_of
from .database import StorageError
from .games import delete_game, stored_record
from .results import GameResult, counts_in_statistics, store_result

if TYPE_CHECKING:
    import sqlite3

# Each row is dated at least this much after the latest one, even if the system clock was set back.
_TICK_SECONDS: Final = 1e-5


class _Stored(NamedTuple):
    """How far a record is stored. It is noted in one step, and only after the commit."""

    key: int
    start: Position  # naming a card makes a new one
    nodes: int
    changes: int
    comments: int  # entries of the history's comment log
    seconds: float


class Journal:
    """What has been stored of a record, and what is still to be.

    A stored game has one writer at a time. A journal that finds another in its place stores its
    game anew, so that two kernels playing on from one save both keep their moves. A write that
    fails or is interrupted at any point can be made again.
    """

    def __init__(self, record: Record) -> None:
        self.record = record
        # A deal that nobody touched is not worth a row.
        self.is_behind = len(record.history) > 1 or bool(record.history.root.comment)
        self._writer = uuid.uuid4().hex
        self._stored: _Stored | None = None
        # A game that was won before it came to the table is no win of this table's.
        self._counts = counts_in_statistics(record) and not _has_win(record.history)
        self._result: GameResult | None = None
        self._stored_result: GameResult | None = None

    @property
    def key(self) -> int | None:
        return self._stored.key if self._stored else None

    def note_change(self) -> None:
        history = self.record.history
        if len(history) > 1 or self._stored or not history.root.position.is_known:
            self.is_behind = True
        if self._counts and len(history) > 1 and not (self._result and self._result.won):
            self._result = GameResult.of(self.record)

    def write(self, db: sqlite3.Connection) -> None:
        if self._result and self._result != self._stored_result:
            store_result(db, self._result)
            self._stored_result = self._result
        stored = self._stored and self._append(db, self._stored)
        self._stored = stored or self._store_whole(db)
        self.is_behind = False

    def write_clock(self, db: sqlite3.Connection) -> None:
        """Correct the time in the last row, unless the game has been deleted or taken over."""
        stored, seconds = self._stored, self.record.seconds
        if stored and stored.seconds != seconds:
            db.execute(
                """UPDATE changes SET seconds = ?
                WHERE number = ? AND key = (SELECT key FROM games WHERE key = ? AND writer = ?)""",
                (seconds, stored.changes - 1, stored.key, self._writer),
            )
            self._stored = stored._replace(seconds=seconds)

    def _append(self, db: sqlite3.Connection, stored: _Stored) -> _Stored | None:
        """Add a row, unless the cards have changed or another writer has taken the game."""
        record, history = self.record, self.record.history
        if stored.start is not history.root.position:
            return None
        # Any new win counts, even one that is undone by now. To the first row, all nodes are new.
        is_won = _has_win(history.nodes[stored.nodes if stored.changes else 0 :])
        cursor = db.execute(
            """INSERT OR REPLACE INTO changes SELECT key, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?,
                max(?, coalesce((SELECT max(saved_at) FROM changes), 0) + ?)
            FROM games WHERE key = ? AND writer = ?""",
            (
                stored.changes,
                json.dumps(list(lines_of(history, stored.nodes))),
                history.number(history.current),
                *(record.seconds, *record.help_used),
                *(history.current.depth, record.score, is_won),
                *(time.time(), _TICK_SECONDS, stored.key, self._writer),
            ),
        )
        if cursor.rowcount == 0 or not self._append_comments(db, stored):
            return None
        return self._as_stored(stored.key, stored.changes + 1)

    def _append_comments(self, db: sqlite3.Connection, stored: _Stored) -> bool:
        """Store the comments set since the last row. False if another writer has the game."""
        history = self.record.history
        for node, text in dict(history.comment_log[stored.comments :]).items():
            cursor = db.execute(
                """INSERT OR REPLACE INTO comments
                SELECT key, ?, ? FROM games WHERE key = ? AND writer = ?""",
                (history.number(node), text, stored.key, self._writer),
            )
            if cursor.rowcount == 0:
                return False
        return True

    def _as_stored(self, key: int, changes: int) -> _Stored:
        history = self.record.history
        counts = len(history), changes, len(history.comment_log)
        return _Stored(key, history.root.position, *counts, self.record.seconds)

    def _store_whole(self, db: sqlite3.Connection) -> _Stored | None:
        record = self.record
        with db:
            db.execute("BEGIN IMMEDIATE")
            old_key = self._replaceable_key(db)
            delete_game(db, old_key)
            key: Any = db.execute(
                "INSERT INTO games VALUES (?, ?, ?, ?, ?, ?)",
                (
                    *(old_key, record.id, self._writer, record.suits),
                    *(record.deal and record.deal.text, record_text(record)),
                ),
            ).lastrowid
            return self._append(db, self._as_stored(key, changes=0))

    def _replaceable_key(self, db: sqlite3.Connection) -> int | None:
        """A stored copy of this game that holds no move or comment that the record lacks."""
        copies = db.execute(
            "SELECT key, writer = ? AS ours FROM games WHERE id = ? ORDER BY ours DESC",
            (self._writer, self.record.id),
        )
        for key, is_ours in copies.fetchall():
            with suppress(StorageError):
                if is_ours or _grew_from(self.record.history, stored_record(db, key).history):
                    return int(key)
        return None


def _has_win(nodes: Iterable[Node]) -> bool:
    return any(node.position.is_won for node in nodes)


def _grew_from(history: GameTree, earlier: GameTree) -> bool:
    comments_had = {(history.number(node), text) for node, text in history.comment_log}
    return (
        len(earlier) <= len(history)
        and earlier.root.position == history.root.position
        and comments_had.issuperset(earlier.comments().items())
        and all(
            old.move is new.move and earlier.number(old.parent) == history.number(new.parent)
            for old, new in zip(earlier, history, strict=False)
            if old.parent and new.parent
        )
    )
