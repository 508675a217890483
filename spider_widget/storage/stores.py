"""The store in use, and what can be done with one stored game."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from ..engine.record import Record
from .bursts import write_waiting
from .database import database_path, explained, is_on_drive
from .folder import FolderStore
from .journal import Store
from .rows import RowStore

if TYPE_CHECKING:
    import sqlite3


def store_at(path: Path) -> Store:
    return _folder_store(path) if is_on_drive(path) else RowStore(path)


@contextmanager
def current_store() -> Iterator[Store]:
    """The user's store, with nothing of this kernel's still waiting to be written."""
    write_waiting()
    path = database_path()
    with explained(path):
        yield store_at(path)


@contextmanager
def opened() -> Iterator[sqlite3.Connection]:
    """The tables of `schema.py`, to read from."""
    with current_store() as store, closing(store.tables()) as db:
        yield db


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
    with current_store() as store:
        return store.load(key)


def forget_game(key: int) -> None:
    """Remove a game from the list. Its part in the statistics stays, and so do its drills."""
    with current_store() as store:
        store.forget(key)


@cache
def _folder_store(path: Path) -> Store:
    return FolderStore(path)  # one for the kernel, since it remembers what it has read
