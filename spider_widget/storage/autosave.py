"""Saving a game as it is played. No trouble with storage ever reaches the player's move."""

from __future__ import annotations

import atexit
import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Final

from ..common.errors import SpiderError
from ..engine.deals import DealNumber
from ..engine.record import Record
from ..session import Session
from .bursts import Writes
from .database import database_path, explained
from .findings import store_findings
from .journal import Journal
from .saved import SavedGame, unfinished_copy, unfinished_games
from .stores import help_used, store_at

if TYPE_CHECKING:
    from ..advice.review.report import Report

# After a failure, rest this many times as long as the attempt took before the next.
_REST_FACTOR: Final = 20


class Autosave:
    """One table's hold on the saving of its game.

    However many tables show a game, it has one saver. That follows `Session.replace` to each
    new deal or opened record, and stops when the last hold is closed.
    """

    def __init__(self, session: Session) -> None:
        with session.lock:
            self._saver = session.saver if isinstance(session.saver, _Saver) else _Saver(session)
            self._saver.holds.add(self)

    @property
    def notice(self) -> str | None:
        """What first went wrong with storage, if anything did. It never changes once set."""
        return self._saver.notice

    @property
    def key(self) -> int | None:
        """That of the game on the table, once it is stored."""
        return self._saver.journals[-1].key

    def has_stored_game(self) -> bool:
        """Whether the game on the table is stored whole, once what was waiting is written."""
        self._saver.save_clock()
        journal = self._saver.journals[-1]
        return journal.key is not None and not journal.is_behind

    def unfinished(self, limit: int = 20) -> list[SavedGame]:
        """The other unfinished games, last played first. Raises if they can't be read."""
        return unfinished_games(but=self.key, count=limit)

    def last_unfinished(self) -> SavedGame | None:
        """The first of those. Trouble only gives a notice, since the player has not asked."""
        with self._saver.noticing():
            return next(iter(self.unfinished(1)), None)
        return None

    def unfinished_copy(self, deal: DealNumber) -> SavedGame | None:
        """The first of those that is of this deal. Trouble only gives a notice."""
        with self._saver.noticing():
            return unfinished_copy(deal, but=self.key)
        return None

    def close(self) -> None:
        with self._saver.session.lock:
            if self in self._saver.holds:
                self._saver.holds.remove(self)
                if not self._saver.holds:
                    self._saver.stop()


class _Saver:
    """Has each change written, and the clock once more when Python exits."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.holds: set[Autosave] = set()
        self.notice: str | None = None
        self._path = database_path()
        self._store = store_at(self._path)
        self._writes = Writes(self._write, session.lock)
        self._rest_until = 0.0
        self._reports: list[tuple[Record, Report]] = []  # still to be written
        # The current game's comes last; before it, those that could not be written yet.
        self.journals = [self._journal_of(session.record)]
        self._writes.now()
        session.saver = self
        atexit.register(self.stop)

    def save_change(self) -> None:
        if self.session.is_demonstrating and self.journals[-1].key is None:
            return
        if self.session.record is self.journals[-1].record:
            self.journals[-1].note_change()
            self._writes.soon()
        else:
            self.journals.append(self._journal_of(self.session.record))
            self._writes.now()

    def save_note(self) -> None:
        """Unlike a change, a comment or the choice of a line to review is no playing."""
        self.journals[-1].is_behind = True
        self._writes.soon()

    def save_report(self, report: Report) -> None:
        self._reports.append((self.session.record, report))
        self._writes.now()

    def save_clock(self) -> None:
        """Write the clock, and whatever else is waiting."""
        self._writes.now()

    def stop(self) -> None:
        with self.session.lock:
            self._rest_until = 0.0
            self.session.save_clock()
            self.session.saver = None
            atexit.unregister(self.stop)

    @contextmanager
    def noticing(self) -> Iterator[None]:
        try:
            with explained(self._path):
                yield
        except SpiderError as error:
            if self.notice is None:
                self.notice = (
                    f"Autosave has a problem: {error}. The game goes on; download it to keep it."
                )
                logging.getLogger("spider_widget").warning(self.notice)  # a script has no page

    def _journal_of(self, record: Record) -> Journal:
        with self.noticing():
            record.keep_help(help_used(record.id))  # the record may be an earlier save
        return self._store.journal(record)

    def _write(self) -> None:
        started = time.monotonic()
        if started < self._rest_until:
            return
        with self.noticing():
            for journal in self.journals:
                journal.write()
            del self.journals[:-1]
            for record, report in self._reports:
                store_findings(self._store, record, report)
            self._reports.clear()
            return
        now = time.monotonic()
        self._rest_until = now + _REST_FACTOR * (now - started)
