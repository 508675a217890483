"""The one model of a tree that pictures and the explorer draw.

Anything drawable has a method `_repr_tree_()` that returns a `Tree`. Nodes refer to each other by
their index in `Tree.nodes`: the root is 0, and a parent comes before its children.

A search also has *steps*, numbered from 0, which is the moment before it has done anything. To draw
step `n`, take each node's `mark_at(n)` and `labels_at(n)`, and all else from `Tree.steps[n]`.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from typing import Final, NamedTuple, TypeVar, overload

from ...engine.position import Position, Status
from ..maps.map import Map

MOST_WAITING: Final = 30

Labels = dict[str, object]
Item = TypeVar("Item")


class Mark(StrEnum):
    """What a search has found out about a node."""

    FRONTIER = "frontier"
    UNVISITED = "unvisited"  # a game tree is drawn whole before it is searched
    EXPANDED = "expanded"
    REPEATED = "repeated"
    PRUNED = "pruned"
    DEAD = "dead"
    WINNING = "winning"


END_MARKS: Final = {Status.WON: Mark.WINNING, Status.STUCK: Mark.DEAD}


class NodeKind(StrEnum):
    """Who chooses among a node's children."""

    PLAIN = "plain"
    MAX = "max"
    MIN = "min"
    CHANCE = "chance"


class Unfolding(NamedTuple):
    """How to make a node's children, where that is too slow to do for every node."""

    work: Callable[[], Generator[None, None, list[TreeNode]]]
    """It works in slices, and returns the node as it then stands, followed by its children."""
    share_done: Callable[[], float]


@dataclass(slots=True)
class TreeNode:
    """A state, and the edge that leads to it."""

    parent: int | None = None
    move: str = ""
    """The text on the edge: moves such as "ab2 cd1", or the card that was turned up."""
    state: object = None
    """Anything, or None for nothing to show. In nested lists it is a letter, or a leaf's number."""
    labels: Labels = field(default_factory=dict)
    """At the last step, such as {"g": 1, "h": 4, "f": 5} or {"value": Fraction(1, 3)}."""
    kind: NodeKind = NodeKind.PLAIN
    probability: Fraction | float | None = None
    """Of the edge, below a chance node."""
    same_as: int | None = None
    """The node whose position this one repeats; drawn as a cross link."""
    changes: list[tuple[int, Mark]] = field(default_factory=list)
    """(step, mark) in order of step. It appears at the first; with none it is always there."""
    labelled_at: int = 0
    """The step from which the labels are shown, for values that a search finds out late."""
    label_changes: Sequence[tuple[int, Labels]] = ()
    """(step, all the labels from then on) in order of step, for labels that change.

    They are "α", "β" and "value", or "visits", "mean" and "UCB". It may be long and `Lazy`.
    """
    comment: str = ""
    """The user's own words about a node of a history."""
    note: str = ""
    """Words that are too long for the tree. The explorer shows them when the node is chosen."""
    unfolding: Unfolding | None = None
    """The explorer opens with such a node folded, unless the line ends there."""
    out_of: int = 0
    """A denominator that its probability shares with its siblings', if they have one."""

    @property
    def position(self) -> Position | None:
        """The state, if it is Spider's. Drawn as a player sees it, so it may hold hidden cards."""
        return self.state if isinstance(self.state, Position) else None

    @property
    def first_step(self) -> int:
        """The step at which the node appears."""
        return self.changes[0][0] if self.changes else 0

    def mark_at(self, step: int) -> Mark | None:
        """What is known about the node at a step."""
        return next((mark for since, mark in reversed(self.changes) if since <= step), None)

    def labels_at(self, step: int) -> Labels:
        """The labels as they stood at a step."""
        if not self.label_changes:
            return self.labels if self.labelled_at <= step else {}
        done = bisect_right(self.label_changes, step, key=lambda change: change[0])
        return self.label_changes[done - 1][1] if done else {}


def state_text(state: object) -> str:
    """A state as the user's own text: not escaped, of any length, and perhaps of several lines.

    A position of Spider has none, since it is drawn as cards.
    """
    if state is None or isinstance(state, Position):
        return ""
    has_no_text = type(state).__str__ is object.__str__ and type(state).__repr__ is object.__repr__
    return type(state).__name__ if has_no_text else str(state)


class Waiting(NamedTuple):
    """A node on the frontier."""

    node: int
    name: str
    """What the sentences call it: "Sibiu", or for Spider the last moves of its line."""
    labels: Labels
    """Those of "depth", "g", "h" and "f" that the search uses; the same for every row."""


@dataclass(frozen=True, slots=True)
class Rollout:
    """Random play from the node in focus. Its states are not nodes of the tree."""

    moves: list[str]
    end: object
    """The state in which it stopped."""
    reward: float


@dataclass(frozen=True, slots=True)
class Question:
    """What predict mode asks before it shows the next step."""

    text: str
    node: int
    """The node to click; or, if `is_cut` is not None, the node that is asked about."""
    reason: str
    """Why the answer is what it is. It reads well after a right answer and after a wrong one."""
    is_cut: bool | None = None
    """The answer to a question of yes or no."""


