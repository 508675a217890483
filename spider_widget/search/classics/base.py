"""What the ready-made problems share: the words of both of the book's editions."""

from abc import ABC, abstractmethod
from typing import Any

from ...common.display import ShownAsPicture
from ...common.errors import SpiderError
from ..states import Action, State


class ClassicProblem(ShownAsPicture, ABC):
    """A problem in the book's shape, whose states are plain values that can be hashed."""

    initial: State
    goals: tuple[State, ...]

    @property
    def goal(self) -> State:
        """As in the book, the goal state, or a list if there are several."""
        return self.goals[0] if len(self.goals) == 1 else list(self.goals)

    @abstractmethod
    def actions(self, state: State) -> list[Action]: ...

    @abstractmethod
    def result(self, state: State, action: Action) -> State: ...

    def is_goal(self, state: State) -> bool:
        """Whether the state is one of the goals."""
        return state in self.goals

    def action_cost(self, state: State, action: Action, next_state: State) -> float:
        """The cost of a move."""
        return 1

    def goal_test(self, state: State) -> bool:
        """The third edition's name for `is_goal`."""
        return self.is_goal(state)

    def path_cost(self, c: float, state: State, action: Action, next_state: State) -> float:
        """The third edition's cost of a line that has cost `c`, after one more move."""
        return c + self.action_cost(state, action, next_state)


def state_of(node: Any) -> State:
    """The book's heuristics take a node, and most students' take a state. Ours take either."""
    return getattr(node, "state", node)


def no_such_move(state: State, action: Action) -> SpiderError:
    return SpiderError(f"{action!r:.40} is not among the actions of {state!r:.60}")
