"""Spider with every card known, as a problem."""

from typing import Any

from ...common.errors import SpiderError, instance_of
from ...engine.moves import Move
from ...engine.position import Position, check_position
from ..nodes import Node
from .heuristics import missing_links


class Problem:
    """Win from `position` in the fewest moves. States are positions and actions are moves.

    It has the method names of the book's third and fourth editions. To change the problem,
    override `actions`, `goal_test` or `is_goal`, `action_cost` or `h`.

    >>> problem = Problem(Position.from_text("ranks: 3\\na: 3S 2S\\nb: AS"))
    >>> [move] = problem.actions(problem.initial)
    >>> problem.goal_test(problem.result(problem.initial, move))
    True

    Attributes:
        initial: The position, in which every card must be known.
    """

    def __init__(self, position: Position) -> None:
        self.initial = check_position(position)
        if not self.initial.is_known:
            raise SpiderError(
                "this search needs every card to be known: fill in the unknown ones with "
                "position.sample(seed), or use expectimax or minimax"
            )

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


def _check_state(state: object) -> Position:
    return instance_of(state, Position, "a state is problem.initial, a result, or a node's .state")