class Entry(NamedTuple):
    """An item of a traced function's queue, stack, heap, set or dict."""

    text: str
    node: int | None = None
    """The node that it holds, where that was seen."""


@dataclass(frozen=True, slots=True)
class Variable:
    """One variable of a traced function, under its own name."""

    name: str
    text: str
    """Its value on one line. With `entries`, its type and size: "deque of 14"."""
    entries: list[Entry] | None = None
    """For a collection that is shown as a list, its items in the order in which they are stored.

    Of a long one, an entry such as "… 9 more" stands for the middle.
    """
    is_changed: bool = False
    """Whether the running line has changed it."""


@dataclass(frozen=True, slots=True)
class Code:
    """A debugger's view of one call of a traced function."""

    function: str
    lines: Sequence[str]
    """Its source, from `def` on, without the common indent. Empty if Python has not kept it."""
    running: int | None
    """The index of the line that has just run. The variables are as that line left them."""
    variables: list[Variable]
    depth: int = 1
    """How many calls are open, with this one."""


@dataclass(frozen=True, slots=True)
class Step:
    """One idea of a search. Its texts may hold the user's own, and are not escaped."""

    sentence: str
    """What has just happened: "α = 3 ≥ β = 2, so the other two children can't matter."."""
    focus: int | None = None
    """The node that it happened to."""
    counts: dict[str, int] = field(default_factory=dict)
    """So far, as the result counts: "expanded", "generated", "evaluated" or "rollouts".

    Show these, and never a count of marks: a mark is a node's last news, and means something else.
    """
    frontier: list[Waiting] | None = None
    """The first `MOST_WAITING`, in the order they will be taken. None if the search has none."""
    waiting: int = 0
    """The size of the whole frontier."""
    path: list[int] = field(default_factory=list)
    """From the root down: the nodes that MCTS has selected, or that minimax is inside."""
    rollout: Rollout | None = None
    question: Question | None = None
    """About the next step. None where there is nothing to predict."""
    code: Code | None = None
    """In the trace of a user's function, where it is."""
    frontier_title: str = "Frontier, next first"


class Lazy(Sequence[Item]):
    """A sequence that makes an item only when it is asked for it."""

    def __init__(self, length: int, make: Callable[[int], Item]) -> None:
        self._indices, self._make = range(length), make

    @overload
    def __getitem__(self, index: int) -> Item: ...
    @overload
    def __getitem__(self, index: slice) -> list[Item]: ...
    def __getitem__(self, index: int | slice) -> Item | list[Item]:
        if isinstance(index, slice):
            return [self._make(each) for each in self._indices[index]]
        return self._make(self._indices[index])

    def __len__(self) -> int:
        return len(self._indices)


@dataclass(frozen=True, slots=True)
class Link:
    """A move of a graph that is not an edge of its tree; drawn as a cross link."""

    source: int
    target: int
    move: str = ""


@dataclass(slots=True)
class Tree:
    """Nodes in any number: whoever draws them leaves some out if need be, and says so."""

    nodes: Sequence[TreeNode]
    """If they are `Lazy`, they are in the order in which they appear, and only some get made."""
    title: str = ""
    summary: str = ""
    """One line about the outcome, such as "won in 7 moves; 31 expanded"."""
    line_end: int | None = None
    """The line from the root to this node is drawn bold: the solution, or the moves played."""
    links: list[Link] = field(default_factory=list)
    omitted: int = 0
    """How many nodes the maker of the tree has already left out."""
    steps: Sequence[Step] = ()
    """One for each step from 0 to the last; none for a history or a state graph.

    There can be 100,000, made on demand, so ask only for those that are shown. The last ones may
    change no mark.
    """
    rounds: Sequence[int] = ()
    """The first node of each round, if the search starts over. A round's nodes follow its first."""
    structure: object = None
    """Trees with equal structures, other than None, have the same nodes in the same order.

    That holds for minimax and alpha-beta on one game: a cut subtree is there from the first step,
    and is marked as pruned where it stands. Lay such trees out alike.
    """
    has_own_labels: bool = False
    """Whether the labels are a user's variables, whose names mean nothing to us.

    Two are still ours: "returns", what the call returned, and "#", the place in the order of
    expansion. Only such a tree shows the `code` of its steps.
    """
    map: Map | None = None
    """If its states have places. The h on it is the one that this search used, if it used any."""
    is_layered: bool = False
    """Whether each step adds a layer to a tree that may be too deep to be read whole.

    A layer is then a row. The explorer opens close up, and a picture has only the last few.
    """

    @property
    def last_step(self) -> int:
        if self.steps:
            return len(self.steps) - 1
        return max((node.changes[-1][0] for node in self.nodes if node.changes), default=0)

    @property
    def may_ask(self) -> bool:
        """Whether it is a search that goes node by node, and so one that can be predicted."""
        return bool(self.steps) and not self.is_layered

    def path_to(self, end: int | None) -> list[int]:
        """The nodes from the root to `end`."""
        path = []
        while end is not None:
            path.append(end)
            end = self.nodes[end].parent
        return path[::-1]
