"""The tree that a search of a game leaves behind."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from fractions import Fraction
from typing import Any

from ..draw.trees.tree import Kind
from .states import Action, State


class Leaf(Enum):
    """Why the search went no deeper."""

    TERMINAL = auto()
    HORIZON = auto()
    NO_ACTIONS = auto()


@dataclass(eq=False, slots=True, repr=False)
class Branch:
    """A node of a game tree. One that was cut has no state until it is drawn."""

    action: Action = None
    depth: int = 0
    probability: Fraction | float | None = None
    state: State = None
    kind: Kind = Kind.PLAIN
    actions: Iterable[Action] = ()
    children: list[Branch] = field(default_factory=list)
    """In the order of the moves, with those that were cut."""
    searched: list[Branch] = field(default_factory=list)
    """The children that were visited, in that order."""
    leaf: Leaf | None = None
    twin: Branch | None = None
    """The node with the same state, whose value it took."""
    window: tuple[Any, ...] = ()
    """The α and β that it was entered with."""
    last_window: tuple[Any, ...] = ()
    """Those that a traced function had when it returned."""
    value: Any = None
    low: Any = None
    """After a cut, the true value is only known to lie from `low` to `high`."""
    high: Any = None
    best: Branch | None = None
    counts_in: tuple[int, int] = (0, 0)
    """Expanded and evaluated, once its actions were listed."""
    counts_out: tuple[int, int] = (0, 0)

    def best_line(self) -> list[Branch]:
        """The nodes below this one that best play leads through."""
        line, node = [], self
        while best := (node.twin or node).best:
            line.append(node := best)
        return line
