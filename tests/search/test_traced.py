import heapq
import sys
from dataclasses import dataclass

import pytest
from textbook import STRAIGHT, TWO_PLY, EightPuzzle, Route, TicTacToe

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


class Endless:
    initial = 1

    def to_move(self, state):
        return state % 2

    def actions(self, state):
        return ["on"]

    def result(self, state, action):
        return state + 1

    def is_terminal(self, state):
        return False

    def utility(self, state, player):
        return 0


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


def marks(result, wanted):
    return [node.solution() for _, mark, node in result.trace if mark == wanted]


def test_a_function_that_raises_keeps_its_trace():
    def broken(problem):
        for move in problem.actions(problem.initial):
            problem.result(problem.initial, move)
        return {}["frontier"]

    result = traced(broken, Route())
    assert (result.stopped, result.expanded, result.generated) == ("failed", 1, 3)
    line = broken.__code__.co_firstlineno + 3
    assert result.complaint == f"it raised KeyError: 'frontier' (in broken, line {line})"
    assert "KeyError" in repr(result)
    assert "KeyError" in result.svg()
    with pytest.raises(SpiderError, match="takes a search function"):
        traced("bfs", Route())


def test_an_overflowing_stack_keeps_its_trace():
    def dive(problem, state=None):
        state = state or problem.initial
        return dive(problem, problem.result(state, problem.actions(state)[0]))

    for problem in Route(), Problem(puzzles["merry-go-round"]), TicTacToe():
        result = traced(dive, problem)
        assert result.complaint
        assert "<svg" in result.svg(step=3)
    result = traced(dive, Route())
    assert "overflowed the stack" in result.complaint
    assert (result.expanded > 100, marks(result, "repeated")) == (True, [])


@pytest.mark.parametrize("frames", range(4))
@pytest.mark.parametrize("source", [Route(), Endless()], ids=["problem", "game"])
def test_the_stack_may_overflow_anywhere_in_the_recording(source, frames):
    def dive(problem, state=None, spare=frames):
        if spare:
            return dive(problem, state, spare - 1)
        state = state or problem.initial
        return dive(problem, problem.result(state, problem.actions(state)[0]), 0)

    result = traced(dive, source)
    last = result._repr_tree_().steps[-1]
    assert "overflowed the stack" in last.sentence
    assert last.counts["expanded"] == result.expanded
    assert "<svg" in result.svg(step=len(result._repr_tree_().steps) - 1, max_nodes=5)


def test_a_line_on_any_problem_is_replayed():
    assert "move 1 of its line is illegal" in traced(lambda _: ["Bucharest"], Route()).complaint


PROBLEMS = [Route(), Route("Lugoj"), EightPuzzle((1, 4, 2, 3, 7, 5, 6, 0, 8))]


@pytest.mark.parametrize("problem", [*PROBLEMS, Problem(puzzles["crossroads"])])
@pytest.mark.parametrize("limit", [2, 5, 300])
def test_only_what_was_dropped_is_repeated(problem, limit):
    own = traced(own_bfs, problem, graph=False, limit=limit)
    assert list(map(repr, own.trace)) == list(
        map(repr, search.bfs(problem, graph=False, limit=limit).trace)
    )
    dropped = marks(traced(own_bfs, problem, limit=limit), "repeated")
    truly = marks(search.bfs(problem, limit=limit), "repeated")
    assert dropped in (truly, truly[:-1])


def test_a_depth_limit_is_no_repeat():
    own = traced(own_deepening, Route())
    assert own.expanded == search.iterative_deepening(Route(), graph=False).expanded
    assert (marks(own, "repeated"), ["Zerind", "Arad"] in marks(own, "pruned")) == ([], True)


def test_a_bound_on_f_is_no_repeat():
    def own_ida_star(problem):
        def descend(state, g, bound):
            if g + STRAIGHT[state] > bound or problem.goal_test(state):
                return [] if g + STRAIGHT[state] <= bound else None
            for move in problem.actions(state):
                child = problem.result(state, move)
                if (
                    rest := descend(child, problem.path_cost(g, state, move, child), bound)
                ) is not None:
                    return [move, *rest]
            return None

        bounds = 366, 393, 413, 415, 417, 418
        return next(line for bound in bounds if (line := descend(problem.initial, 0, bound)))

    own, built_in = traced(own_ida_star, Route()), search.ida_star(Route(), graph=False)
    assert (marks(own, "expanded"), marks(own, "repeated")) == (marks(built_in, "expanded"), [])


