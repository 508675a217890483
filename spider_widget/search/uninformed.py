"""Searches that know nothing about Spider but its moves."""

from collections import deque

from .bookkeeping import LIMIT, Search, stops_at_limit
from .problem import Problem
from .results import Result


@stops_at_limit
def bfs(problem: Problem, *, graph: bool = True, limit: int = LIMIT) -> Result:
    """Breadth-first search: expand the oldest node. It finds a shortest win."""
    search = Search("Breadth-first", problem, graph, limit)
    frontier = deque([search.start()])
    while frontier:
        node = frontier.popleft()
        if problem.goal_test(node.state):
            return search.won(node)
        children = [child for child in search.expand(node) if search.is_new(child)]
        frontier.extend(children)
    return search.ran_out()


@stops_at_limit
def dfs(problem: Problem, *, graph: bool = True, limit: int = LIMIT) -> Result:
    """Depth-first search: expand the newest node. As a tree search it can circle for ever."""
    search = Search("Depth-first", problem, graph, limit)
    frontier = [search.start()]
    while frontier:
        node = frontier.pop()
        if problem.goal_test(node.state):
            return search.won(node)
        children = [child for child in search.expand(node) if search.is_new(child)]
        frontier.extend(reversed(children))  # so that the first move is tried first
    return search.ran_out()


@stops_at_limit
def iterative_deepening(problem: Problem, *, graph: bool = True, limit: int = LIMIT) -> Result:
    """Search depth first to depth 0, then 1, then 2... It finds a shortest win."""
    search = Search("Iterative deepening", problem, graph, limit)
    bound = 0
    while True:
        frontier = [search.start(f"depth ≤ {bound}")]
        while frontier:
            node = frontier.pop()
            if problem.goal_test(node.state):
                return search.won(node)
            if node.depth == bound:
                search.prune(node)
            else:
                children = [c for c in search.expand(node) if search.is_new(c, c.depth)]
                frontier.extend(reversed(children))
        if not search.pruned:
            return search.ran_out()
        bound += 1
