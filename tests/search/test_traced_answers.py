"""What `traced` says of the answer to a problem."""

import sys
from types import SimpleNamespace

import pytest
from own_searches import BookNode, book_astar, marks, own_bfs
from textbook import TWO_PLY, Route, TicTacToe

from spider_widget import SpiderError, search
from spider_widget.search import Problem, puzzles, traced
from spider_widget.search.tracing import problem_result


def test_failure_is_a_proof_only_after_a_complete_search():
    for answer in None, "cutoff", BookNode("failure"):
        assert traced(lambda _, a=answer: a, Problem(puzzles["trap"])).stopped == "gave up"
    assert traced(book_astar, Problem(puzzles["merry-go-round"])).stopped == "exhausted"


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda _: ["deal"], "do not win"),
        (lambda _: ["ab1"], "can't go on|no column"),
        (lambda problem: problem.result([], "deal"), "expected a Position, not list"),
    ],
)
def test_mistakes_are_named(function, message):
    result = traced(function, Problem(puzzles["first-steps"]))
    assert (result.stopped, result.moves) == ("failed", None)
    with pytest.raises(SpiderError, match=message):
        raise result.error


def test_a_line_on_any_problem_is_replayed():
    assert "move 1 of its line is illegal" in traced(lambda _: ["Bucharest"], Route()).complaint


def test_a_bad_answer_leaves_the_marks_of_a_good_one():
    good = traced(own_bfs, Route())
    for spoil, stopped in (lambda line: line[::-1], "failed"), (len, "returned"):
        bad = traced(lambda problem, spoil=(spoil,): spoil[0](own_bfs(problem)), Route())
        assert bad.stopped == stopped
        assert (marks(bad, "pruned"), marks(bad, "repeated")) == ([], marks(good, "repeated"))


def test_common_slips_are_named():
    assert "search.Problem(position)" in traced(own_bfs, puzzles["trap"]).complaint
    assert traced(search.astar, Route()).cost == 418
    for source in Route(), TWO_PLY:
        assert "SystemExit" in traced(lambda _: sys.exit(), source).complaint
    with pytest.raises(SpiderError, match="the game or problem first"):
        traced(lambda state, game: None, TicTacToe().initial, TicTacToe())


def test_a_win_that_is_not_the_cheapest_is_called_so():
    assert "at a cost of 450, but the cheapest win costs 418" in repr(traced(own_bfs, Route()))
    assert "but" not in repr(traced(book_astar, Route()))
    assert "but" not in repr(traced(own_bfs, Route(), against=None))
    problem = Problem(puzzles["false-friend"])
    long = search.greedy(problem).moves
    assert "won in 11 moves, but the shortest win takes 8" in repr(traced(lambda _: long, problem))
    assert "gave up, but there is a win in 8 moves" in repr(traced(lambda _: None, problem))


def test_a_win_is_not_called_cheapest_or_dear_without_a_comparison(monkeypatch):
    monkeypatch.setattr(problem_result, "COMPARED", 1)
    assert "not compared with the cheapest" in repr(traced(own_bfs, Route()))


@pytest.mark.parametrize(
    ("answer", "stopped", "words"),
    [
        (lambda line: ["Arad", *line], "won", "won in 3 moves"),
        (iter, "won", "won in 3 moves"),
        (lambda line: line[-1], "returned", "a state, and a goal"),
        (lambda line: line[0], "returned", "a state, and no goal"),
        (lambda line: (line, 450), "won", "won in 3 moves"),
        (lambda line: [450, ["Arad", *line]], "won", "won in 3 moves"),
        (lambda line: (line, {"Arad"}), "returned", "nothing was checked"),
        (lambda line: [], "gave up", "there is a win in 4 moves"),
        (lambda line: 450, "returned", "nothing was checked"),
        (lambda line: line[:-1], "failed", "do not win"),
    ],
)
def test_only_a_line_that_does_not_win_is_wrong(answer, stopped, words):
    result = traced(lambda problem: answer(own_bfs(problem)), Route())
    assert (result.stopped, bool(result.complaint)) == (stopped, stopped == "failed")
    assert words in repr(result)


def test_a_search_from_another_state_is_not_held_to_the_start():
    def from_town(problem, town):
        return own_bfs(
            SimpleNamespace(
                **{name: getattr(problem, name) for name in ("actions", "result", "goal_test")},
                initial=town,
            )
        )

    for town in "Sibiu", "Bucharest":
        result = traced(from_town, Route(), town)
        assert (result.stopped, result.complaint) == ("returned", None)
        assert "it began at another state" in repr(result)


def test_a_line_in_a_form_of_its_own_is_not_called_illegal():
    result = traced(lambda problem: [(town, town) for town in own_bfs(problem)], Route())
    assert (result.stopped, result.complaint) == ("returned", None)
