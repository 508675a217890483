"""What a search of a whole problem returns: every state, and how far it is from a win."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from html import escape
from math import inf, isclose
from typing import NamedTuple

from ...common.errors import SpiderError
from ...common.printing import printable
from ...common.wording import counted, number_text
from ...draw.trees.tree import Link, Mark, Tree, TreeNode, state_text
from ...engine.position import Position
from ..drawing import Drawable
from ..states import Action, State, key_if_any, state_key
from ..words import line_text


class Edge(NamedTuple):
    move: Action
    target: int
    cost: float


class StateGraph(Drawable, Collection[State]):
    """A collection of states in breadth-first order, made by `state_graph`."""

    def __init__(
        self,
        noun: str,
        states: list[State],
        edges: list[list[Edge]],
        wins: list[tuple[float, float]],
    ) -> None:
        self._noun, self._states, self._edges = noun, states, edges
        self._index = {state_key(state): index for index, state in enumerate(states)}
        self._distances, self._lengths = zip(*wins, strict=True)  # a cheapest win's cost and moves
        self._counts_moves = all(edge.cost == 1 for each in edges for edge in each)

    def distance(self, state: State) -> float:
        """The least cost of a win, which in Spider is the fewest moves; `math.inf` without one."""
        distance: float = self._distances[self._index_of(state)]
        return distance

    def best_moves(self, state: State) -> list[Action]:
        """The moves that start a cheapest win; none if the game is won or lost."""
        return [edge.move for edge in self._best_edges(self._index_of(state))]

    def __len__(self) -> int:
        return len(self._states)

    def __iter__(self) -> Iterator[State]:
        return iter(self._states)

    def __contains__(self, state: object) -> bool:
        return key_if_any(state) in self._index

    def __repr__(self) -> str:
        return f"<StateGraph: {self._summary()}>"

    def _index_of(self, state: State) -> int:
        if state not in self:
            raise SpiderError(f"{state!r:.80} can't be reached from the start of this graph")
        return self._index[state_key(state)]

    def _best_edges(self, index: int) -> list[Edge]:
        distance = self._distances[index]
        edges = self._edges[index] if self._lengths[index] and distance < inf else []
        return [
            edge for edge in edges if isclose(edge.cost + self._distances[edge.target], distance)
        ]

    def _best_line(self, index: int) -> list[Edge]:
        """By fewest moves too, so that free moves can't lead in a circle."""
        line: list[Edge] = []
        while edges := self._best_edges(index):
            line.append(min(edges, key=lambda edge: self._lengths[edge.target]))
            index = line[-1].target
        return line

    def _price(self, distance: float) -> str:
        if self._counts_moves:
            return f"a win takes {counted(int(distance), 'move')}"
        return f"a win costs {number_text(distance)}"

    def _summary(self) -> str:
        size, least = counted(len(self), self._noun), self._distances[0]
        if least == inf:
            return f"{size}; there is no win"
        return f"{size}, {self._distances.count(inf):,} of them lost; {self._price(least)}"

    def _repr_tree_(self) -> Tree:
        """Each state hangs from the first that led to it. The other moves are cross links."""
        nodes = [self._drawn(0, None, "")]
        tree = Tree(nodes, "State graph", self._summary())
        for index, edges in enumerate(self._edges):
            for move, target, _ in edges:
                if target == len(nodes):
                    nodes.append(self._drawn(target, index, str(move)))
                else:
                    tree.links.append(Link(index, target, str(move)))
        if self._counts_moves:
            tree.line_end = self._lengths.index(0) if 0 in self._lengths else None
        else:  # a cheapest win may take cross links, and the bold line can't
            tree.line_end = 0
            for edge in self._best_line(0):
                if nodes[edge.target].parent != tree.line_end:
                    tree.line_end = None
                    break
                tree.line_end = edge.target
        return tree

    def _drawn(self, index: int, parent: int | None, move: str) -> TreeNode:
        name = "moves to win" if self._counts_moves else "cost to win"
        node = TreeNode(parent, move, self._states[index], {name: self._distances[index]})
        if not self._lengths[index] or not self._edges[index]:
            node.changes.append((0, Mark.DEAD if self._lengths[index] else Mark.WINNING))
        return node


@dataclass(frozen=True, repr=False)
class Overestimate:
    """A state where a heuristic promises more than a win takes.

    Attributes:
        position: The state.
        estimate: What the heuristic says there.
        moves: A cheapest win from the state.
    """

    position: State
    estimate: float
    moves: list[Action]
    _price: str

    def __repr__(self) -> str:
        line = f": {line_text(self.moves)}" if self.moves else ""
        place = "" if isinstance(self.position, Position) else f"at {state_text(self.position)}, "
        return printable(f"{place}h says {self.estimate}, but {self._price}{line}")

    def _repr_html_(self) -> str:
        text = f"<p>{escape(repr(self))}</p>"
        if not isinstance(self.position, Position):
            return text
        return text + self.position.svg(arrows=self.moves[:1], show_hidden=True)


def overestimate(graph: StateGraph, state: State, estimate: float) -> Overestimate:
    moves = [edge.move for edge in graph._best_line(graph._index_of(state))]
    return Overestimate(state, estimate, moves, graph._price(graph.distance(state)))
