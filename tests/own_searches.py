"""Two plain searches for the tests of `traced`."""

import heapq
from dataclasses import dataclass


@dataclass
class BookNode:
    """As in the book's code, nodes that tie are ordered by their states."""

    state: object
    parent: object = None
    action: object = None
    path_cost: int = 0

    def __lt__(self, other):
        return self.state < other.state


def book_astar(problem):
    frontier, explored = [(0, BookNode(problem.initial))], set()
    while frontier:
        _, node = heapq.heappop(frontier)
        if problem.goal_test(node.state):
            return node
        if node.state not in explored:
            explored.add(node.state)
            for action in problem.actions(node.state):
                state = problem.result(node.state, action)
                cost = problem.path_cost(node.path_cost, node.state, action, state)
                child = BookNode(state, node, action, cost)
                heapq.heappush(frontier, (cost + problem.h(child), child))
    return None


def own_bfs(problem, graph=True):
    frontier, reached = [(problem.initial, [])], {problem.initial}
    for state, line in frontier:
        if (getattr(problem, "is_goal", None) or problem.goal_test)(state):
            return line
        for move in problem.actions(state):
            child = problem.result(state, move)
            if not graph or child not in reached:
                reached.add(child)
                frontier.append((child, [*line, move]))
    return None


def marks(result, wanted):
    return [node.solution() for _, mark, node in result.trace if mark == wanted]
