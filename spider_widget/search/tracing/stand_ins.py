"""What a traced function is given in place of the real thing: equal to it, and yet watched."""

import inspect
from collections.abc import Callable, Iterator, Sequence, Sized
from contextlib import suppress
from copy import copy
from functools import partial
from types import ModuleType
from typing import Any, Protocol, SupportsIndex

from ...engine.moves import Move
from ...engine.position import Position, Status
from ..states import State, key_if_any


class Hooks(Protocol):
    def legal_moves(self, position: Position) -> list[Move]: ...
    def after(self, position: Position, move: Move | str) -> Position: ...
    def is_won(self, position: Position) -> bool: ...


class WatchedPosition(Position):
    """A position that reports the calls that lesson 1 teaches."""

    __slots__ = ("hooks", "plain")

    def __init__(self, plain: Position, hooks: Hooks) -> None:
        self.plain, self.hooks = plain, hooks
        for name in Position.__slots__:
            setattr(self, name, getattr(plain, name))

    def legal_moves(self) -> list[Move]:
        return self.hooks.legal_moves(self)

    def after(self, move: Move | str) -> Position:
        return self.hooks.after(self, move)

    @property
    def is_won(self) -> bool:
        return self.hooks.is_won(self)

    @property
    def status(self) -> Status:
        return Status.WON if self.is_won else self.plain.status

    def __getattr__(self, name: str) -> Any:
        advice = ": trace search.Problem(position)" * (name in ("initial", "actions", "result"))
        raise AttributeError(f"a position has no attribute {name!r}{advice}", name=name, obj=self)


class _WatchedChildren(Sized):
    """A node of nested lists that reports which of its children are taken out."""

    take: Callable[[int], Any]

    def __iter__(self) -> Iterator[Any]:
        return map(self.take, range(len(self)))

    def __reversed__(self) -> Iterator[Any]:
        return map(self.take, reversed(range(len(self))))

    def __getitem__(self, index: SupportsIndex | slice) -> Any:
        places = range(len(self))[index]
        if isinstance(places, int):
            return self.take(places)
        part = super().__getitem__(index)  # type: ignore[misc]
        return watched_node(part, lambda place: self.take(places[place]))


class WatchedList(_WatchedChildren, list[Any]):
    __len__ = list.__len__


class WatchedTuple(_WatchedChildren, tuple[Any, ...]):
    __len__ = tuple.__len__


def watched_node(plain: Sequence[Any], take: Callable[[int], Any]) -> Any:
    node = (WatchedList if isinstance(plain, list) else WatchedTuple)(plain)
    node.take = take
    return node


class _Text(str):
    __slots__ = ()


class _Number(int):
    __slots__ = ()


def distinct(state: State) -> State:
    """An equal state that is another object, so that identity tells two ways to it apart.

    A state that has no equal copy, such as a member of an enumeration, is returned itself.
    """
    if type(state) is str:
        return _Text(state)
    if type(state) is int:
        return _Number(state)
    if type(state) in (tuple, frozenset):
        return type(state)(list(state))
    with suppress(Exception):
        if key_if_any(other := copy(state)) == key_if_any(state):
            return other
    return state


class _Forwarding:
    def __init__(self, owner: object) -> None:
        self.__owner = owner

    def __getattr__(self, name: str) -> Any:
        return getattr(self.__owner, name)


def with_members(owner: object, members: dict[str, Any]) -> Any:
    """A problem or a game like this one, with some of its members replaced.

    A copy is best: it keeps its class, and its other methods call the replacements.
    """
    is_plain = hasattr(owner, "__dict__") and not isinstance(owner, ModuleType | tuple)
    has_property = any(isinstance(getattr(type(owner), name, None), property) for name in members)
    watched = copy(owner) if is_plain and not has_property else _Forwarding(owner)
    vars(watched).update(members)
    return watched


def watched_call(
    function: Callable[..., Any],
    arguments: tuple[Any, ...],
    options: dict[str, Any],
    watch: Callable[[str, Callable[..., Any]], Callable[..., Any]],
) -> Callable[[], Any]:
    """The call, with `watch(name, argument)` for each argument or default that is a function."""
    try:
        signature = inspect.signature(function)
        call = signature.bind(*arguments, **options)
    except (TypeError, ValueError):  # the call itself will say what is wrong
        return partial(function, *arguments, **options)
    call.apply_defaults()
    for name, value in call.arguments.items():
        is_function = inspect.isroutine(value) or isinstance(value, partial)
        if is_function and value not in (min, max):  # which a function may tell apart by identity
            call.arguments[name] = watch(name, value)
    return partial(function, *call.args, **call.kwargs)
