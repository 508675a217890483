"""The whole of a small game: every position, and how far it is from a win."""

from __future__ import annotations

from collections import deque
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from math import inf
from typing import Final

from ..engine.errors import SpiderError, whole_number
from ..engine.moves import Move
from ..engine.position import Position, check_position
from ..engine.wording import counted
from ..pictures.tree import Link, Mark, Tree, TreeNode
from .drawing import Drawable
from .problem import Heuristic, Node, known_position, line_text, node_heuristic

MOST_POSITIONS: Final = 200_000


def state_graph(position: Position, *, limit: int = MOST_POSITIONS) -> StateGraph:
    """Every position that can be reached. More than `limit` of them is an error.

    >>> position = Position.from_text("ranks: 3\\na: (3S) 2S\\nb: AS")
    >>> graph = state_graph(position)
    >>> len(graph), graph.distance(position), graph.best_moves(position)
    (4, 3, [<Move ba1>])
    """
    return StateGraph(known_position(position), whole_number("limit", limit, 1))


class StateGraph(Drawable, Collection[Position]):
    """A collection of positions in breadth-first order, made by `state_graph`."""

    def __init__(self, start: Position, limit: int) -> None:
        self._positions = [start]
        self._index = {start: 0}
        self._successors: list[list[int]] = []  # in the order of the legal moves
        for position in self._positions:
            self._successors.append([self._add(position.after(m)) for m in position.legal_moves()])
            if len(self._positions) > limit:
                raise SpiderError(
                    f"more than {limit:,} positions can be reached: "
                    "take a smaller game, or raise the limit"
                )
        self._distances = self._measure_back_from_the_win()

    def distance(self, position: Position) -> float:
        """The fewest moves that win from a position; `math.inf` if none do."""
        return self._distances[self._index_of(position)]

    def best_moves(self, position: Position) -> list[Move]:
        """The moves that start a shortest win; none if the game is won or lost."""
        distance = self.distance(position)
        return [m for m in position.legal_moves() if self.distance(position.after(m)) < distance]

    def __len__(self) -> int:
        return len(self._positions)

    def __iter__(self) -> Iterator[Position]:
        return iter(self._positions)

    def __contains__(self, position: object) -> bool:
        return isinstance(position, Position) and position in self._index

    def __repr__(self) -> str:
        return f"<StateGraph: {self._summary()}>"

    def _add(self, position: Position) -> int:
        index = self._index.setdefault(position, len(self._positions))
        if index == len(self._positions):
            self._positions.append(position)
        return index

    def _index_of(self, position: Position) -> int:
        if check_position(position) not in self._index:
            raise SpiderError(f"{position!r} can't be reached from the start of this graph")
        return self._index[position]

    def _measure_back_from_the_win(self) -> list[float]:
        predecessors: list[list[int]] = [[] for _ in self._positions]
        for index, successors in enumerate(self._successors):
            for successor in successors:
                predecessors[successor].append(index)
        distances = [0 if position.is_won else inf for position in self._positions]
        frontier = deque(index for index, distance in enumerate(distances) if distance == 0)
        while frontier:
            index = frontier.popleft()
            for predecessor in predecessors[index]:
                if distances[predecessor] == inf:
                    distances[predecessor] = distances[index] + 1
                    frontier.append(predecessor)
        return distances

    def _summary(self) -> str:
        size, fewest = counted(len(self), "position"), self._distances[0]
        if fewest == inf:
            return f"{size}; there is no win"
        lost = self._distances.count(inf)
        return f"{size}, {lost:,} of them lost; a win takes {counted(int(fewest), 'move')}"

    def _repr_tree_(self) -> Tree:
        """Each position hangs from the first that led to it. The other moves are cross links."""
        tree = Tree([self._drawn(0, None, "")], "State graph", self._summary())
        for index, position in enumerate(self._positions):
            for move, target in zip(position.legal_moves(), self._successors[index], strict=True):
                if target == len(tree.nodes):
                    tree.nodes.append(self._drawn(target, index, str(move)))
                else:
                    tree.links.append(Link(index, target, str(move)))
        tree.line_end = self._distances.index(0) if 0 in self._distances else None
        return tree

    def _drawn(self, index: int, parent: int | None, move: str) -> TreeNode:
        distance = self._distances[index]
        node = TreeNode(parent, move, self._positions[index], {"moves to win": distance})
        if distance in (0, inf):
            node.changes.append((0, Mark.DEAD if distance else Mark.WINNING))
        return node


@dataclass(frozen=True, repr=False)
class Overestimate:
    """A position where a heuristic promises more moves than a win takes."""

    position: Position
    estimate: float
    moves: list[Move]
    """A shortest win from the position."""

    def __repr__(self) -> str:
        line = f": {line_text(self.moves)}" if self.moves else ""
        return f"h says {self.estimate}, but a win takes {counted(len(self.moves), 'move')}{line}"

    def _repr_html_(self) -> str:
        return f"<p>{self}</p>{self.position.svg(arrows=self.moves[:1], show_hidden=True)}"


def find_overestimate(h: Heuristic, game: Position | StateGraph) -> Overestimate | None:
    """The counterexample to admissibility that is nearest to a win; None if this game has none.

    >>> position = Position.from_text("ranks: 3\\na: 3S\\nb: 2S AS")
    >>> find_overestimate(lambda position: sum(map(len, position.columns)), position)
    h says 3, but a win takes 1 move: ba2
    """
    graph = game if isinstance(game, StateGraph) else state_graph(game)
    estimate = node_heuristic(h, next(iter(graph)))
    for position in sorted(graph, key=graph.distance):
        if (guess := estimate(Node(position))) > graph.distance(position):
            moves, end = [], position
            while not end.is_won:
                moves.append(graph.best_moves(end)[0])
                end = end.after(moves[-1])
            return Overestimate(position, guess, moves)
    return None
