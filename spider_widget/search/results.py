"""What a search returns: its outcome, and the trace of how it got there."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, overload

from ..engine.moves import Move
from ..engine.wording import counted
from ..pictures.tree import Mark, Tree, TreeNode
from .drawing import Drawable
from .problem import Node


class Stop(StrEnum):
    """Why a search stopped. Only "exhausted" proves that there is no win."""

    WON = "won"
    EXHAUSTED = "exhausted"
    LIMIT = "limit"
    GAVE_UP = "gave up"


class Event(NamedTuple):
    """At this step, this node was marked."""

    step: int
    mark: Mark
    node: Node

    def __repr__(self) -> str:
        return f"Event(step={self.step}, mark='{self.mark}', node={self.node})"


class Trace(Drawable, Sequence[Event]):
    """All that a search did, as a sequence of events `(step, mark, node)`.

    The mark is "frontier" (the node was generated), "expanded", "repeated", "pruned", "dead"
    (it has no moves) or "winning". A step is one expansion and all that follows from it.
    """

    def __init__(self, title: str) -> None:
        self._title = title
        self._summary = ""
        self._events: list[Event] = []
        self._twins: dict[Node, Node] = {}  # for a repeated node, the one that it repeats
        self._rounds: dict[Node, str] = {}  # for a search that starts over, each root's caption
        self._labels: Callable[[Node], dict[str, object]] | None = None

    @overload
    def __getitem__(self, index: int) -> Event: ...
    @overload
    def __getitem__(self, index: slice) -> list[Event]: ...
    def __getitem__(self, index: int | slice) -> Event | list[Event]:
        return self._events[index]

    def __len__(self) -> int:
        return len(self._events)

    def __repr__(self) -> str:
        return f"<Trace of {self._title}: {counted(len(self), 'event')}>"

    def _tree(self) -> Tree:
        tree = Tree([], self._title, self._summary)
        if self._rounds:  # they hang side by side from one more copy of the start
            tree.nodes.append(TreeNode(position=self[0].node.state))
        index_of: dict[Node, int] = {}
        expanded = 0
        for step, mark, node in self._events:
            if node not in index_of:
                index_of[node] = len(tree.nodes)
                tree.nodes.append(self._drawn(node, index_of))
            drawn = tree.nodes[index_of[node]]
            drawn.changes.append((step, mark))
            if mark is Mark.EXPANDED and not self._labels:
                drawn.labels["order"] = expanded = expanded + 1
                drawn.labelled_at = step
            elif mark is Mark.REPEATED:
                drawn.same_as = index_of[self._twins[node]]
            elif mark is Mark.WINNING:
                tree.line_end = index_of[node]
        return tree

    def _drawn(self, node: Node, index_of: dict[Node, int]) -> TreeNode:
        labels = self._labels(node) if self._labels else {}
        if node.parent:
            return TreeNode(index_of[node.parent], str(node.action), node.state, labels)
        return TreeNode(0 if self._rounds else None, self._rounds.get(node, ""), node.state, labels)


@dataclass(frozen=True, eq=False, repr=False)
class Result(Drawable):
    """The outcome of a search. In a notebook it draws the tree that was searched."""

    moves: list[Move] | None
    """The winning line, or None."""
    stopped: Stop
    """Why the search stopped: "won", "exhausted", "limit" or "gave up"."""
    expanded: int
    """How often the moves of a node were listed. The winning node is not expanded."""
    generated: int
    """How many children were made, repeated ones too. The start is not counted."""
    trace: Trace
    """Every step."""

    def __repr__(self) -> str:
        return f"<{self.trace._title}: {self._summary()}>"

    def _summary(self) -> str:
        outcome = {
            Stop.WON: f"won in {counted(len(self.moves or ()), 'move')}",
            Stop.EXHAUSTED: "there is no win",
            Stop.LIMIT: "stopped at the limit",
            Stop.GAVE_UP: "gave up",
        }[self.stopped]
        return f"{outcome}; {self.expanded:,} expanded, {self.generated:,} generated"

    def _tree(self) -> Tree:
        return self.trace._tree()
