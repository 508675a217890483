"""Long work in short slices, so that it needs no thread.

Such work is a generator that yields after each slice and returns its answer. A table runs one
slice whenever its page asks, and a cell runs them all.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Generator
from typing import TYPE_CHECKING, Any, Final, TypeVar

if TYPE_CHECKING:
    from tqdm import tqdm

Answer = TypeVar("Answer")
Sliced = Generator[None, None, Answer]

SLICE_SECONDS: Final = 0.03  # a slice ends with the step that passes this
QUIET_SECONDS = 2.0  # before a progress bar appears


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

    return Bar(**options)
