"""The node of a search tree, and what minimax and Monte Carlo tree search each write on it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from enum import StrEnum
from fractions import Fraction
from math import inf, log, sqrt
from typing import Any, Literal, Self, TypeVar

from ..common.printing import printable
from .states import Action, State
from .words import line_text

# The game is over, or won; there is no move, or none that can lead to a win; or the search stops.
Leaf = Literal["over", "won", "dead", "lost", "horizon"]
Window = tuple[Any, ...]  # α and β, or nothing in a search without them


class Side(StrEnum):
    """Who chooses among a node's children."""

    MAX = "max"
    MIN = "min"
    CHANCE = "chance"


@dataclass(eq=False, slots=True, repr=False)
class Node:
    """A state, and one way to reach it.

    Attributes:
        state: The state.
        parent: The node that it was generated from, or None at the start.
        action: The move from the parent.
        path_cost: The cost of the line from the start, g.
        depth: The number of moves from the start.
        h: The heuristic's estimate, or None until a search asks for it.
        side: In a game that goes on, who chooses here: "max", "min" or "chance".
        player: Who moves here by the game's rules, or "chance". A search may play another side
            for them, as expectimax takes the opponent for chance.
        probability: Below a chance node, how likely the action is.
        leaf: In a game, why the search goes no deeper; None if it does.
    """

    state: State
    parent: Self | None = None
    action: Action = None
    path_cost: float = 0
    depth: int = 0
    h: float | None = None
    side: Side | None = None
    probability: Fraction | float | None = None
    leaf: Leaf | None = None
    player: object = None

    def path(self) -> list[Self]:
        """The nodes from the start to this one."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]

    def solution(self) -> list[Action]:
        """The moves from the start to this node."""
        return [node.action for node in self.path()[1:]]

    def last_choice(self) -> Self | None:
        """In a game, the nearest node above this one at which a player moved, and not chance."""
        node = self.parent
        while node and node.player is Side.CHANCE:
            node = node.parent
        return node

    def __repr__(self) -> str:
        return printable(f"<Node {line_text(self.solution()) if self.parent else 'start'}>")


AnyNode = TypeVar("AnyNode", bound=Node)


@dataclass(eq=False, slots=True, repr=False)
class MinimaxNode(Node):
    """A node with its value. One that was cut has no state until it is drawn."""

    actions: Iterable[Action] = ()
    children: list[MinimaxNode] = field(default_factory=list)  # with those that were cut
    searched: list[MinimaxNode] = field(default_factory=list)  # the children that were visited
    best: MinimaxNode | None = None
    twin: MinimaxNode | None = None  # the node with the same state, whose value it took
    window: Window = ()  # as it was entered
    value: Any = None
    low: Any = None  # after a cut, the true value is only known to lie from low to high
    high: Any = None
    counts_in: tuple[int, int] = (0, 0)  # expanded and evaluated, once its actions were listed
    counts_out: tuple[int, int] = (0, 0)

    def best_line(self) -> list[MinimaxNode]:
        """The nodes below this one that best play leads through."""
        line, node = [], self
        while best := (node.twin or node).best:
            line.append(node := best)
        return line


@dataclass(eq=False, slots=True, repr=False)
class MonteCarloNode(Node):
    """A node with the rollouts through it. Its rewards are those of the player who moved to it."""

    children: list[MonteCarloNode] = field(default_factory=list)
    visits: int = 0
    total: float = 0
    lowest: float = inf
    highest: float = -inf
    weight: float = 0  # of exploration, in the choice among its children
    closed_at: float = inf  # the iteration which found that nothing is left to try below it
    # The iteration, the mean and the weight at each visit, for the steps.
    history: list[tuple[int, float, float]] = field(default_factory=list)

    @property
    def mean(self) -> float:
        return self.total / self.visits if self.visits else 0

    def open_children(self) -> list[MonteCarloNode]:
        return [child for child in self.children if child.closed_at == inf]

    def __getstate__(self) -> tuple[None, dict[str, Any]]:
        """A pickle that followed the children of a deep tree would overflow the stack."""
        kept = {each.name: getattr(self, each.name) for each in fields(self)}
        return None, kept | {"children": []}


def ucb1(mean: float, visits: int, parents_visits: int, weight: float) -> float:
    """The mean reward of a node, and a bonus for having been tried less than its siblings."""
    return mean + weight * sqrt(log(parents_visits) / visits) if visits else inf
