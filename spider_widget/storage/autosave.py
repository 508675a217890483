"""Saving a game as it is played. No trouble with storage ever reaches the player's move."""

from __future__ import annotations

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Final

from ..engine.errors import SpiderError, whole_number
from ..engine.record import Record
from ..game import Game
from ..session import Session
from .database import database_path, explained, open_for_writing
from .games import SavedGame, forget_game, load_game, unfinished_games
from .journal import Journal
from .results import Statistics, statistics, tally

# After a failure, rest this many times as long as the attempt took before the next.
_REST_FACTOR: Final = 20
_HIGHEST_KEY: Final = 2**63 - 1


class Autosave:
    """One table's hold on the saving of its game. Only `load` and a bad key ever raise.

    However many tables show a game, it has one saver. That follows `Session.replace` to each
    new deal or opened record, and stops when the last hold is closed.
    """

    def __init__(self, game: Game) -> None:
        session = game._session
        with session.lock:
            savers = (listener for listener in session._listeners if isinstance(listener, _Saver))
            self._saver = next(savers, None) or _Saver(session)
            self._saver.holds.add(self)

    @property
    def notice(self) -> str | None:
        """What first went wrong with storage, if anything did. It never changes once set."""
        return self._saver.notice

    def unfinished(self, limit: int = 20) -> list[SavedGame]:
        """The other unfinished games, last played first."""
        with self._saver.noticing():
            return unfinished_games(limit, but=self._saver.journals[-1].key)
        return []

    def load(self, key: int) -> Record:
        """The record of an unfinished game, for `Session.replace`."""
        return load_game(whole_number("key", key, 1, _HIGHEST_KEY))

    def forget(self, key: int) -> None:
        key = whole_number("key", key, 1, _HIGHEST_KEY)
        with self._saver.noticing():
            forget_game(key)

    def statistics(self) -> Statistics:
        with self._saver.noticing():
            return statistics()
        return tally([])

    def close(self) -> None:
        with self._saver.session.lock:
            if self in self._saver.holds:
                self._saver.holds.remove(self)
                if not self._saver.holds:
                    self._saver.stop()


class _Saver:
    """The listener that writes each change before the move returns."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.holds: set[Autosave] = set()
        self.notice: str | None = None
        # The current game's comes last; before it, those that could not be written yet.
        self.journals = [Journal(session.record)]
        self._path = database_path()
        self._db: sqlite3.Connection | None = None
        self._rest_until = 0.0
        self._write()
        session.subscribe(self)

    def __call__(self) -> None:
        if self.session.record is self.journals[-1].record:
            self.journals[-1].note_change()
        else:
            self.journals.append(Journal(self.session.record))
        if time.monotonic() >= self._rest_until:
            self._write()

    def stop(self) -> None:
        self.session.unsubscribe(self)
        self._write()
        self._disconnect()

    @contextmanager
    def noticing(self) -> Iterator[None]:
        try:
            with explained(self._path):
                yield
        except SpiderError as error:
            self.notice = self.notice or (
                f"Autosave has a problem: {error}. The game goes on; download it to keep it."
            )

    def _write(self) -> None:
        started = time.monotonic()
        with self.noticing():
            if self._db and not self._path.exists():
                self._disconnect()  # or every write would go to a file that has no name
            for journal in self.journals:
                if journal.is_behind:
                    self._db = self._db or open_for_writing(self._path)
                    journal.write(self._db)
            del self.journals[:-1]
            return
        self._disconnect()  # the file may have been moved or mended by the next attempt
        now = time.monotonic()
        self._rest_until = now + _REST_FACTOR * (now - started)

    def _disconnect(self) -> None:
        if self._db:
            with suppress(sqlite3.Error):
                self._db.close()
            self._db = None
