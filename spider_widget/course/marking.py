"""The check that students run on their answers to the course's exercises."""

from dataclasses import dataclass
from typing import Any

from ..engine.errors import SpiderError, one_of
from .exercises import EXERCISES


@dataclass(frozen=True, repr=False)
class Feedback:
    """True if the answer is right. It prints as a line that says why, or why not."""

    is_right: bool
    text: str

    def __bool__(self) -> bool:
        return self.is_right

    def __repr__(self) -> str:
        return self.text


def check(exercise: str, answer: Any) -> Feedback:
    """Try an answer to an exercise of the course. The result is true if the answer is right.

    >>> check("perft", lambda position, depth: len(position.legal_moves()) ** depth)
    ✗ Not yet: for one-suit deal 1 at depth 2 it gives 100, and should give 98.
    """
    examine = EXERCISES[one_of("exercise", exercise, EXERCISES)]
    try:
        if answer is ...:
            raise NotImplementedError
        return Feedback(True, f"✓ Right: {examine(answer)}.")
    except NotImplementedError:
        return Feedback(False, "Not answered yet.")
    except SpiderError as error:
        return Feedback(False, f"✗ Not yet: {error}.")
