"""What a search writes down as it goes. Users read it as a `Trace`."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from ...draw.maps.map import Map
from ..nodes import Node

MarkName = Literal["unvisited", "frontier", "expanded", "repeated", "pruned", "dead", "winning"]


class Event(NamedTuple):
    """One thing that a search did.

    Attributes:
        step: The step at which it happened.
        mark: What happened, as listed in `Trace`.
        node: The `Node` that it happened to.
    """

    step: int
    mark: MarkName
    node: Node


@dataclass(eq=False)
class Setup:
    """What a search was given, for a worksheet to state and to look beyond what was searched."""

    source: Any  # the AnyProblem, or the Recorder of a game
    graph: bool
    limit: int | None = None
    h: Callable[[Node], float] | None = None
    width: int | None = None  # of a beam

    def __reduce__(self) -> tuple[type[None], tuple[()]]:
        """A pickle holds None in its place, and so none of the user's functions."""
        return type(None), ()


@dataclass(eq=False)
class Log:
    """The events of one search, and its counts."""

    title: str
    outcome: str = ""
    expanded: int = 0
    leaves: str = ""  # what a search of a game counts in place of generated nodes: "7 evaluated"
    generated: int = 0
    step: int = 0
    events: list[Event] = field(default_factory=list)
    # Expanded and generated, by the end of each step that has an event.
    counts: dict[int, tuple[int, int]] = field(default_factory=dict)
    twins: dict[Node, Node] = field(default_factory=dict)  # for a repeated node, what it repeats
    rounds: dict[Node, str] = field(default_factory=dict)  # each root's caption, if it starts over
    line_end: Node | None = None  # of the win, or of the best play
    map: Map | None = None
    setup: Setup | None = None

    @property
    def summary(self) -> str:
        others = self.leaves or f"{self.generated:,} generated"
        return f"{self.outcome}; {self.expanded:,} expanded, {others}"

    def mark(self, node: Node, mark: MarkName) -> None:
        self.events.append(Event(self.step, mark, node))
        self.counts[self.step] = self.expanded, self.generated


def map_of(problem: object) -> Map | None:
    """The map of a problem that has one, without estimates: those belong to a search."""
    draw = getattr(type(problem), "_repr_map_", None)
    return replace(draw(problem), h={}) if draw else None
