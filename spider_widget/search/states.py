"""What the searches need to know about a user's objects: their methods, and equal states."""

from collections.abc import Hashable, Iterable, Mapping, Set
from dataclasses import fields, is_dataclass
from numbers import Real
from typing import Any

from ..common.errors import SpiderError
from ..engine.position import Position

State = Any
Action = Any


def is_number(value: object) -> bool:
    """Whether a value can be ordered as a cost. NaN, which differs from itself, can't."""
    return isinstance(value, (int, float, Real)) and value == value


def number_from(function: str, value: Any) -> Any:
    """Return what a user's function returned, which has to be a number."""
    if not is_number(value):
        raise SpiderError(f"{function} must return a number, but it returned {value!r:.40}")
    return value


def list_from(function: str, value: Any) -> list[Action]:
    """Return what a user's function returned, which has to be moves."""
    if not isinstance(value, Iterable):
        raise SpiderError(f"{function} must return a list of moves, but it returned {value!r:.40}")
    return list(value)


def state_key(state: State) -> Hashable:
    """What stands for a state in a set. Lists, dicts and arrays stand for their contents."""
    if type(state) is Position:
        return state
    try:
        hash(state)
    except TypeError:
        return _frozen(state)
    return state  # type: ignore[no-any-return]


def key_if_any(state: State) -> Hashable:
    """As `state_key`, but a state that has no key equals only itself."""
    try:
        return state_key(state)
    except SpiderError:
        return id, id(state)


def _frozen(state: State) -> Hashable:
    if isinstance(state, list | tuple | bytearray):
        return type(state), tuple(map(state_key, state))
    if isinstance(state, Mapping):
        items = frozenset((name, state_key(value)) for name, value in state.items())
        # The fourth edition's boards are dicts that keep the player to move in an attribute.
        return dict, items, state_key(list(getattr(state, "__dict__", {}).items()))
    if isinstance(state, Set):
        return frozenset(state)
    if hasattr(state, "tolist"):
        return state_key(state.tolist())
    if is_dataclass(state):
        parts = [getattr(state, part.name) for part in fields(state) if part.compare]
        return type(state).__name__, state_key(parts)
    raise SpiderError(
        f"states of type {type(state).__name__} can't be hashed, so a repeated one can't be "
        "recognised: give the class a __hash__, use tuples, or search with graph=False"
    )


def overriding(owner: object, *names: str) -> str | None:
    """Of the names that the book's editions give one method, the one that was defined last."""
    for place in owner, *type(owner).__mro__:
        for name in names:
            if name in getattr(place, "__dict__", ()) and callable(getattr(owner, name, None)):
                return name
    return next((name for name in names if callable(getattr(owner, name, None))), None)
