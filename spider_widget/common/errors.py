"""The errors that the package raises, and the argument checks that all its parts share."""

import operator
from collections.abc import Callable, Collection, Hashable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from .printing import printable
from .wording import listed

_Kind = TypeVar("_Kind")
_Arguments = ParamSpec("_Arguments")


class SpiderError(ValueError):
    """Something was asked that can't be done. Every error of this package derives from it."""

    def __str__(self) -> str:
        return printable(BaseException.__str__(self))  # a KeyError's would add quotes

    def __repr__(self) -> str:
        return printable(super().__repr__())


class NoSuchKeyError(SpiderError, KeyError):
    """A `KeyError` too, as a mapping owes to `in` and `get`."""


class WrongCallError(SpiderError, TypeError):
    """A call with too few arguments or too many."""


def advising(advice: str) -> Callable[[Callable[_Arguments, None]], Callable[_Arguments, None]]:
    """Make a constructor answer a call that does not fit its signature with this advice."""

    def decorate(construct: Callable[_Arguments, None]) -> Callable[_Arguments, None]:
        @wraps(construct)
        def advised(*arguments: _Arguments.args, **options: _Arguments.kwargs) -> None:
            try:
                construct(*arguments, **options)
            except TypeError:
                raise WrongCallError(advice) from None

        return advised

    return decorate


def as_int(value: Any) -> int | None:
    """The value if it is a whole number. NumPy's integers are; True and False are not."""
    try:
        return None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        return None


def whole_number(name: str, value: Any, lowest: int, highest: int | None = None) -> int:
    """Return the argument as an int, or say what is allowed."""
    number = as_int(value)
    if number is not None and lowest <= number and (highest is None or number <= highest):
        return number
    allowed = f"{lowest} or more" if highest is None else f"from {lowest} to {highest}"
    raise SpiderError(f"{name} must be a whole number, {allowed}, not {value!r:.60}")


def one_of(name: str, value: Any, choices: Collection[Any]) -> Any:
    """Return the choice that the argument names, or list the choices."""
    if isinstance(value, Hashable):  # an array's == gives no plain answer
        for choice in choices:
            if isinstance(value, bool) == isinstance(choice, bool) and value == choice:
                return choice
    allowed = listed(map(repr, choices), "or", most=None)
    raise SpiderError(f"{name} must be {allowed}, not {value!r:.60}")


def switch(name: str, value: Any) -> bool:
    """Return a True-or-False argument. Text such as "no" would otherwise count as true."""
    if isinstance(value, Hashable) and value in (True, False):
        return bool(value)
    raise SpiderError(f"{name} must be True or False, not {value!r:.60}")


def instance_of(value: object, kind: type[_Kind], advice: str) -> _Kind:
    """Return an argument that has to be of a class, or say how to get one."""
    if isinstance(value, kind):
        return value
    raise SpiderError(f"expected a {kind.__name__}, not {type(value).__name__}: {advice}")
