"""The whole of a small problem: every state, and how far it is from a win."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from heapq import heappop, heappush
from html import escape
from math import inf, isclose
from typing import Any, Final, NamedTuple

from ...common.errors import SpiderError, whole_number
from ...common.printing import printable
from ...common.wording import counted
from ...draw.trees.tree import Link, Mark, Tree, TreeNode, state_text
from ...engine.position import Position
from ..drawing import Drawable
from ..spider.problem import Problem
from ..states import Action, State, key_if_any, state_key
from ..words import number_text
from .problem import AnyProblem, Heuristic, Node, line_text, node_heuristic

MOST_POSITIONS: Final = 200_000


def state_graph(position: Any, *, limit: int = MOST_POSITIONS) -> StateGraph:
    """Every state that a problem or a position can reach. More than `limit` of them is an error.

    >>> position = Position.from_text("ranks: 3\\na: (3S) 2S\\nb: AS")
    >>> graph = state_graph(position)
    >>> len(graph), graph.distance(position), graph.best_moves(position)
    (4, 3, [<Move ba1>])
    """
    problem = AnyProblem(Problem(position) if isinstance(position, Position) else position)
    return StateGraph(problem, whole_number("limit", limit, 1))


class Edge(NamedTuple):
    move: Action
    target: int
    cost: float


class StateGraph(Drawable, Collection[State]):
    """A collection of states in breadth-first order, made by `state_graph`."""

    def __init__(self, problem: AnyProblem, limit: int) -> None:
        self._noun = "position" if isinstance(problem.initial, Position) else "state"
        self._states = [problem.initial]
        self._index = {state_key(problem.initial): 0}
        self._edges: list[list[Edge]] = []
        for state in self._states:
            node = Node(state)
            self._edges.append([self._edge(problem.child(node, m)) for m in problem.actions(state)])
            if len(self._states) > limit:
                raise SpiderError(
                    f"more than {limit:,} {self._noun}s can be reached: "
                    "take a smaller game, or raise the limit"
                )
        self._counts_moves = all(edge.cost == 1 for edges in self._edges for edge in edges)
        self._distances = [inf] * len(self)
        self._lengths = [inf] * len(self)  # the fewest moves of a cheapest win
        self._measure_back([i for i, state in enumerate(self._states) if problem.is_goal(state)])

    def distance(self, position: State) -> float:
        """The least cost of a win, which in Spider is the fewest moves; `math.inf` without one."""
        return self._distances[self._index_of(position)]

    def best_moves(self, position: State) -> list[Action]:
        """The moves that start a cheapest win; none if the game is won or lost."""
        return [edge.move for edge in self._best_edges(self._index_of(position))]

    def __len__(self) -> int:
        return len(self._states)

    def __iter__(self) -> Iterator[State]:
        return iter(self._states)

    def __contains__(self, state: object) -> bool:
        return key_if_any(state) in self._index

    def __repr__(self) -> str:
        return f"<StateGraph: {self._summary()}>"

    def _edge(self, child: Node) -> Edge:
        if child.path_cost < 0:
            raise SpiderError(f"no move may cost less than 0, but {child.action!r:.40} does")
        index = self._index.setdefault(state_key(child.state), len(self._states))
        if index == len(self._states):
            self._states.append(child.state)
        return Edge(child.action, index, child.path_cost)

    def _index_of(self, state: State) -> int:
        if state not in self:
            raise SpiderError(f"{state!r:.80} can't be reached from the start of this graph")
        return self._index[state_key(state)]

    def _measure_back(self, goals: list[int]) -> None:
        """Dijkstra's algorithm, from the goals and against the moves."""
        sources: list[list[tuple[int, float]]] = [[] for _ in self._states]
        for index, edges in enumerate(self._edges):
            for edge in edges:
                sources[edge.target].append((index, edge.cost))
        frontier: list[tuple[float, int, int]] = [(0, 0, goal) for goal in goals]
        while frontier:
            distance, length, index = heappop(frontier)
            if self._lengths[index] == inf:
                self._distances[index], self._lengths[index] = distance, length
                for source, cost in sources[index]:
                    if self._lengths[source] == inf:
                        heappush(frontier, (distance + cost, length + 1, source))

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
        node = TreeNode(
            parent, move, None, {name: self._distances[index]}, state=self._states[index]
        )
        if not self._lengths[index] or not self._edges[index]:
            node.changes.append((0, Mark.DEAD if self._lengths[index] else Mark.WINNING))
        return node


@dataclass(frozen=True, repr=False)
class Overestimate:
    """A state where a heuristic promises more than a win takes."""

    position: State
    estimate: float
    moves: list[Action]
    """A cheapest win from the state."""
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


def find_overestimate(h: Heuristic, game: Any) -> Overestimate | None:
    """The counterexample to admissibility that is nearest to a win; None if this game has none.

    >>> position = Position.from_text("ranks: 3\\na: 3S\\nb: 2S AS")
    >>> find_overestimate(lambda position: sum(map(len, position.columns)), position)
    h says 3, but a win takes 1 move: ba2
    """
    graph = game if isinstance(game, StateGraph) else state_graph(game)
    estimate = node_heuristic(h, next(iter(graph)))
    for state in sorted(graph, key=graph.distance):
        guess, distance = estimate(Node(state)), graph.distance(state)
        if guess > distance and not isclose(guess, distance):
            moves = [edge.move for edge in graph._best_line(graph._index_of(state))]
            return Overestimate(state, guess, moves, graph._price(distance))
    return None
