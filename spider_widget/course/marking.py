"""The check that students run on their answers to the course's exercises."""

from dataclasses import dataclass, field
from typing import Any

from ..engine.errors import SpiderError, one_of
from .exercises import EXERCISES
from .generator import seed_number
from .trial import Trial


@dataclass(frozen=True, repr=False)
class Feedback:
    """True if the answer is right. It prints as a line that says why, or why not."""

    is_right: bool
    text: str
    arguments: tuple[Any, ...] = field(default=(), compare=False)
    """Those of the call that went wrong, if one did: `answer(*feedback.arguments)` repeats it."""

    def __bool__(self) -> bool:
        return self.is_right

    def __repr__(self) -> str:
        return self.text


def check(exercise: str, answer: Any, *, seed: int | str = 0) -> Feedback:
    """Try an answer to an exercise of the course. The result is true if the answer is right.

    Another seed, a number or a name, generates other cases.

    >>> check("perft", lambda position, depth: len(position.legal_moves()) ** depth)
    ✗ Not yet: for one-suit deal 1 at depth 2 it gives 100, and should give 98.
    """
    examine = EXERCISES[one_of("exercise", exercise, EXERCISES)]
    trial = Trial(answer, seed_number(seed))
    try:
        if answer is ...:
            raise NotImplementedError
        return Feedback(True, f"✓ Right: {examine(trial)}.")
    except NotImplementedError:
        return Feedback(False, "Not answered yet.")
    except SpiderError as error:
        return Feedback(False, f"✗ Not yet: {error}.", trial.arguments)
