"""What to say about a user's function that went wrong."""

import sysconfig
import traceback
from functools import cache
from os import sep
from pathlib import Path
from typing import Final

from ...common.errors import SpiderError
from ...engine.position import Position

_FOLDERS: Final = (
    Path(__file__).parents[2],
    Path(traceback.__file__).parent,
    *map(sysconfig.get_path, ("purelib", "platlib")),
)
_LIBRARIES: Final = ("<frozen ", *(f"{folder}{sep}" for folder in _FOLDERS))


@cache
def is_users(filename: str) -> bool:
    """Whether code from this file is the user's own, and not Python's or a library's."""
    return not filename.startswith(_LIBRARIES)


def users_line(error: BaseException) -> traceback.FrameSummary | None:
    """The last line of the user's own code that led to an error."""
    frames = reversed(traceback.extract_tb(error.__traceback__))
    return next((frame for frame in frames if is_users(frame.filename)), None)


def described(error: BaseException) -> str:
    if isinstance(error, RecursionError):
        return "it overflowed the stack, so its recursion goes in a circle or too deep"
    if isinstance(error, SpiderError):
        return str(error)
    text = f"it raised {type(error).__name__}: {error!s:.200}".removesuffix(": ")
    is_position = isinstance(error, AttributeError) and isinstance(error.obj, Position)
    if is_position and getattr(error, "name", None) in ("initial", "actions", "result"):
        return f"{text}, which search.Problem(position) has"
    return text


def complaint_about(error: BaseException) -> str:
    what, line = described(error), users_line(error)
    return f"{what} (in {line.name}, line {line.lineno})" if line else what
