"""The check that students run on their answers to the course's exercises."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from inspect import isfunction, unwrap
from typing import Any

from ...common.errors import SpiderError, one_of, whole_number
from ...common.printing import printable
from ...engine.position import Position
from .exercises import EXERCISES
from .generator import seed_number
from .trial import MOST_LINES, Trial, one_line


@dataclass(frozen=True, repr=False)
class Feedback:
    """True if the answer is right. It prints as a line that says why, or why not.

    Attributes:
        is_right: Whether the answer passed.
        text: The line that is printed.
        arguments: Those of the call that went wrong: `answer(*feedback.arguments)` repeats it.
    """

    is_right: bool
    text: str
    arguments: tuple[Any, ...] = field(default=(), compare=False)

    def __bool__(self) -> bool:
        return self.is_right

    def __repr__(self) -> str:
        return printable(self.text)


def check(name: str, answer: Any, *, seed: int | str = 0) -> Feedback:
    """Try an answer to an exercise of the course. The result is true if the answer is right.

    It tries many fixed cases, small ones first, and the seed, a number or a name, adds a few of
    its own. An answer may not call the library's searches, solver or hints.

    >>> check("perft", lambda position, depth: len(position.legal_moves()) ** depth)
    ✗ Not yet: for one-suit deal 1 at depth 2 it gives 100, and should give 98.
    """
    examine = EXERCISES[one_of("exercise", name, EXERCISES)]
    trial = Trial(answer, seed_number(seed))
    try:
        if answer is ...:
            raise NotImplementedError
        return Feedback(True, printable(f"✓ Right: {examine(trial)}."))
    except NotImplementedError:
        return Feedback(False, "Not answered yet.")
    except SpiderError as error:
        return Feedback(False, printable(f"✗ Not yet: {error}."), trial.arguments)


def supervised(
    function: Callable[..., Any],
    *arguments: Any,
    lines: int = MOST_LINES,
    barred: Sequence[Callable[..., Any]] | None = None,
) -> Any:
    """Call a student's function as `check` does, for a test of your own, and return its result.

    If it raises, runs more than `lines` lines of its own, takes 30 seconds of processor time or
    calls a `barred` function, a `SpiderError` names the call and the line. Left out, `barred` is
    the library's searches, solver and hints.

    >>> supervised(lambda tree: max(map(min, tree)), [[3, 12], [2, 4]])
    3
    """
    trial = Trial(function, 0)
    if barred is not None:
        if not isinstance(barred, list | tuple) or not all(isfunction(unwrap(f)) for f in barred):
            raise SpiderError(f"barred must be a list of Python functions, not {barred!r:.60}")
        trial.bar(barred)
    case = f"for {getattr(function, '__name__', 'f')}({', '.join(map(_shown, arguments))})"
    return trial.call(case, *arguments, lines=whole_number("lines", lines, 1))


def _shown(argument: object) -> str:
    if isinstance(argument, Position):
        return one_line(argument)
    return getattr(argument, "__name__", None) or f"{argument!r:.60}"
