"""A problem that is given by its edges."""

from collections.abc import Callable, Collection, Hashable, Mapping, Set
from decimal import ROUND_DOWN, Context
from math import dist, inf
from typing import Any

from ...common.errors import SpiderError
from ...common.printing import printable
from ...common.wording import counted, listed
from ...draw.maps.map import GraphMap, MapEdge
from ...draw.svg import Svg
from ...draw.trees.map_painting import map_svg
from ..nodes import Node
from ..problems.problem import Heuristic, node_heuristic
from ..states import is_number
from .base import ClassicProblem, no_such_move, state_of

Edges = dict[Hashable, dict[Hashable, float]]
Places = dict[Hashable, tuple[float, float]]


class Graph(ClassicProblem):
    """The problem of finding a way through a graph. A state and a move are the name of a node.

    >>> graph = Graph({"S": {"A": 2, "G": 9}, "A": {"G": 4}}, "S", "G")
    >>> graph, graph.actions("S")
    (<Graph: 3 nodes and 3 edges, from S to G; h is 0>, ['A', 'G'])

    Args:
        edges: For each node, a dict from its successors to their costs, or a list of successors
            that cost 1. Edges are directed, and are tried in the order given. Or a networkx
            graph, with its `weight` and `pos`.
        start: The node to start from.
        goal: The node to reach, or a list of nodes of which any will do.
        h: The heuristic, as a dict or a function. By default it is the straight line to the
            nearest goal, scaled down if an edge costs less than its length. Without places it is 0.
        places: The (x, y) of each node, where y points up.
    """

    def __init__(
        self,
        edges: Any,
        start: Hashable,
        goal: Any,
        h: Heuristic | None = None,
        places: Mapping[Any, Any] | None = None,
    ) -> None:
        if hasattr(edges, "adj") and hasattr(edges, "is_multigraph"):
            if places is None:
                places = {
                    n: data["pos"] for n, data in edges.nodes.items() if "pos" in data
                } or None
            edges = _from_networkx(edges)
        self.edges = _read_edges(edges)
        self.initial = self._node("start", start)
        self.goals = self._goals(goal)
        self.places = None if places is None else self._places(places)
        self._estimates, self._about_h = self._straight_line() if h is None else self._given(h)

    def actions(self, state: Hashable) -> list[Hashable]:
        """The successors of a node, in the order in which they were given."""
        return list(self.edges[state])

    def result(self, state: Hashable, action: Hashable) -> Hashable:
        """The successor that the move names."""
        if not _is_in(action, self.edges[state]):
            raise no_such_move(state, action)
        return action

    def action_cost(self, state: Hashable, action: Hashable, next_state: Hashable) -> float:
        """The cost of the edge."""
        return self.edges[state][self.result(state, action)]

    def h(self, state: Any) -> float:
        """The estimate for a state, or for a search's node."""
        return self._estimates[state if _is_in(state, self.edges) else state_of(state)]

    def svg(self, *, width: int | None = None, slide: bool = False) -> Svg:
        """Draw the map, and say what h is."""
        return map_svg(self._repr_map_(), self._about_h, width, slide)

    def _repr_map_(self) -> GraphMap:
        names = {node: str(node) for node in self.edges}
        edges = [MapEdge(node, *edge) for node, ends in self.edges.items() for edge in ends.items()]
        h = self._estimates if any(self._estimates.values()) else {}
        return GraphMap(names, edges, self.initial, self.goals, h, self.places)

    def __repr__(self) -> str:
        edges = counted(sum(map(len, self.edges.values())), "edge")
        return printable(
            f"<Graph: {counted(len(self.edges), 'node')} and {edges}, "
            f"from {self.initial} to {listed(self.goals, 'or', most=5)}; {self._about_h}>"
        )

    def _node(self, role: str, name: Any) -> Hashable:
        if not _is_in(name, self.edges):
            nodes = listed(f"{node!r:.40}" for node in self.edges)
            raise SpiderError(f"the {role} {name!r:.40} is not a node: the graph has {nodes}")
        return name  # type: ignore[no-any-return]

    def _goals(self, goal: Any) -> tuple[Hashable, ...]:
        """A tuple is several goals only if it names no node, and each of its parts does."""
        is_several = isinstance(goal, list | Set) or (
            isinstance(goal, tuple) and all(_is_in(part, self.edges) for part in goal)
        )
        if _is_in(goal, self.edges) or not is_several:
            return (self._node("goal", goal),)
        if not goal:
            raise SpiderError("the list of goals is empty: name at least one node")
        goals = {self._node("goal", name) for name in goal}
        return tuple(node for node in self.edges if node in goals)

    def _for_each_node(self, name: str, table: Any) -> dict[Hashable, Any]:
        if not isinstance(table, Mapping):
            raise SpiderError(f"{name} must be a dict with each node as a key, not {table!r:.40}")
        if missing := [f"{node!r:.40}" for node in self.edges if node not in table]:
            raise SpiderError(
                f"{name} must cover every node, but there is none for {listed(missing)}"
            )
        return {node: table[node] for node in self.edges}

    def _places(self, given: Any) -> Places:
        places = {}
        for node, place in self._for_each_node("places", given).items():
            pair = place.tolist() if hasattr(place, "tolist") else place
            if not (isinstance(pair, list | tuple) and [*map(_is_finite, pair)] == [True, True]):
                raise SpiderError(f"the place of {node!r:.40} must be (x, y), not {place!r:.40}")
            places[node] = float(pair[0]), float(pair[1])
        return places

    def _given(self, h: Any) -> tuple[dict[Hashable, float], str]:
        """A function is asked once for each node, so that the graph can be drawn and pickled."""
        if callable(h):
            estimate = node_heuristic(h, self.initial)
            h = {node: _asked(estimate, node) for node in self.edges}
        estimates = self._for_each_node("h", h)
        for node, value in estimates.items():
            if not is_number(value) or value < 0:
                raise SpiderError(
                    f"h of {node!r:.40} must be a number, 0 or more, not {value!r:.40}"
                )
        return estimates, "h is as given"

    def _straight_line(self) -> tuple[dict[Hashable, float], str]:
        places = self.places
        if places is None or not (scale := _least_cost_per_length(self.edges, places)):
            return dict.fromkeys(self.edges, 0), "h is 0"
        estimates = {
            node: scale * min(dist(place, places[goal]) for goal in self.goals)
            for node, place in places.items()
        }
        return estimates, f"h is {f'{scale:g} times ' * (scale < 1)}the straight line"


