"""Searches that a heuristic guides. `h` takes a position, or a node as in the book."""

from collections.abc import Callable
from heapq import heappop, heappush
from itertools import count
from math import inf

from ..engine.errors import whole_number
from .bookkeeping import LIMIT, Search, stops_at_limit
from .problem import Heuristic, Node, Problem
from .results import Result


def best_first(search: Search, score: Callable[[Node], tuple[float, ...]]) -> Result:
    """Expand the node with the lowest score; of equals, the oldest."""
    root, age = search.start(), count()
    frontier = [(score(root), next(age), root)]
    while frontier:
        *_, node = heappop(frontier)
        if search.is_replaced(node):
            continue
        if search.problem.goal_test(node.state):
            return search.won(node)
        for child in search.expand(node):
            if search.is_new(child, child.path_cost):
                heappush(frontier, (score(child), next(age), child))
    return search.ran_out()


@stops_at_limit
def greedy(
    problem: Problem, h: Heuristic | None = None, *, graph: bool = True, limit: int = LIMIT
) -> Result:
    """Greedy best-first search: expand the node that looks nearest to a win."""
    search = Search("Greedy", problem, graph, limit)
    h = search.heuristic(h, with_cost=False)
    return best_first(search, lambda node: (h(node),))


@stops_at_limit
def astar(
    problem: Problem, h: Heuristic | None = None, *, graph: bool = True, limit: int = LIMIT
) -> Result:
    """A*: expand the lowest g + h, then the lowest h. With an admissible h its win is shortest."""
    search = Search("A*", problem, graph, limit)
    h = search.heuristic(h, with_cost=True)
    return best_first(search, lambda node: (node.path_cost + h(node), h(node)))


@stops_at_limit
def ida_star(
    problem: Problem, h: Heuristic | None = None, *, graph: bool = True, limit: int = LIMIT
) -> Result:
    """IDA*: search depth first while g + h is within a bound, and raise the bound if that fails."""
    search = Search("IDA*", problem, graph, limit)
    h = search.heuristic(h, with_cost=True)
    bound = h(Node(problem.initial))
    while True:
        frontier = [search.start(f"f ≤ {float(bound):g}")]
        while frontier:
            node = frontier.pop()
            if node.path_cost + h(node) > bound:
                search.prune(node)
            elif problem.goal_test(node.state):
                return search.won(node)
            else:
                children = [c for c in search.expand(node) if search.is_new(c, c.path_cost)]
                frontier.extend(reversed(children))
        bound = min((node.path_cost + h(node) for node in search.pruned), default=inf)
        if bound == inf:
            return search.ran_out()


@stops_at_limit
def beam(
    problem: Problem,
    h: Heuristic | None = None,
    *,
    width: int = 10,
    graph: bool = True,
    limit: int = LIMIT,
) -> Result:
    """Beam search: go breadth first, but keep only the `width` best nodes of each layer."""
    width = whole_number("width", width, 1)
    search = Search(f"Beam of width {width}", problem, graph, limit)
    h = search.heuristic(h, with_cost=False)
    layer = [search.start()]
    while layer:
        for node in layer:
            if problem.goal_test(node.state):
                return search.won(node)
        children = [c for node in layer for c in search.expand(node) if search.is_new(c)]
        children.sort(key=h)
        layer = children[:width]
        search.prune(*children[width:])
    return search.ran_out()
