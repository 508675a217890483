"""What a search returns: its outcome, and the trace of how it got there."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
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


@dataclass
class Log:
    """What a search writes down as it goes. Users read it as a `Trace`."""

    title: str
    summary: str = ""
    events: list[Event] = field(default_factory=list)
    twins: dict[Node, Node] = field(default_factory=dict)  # a repeated node, and the one it repeats
    rounds: dict[Node, str] = field(default_factory=dict)  # each root's caption, if it starts over
    labels: Callable[[Node], dict[str, object]] | None = None

    def tree(self) -> Tree:
        tree = Tree([], self.title, self.summary)
        if self.rounds:  # they hang side by side from one more copy of the start
            tree.nodes.append(TreeNode(position=self.events[0].node.state))
        index_of: dict[Node, int] = {}
        expanded = 0
        for step, mark, node in self.events:
            if node not in index_of:
                index_of[node] = len(tree.nodes)
                tree.nodes.append(self._drawn(node, index_of))
            drawn = tree.nodes[index_of[node]]
            drawn.changes.append((step, mark))
            if mark is Mark.EXPANDED and not self.labels:
                drawn.labels["order"] = expanded = expanded + 1
                drawn.labelled_at = step
            elif mark is Mark.REPEATED:
                drawn.same_as = index_of[self.twins[node]]
            elif mark is Mark.WINNING:
                tree.line_end = index_of[node]
        return tree

    def _drawn(self, node: Node, index_of: dict[Node, int]) -> TreeNode:
        labels = self.labels(node) if self.labels else {}
        if node.parent:
            return TreeNode(index_of[node.parent], str(node.action), node.state, labels)
        return TreeNode(0 if self.rounds else None, self.rounds.get(node, ""), node.state, labels)


class Trace(Drawable, Sequence[Event]):
    """All that a search did, as a sequence of events `(step, mark, node)`.

    The mark is "frontier" (the node was generated), "expanded", "repeated", "pruned", "dead"
    (it has no moves) or "winning". A step is one expansion and all that follows from it.
    """

    def __init__(self, log: Log) -> None:
        self._log = log

    @overload
    def __getitem__(self, index: int) -> Event: ...
    @overload
    def __getitem__(self, index: slice) -> list[Event]: ...
    def __getitem__(self, index: int | slice) -> Event | list[Event]:
        return self._log.events[index]

    def __len__(self) -> int:
        return len(self._log.events)

    def __repr__(self) -> str:
        return f"<Trace of {self._log.title}: {counted(len(self), 'event')}>"

    def _repr_tree_(self) -> Tree:
        return self._log.tree()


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
        return f"<{self.trace._log.title}: {summary_of(self)}>"

    def _repr_tree_(self) -> Tree:
        return self.trace._repr_tree_()


def summary_of(result: Result) -> str:
    outcome = {
        Stop.WON: f"won in {counted(len(result.moves or ()), 'move')}",
        Stop.EXHAUSTED: "there is no win",
        Stop.LIMIT: "stopped at the limit",
        Stop.GAVE_UP: "gave up",
    }[result.stopped]
    return f"{outcome}; {result.expanded:,} expanded, {result.generated:,} generated"