def _asked(estimate: Callable[[Node], float], node: Hashable) -> float:
    try:
        return estimate(Node(node))
    except (SpiderError, LookupError) as error:
        raise SpiderError(f"h has no estimate for {node!r:.40}: {error!r:.100}") from error


def _least_cost_per_length(edges: Edges, places: Places) -> float:
    """At most 1. No way costs less than this times the straight line, since no edge does."""
    rates = (
        cost / length
        for source, ends in edges.items()
        for end, cost in ends.items()
        if (length := dist(places[source], places[end]))
    )
    least = f"{min([1.0, *rates]):.12g}"  # a cost may be the length but for rounding
    return float(Context(2, ROUND_DOWN).create_decimal(least))  # short enough to be quoted


def _from_networkx(graph: Any) -> Edges:
    """`adj` has an undirected edge both ways. Of parallel edges, only the cheapest matters."""
    edges = list(graph.edges(data=True))
    numbers = sorted({repr(key) for *_, data in edges for key in data if _is_finite(data[key])})
    for source, end, data in edges:
        if numbers and "weight" not in data:
            raise SpiderError(
                f"the edge from {source!r:.40} to {end!r:.40} has no 'weight', though edges here "
                f"have {listed(numbers)}: give every edge its cost as 'weight'"
            )

    def cost(source: Hashable, end: Hashable, data: Any) -> float:
        parallel = data.values() if graph.is_multigraph() else [data]
        return min(_cost(source, end, edge.get("weight", 1)) for edge in parallel)

    return {
        source: {end: cost(source, end, data) for end, data in ends.items()}
        for source, ends in graph.adj.items()
    }


def _read_edges(given: Any) -> Edges:
    """A copy, in which a node that is only a target has an entry too."""
    if not (isinstance(given, Mapping) and given):
        raise SpiderError(
            "edges must be a dict such as {'S': {'A': 2, 'G': 9}, 'A': {'G': 4}}, or a networkx "
            f"graph, with at least one node, not {given!r:.40}"
        )
    edges: Edges = {source: {} for source in given}
    for source, ends in given.items():
        costs = ends if isinstance(ends, Mapping) else _unit_costs(source, ends, given)
        for end, cost in costs.items():
            edges[source][end] = _cost(source, end, cost)
            edges.setdefault(end, {})
    if None in edges:
        raise SpiderError("None can't be the name of a node")
    return edges


def _unit_costs(source: Hashable, ends: Any, nodes: Mapping[Any, Any]) -> dict[Hashable, float]:
    if isinstance(ends, str | bytes) or not isinstance(ends, Collection):
        raise SpiderError(
            f"the edges from {source!r:.40} must be a dict of costs or a list of nodes, "
            f"not {ends!r:.40}"
        )
    for end in ends:
        # ("A", 2) is more likely an edge than a name, but (0, 1) after (0, 0) is a name.
        may_be_edge = isinstance(end, tuple) and (
            not isinstance(source, tuple) or any(isinstance(part, tuple) for part in end)
        )
        if not _is_in(end, nodes) and (may_be_edge or not _is_hashable(end)):
            raise SpiderError(
                f"the list of {source!r:.40} has {end!r:.40}, which is not the name of a node: "
                "give costs as a dict, such as {'A': 2, 'G': 9}"
            )
    if isinstance(ends, set | frozenset):  # its own order changes from run to run
        ends = sorted(ends, key=lambda end: (end, "") if is_number(end) else (0, repr(end)))
    return dict.fromkeys(ends, 1)


def _cost(source: Hashable, end: Hashable, cost: Any) -> float:
    if not _is_finite(cost) or cost < 0:
        raise SpiderError(
            f"the cost from {source!r:.40} to {end!r:.40} must be a finite number, 0 or more, "
            f"not {cost!r:.40}"
        )
    return cost.item() if hasattr(cost, "item") else cost  # type: ignore[no-any-return]


def _is_finite(value: Any) -> bool:
    return is_number(value) and not isinstance(value, bool) and abs(value) < inf


def _is_in(name: Any, nodes: Mapping[Any, Any]) -> bool:
    return _is_hashable(name) and name in nodes


def _is_hashable(name: Any) -> bool:
    try:
        hash(name)
    except TypeError:
        return False
    return True
