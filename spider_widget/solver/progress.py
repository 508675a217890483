"""Running a sliced search to its end."""

from __future__ import annotations

import time
from collections.abc import Callable, Generator
from typing import TypeVar

Result = TypeVar("Result")

QUIET_SECONDS = 2.0


def finish(slices: Generator[None, None, Result]) -> Result:
    try:
        while True:
            next(slices)
    except StopIteration as end:
        result: Result = end.value
        return result


def with_progress(
    slices: Generator[None, None, Result],
    label: str,
    share_done: Callable[[], float] | None = None,
) -> Result:
    """Like `finish`, showing progress (or just the time) once it has taken a while."""
    return finish(_shown(slices, label, share_done))


def _shown(
    slices: Generator[None, None, Result], label: str, share_done: Callable[[], float] | None
) -> Generator[None, None, Result]:
    quiet_until = time.perf_counter() + QUIET_SECONDS
    try:
        while time.perf_counter() < quiet_until:
            yield next(slices)
        from .bar import Bar  # slow to import, and seldom needed

        layout = "{l_bar}{bar}|" if share_done else "{desc}: {elapsed}"
        with Bar(total=100, desc=label, bar_format=layout, leave=False, miniters=0) as bar:
            while True:
                bar.update(round(100 * share_done()) - bar.n if share_done else 0)
                yield next(slices)
    except StopIteration as end:
        result: Result = end.value
        return result
