"""What `traced` draws and counts of a search of a problem."""

import inspect
import pickle
from collections import deque
from copy import deepcopy

import pytest
from own_searches import book_astar, marks, own_bfs
from textbook import STRAIGHT, EightPuzzle, Route, TicTacToe

from spider_widget import SpiderError, search
from spider_widget.search import Problem, puzzles, traced
from spider_widget.search.tracing import containers, timeline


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


def own_deepening(problem):
    def descend(state, depth):
        if problem.goal_test(state):
            return []
        for move in problem.actions(state) if depth and problem.actions(state) else []:
            if (rest := descend(problem.result(state, move), depth - 1)) is not None:
                return [move, *rest]
        return None

    return next(line for depth in range(99) if (line := descend(problem.initial, depth)))


def outcome_of(result):
    nodes = result._repr_tree_().nodes
    return [(n.parent, n.move, n.state, n.same_as, n.changes[-1][1]) for n in nodes]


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
        assert outcome_of(own) == outcome_of(built_in)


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


PROBLEMS = [Route(), Route("Lugoj"), EightPuzzle((1, 4, 2, 3, 7, 5, 6, 0, 8))]


@pytest.mark.parametrize("problem", [*PROBLEMS, Problem(puzzles["crossroads"])])
@pytest.mark.parametrize("limit", [3, 5, 40])
def test_only_what_was_dropped_is_repeated(problem, limit):
    own = traced(own_bfs, problem, graph=False, limit=limit)
    assert outcome_of(own) == outcome_of(search.bfs(problem, graph=False, limit=limit))
    dropped = marks(traced(own_bfs, problem, limit=limit), "repeated")
    truly = marks(search.bfs(problem, limit=limit), "repeated")
    assert dropped in (truly, truly[:-1])  # at the limit it has not gone on from the last child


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
    unseen = traced(lambda _: built_in.moves, Problem(start))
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
        assert sibiu.labels == {"h": 253}


def test_a_limit_of_the_functions_own_reaches_it():
    def limited(problem, limit=50):
        return own_bfs(problem) if limit == 1 else None

    assert traced(limited, Route(), limit=1).stopped == "won"
    assert traced(limited, Route(), 1, limit=1).stopped == "limit"


def test_where_nothing_shows_which_node_is_meant_its_step_says_so():
    def hidden_frontier(problem):
        put, take = (box := deque([problem.initial])).append, box.popleft
        del box
        while not problem.goal_test(state := take()):
            for move in problem.actions(state):
                put(problem.result(state, move))

    def has_doubts(result):
        return any("Nothing shows which" in step.sentence for step in result._repr_tree_().steps)

    result = traced(hidden_frontier, Route())
    assert {mark for _, mark, node in result.trace if node.parent} == {"unvisited", "expanded"}
    assert "in the tree is not known" in repr(result)
    assert (has_doubts(result), has_doubts(traced(own_bfs, Route()))) == (True, False)


def test_a_heuristic_that_counts_moves_expands_nothing():
    def greedy(problem, h):
        state = problem.initial
        for _ in range(2):
            state = min((problem.result(state, move) for move in problem.actions(state)), key=h)

    route = Route()
    assert traced(greedy, route, lambda town: len(route.actions(town))).expanded == 2


def test_a_long_run_keeps_its_counts_and_claims_nothing_of_what_it_did_not_follow(monkeypatch):
    monkeypatch.setattr(timeline, "MOST_LINES", 20)
    monkeypatch.setattr(containers, "MOST_ITEMS", 8_000)
    problem = Problem(puzzles["crossroads"])
    own, built_in = traced(own_bfs, problem), search.bfs(problem)
    assert marks(own, "expanded") == marks(built_in, "expanded")
    assert 0 < len(marks(own, "repeated")) < len(marks(built_in, "repeated"))
    assert all(line in marks(built_in, "repeated") for line in marks(own, "repeated"))
    tree = own._repr_tree_()
    assert "frontier" not in {node.mark_at(tree.last_step) for node in tree.nodes}
    assert [bool(step.code) for step in tree.steps].count(True) == 20


def test_a_function_without_source_still_shows_its_variables():
    names = {}
    exec(inspect.getsource(own_bfs), names)
    code = traced(names["own_bfs"], Route())._repr_tree_().steps[2].code
    assert (list(code.lines), [each.name for each in code.variables]) == (
        [],
        ["graph", "frontier", "reached"],
    )


def test_predict_mode_asks_before_each_node_is_taken():
    tree = traced(book_astar, Route())._repr_tree_()
    asked = [tree.nodes[step.question.node].state for step in tree.steps if step.question]
    assert asked == ["Sibiu", "Rimnicu", "Fagaras", "Pitesti", "Bucharest"]


def test_a_trace_can_be_pickled():
    result = traced(own_bfs, Route())
    assert pickle.loads(pickle.dumps(result)).svg(step=9) == result.svg(step=9)


@pytest.mark.parametrize("copy", [tuple, list, deepcopy])
def test_copies_of_states_are_the_nodes_that_they_are_copies_of(copy):
    class Lists(EightPuzzle):
        def result(self, state, action):
            return list(super().result(tuple(state), action))

    def copying(problem):
        frontier, reached = [(problem.initial, [])], {problem.initial}
        for state, line in frontier:
            if problem.is_goal(state):
                return line
            for move in problem.actions(state):
                if tuple(child := copy(problem.result(state, move))) not in reached:
                    reached.add(tuple(child))
                    frontier.append((child, [*line, move]))
        return None

    start = PROBLEMS[2].initial
    own, built_in = traced(copying, Lists(start)), search.bfs(EightPuzzle(start))
    assert (marks(own, "expanded"), own.moves) == (marks(built_in, "expanded"), built_in.moves)
