"""Sees what a function asks of a problem or a game, and what it is told.

The function has the very objects that it would have had anyway. The calls are seen through Python's
trace hook, which the supervisor holds.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from inspect import CO_GENERATOR, CO_VARARGS, isfunction, ismethod
from types import CodeType, FrameType
from typing import Any, Final, Literal, NamedTuple

from ...engine.position import Position
from ..games.game import TERMINAL_TESTS
from ..problems.problem import COSTS, GOAL_TESTS, HEURISTICS
from ..states import overriding

Role = Literal["actions", "result", "chances", "outcome", "test", "utility", "h", "other"]

_ROLES: Final[dict[str, Role]] = {
    "actions": "actions",
    "result": "result",
    "utility": "utility",
    **dict.fromkeys(HEURISTICS, "h"),
    **dict.fromkeys((*GOAL_TESTS, *TERMINAL_TESTS), "test"),
    # These may list moves themselves, which is no expansion.
    **dict.fromkeys(("to_move", "value", *COSTS), "other"),
}
# Only in a game with `chances`: in another, an `outcome` may be who has won.
_CHANCE_ROLES: Final[dict[str, Role]] = {
    "chances": "chances",
    "outcome": "outcome",
    "probability": "other",
}
_POSITION_ROLES: Final[dict[str, Role]] = {
    "legal_moves": "actions",
    "after": "result",
    "is_won": "test",
    "status": "test",
}


class Ask(NamedTuple):
    """A call to the problem. Its arguments begin with the state, also for a position's methods."""

    role: Role
    arguments: tuple[Any, ...]


class Watcher:
    """A subclass overrides `asks` and `learns`. What the problem asks of itself is not reported."""

    def __init__(self, source: Any) -> None:
        self.source = source
        self._members: dict[int, tuple[Role, object]] = {}  # by code, with `self` if it has one
        self._unseen: list[str] = []
        self._open: tuple[object, Ask] | None = None
        self._roles = _ROLES | (_CHANCE_ROLES if overriding(source, "chances") else {})
        for name, role in self._roles.items():
            member = getattr(source, name, None)
            if code := _plain_code(member):
                self._members[id(code)] = role, getattr(member, "__self__", None)
            elif callable(member):
                self._unseen.append(name)
        if isinstance(getattr(source, "initial", source), Position):
            for name, role in _POSITION_ROLES.items():
                member = getattr(Position, name)
                self._members[id(getattr(member, "fget", member).__code__)] = role, None

    @property
    def is_answering(self) -> bool:
        """Whether the code that runs now is the problem's."""
        return self._open is not None

    def asks(self, ask: Ask) -> None:
        """The function calls the problem."""

    def learns(self, ask: Ask, answer: Any) -> None:
        """That call has ended. If it raised an error, the answer is None."""

    def on_call(self, frame: FrameType) -> bool:
        """Whether the end of this call has to be reported to `on_event`."""
        if self._open or not (member := self._members.get(id(frame.f_code))):
            return False
        role, owner = member
        arguments = tuple(arguments_of(frame).values())
        if owner is not None:
            if arguments[0] is not owner:
                return False
            arguments = arguments[1:]
        self._begin(frame, Ask(role, arguments))
        return True

    def on_event(self, frame: FrameType, event: str, argument: Any) -> None:
        if event == "return":
            self._end(frame, argument)

    @contextmanager
    def watching(self) -> Iterator[None]:
        """The hook misses a cached or built-in method, so one of ours calls it for the time."""
        members = getattr(self.source, "__dict__", {})
        before = {name: members[name] for name in self._unseen if name in members}
        for name in self._unseen:
            members[name] = self._reporting(self._roles[name], getattr(self.source, name))
        try:
            yield
        finally:
            for name in self._unseen:
                del members[name]
            members.update(before)

    def _reporting(self, role: Role, member: Callable[..., Any]) -> Callable[..., Any]:
        def report(*arguments: Any, **options: Any) -> Any:
            answer, call = None, object()
            if not self._open:
                self._begin(call, Ask(role, (*arguments, *options.values())))
            try:
                return (answer := member(*arguments, **options))
            finally:
                self._end(call, answer)

        return report

    def _begin(self, call: object, ask: Ask) -> None:
        self._open = call, ask
        self.asks(ask)

    def _end(self, call: object, answer: Any) -> None:
        if self._open and self._open[0] is call:
            self.learns(self._open[1], answer)
            self._open = None


def arguments_of(frame: FrameType) -> dict[str, Any]:
    """The values of a call's named parameters."""
    code, variables = frame.f_code, frame.f_locals
    names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    return {name: variables[name] for name in names if name in variables}


def _plain_code(member: object) -> CodeType | None:
    """The code of a function that runs once for each call, with arguments that have names."""
    function = member.__func__ if ismethod(member) else member
    if isfunction(function) and not function.__code__.co_flags & (CO_VARARGS | CO_GENERATOR):
        return function.__code__
    return None
