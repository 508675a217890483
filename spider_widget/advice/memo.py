"""A cache for work that is done in slices, which `functools.cache` can't keep."""

from __future__ import annotations

from collections.abc import Callable, Generator
from typing import Final, Generic, TypeVar

from ..engine.position import Position

Answer = TypeVar("Answer")
_MOST_REMEMBERED: Final = 512


class Remembering(Generic[Answer]):
    """Wraps a generator function whose answer depends on the position alone."""

    def __init__(self, work: Callable[[Position], Generator[None, None, Answer]]) -> None:
        self._work = work
        self.answers: dict[Position, Answer] = {}

    def __call__(self, position: Position) -> Generator[None, None, Answer]:
        if position in self.answers:
            return self.answers[position]
        answer = yield from self._work(position)
        if len(self.answers) >= _MOST_REMEMBERED:
            self.answers.clear()
        self.answers[position] = answer
        yield
        return answer
