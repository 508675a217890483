"""What a search writes down as it goes. Users read it as a `Trace`."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ...draw.trees.tree import Mark
from ..problems.problem import Node


class Event(NamedTuple):
    """At this step, this node was marked."""

    step: int
    mark: Mark
    node: Node

    def __repr__(self) -> str:
        return f"Event(step={self.step}, mark='{self.mark}', node={self.node})"


@dataclass(eq=False)
class Log:
    """The events of one search, and its counts."""

    title: str
    outcome: str = ""
    step: int = 0
    expanded: int = 0
    generated: int = 0
    events: list[Event] = field(default_factory=list)
    counts: dict[int, tuple[int, int]] = field(default_factory=dict)
    """Expanded and generated, by the end of each step that has an event."""
    twins: dict[Node, Node] = field(default_factory=dict)
    """For a repeated node, the one that it repeats."""
    rounds: dict[Node, str] = field(default_factory=dict)
    """For a search that starts over, each root's caption."""

    @property
    def summary(self) -> str:
        return f"{self.outcome}; {self.expanded:,} expanded, {self.generated:,} generated"

    def mark(self, node: Node, mark: Mark) -> None:
        self.events.append(Event(self.step, mark, node))
        self.counts[self.step] = self.expanded, self.generated

    def drop_unfinished_step(self) -> None:
        """A stack can overflow between counting something and marking it."""
        self.step = self.events[-1].step
        self.expanded, self.generated = self.counts[self.step]

    def repeat(self, node: Node, twin: Node) -> None:
        self.twins[node] = twin
        self.mark(node, Mark.REPEATED)
