"""The counting, tracing and limit that all searches share, kept out of the algorithms' way."""

from collections.abc import Callable
from functools import wraps
from typing import Final, ParamSpec

from ..engine.errors import instance_of, switch, whole_number
from ..engine.moves import Move
from ..engine.position import Position
from ..pictures.tree import Mark
from .problem import Heuristic, Node, Problem, node_heuristic
from .results import Event, Log, Result, Stop, Trace, summary_of

LIMIT: Final = 10_000

Arguments = ParamSpec("Arguments")


class LimitReached(BaseException):
    """Ends a search from within. Not an `Exception`, so that no search catches it by mistake."""

    def __init__(self, result: Result) -> None:
        self.result = result


def stops_at_limit(algorithm: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Make a search that runs into its limit return what it has."""

    @wraps(algorithm)
    def limited(*arguments: Arguments.args, **options: Arguments.kwargs) -> Result:
        try:
            return algorithm(*arguments, **options)
        except LimitReached as stop:
            return stop.result

    return limited


class Search:
    """One run of one algorithm."""

    def __init__(self, title: str, problem: Problem, graph: bool, limit: int) -> None:
        self.problem = instance_of(problem, Problem, "use Problem(position)")
        self.graph = switch("graph", graph)
        self.limit = whole_number("limit", limit, 0)
        self.log = Log(title if graph else f"{title} (tree search)")
        self.step = self.expanded = self.generated = 0
        self.pruned: list[Node] = []
        self.reached: dict[Position, tuple[float, Node]] = {}

    def start(self, caption: str = "") -> Node:
        """The root. A search that starts over gives each round a caption, and forgets the last."""
        root = Node(self.problem.initial)
        if caption:
            self.step += bool(self.log.events)
            self.log.rounds[root] = caption
        self.pruned, self.reached = [], {root.state: (0, root)}
        self.mark(root, Mark.FRONTIER)
        return root

    def expand(self, node: Node) -> list[Node]:
        """A child for each move."""
        return [self.child(node, move) for move in self.moves(node)]

    def is_new(self, node: Node, cost: float = 0) -> bool:
        """False if this is a graph search, and it has had the position at this cost or less."""
        if not self.graph:
            return True
        best = self.reached.get(node.state)
        if best and best[0] <= cost:
            self.repeat(node, best[1])
            return False
        self.reached[node.state] = cost, node
        return True

    def is_replaced(self, node: Node) -> bool:
        """Whether a cheaper way to the position turned up while this node waited."""
        best = self.reached[node.state][1] if self.graph else node
        if best is not node:
            self.repeat(node, best)
        return best is not node

    def prune(self, *nodes: Node) -> None:
        """Drop nodes that might have led to a win."""
        self.pruned += nodes
        for node in nodes:
            self.mark(node, Mark.PRUNED)

    def won(self, node: Node) -> Result:
        """The result of a search that has reached a win."""
        self.step += 1
        self.mark(node, Mark.WINNING)
        return self.result(Stop.WON, node.solution())

    def ran_out(self) -> Result:
        """The result of a search with nothing left to try: a proof, unless it pruned."""
        return self.result(Stop.GAVE_UP if self.pruned else Stop.EXHAUSTED)

    def heuristic(self, h: Heuristic | None, *, with_cost: bool) -> Callable[[Node], float]:
        """The given heuristic, or the problem's. It is asked once a node, and labels it."""
        estimate = node_heuristic(self.problem.h if h is None else h, self.problem.initial)
        self.log.labels = _g_h_and_f if with_cost else _h_alone

        def remembered(node: Node) -> float:
            if node.h is None:
                node.h = estimate(node)
            return node.h

        return remembered

    def moves(self, node: Node) -> list[Move]:
        """List the moves of a node: this is what counts as expanding it."""
        if self.expanded == self.limit:
            raise LimitReached(self.result(Stop.LIMIT))
        self.expanded += 1
        self.step += 1
        self.mark(node, Mark.EXPANDED)
        moves = list(self.problem.actions(node.state))
        if not moves:
            self.mark(node, Mark.DEAD)
        return moves

    def child(self, node: Node, move: Move) -> Node:
        """Make one move: this is what counts as generating a node."""
        child = child_node(self.problem, node, move)
        self.generated += 1
        self.mark(child, Mark.FRONTIER)
        return child

    def repeat(self, node: Node, twin: Node) -> None:
        self.log.twins[node] = twin
        self.mark(node, Mark.REPEATED)

    def mark(self, node: Node, mark: Mark) -> None:
        self.log.events.append(Event(self.step, mark, node))

    def result(self, stopped: Stop, moves: list[Move] | None = None) -> Result:
        result = Result(moves, stopped, self.expanded, self.generated, Trace(self.log))
        self.log.summary = summary_of(result)
        return result


def child_node(problem: Problem, node: Node, move: Move) -> Node:
    state = problem.result(node.state, move)
    cost = problem.path_cost(node.path_cost, node.state, move, state)
    return Node(state, node, move, cost, node.depth + 1)


def _h_alone(node: Node) -> dict[str, object]:
    return {} if node.h is None else {"h": node.h}


def _g_h_and_f(node: Node) -> dict[str, object]:
    return (
        {} if node.h is None else {"g": node.path_cost, "h": node.h, "f": node.path_cost + node.h}
    )
