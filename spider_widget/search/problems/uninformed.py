"""Searches that know nothing about a problem but its moves and its goal.

A `Search` counts and traces, and its last argument only tells the pictures the frontier's order.
It also holds the book's `reached`: `is_new(node, cost)` enters a state there, and tells whether
this is the first way to it, or the cheapest so far. Every search here tests a node for the goal
when it leaves the frontier, so that their counts compare.
"""

from collections import deque
from typing import Any

from ..steps.orders import NEWEST, OLDEST
from ..steps.results import Result
from .bookkeeping import LIMIT, Search, stops_at_limit


@stops_at_limit
def bfs(problem: Any, *, graph: bool = True, limit: int = LIMIT) -> Result:
    """Breadth-first search: expand the oldest node. Its win has the fewest moves.

    Args:
        problem: Any object with `initial`, `actions(state)`, `result(state, action)`, which leaves
            its state as it is, and `is_goal(state)` or `goal_test(state)`. It may have a
            heuristic `h`, and `action_cost(state1, action, state2)` or
            `path_cost(c, state1, action, state2)`; without either, a move costs 1. Where the
            book's editions differ, a subclass's method counts before that of its base class.
            `heuristic` is read as `h`, and `cost` or `step_cost` as `action_cost`.
        graph: Whether to drop a child whose state was generated before. False is a tree search.
        limit: The most expansions.
    """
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
    """Depth-first search: expand the newest node, and of siblings the first.

    The arguments are those of `bfs`. As a tree search it can circle until the limit.
    """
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
    """Search depth first to depth 0, then 1, then 2... Its win has the fewest moves.

    The arguments are those of `bfs`, but a child is dropped only if this round has had its state
    at no greater depth.
    """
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
