"""The one model of a tree that pictures and the explorer draw.

Anything drawable has a method `_repr_tree_()` that returns a `Tree`. Nodes refer to each other by
their index in `Tree.nodes`: the root is 0, and a parent comes before its children.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..engine.position import Position


class Mark(StrEnum):
    """What a search has found out about a node."""

    FRONTIER = "frontier"
    EXPANDED = "expanded"
    REPEATED = "repeated"
    PRUNED = "pruned"
    DEAD = "dead"
    WINNING = "winning"


class Kind(StrEnum):
    """Who chooses among a node's children."""

    PLAIN = "plain"
    MAX = "max"
    MIN = "min"
    CHANCE = "chance"


@dataclass(slots=True)
class TreeNode:
    """A position, and the edge that leads to it."""

    parent: int | None = None
    move: str = ""
    """The text on the edge: a move such as "ab2", or the card that was turned up."""
    position: Position | None = None
    """Drawn as a player sees it, so it may hold hidden cards."""
    labels: dict[str, object] = field(default_factory=dict)
    """Such as {"g": 1, "h": 4, "f": 5} or {"value": Fraction(1, 3)}."""
    kind: Kind = Kind.PLAIN
    probability: Fraction | float | None = None
    """Of the edge, below a chance node."""
    same_as: int | None = None
    """The node whose position this one repeats; drawn as a cross link."""
    changes: list[tuple[int, Mark]] = field(default_factory=list)
    """(step, mark) in order of step. It appears at the first; with none it is always there."""
    labelled_at: int = 0
    """The step from which the labels are shown, for values that a search finds out late."""


@dataclass(frozen=True, slots=True)
class Link:
    """A move of a graph that is not an edge of its tree; drawn as a cross link."""

    source: int
    target: int
    move: str = ""


@dataclass(slots=True)
class Tree:
    """Nodes in any number: whoever draws them leaves some out if need be, and says so."""

    nodes: list[TreeNode]
    title: str = ""
    summary: str = ""
    """One line about the outcome, such as "won in 7 moves; 31 expanded"."""
    line_end: int | None = None
    """The line from the root to this node is drawn bold: the solution, or the moves played."""
    links: list[Link] = field(default_factory=list)
    omitted: int = 0
    """How many nodes the maker of the tree has already left out."""
