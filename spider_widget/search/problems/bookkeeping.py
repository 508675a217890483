"""The counting, tracing and limit that all searches share, kept out of the algorithms' way."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import replace
from functools import wraps
from typing import Any, Final, ParamSpec, TypeVar

from ...common.errors import switch, whole_number
from ..nodes import AnyNode, Node
from ..states import Action, state_key
from ..steps.base import Steps
from ..steps.frontier import FrontierSteps
from ..steps.log import Log, Setup, map_of
from ..steps.orders import OLDEST, Order
from ..steps.results import Result, Stop, Trace
from ..words import length_text
from .problem import AnyProblem, Heuristic

LIMIT: Final = 10_000
MOST_ESTIMATES: Final = 1_000  # a larger map has no room to show them

Arguments = ParamSpec("Arguments")
Outcome = TypeVar("Outcome")

_OUTCOMES: Final = {
    Stop.EXHAUSTED: "there is no win",
    Stop.LIMIT: "stopped at the limit",
    Stop.GAVE_UP: "gave up",
}


class LimitReached(BaseException):
    """Ends a search from within. Not an `Exception`, so that no search catches it by mistake."""

    def __init__(self, result: Result) -> None:
        self.result = result


def stops_at_limit(
    algorithm: Callable[Arguments, Outcome],
) -> Callable[Arguments, Outcome | Result]:
    """Make a search that runs into its limit return what it has."""

    @wraps(algorithm)
    def limited(*arguments: Arguments.args, **options: Arguments.kwargs) -> Outcome | Result:
        try:
            return algorithm(*arguments, **options)
        except LimitReached as stop:
            return stop.result

    return limited


class Search:
    """One run of one algorithm. `order` tells the pictures how it takes nodes from its frontier."""

    def __init__(
        self, title: str, problem: Any, graph: bool, limit: int, order: Order = OLDEST
    ) -> None:
        self.problem = AnyProblem(problem)
        self.graph = switch("graph", graph)
        self.limit = whole_number("limit", limit, 0)
        self.order = order
        self.log = Log(title if graph else f"{title} (tree search)", map=map_of(problem))
        self.setup = self.log.setup = Setup(self.problem, self.graph, self.limit)
        self.steps: Steps = FrontierSteps(self.log, order)
        self.h: Callable[[Node], float] | None = None
        self.pruned: list[Node] = []
        self.closed: set[Node] = set()
        self.reached: dict[Hashable, tuple[float, Node]] = {}

    def start(self, caption: str = "", root: Node | None = None) -> Node:
        """The root. A search that starts over gives each round a caption, and forgets the last."""
        root = root or Node(self.problem.initial)
        if caption:
            self.log.step += bool(self.log.events)
            self.log.rounds[root] = caption
        self.pruned, self.reached = [], {}
        self.log.mark(root, "frontier")
        self.is_new(root)
        return root

    def expand(self, node: AnyNode) -> list[AnyNode]:
        """A child for each move."""
        self.count_expansion(node)
        moves = self.problem.actions(node.state)
        if not moves:
            self.log.mark(node, "dead")
        return [self.child(node, move) for move in moves]

    def is_new(self, node: Node, cost: float = 0) -> bool:
        """False if this is a graph search, and it has had the state at this cost or less."""
        if self.graph:
            key = state_key(node.state)
            if best := self.reached.get(key):
                least, rival = best
                if least <= cost:
                    self._repeat(node, rival)
                    return False
                if self.order.replaces and rival not in self.closed:
                    self._repeat(rival, node)
            self.reached[key] = cost, node
        if self.h:
            self.h(node)  # now, so that the frontier can show it
        return True

    def is_replaced(self, node: Node) -> bool:
        """Whether a cheaper way to the state turned up while this node waited."""
        return node in self.log.twins

    def prune(self, *nodes: Node) -> None:
        """Drop nodes that might have led to a win."""
        self.pruned += nodes
        for node in nodes:
            self.log.mark(node, "pruned")

    def won(self, node: Node) -> Result:
        """The result of a search that has reached a win."""
        self.log.step += 1
        self.log.mark(node, "winning")
        return self.result(Stop.WON, node)

    def ran_out(self) -> Result:
        """The result of a search with nothing left to try: a proof, unless it pruned."""
        return self.result(Stop.GAVE_UP if self.pruned else Stop.EXHAUSTED)

    def heuristic(self, h: Heuristic | None) -> Callable[[Node], float]:
        """The given heuristic, or the problem's. It is asked once a node, and labels it."""
        estimate = self.problem.heuristic(h)

        def remembered(node: Node) -> float:
            if node.h is None:
                node.h = estimate(node)
            return node.h

        self.h = self.setup.h = remembered
        return remembered

    def count_expansion(self, node: Node) -> None:
        """The moves of a node are about to be listed, and that begins a step."""
        log = self.log
        if log.expanded == self.limit:
            raise LimitReached(self.result(Stop.LIMIT))
        log.expanded += 1
        log.step += 1
        log.mark(node, "expanded")
        self.closed.add(node)

    def child(self, node: AnyNode, move: Action) -> AnyNode:
        """Make one move: this is what counts as generating a node."""
        child = self.problem.child(node, move)
        self.log.generated += 1
        self.log.mark(child, "frontier")
        return child

    def result(self, stopped: Stop, goal: Node | None = None) -> Result:
        log, moves, cost = self.log, None, None
        if goal is None:
            log.outcome = _OUTCOMES[stopped]
        else:
            log.line_end, moves, cost = goal, goal.solution(), goal.path_cost
            log.outcome = f"won {length_text(goal.depth, cost)}"
        if log.map and self.h and log.map.size <= MOST_ESTIMATES:
            log.map = replace(log.map, h=self._estimates(log.map.states, self.h))
        trace = Trace(self.steps)
        return Result(self.steps, moves, cost, stopped, log.expanded, log.generated, trace)

    def _estimates(self, states: list[Hashable], h: Callable[[Node], float]) -> dict[Any, float]:
        """For the map: what h said of each state, or would have said. It may not know them all."""
        nodes = (event.node for event in reversed(self.log.events))
        said = {state_key(node.state): node.h for node in nodes if node.h is not None}
        for state in states:
            if state not in said:
                with suppress(Exception):
                    said[state] = h(Node(state))
        return {state: said[state] for state in states if state in said}

    def _repeat(self, node: Node, twin: Node) -> None:
        self.log.twins[node] = twin
        self.log.mark(node, "repeated")
