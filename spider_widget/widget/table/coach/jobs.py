"""Runs the coach's searches, one slice at a time.

Every search is a generator. The page asks for each slice, so thinking needs no thread and stops
when the page stops asking.
"""

from __future__ import annotations

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import Any, Final

from ....common.slices import SLICE_SECONDS, Answer, Sliced
from ...link.inbox import Json

Job = Generator[None, None, Any]  # one that ends with a string has that said to the player

_QUIET_SECONDS: Final = 3


def in_full_slices(work: Sliced[Answer]) -> Sliced[Answer]:
    """Join short slices, since each one costs a message to the page and back."""
    began = time.monotonic()
    while True:
        try:
            next(work)
        except StopIteration as end:
            answer: Answer = end.value
            return answer
        if time.monotonic() - began >= SLICE_SECONDS:
            yield
            began = time.monotonic()


@dataclass(frozen=True)
class Chore:
    """A job that starts unasked, at most once for a position, whenever it is wanted."""

    start: Callable[[], Job]
    is_wanted: Callable[[], bool]


class Adviser(ABC):
    """One part of the coach. It thinks by giving jobs to the runner."""

    @abstractmethod
    def follow_game(self) -> None:
        """The game has changed: forget what no longer holds."""

    @abstractmethod
    def view(self) -> Json:
        """The keys of the coach's view that this adviser alone fills."""

    def sees_trouble(self) -> bool:
        """Whether it has shown the player that the game is lost, or in doubt."""
        return False

    def hush(self) -> None:  # noqa: B027
        """Put away what the player asked to see."""


class Runner:
    """The player's request comes first, and then the chores in the order they were added."""

    def __init__(self) -> None:
        self._chores: list[Chore] = []
        self._started: dict[Chore, Job | None] = {}  # None once it has ended
        self._request: tuple[str, Job] | None = None
        self._requested_at = 0.0

    @property
    def caption(self) -> str | None:
        """What the player is waiting for. A long wait is counted, to show that work goes on."""
        if self._request is None:
            return None
        seconds = int(time.monotonic() - self._requested_at)
        return self._request[0] + f" ({seconds} s)" * (seconds >= _QUIET_SECONDS)

    @property
    def is_busy(self) -> bool:
        return self._request is not None or any(map(self.is_due, self._chores))

    def add_chore(self, start: Callable[[], Job], is_wanted: Callable[[], bool]) -> Chore:
        self._chores.append(chore := Chore(start, is_wanted))
        return chore

    def is_due(self, chore: Chore) -> bool:
        has_ended = chore in self._started and self._started[chore] is None
        return not has_ended and chore.is_wanted()

    def request(self, caption: str, job: Job) -> None:
        self._request, self._requested_at = (caption, job), time.monotonic()

    def restart(self, chore: Chore) -> None:
        self._started.pop(chore, None)

    def cancel_request(self) -> None:
        self._request = None

    def clear(self) -> None:
        """Drop every job, so that each chore may start again."""
        self._started, self._request = {}, None

    def run_slice(self) -> str | None:
        """Do one slice of the most urgent job, and return what it says if it ends."""
        # A job is put back only after a slice that neither ended it nor raised.
        try:
            if request := self._request:
                self._request = None
                next(request[1])
                self._request = request
            elif chore := next(filter(self.is_due, self._chores), None):
                job = self._take(chore)
                next(job)
                self._started[chore] = job
        except StopIteration as end:
            return end.value if isinstance(end.value, str) else None
        return None

    def run_to_end(self, chore: Chore) -> None:
        """Do the rest of a chore at once, for a gesture that can't wait for it."""
        for _ in self._take(chore):
            pass

    def _take(self, chore: Chore) -> Job:
        job = self._started.get(chore)
        self._started[chore] = None
        return job or chore.start()
