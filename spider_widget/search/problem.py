"""A game with every card known, as a search problem in the shape of Russell and Norvig's book."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from numbers import Real
from typing import Any

from ..engine.errors import SpiderError, instance_of
from ..engine.moves import Move
from ..engine.position import Position, check_position
from .heuristics import missing_links

Heuristic = Callable[[Any], float]


@dataclass(eq=False, slots=True, repr=False)
class Node:
    """A position (`state`), and one way to reach it. `h` is None until a search asks for it."""

    state: Position
    parent: Node | None = None
    action: Move | None = None
    path_cost: float = 0
    depth: int = 0
    h: float | None = None

    def path(self) -> list[Node]:
        """The nodes from the start to this one."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]

    def solution(self) -> list[Move]:
        """The moves from the start to this node."""
        return [node.action for node in self.path() if node.action]

    def __repr__(self) -> str:
        return f"<Node {line_text(self.solution()) or 'start'}>"


class Problem:
    """Win from `position` in the fewest moves. States are positions and actions are moves.

    It has the method names of the book's third and fourth editions. To change the problem,
    override `actions`, `goal_test`, `action_cost` or `h`.

    >>> problem = Problem(Position.from_text("ranks: 3\\na: 3S 2S\\nb: AS"))
    >>> [move] = problem.actions(problem.initial)
    >>> problem.goal_test(problem.result(problem.initial, move))
    True
    """

    def __init__(self, position: Position) -> None:
        self.initial = known_position(position)

    def actions(self, state: Position) -> list[Move]:
        """The legal moves, ordered by source, then count, then target; the deal comes last."""
        return _check_state(state).legal_moves()

    def result(self, state: Position, action: Move) -> Position:
        """The position after a move."""
        return _check_state(state).after(action)

    def goal_test(self, state: Position) -> bool:
        """Whether the game is won."""
        return _check_state(state).is_won

    def is_goal(self, state: Position) -> bool:
        """The fourth edition's name for `goal_test`."""
        return self.goal_test(state)

    def action_cost(self, state1: Position, action: Move, state2: Position) -> float:
        """Every move and every deal costs 1."""
        return 1

    def path_cost(self, c: float, state1: Position, action: Move, state2: Position) -> float:
        """The cost of a line that cost `c` as far as `state1`, and goes on to `state2`."""
        return c + self.action_cost(state1, action, state2)

    def h(self, node: Any) -> float:
        """`missing_links` of a node's state, or of a position. It never overestimates."""
        return missing_links(node)

    def value(self, state: Position) -> float:
        """What hill climbing and simulated annealing maximise: 0 for a win, else less."""
        return -self.h(Node(state))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.initial!r})"


def line_text(moves: list[Move]) -> str:
    return " ".join(map(str, moves))


def is_number(value: object) -> bool:
    """Whether a value can be ordered as a cost. NaN, which differs from itself, can't."""
    return isinstance(value, Real) and value == value


def known_position(position: object) -> Position:
    """Return an argument that has to be a position without unknown cards."""
    checked = check_position(position)
    if not checked.is_known:
        raise SpiderError(
            "this search needs every card to be known: fill in the unknown ones with "
            "position.sample(seed), or use expectimax or minimax"
        )
    return checked


def node_heuristic(h: Heuristic, start: Position) -> Callable[[Node], float]:
    """A heuristic, written for positions or for nodes, as a checked function of a node."""
    if not callable(h):
        raise SpiderError(f"h must be a function from a position to a number, not {h!r:.40}")
    takes_nodes = _takes_nodes(h, start)

    def estimate(node: Node) -> float:
        value = h(node if takes_nodes else node.state)
        if not is_number(value):
            raise SpiderError(f"h must return a number, but it returned {value!r:.40}")
        return value

    return estimate


def _check_state(state: object) -> Position:
    return instance_of(state, Position, "a state is problem.initial, a result, or a node's .state")


def _takes_nodes(h: Heuristic, start: Position) -> bool:
    """Whether, given a position, the function asks it for something that only a node has."""
    try:
        h(start)
    except AttributeError as error:
        if error.obj is start and hasattr(Node, error.name or ""):
            return True
        raise
    return False
