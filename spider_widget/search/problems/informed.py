"""Searches that costs or a heuristic guide."""

from collections.abc import Callable
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import Any

from ...common.errors import whole_number
from ...common.wording import number_text
from ..nodes import Node
from ..steps.orders import BY_LAYER, LOWEST_F, LOWEST_G, LOWEST_H, NEWEST_WITH_F
from ..steps.results import Result
from .bookkeeping import LIMIT, Search, stops_at_limit
from .problem import Heuristic, check_cost


def best_first(search: Search, score: Callable[[Node], tuple[float, ...]]) -> Result:
    """Expand the node with the lowest score. Its later items break ties, and then age does."""
    root, age = search.start(), count()
    frontier = [(score(root), next(age), root)]
    while frontier:
        _, _, node = heappop(frontier)
        if search.is_replaced(node):  # a cheaper way to its state turned up while it waited
            continue
        if search.problem.is_goal(node.state):
            return search.won(node)
        for child in search.expand(node):
            if search.is_new(child, child.path_cost):
                heappush(frontier, (score(child), next(age), child))
    return search.ran_out()


@stops_at_limit
def uniform_cost(problem: Any, *, graph: bool = True, limit: int = LIMIT) -> Result:
    """Uniform-cost search: expand the lowest g, the cost so far. Its win is cheapest.

    The arguments are those of `bfs`, but a cheaper way to a state is kept, and replaces any that
    is waiting. Of nodes that tie, the oldest is first. A negative cost is an error.
    """
    search = Search("Uniform cost", problem, graph, limit, LOWEST_G)

    def g(node: Node) -> tuple[float]:
        check_cost(node)
        return (node.path_cost,)

    return best_first(search, g)


@stops_at_limit
def greedy(
    problem: Any, h: Heuristic | None = None, *, graph: bool = True, limit: int = LIMIT
) -> Result:
    """Greedy best-first search: expand the lowest h. The arguments are those of `astar`."""
    search = Search("Greedy", problem, graph, limit, LOWEST_H)
    h = search.heuristic(h)
    return best_first(search, lambda node: (h(node),))


@stops_at_limit
def astar(
    problem: Any, h: Heuristic | None = None, *, graph: bool = True, limit: int = LIMIT
) -> Result:
    """A*: expand the lowest g + h, then the lowest h. With an admissible h its win is cheapest.

    `h` is a function of a state or, as in the book, of a node, or a dict of states. By default it
    is `problem.h`. The rest is as in `uniform_cost`.
    """
    search = Search("A*", problem, graph, limit, LOWEST_F)
    h = search.heuristic(h)
    return best_first(search, lambda node: (node.path_cost + h(node), h(node)))


@stops_at_limit
def ida_star(
    problem: Any, h: Heuristic | None = None, *, graph: bool = True, limit: int = LIMIT
) -> Result:
    """IDA*: search depth first while g + h is within a bound, and raise the bound if that fails.

    It has the arguments and the promise of `astar`. Each round forgets the states of the last.
    """
    search = Search("IDA*", problem, graph, limit, NEWEST_WITH_F)
    h = search.heuristic(h)
    bound = h(Node(problem.initial))
    while True:
        frontier = [search.start(f"f ≤ {number_text(bound)}")]  # forgets what was reached or pruned
        while frontier:
            node = frontier.pop()
            if node.path_cost + h(node) > bound:
                search.prune(node)
            elif search.problem.is_goal(node.state):
                return search.won(node)
            else:
                children = [c for c in search.expand(node) if search.is_new(c, c.path_cost)]
                frontier.extend(reversed(children))
        bound = min((node.path_cost + h(node) for node in search.pruned), default=inf)
        if bound == inf:
            return search.ran_out()


@stops_at_limit
def beam(
    problem: Any,
    h: Heuristic | None = None,
    *,
    width: int = 10,
    graph: bool = True,
    limit: int = LIMIT,
) -> Result:
    """Beam search: go breadth first, but keep only the `width` best nodes of each layer.

    The best have the lowest `h`, as in `astar`, and then are the oldest. A graph search drops a
    child whose state was generated before, even if that one was pruned.
    """
    width = whole_number("width", width, 1)
    search = Search(f"Beam of width {width}", problem, graph, limit, BY_LAYER)
    search.setup.width = width
    h = search.heuristic(h)
    layer = [search.start()]
    while layer:
        for node in layer:
            if search.problem.is_goal(node.state):
                return search.won(node)
        children = [c for node in layer for c in search.expand(node) if search.is_new(c)]
        children.sort(key=h)
        layer = children[:width]
        search.prune(*children[width:])
    return search.ran_out()