def lesson_one_bfs(start):
    frontier, reached = [(start, [])], {start}
    for position, line in frontier:
        if position.is_won:
            return line
        for move in position.legal_moves():
            if (child := position.after(move)) not in reached:
                reached.add(child)
                frontier.append((child, [*line, move]))
    return None


def test_the_methods_of_a_position_are_seen_or_else_it_says_so():
    start = puzzles["trap"]
    built_in = search.bfs(Problem(start))
    for result in (
        traced(lesson_one_bfs, start),
        traced(lambda p: lesson_one_bfs(p.initial), Problem(start)),
    ):
        assert (result.expanded, result.generated) == (built_in.expanded, built_in.generated)
        assert (result.moves, result.complaint) == (built_in.moves, None)
    unseen = traced(lambda _: lesson_one_bfs(start), Problem(start))
    assert (unseen.stopped, unseen.expanded) == ("won", 0)
    assert "saw nothing" in unseen.complaint


def test_listing_moves_twice_is_no_new_round():
    def by_index(problem):
        seen = set()

        def line_from(state):
            if problem.goal_test(state):
                return []
            seen.add(state)
            sorted(problem.actions(state), key=lambda move: problem.result(state, move))
            for index in range(len(problem.actions(state))):
                move = problem.actions(state)[index]
                child = problem.result(state, move)
                if child not in seen and (rest := line_from(child)) is not None:
                    return [move, *rest]
            return None

        return line_from(problem.initial)

    result = traced(by_index, Problem(puzzles["trap"]))
    expanded = [node.state for _, mark, node in result.trace if mark == "expanded"]
    assert len(expanded) == len(set(expanded)) == result.expanded
    assert "round" not in {node.move[:5] for node in result._repr_tree_().nodes}


def test_a_loop_that_expands_nothing_new_is_stopped():
    def spinning(problem):
        while problem.actions(problem.initial):
            pass

    assert traced(spinning, Route(), limit=5).stopped == "limit"
    assert "limit" in traced(spinning, TicTacToe(), limit=5).complaint


def test_the_functions_own_h_is_shown():
    def own_greedy(problem, h):
        state, line = problem.initial, []
        while not problem.goal_test(state):
            children = {move: problem.result(state, move) for move in problem.actions(state)}
            line.append(min(children, key=lambda move: h(children[move])))
            state = children[line[-1]]
        return line

    for result in (
        traced(own_greedy, Route(), lambda town: STRAIGHT[town]),
        traced(book_astar, Route()),
    ):
        sibiu = next(node for node in result._repr_tree_().nodes if node.state == "Sibiu")
        assert sibiu.labels == {"g": 140, "h": 253, "f": 393}


def test_a_bad_answer_leaves_the_marks_of_a_good_one():
    good = traced(own_bfs, Route())
    for spoil in (lambda line: line[::-1]), len:
        bad = traced(lambda problem, spoil=(spoil,): spoil[0](own_bfs(problem)), Route())
        assert bad.stopped == "failed"
        assert (marks(bad, "pruned"), marks(bad, "repeated")) == ([], marks(good, "repeated"))


def test_a_limit_of_the_functions_own_reaches_it():
    def limited(problem, limit=50):
        return own_bfs(problem) if limit == 1 else None

    assert traced(limited, Route(), limit=1).stopped == "won"
    assert traced(limited, Route(), 1, limit=1).stopped == "limit"


def test_common_slips_are_named():
    assert "search.Problem(position)" in traced(own_bfs, puzzles["trap"]).complaint
    assert traced(search.astar, Route()).cost == 418
    for source in Route(), TWO_PLY:
        assert "SystemExit" in traced(lambda _: sys.exit(), source).complaint
    with pytest.raises(SpiderError, match="the game or problem first"):
        traced(lambda state, game: None, TicTacToe().initial, TicTacToe())
