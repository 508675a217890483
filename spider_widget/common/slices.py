"""Long work in short slices, so that it needs no thread.

Such work is a generator that yields after each slice and returns its answer. A table runs one
slice whenever its page asks, and a cell runs them all.
"""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Generator, Hashable
from typing import TYPE_CHECKING, Any, Final, Generic, TypeVar

if TYPE_CHECKING:
    from tqdm import tqdm

Answer = TypeVar("Answer")
Question = TypeVar("Question", bound=Hashable)
Sliced = Generator[None, None, Answer]

SLICE_SECONDS: Final = 0.03  # a slice ends with the step that passes this
QUIET_SECONDS = 2.0  # before a progress bar appears
_MOST_CACHED: Final = 512
_CACHES: Final[list[dict[Any, Any]]] = []


class Cached(Generic[Question, Answer]):
    """A decorator like `functools.cache`, for a function of one argument that works in slices."""

    def __init__(self, work: Callable[[Question], Sliced[Answer]]) -> None:
        self._work = work
        self.answers: dict[Question, Answer] = {}
        _CACHES.append(self.answers)

    def __call__(self, question: Question) -> Sliced[Answer]:
        if question in self.answers:
            return self.answers[question]
        answer = yield from self._work(question)
        if len(self.answers) >= _MOST_CACHED:
            self.answers.clear()
        self.answers[question] = answer
        yield
        return answer


def clear_caches() -> None:
    """Forget every cached answer, so that tests and benchmarks see the work done afresh."""
    for answers in _CACHES:
        answers.clear()


def finish(slices: Sliced[Answer]) -> Answer:
    try:
        while True:
            next(slices)
    except StopIteration as end:
        answer: Answer = end.value
        return answer


def with_progress(
    slices: Sliced[Answer], label: str, share_done: Callable[[], float] | None = None
) -> Answer:
    """Like `finish`, showing progress (or just the time) once it has taken a while."""
    quiet_until = time.perf_counter() + QUIET_SECONDS
    try:
        while time.perf_counter() < quiet_until:
            next(slices)
        layout = "{l_bar}{bar}|" if share_done else "{desc}: {elapsed}"
        with progress_bar(total=100, desc=label, bar_format=layout, leave=False, miniters=0) as bar:
            while True:
                bar.update(round(100 * share_done()) - bar.n if share_done else 0)
                next(slices)
    except StopIteration as end:
        answer: Answer = end.value
        return answer


def progress_bar(**options: Any) -> tqdm[Any]:
    from tqdm import tqdm  # slow to import, and seldom needed

    class Bar(tqdm):  # type: ignore[type-arg]
        monitor_interval = 0  # tqdm would start a thread, and warn where there are none

    ipython = sys.modules.get("IPython")
    is_in_a_cell = ipython and hasattr(ipython.get_ipython(), "kernel")
    return Bar(file=_CellLine() if is_in_a_cell else None, **options)


class _CellLine:
    """Where a bar is written in a notebook: an output that can be emptied again.

    On stderr, a bar would be red, and would leave an empty red band behind.
    """

    encoding = "utf-8"

    def __init__(self) -> None:
        self._output: Any = None

    def write(self, text: str) -> None:
        if text.startswith("\r"):  # tqdm draws or clears the whole line
            display, line = sys.modules["IPython"].display.display, text.strip()
            self._output = self._output or display({}, raw=True, display_id=True)
            self._output.update({"text/plain": line} if line else {}, raw=True)

    def flush(self) -> None:
        pass
