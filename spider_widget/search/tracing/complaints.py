"""What to say about a traced function that went wrong."""

from pathlib import Path
from traceback import extract_tb
from typing import Final

from ...engine.errors import SpiderError

# A function may list one node's moves again and again, and that counts as no expansion.
CALLS_FOR_EACH_EXPANSION: Final = 200

_PACKAGE: Final = Path(__file__).parents[2]


def complaint_about(error: BaseException) -> str:
    """The error, and the last line of the user's own code that led to it."""
    if isinstance(error, RecursionError):
        what = "it overflowed the stack, so its recursion goes in a circle or too deep"
    elif isinstance(error, SpiderError):
        what = str(error)
    else:
        what = f"it raised {type(error).__name__}: {error!s:.200}".removesuffix(": ")
    frames = extract_tb(error.__traceback__)
    own = [frame for frame in frames if not Path(frame.filename).is_relative_to(_PACKAGE)]
    return f"{what} (in {own[-1].name}, line {own[-1].lineno})" if own else what
