"""The errors that the package raises, and the argument checks that all its parts share."""

import operator
from collections.abc import Collection
from typing import Any


class SpiderError(ValueError):
    """Something was asked that can't be done. Every error of this package derives from it."""


class IllegalMoveError(SpiderError):
    """A move that the rules forbid. The message names the rule, never a hidden card."""


class NotationError(SpiderError):
    """Text or a file that can't be read. The message says where, and what is wrong."""


def whole_number(name: str, value: Any, lowest: int, highest: int | None = None) -> int:
    """Return the argument as an int (NumPy's integers count too), or say what is allowed."""
    if not isinstance(value, bool) and hasattr(type(value), "__index__"):
        number = operator.index(value)
        if lowest <= number and (highest is None or number <= highest):
            return number
    allowed = f"{lowest} or more" if highest is None else f"from {lowest} to {highest}"
    raise SpiderError(f"{name} must be a whole number, {allowed}, not {value!r}")


def one_of(name: str, value: Any, choices: Collection[Any]) -> Any:
    """Return the choice that the argument names, or list the choices."""
    for choice in choices:
        if isinstance(value, bool) == isinstance(choice, bool) and value == choice:
            return choice
    *others, last = map(repr, choices)
    raise SpiderError(f"{name} must be {', '.join(others)} or {last}, not {value!r}")


def switch(name: str, value: Any) -> bool:
    """Return a True-or-False argument. Text such as "no" would otherwise count as true."""
    if value in (True, False):
        return bool(value)
    raise SpiderError(f"{name} must be True or False, not {value!r}")
