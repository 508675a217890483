"""What a table knows of the player's drills. No trouble with storage ever stops a drill."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import contextmanager

from ....advice.drills.drill import Drill
from ....common.errors import SpiderError
from ....practice import drills
from ....storage.drills import Attempt, attempts, store_attempt


class PracticeLog:
    """Without autosave it reads and writes nothing, and progress lasts as long as the table."""

    def __init__(self, autosave: bool) -> None:
        self._autosave = autosave
        self._stored: list[Attempt] = []
        self._unstored: list[Attempt] = []
        self.notice = None if autosave else "Autosave is off, so progress ends with this table."

    @property
    def attempts(self) -> list[Attempt]:
        return self._stored + self._unstored

    def own_drills(self) -> list[Drill]:
        with self._noticing():
            return drills(mine=True) if self._autosave else []
        return []

    def read(self) -> None:
        """Other tables and kernels may have added attempts."""
        with self._noticing():
            self._stored = attempts() if self._autosave else []

    def note(self, drill: Drill, solved: bool) -> None:
        self._unstored.append(Attempt(drill.id, solved, time.time()))
        if self._autosave:
            with self._noticing():
                store_attempt(drill.id, solved)
                self._unstored.pop()
                self.read()

    @contextmanager
    def _noticing(self) -> Iterator[None]:
        try:
            yield
        except SpiderError as error:
            self.notice = f"Progress may not be kept: {error}."
