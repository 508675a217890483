"""A user's problem in the shape of Russell and Norvig's book, as the searches see it."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Final

from ...common.errors import SpiderError
from ..nodes import AnyNode, Node
from ..shapes import check_function, check_shape, check_takes, is_helper, refuse_chance, spelt_like
from ..states import Action, State, number_from, overriding
from ..transitions import Transitions

Heuristic = Callable[[Any], float] | Mapping[Any, float]

GOAL_TESTS: Final = "goal_test", "is_goal"

HEURISTICS: Final = "h", "heuristic"
_BOOKS_COSTS: Final = "path_cost", "action_cost"
COSTS: Final = *_BOOKS_COSTS, "step_cost", "cost"
# Their arguments differ from one library to the next.
_OTHER_COSTS: Final = "costs", "move_cost", "edge_cost", "cost_of_actions", "actions_cost"
_ADD_A_COST: Final = "add action_cost(state, action, next_state), which returns the cost of a move"


class AnyProblem(Transitions):
    """A user's problem, in the words of either edition."""

    def __init__(self, problem: Any) -> None:
        advice = (
            "use Problem(position), Graph(edges, start, goal), Grid(text), "
            "or an object with initial, actions, result and is_goal"
        )
        check_shape(problem, "problem", [("actions",), ("result",), GOAL_TESTS], advice)
        refuse_chance(problem, "actions", "result", *COSTS)
        super().__init__(problem, goal_test := overriding(problem, *GOAL_TESTS) or "")
        self.is_goal: Callable[[State], bool] = getattr(problem, goal_test)
        self._costs = _cost_method(problem)
        self.has_heuristic = any(getattr(problem, name, None) is not None for name in HEURISTICS)

    def child(self, node: AnyNode, action: Action) -> AnyNode:
        state = self.result(node.state, action)
        return type(node)(state, node, action, self.cost(node, action, state), node.depth + 1)

    def cost(self, node: Node, action: Action, state: State) -> float:
        """Of the line that goes on from a node to a state. A move costs 1 unless it is priced."""
        cost: float = node.path_cost
        if self._costs == "path_cost":
            cost = number_from("path_cost", self.owner.path_cost(cost, node.state, action, state))
        elif self._costs:
            price = getattr(self.owner, self._costs)(node.state, action, state)
            cost += number_from(self._costs, price)
        else:
            cost += 1
        return cost

    def heuristic(self, h: Heuristic | None) -> Callable[[Node], float]:
        """The given heuristic, or the problem's own."""
        return node_heuristic(self._own_heuristic() if h is None else h, self.initial)

    def _own_heuristic(self) -> Any:
        owner, advice = self.owner, "pass a function from a state to a number"
        name = overriding(owner, *HEURISTICS)
        if name == "heuristic" and not is_helper(owner, name, "h"):
            check_takes(owner, "heuristic", ["state"], advice)
            return owner.heuristic
        if getattr(owner, "h", None) is None:
            raise SpiderError(
                f"this search needs a heuristic, and {type(owner).__name__} has no method h "
                f"(or heuristic): {advice}"
            )
        return owner.h


def _cost_method(problem: Any) -> str | None:
    """The name of the method that prices moves. One that can't be read for certain is an error."""
    found = spelt_like(problem, (*COSTS, *_OTHER_COSTS))
    found = [name for name in found if not is_helper(problem, name, *_BOOKS_COSTS)]
    name = overriding(problem, *_BOOKS_COSTS, *sorted(found, key=lambda name: name not in COSTS))
    if name is None and not found:
        return None
    if name not in COSTS:
        raise SpiderError(
            f"{type(problem).__name__} has {name or found[0]}, which the searches can't read: "
            f"{_ADD_A_COST}"
        )
    if name != "path_cost":
        check_takes(problem, name, ["state", "action", "next_state"], _ADD_A_COST)
    return name


def check_cost(node: Node) -> None:
    if node.parent and node.path_cost < node.parent.path_cost:
        raise SpiderError(f"no move may cost less than 0, but {node.action!r:.40} does")


def node_heuristic(h: Heuristic, start: State) -> Callable[[Node], float]:
    """A dict of states, or a function of states or of nodes, as a checked function of a node."""
    function = partial(_look_up, h) if isinstance(h, Mapping) else h
    check_function("h", function, "state")
    takes_nodes = _takes_nodes(function, start)

    def estimate(node: Node) -> float:
        value: float = number_from("h", function(node if takes_nodes else node.state))
        return value

    return estimate


def _look_up(table: Mapping[Any, float], state: State) -> float:
    try:
        return table[state]
    except (KeyError, TypeError):
        raise SpiderError(f"h has no estimate for {state!r:.40}") from None


def _takes_nodes(h: Callable[[Any], float], start: State) -> bool:
    """Whether, given a state, the function asks it for something that only a node has."""
    try:
        h(start)
    except AttributeError as error:
        if error.obj is start and hasattr(Node, error.name or ""):
            return True
        raise
    return False
