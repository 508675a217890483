"""What the list says of each stored game, read without replaying a move."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from ..engine.position import Status
from ..engine.record import Record

if TYPE_CHECKING:
    import sqlite3


class Standing(NamedTuple):
    """How a game stands. Neither a look at a mistake nor a second try changes that."""

    moves: int
    score: int
    stuck: bool
    comments: int

    @classmethod
    def of(cls, record: Record) -> Standing:
        history = record.history
        node = history.win or (history.own_end if history.reviewed else history.current)
        is_stuck = node.position.status is Status.STUCK
        return cls(node.depth, record.score_at(node), is_stuck, len(history.comments()))


class ListedGame(NamedTuple):
    """A stored game, as it stood at its last change or at its first win."""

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
    stuck: bool
    comments: int | None
    error_rate: float | None


def keys_in_order(db: sqlite3.Connection) -> list[tuple[int, bool]]:
    """The key of each game, last played first, and whether it was ever won."""
    return db.execute(
        """SELECT key, key IN (SELECT key FROM changes WHERE won) FROM games ORDER BY
        (SELECT saved_at FROM changes WHERE key = games.key ORDER BY number DESC LIMIT 1) DESC,
        key DESC"""
    ).fetchall()


def listed_games(db: sqlite3.Connection, keys: Iterable[tuple[int, bool]]) -> Iterator[ListedGame]:
    """A standing counts only if it was written with the game's last change."""
    for key, won in keys:
        rows = db.execute(
            """SELECT key, games.id, games.suits, seed, coalesce(results.seconds, changes.seconds),
                changes.undos, changes.hints, changes.solves,
                coalesce(standings.moves, changes.moves), coalesce(standings.score, changes.score),
                :won, saved_at, coalesce(stuck, 0), comments, error_rate
            FROM games CROSS JOIN changes USING (key)
                LEFT JOIN standings USING (key, saved_at)
                LEFT JOIN error_rates USING (id)
                LEFT JOIN results ON results.id = games.id AND results.won AND :won
            WHERE key = :key ORDER BY changes.number DESC LIMIT 1""",
            {"key": key, "won": won},
        ).fetchall()
        for game in map(ListedGame._make, rows):  # none, if another kernel has just deleted it
            yield (
                game._replace(comments=_count_comments(db, key)) if game.comments is None else game
            )


def _count_comments(db: sqlite3.Connection, key: int) -> int | None:
    """For a game that an earlier release saved last. None if its record can't be read here."""
    records = db.execute("SELECT record FROM games WHERE key = ?", (key,)).fetchall()
    since = db.execute("SELECT node, text FROM comments WHERE key = ?", (key,)).fetchall()
    try:
        entries = json.loads(records[0][0]).get("comments", [])
        texts = {entry["node"]: entry["text"] for entry in entries} | dict(since)
    except (ValueError, TypeError, LookupError, AttributeError):
        return None
    return sum(map(bool, texts.values()))
