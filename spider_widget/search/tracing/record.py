"""What is written down while a function runs. Times are steps: a step is a line that has run."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, fields
from functools import cached_property
from types import FrameType
from typing import Any, NamedTuple

from ...draw.trees.tree import Labels
from ..nodes import Node
from ..states import Action, is_number
from ..watching.watcher import arguments_of
from .source import statement_starts


def is_figure(value: object) -> bool:
    """A number, but not True or False."""
    return is_number(value) and not isinstance(value, bool)


@dataclass(eq=False, slots=True, repr=False)
class SeenNode(Node):
    """A node, and what the function was seen to do with it."""

    made_at: int = 0
    expanded_at: int | None = None
    asked_at: int | None = None  # when the problem was first asked about it
    moves: list[Action] | None = None  # None if they were not seen
    is_chance: bool | None = None  # whether those were chances; None if it was asked for neither
    children: dict[Hashable, SeenNode] = field(default_factory=dict)  # by move
    calls: list[Call] = field(default_factory=list)
    figures: list[tuple[int, str, Any]] = field(default_factory=list)  # such as h, and its value
    rivals: int = 0  # if it was expanded, how many others with its state may have been meant

    @property
    def is_expanded(self) -> bool:
        return self.expanded_at is not None

    def searches(self) -> list[Call]:
        """The calls about it, without those of helpers."""
        return [call for call in self.calls if call.function.searches and not call.is_general]

    def __getstate__(self) -> tuple[None, dict[str, Any]]:
        """A pickle that followed the children of a deep tree would overflow the stack."""
        kept = {each.name: getattr(self, each.name) for each in fields(self)}
        return None, kept | {"children": {}, "calls": []}


@dataclass(eq=False)
class Function:
    """One of the user's functions."""

    name: str
    lines: list[str]
    first_line: int
    is_stepped: bool  # whether its lines are steps
    is_given: bool  # whether it is an argument of the traced function, as a heuristic is
    searches: bool = False  # whether it was seen to expand its node, or to go on to a child
    # Those that it was seen to ask the problem about: several as long as they have been equal.
    node_parameters: list[str] = field(default_factory=list)

    @cached_property
    def _starts(self) -> dict[int, int]:
        return statement_starts(self.lines)

    def line_at(self, number: int) -> int:
        """The index of the line that begins the statement at a line of the file."""
        return self._starts.get(number - self.first_line, number - self.first_line)


@dataclass(eq=False, slots=True)
class Call:
    """One call of a user's function. It may be about a node."""

    function: Function
    caller: Call | None
    depth: int
    began: int
    frame: FrameType | None  # while it is open
    node: SeenNode | None = None
    is_general: bool = False  # it began with a node, but went on to expand others itself
    has_asked: bool = False
    has_called_itself: bool = False
    has_listed: bool = False  # the moves of its node
    below: set[SeenNode] = field(default_factory=set)  # the nodes of the calls that it made
    line: int | None = None  # the index of the one that is running, or returned
    texts: dict[str, object] = field(default_factory=dict)  # its variables at the last step
    numbers: list[tuple[int, Labels]] = field(default_factory=list)
    is_raising: bool = False
    ended: int | None = None  # None also if it raised an error
    answer: Any = None

    @property
    def arguments(self) -> dict[str, Any]:
        """As they are now, so also after `state = state or game.initial`."""
        return arguments_of(self.frame) if self.frame else {}

    def stack(self) -> Iterator[Call]:
        """This call, its caller, and so on."""
        call: Call | None = self
        while call:
            yield call
            call = call.caller

    def subject(self) -> Call | None:
        """The innermost open call that is about a node."""
        return next((call for call in self.stack() if call.node and not call.is_general), None)


class SeenVariable(NamedTuple):
    name: str
    text: str
    entries: list[tuple[str, SeenNode | None]] | None
    is_changed: bool


class Moment(NamedTuple):
    """The end of a step. One without a function stands for lines that were not followed."""

    expanded: int
    generated: int
    node: SeenNode | None = None
    function: Function | None = None
    line: int | None = None
    depth: int = 0
    variables: tuple[SeenVariable, ...] = ()
    is_call: bool = False
    ending: str = ""  # such as "returns 3"
