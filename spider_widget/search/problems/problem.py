"""A user's problem in the shape of Russell and Norvig's book, as the searches see it."""

from collections.abc import Callable
from typing import Any, Final

from ...common.errors import SpiderError
from ..nodes import AnyNode, Node
from ..states import Action, State, Transitions, check_shape, number_from, overriding

Heuristic = Callable[[Any], float]

GOAL_TESTS: Final = "goal_test", "is_goal"


class AnyProblem(Transitions):
    """A user's problem, in the words of either edition."""

    def __init__(self, problem: Any) -> None:
        advice = "use Problem(position), or an object with initial, actions, result and is_goal"
        check_shape(problem, "problem", [("actions",), ("result",), GOAL_TESTS], advice)
        super().__init__(problem)
        self.is_goal: Callable[[State], bool] = getattr(
            problem, overriding(problem, *GOAL_TESTS) or ""
        )
        self._costs = overriding(problem, "path_cost", "action_cost")

    def child(self, node: AnyNode, action: Action) -> AnyNode:
        state = self.result(node.state, action)
        return type(node)(state, node, action, self.cost(node, action, state), node.depth + 1)

    def cost(self, node: Node, action: Action, state: State) -> float:
        """Of the line that goes on from a node to a state. A move costs 1 unless it is priced."""
        cost: float = node.path_cost
        if self._costs == "path_cost":
            cost = number_from("path_cost", self.owner.path_cost(cost, node.state, action, state))
        elif self._costs:
            cost += number_from("action_cost", self.owner.action_cost(node.state, action, state))
        else:
            cost += 1
        return cost

    def heuristic(self, h: Heuristic | None) -> Callable[[Node], float]:
        """The given heuristic, or the problem's own."""
        if h is None and (h := getattr(self.owner, "h", None)) is None:
            raise SpiderError(
                f"this search needs a heuristic, and {type(self.owner).__name__} has no method h: "
                "pass a function from a state to a number"
            )
        return node_heuristic(h, self.initial)


def check_cost(node: Node) -> None:
    if node.parent and node.path_cost < node.parent.path_cost:
        raise SpiderError(f"no move may cost less than 0, but {node.action!r:.40} does")


def node_heuristic(h: Heuristic, start: State) -> Callable[[Node], float]:
    """A heuristic, written for states or for nodes, as a checked function of a node."""
    if not callable(h):
        raise SpiderError(f"h must be a function from a state to a number, not {h!r:.40}")
    takes_nodes = _takes_nodes(h, start)

    def estimate(node: Node) -> float:
        value: float = number_from("h", h(node if takes_nodes else node.state))
        return value

    return estimate


def _takes_nodes(h: Heuristic, start: State) -> bool:
    """Whether, given a state, the function asks it for something that only a node has."""
    try:
        h(start)
    except AttributeError as error:
        if error.obj is start and hasattr(Node, error.name or ""):
            return True
        raise
    return False
