"""What the list says of each stored game, read without replaying a move."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, NamedTuple

from ..engine.position import Status
from ..engine.record import Record

if TYPE_CHECKING:
    import sqlite3


class Standing(NamedTuple):
    """How a game stands at its first win, if it has one. No later try changes that."""

    moves: int
    score: int
    stuck: bool
    comments: int

    @classmethod
    def of(cls, record: Record) -> Standing:
        history = record.history
        node, reviewed = history.current, history.reviewed
        if reviewed and reviewed.depth > node.depth and history.is_on_line(reviewed):
            node = reviewed  # the player is only looking back at a mistake
        node = history.win or node
        is_stuck = node.position.status is Status.STUCK
        return cls(node.depth, record.score_at(node), is_stuck, len(history.comments()))


class ListedGame(NamedTuple):
    """A stored game, as it stood at its last change."""

    key: int
    id: str
    suits: int
    seed: str | None
    seconds: float
    undos: int
    hints: int
    solves: int
    moves: int
    score: int
    won: bool
    saved_at: float
    stuck: bool = False
    comments: int | None = None  # None if an earlier release made that change


def listed_games(db: sqlite3.Connection) -> list[ListedGame]:
    """Last played first. A standing counts only if it was written with the game's last change."""
    rows = db.execute(
        """SELECT key, id, suits, seed, seconds, undos, hints, solves,
            coalesce(standings.moves, changes.moves), coalesce(standings.score, changes.score),
            EXISTS (SELECT 1 FROM changes WHERE key = games.key AND won),
            saved_at, coalesce(stuck, 0), comments
        FROM games CROSS JOIN changes USING (key) LEFT JOIN standings USING (key, saved_at)
        WHERE number = (SELECT max(number) FROM changes WHERE key = games.key)
        ORDER BY saved_at DESC, key DESC"""
    )
    return list(map(ListedGame._make, rows.fetchall()))


def count_comments(db: sqlite3.Connection, game: ListedGame) -> int | None:
    """From its record and its rows, if the list lacks the number. None if they can't be read."""
    if game.comments is not None:
        return game.comments
    records = db.execute("SELECT record FROM games WHERE key = ?", (game.key,)).fetchall()
    since = db.execute("SELECT node, text FROM comments WHERE key = ?", (game.key,)).fetchall()
    try:
        entries = json.loads(records[0][0]).get("comments", [])
        texts = {entry["node"]: entry["text"] for entry in entries} | dict(since)
    except (ValueError, TypeError, LookupError, AttributeError):
        return None
    return sum(map(bool, texts.values()))
