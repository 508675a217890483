"""Searches that know nothing about a problem but its moves and its goal."""

from collections import deque
from typing import Any

from ..steps.orders import NEWEST, OLDEST
from ..steps.results import Result
from .bookkeeping import LIMIT, Search, stops_at_limit


@stops_at_limit
def bfs(problem: Any, *, graph: bool = True, limit: int = LIMIT) -> Result:
    """Breadth-first search: expand the oldest node. Its win has the fewest moves."""
    search = Search("Breadth-first", problem, graph, limit, OLDEST)
    frontier = deque([search.start()])
    while frontier:
        node = frontier.popleft()
        if search.problem.is_goal(node.state):
            return search.won(node)
        children = [child for child in search.expand(node) if search.is_new(child)]
        frontier.extend(children)
    return search.ran_out()


@stops_at_limit
def dfs(problem: Any, *, graph: bool = True, limit: int = LIMIT) -> Result:
    """Depth-first search: expand the newest node. As a tree search it can circle for ever."""
    search = Search("Depth-first", problem, graph, limit, NEWEST)
    frontier = [search.start()]
    while frontier:
        node = frontier.pop()
        if search.problem.is_goal(node.state):
            return search.won(node)
        children = [child for child in search.expand(node) if search.is_new(child)]
        frontier.extend(reversed(children))  # so that the first move is tried first
    return search.ran_out()


@stops_at_limit
def iterative_deepening(problem: Any, *, graph: bool = True, limit: int = LIMIT) -> Result:
    """Search depth first to depth 0, then 1, then 2... Its win has the fewest moves."""
    search = Search("Iterative deepening", problem, graph, limit, NEWEST)
    bound = 0
    while True:
        frontier = [search.start(f"depth ≤ {bound}")]
        while frontier:
            node = frontier.pop()
            if search.problem.is_goal(node.state):
                return search.won(node)
            if node.depth == bound:
                search.prune(node)
            else:
                children = [c for c in search.expand(node) if search.is_new(c, c.depth)]
                frontier.extend(reversed(children))
        if not search.pruned:
            return search.ran_out()
        bound += 1
