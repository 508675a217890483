import heapq
from dataclasses import dataclass

import pytest

from spider_widget import SpiderError, search
from spider_widget.search import Problem, puzzles, traced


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
        if problem.is_goal(state):
            return line
        for move in problem.actions(state):
            child = problem.result(state, move)
            if not graph or child not in reached:
                reached.add(child)
                frontier.append((child, [*line, move]))
    return None


def own_deepening(problem):
    def descend(state, depth):
        if problem.goal_test(state):
            return []
        for move in problem.actions(state) if depth and problem.actions(state) else []:
            if (rest := descend(problem.result(state, move), depth - 1)) is not None:
                return [move, *rest]
        return None

    return next(line for depth in range(99) if (line := descend(problem.initial, depth)))


def test_code_in_the_style_of_the_book_runs_unchanged():
    problem = Problem(puzzles["crossroads"])
    assert book_astar(problem).path_cost == len(traced(book_astar, problem).moves) == 8
    assert problem.value(problem.initial) == -problem.h(problem.initial) < 0


@pytest.mark.parametrize("name", ["trap", "first-steps", "merry-go-round"])
@pytest.mark.parametrize("graph", [True, False])
def test_an_own_bfs_is_traced_like_the_built_in_one(name, graph):
    problem = Problem(puzzles[name])
    own, built_in = (
        traced(own_bfs, problem, graph, limit=500),
        search.bfs(problem, graph=graph, limit=500),
    )
    assert repr(own).split(":")[1] == repr(built_in).split(":")[1]
    if graph:
        # The variable of its loop still holds the last child, which so is not known to be dropped.
        assert own._repr_tree_().nodes[:-1] == built_in._repr_tree_().nodes[:-1]


def test_a_search_that_starts_over_is_drawn_in_rounds():
    problem = Problem(puzzles["first-steps"])
    own = traced(own_deepening, problem)
    assert own.expanded == search.iterative_deepening(problem, graph=False).expanded
    rounds = [node.move for node in own._repr_tree_().nodes if node.parent == 0]
    assert rounds == [f"round {number}" for number in range(1, 7)]


def test_the_limit_stops_a_search_that_catches_every_error():
    def stubborn(problem):
        while True:
            try:
                own_bfs(problem)
            except Exception:
                continue

    assert traced(stubborn, Problem(puzzles["trap"]), limit=50).stopped == "limit"


def test_failure_is_a_proof_only_after_a_complete_search():
    for answer in None, "cutoff", BookNode("failure"):
        assert traced(lambda _, a=answer: a, Problem(puzzles["trap"])).stopped == "gave up"
    assert traced(book_astar, Problem(puzzles["merry-go-round"])).stopped == "exhausted"


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda _: ["deal"], "do not win"),
        (lambda _: ["ab1"], "can't go on|no column"),
        (lambda _: 8, "must return a list of moves"),
        (lambda problem: problem.actions(puzzles["trap"]), "problem.result"),
        (lambda problem: problem.result([], "deal"), "problem.result"),
    ],
)
def test_mistakes_are_named(function, message):
    result = traced(function, Problem(puzzles["first-steps"]))
    assert (result.stopped, result.moves) == ("failed", None)
    with pytest.raises(SpiderError, match=message):
        raise result.error
