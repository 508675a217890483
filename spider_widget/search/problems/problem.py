"""Search problems in the shape of Russell and Norvig's book, and the nodes of their trees."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Final

from ...common.errors import SpiderError
from ...common.printing import printable
from ..states import Action, State, Transitions, check_shape, number_from, overriding

Heuristic = Callable[[Any], float]

GOAL_TESTS: Final = "goal_test", "is_goal"


@dataclass(eq=False, slots=True, repr=False)
class Node:
    """A state, and one way to reach it. `h` is None until a search asks for it."""

    state: State
    parent: Node | None = None
    action: Action = None
    path_cost: float = 0
    depth: int = 0
    h: float | None = None

    def path(self) -> list[Node]:
        """The nodes from the start to this one."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]

    def solution(self) -> list[Action]:
        """The moves from the start to this node."""
        return [node.action for node in self.path()[1:]]

    def __repr__(self) -> str:
        return printable(f"<Node {line_text(self.solution()) if self.parent else 'start'}>")


class AnyProblem(Transitions):
    """A user's problem, in the words of either edition, as the searches see it."""

    def __init__(self, problem: Any) -> None:
        advice = "use Problem(position), or an object with initial, actions, result and is_goal"
        check_shape(problem, "problem", [("actions",), ("result",), GOAL_TESTS], advice)
        super().__init__(problem)
        self.is_goal: Callable[[State], bool] = getattr(
            problem, overriding(problem, *GOAL_TESTS) or ""
        )
        self._costs = overriding(problem, "path_cost", "action_cost")

    def child(self, node: Node, action: Action) -> Node:
        state = self.result(node.state, action)
        return Node(state, node, action, self.cost(node, action, state), node.depth + 1)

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


def line_text(moves: Iterable[Action]) -> str:
    return " ".join(map(str, moves))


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
