"""What the list of games and the statistics need of the files on JupyterLite's drive.

Summaries can be merged in any order, and to merge one twice changes nothing.
"""

from __future__ import annotations

import hashlib
from collections.abc import Collection
from operator import attrgetter, itemgetter
from typing import TYPE_CHECKING, Any, Final, NamedTuple

from .listing import keys_in_order, listed_games
from .results import GameResult, store_result, stored_results
from .reviews import GameReview, store_review, stored_reviews

if TYPE_CHECKING:
    import sqlite3

REMOVED: Final = ""


class StoredGame(NamedTuple):
    """A `ListedGame` without its error rate, between two fields that say where the game is."""

    file: str  # the one that has its record, or REMOVED, which holds until its next change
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
    comments: int | None = None
    new_key: int | None = None  # of the copy that grew from this one, and so removed it

    @property
    def is_kept(self) -> bool:
        return self.file != REMOVED


class Fact(NamedTuple):
    """What outlasts a game: its "result", its review's "cost", or that a "database" was copied."""

    time: float
    kind: str
    fields: tuple[Any, ...]


class Summary(NamedTuple):
    entries: list[StoredGame]
    events: list[Fact]

    @classmethod
    def from_json(cls, entries: Any, events: Any) -> Summary:
        return cls(
            [StoredGame(*fields) for fields in entries],
            [Fact(time, kind, _tuples(fields)) for time, kind, fields in events],
        )


NOTHING: Final = Summary([], [])


def key_from(text: str) -> int:
    """Tabs can't agree on the next key, so a key is a hash. JavaScript holds it exactly."""
    return int(hashlib.sha256(text.encode()).hexdigest()[:13], 16)


def merged(summaries: Collection[Summary], files: set[str]) -> Summary:
    """The latest entry of each game whose file is among these, and the events, oldest first."""
    entries = [entry for summary in summaries for entry in summary.entries]
    entries.sort(key=lambda entry: (entry.saved_at, not entry.is_kept, entry.seconds))
    latest = {entry.key: entry for entry in entries if entry.file in files or not entry.is_kept}
    events = dict.fromkeys(event for summary in summaries for event in summary.events)
    return Summary(list(latest.values()), sorted(events, key=attrgetter("time")))


def summary_of_database(db: sqlite3.Connection, file: str) -> Summary:
    """Its events have their places in the database for times, and so come before all others."""
    entries = [(file, *game[:-1]) for game in listed_games(db, keys_in_order(db))]
    events = [
        *((place, "result", result) for place, result in enumerate(stored_results(db), start=1)),
        *((place, "cost", review) for place, review in stored_reviews(db)),
    ]
    return Summary.from_json(entries, sorted(events, key=itemgetter(0)))


def fill_tables(db: sqlite3.Connection, summary: Summary, filled: Summary) -> None:
    """Give tables what they would hold had all this been stored there, but for the moves.

    They hold what is `filled` already, whose events must be the first of the summary's.
    """
    old, new = set(filled.entries), set(summary.entries)
    for table in "games", "changes", "standings":
        db.executemany(f"DELETE FROM {table} WHERE key = ?", [(game.key,) for game in old - new])
    games = [entry for entry in summary.entries if entry.is_kept and entry not in old]
    db.executemany("INSERT INTO games VALUES (?, ?, '', ?, ?, '')", [game[1:5] for game in games])
    db.executemany(
        "INSERT INTO changes VALUES (?, 0, '', 0, ?, ?, ?, ?, ?, ?, ?, ?)",
        [(game.key, *game[5:13]) for game in games],
    )
    db.executemany(
        "INSERT INTO standings (key, saved_at, stuck, comments) VALUES (?, ?, ?, ?)",
        [(game.key, game.saved_at, game.stuck, game.comments) for game in games],
    )
    for event in summary.events[len(filled.events) :]:
        if event.kind == "result":
            store_result(db, GameResult(*event.fields))
        elif event.kind == "cost":
            store_review(db, GameReview(*event.fields))


def _tuples(fields: Any) -> tuple[Any, ...]:
    return tuple(_tuples(field) if isinstance(field, list) else field for field in fields)
