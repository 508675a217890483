"""Every argument can be given under the name that the manual has for it."""

import inspect

import pytest
from textbook import STRAIGHT, TWO_PLY, Route

from spider_widget import search

PUZZLE = search.puzzles["first-steps"]
GUIDED = "greedy", "astar", "ida_star", "beam", "mcts"
CALLS = {
    **{name: {"problem": Route()} for name in ("bfs", "dfs", "iterative_deepening")},
    **{name: {"problem": Route()} for name in ("uniform_cost", "state_graph")},
    **{name: {"problem": Route(), "h": STRAIGHT.get} for name in GUIDED},
    **{name: {"game": TWO_PLY} for name in ("minimax", "expectimax", "expectiminimax")},
    **{name: {"position": PUZZLE} for name in ("missing_links", "blocked_links")},
    "find_overestimate": {"h": lambda town: 500, "game": Route()},
    "traced": {"function": search.bfs, "problem": Route()},
    "supervised": {"function": lambda: 7},
    "worksheet": {"result": search.minimax(TWO_PLY), "title": "Question 2"},
    "save_worksheets": {
        "names": ["a", "b"],
        "search": lambda name: search.minimax(TWO_PLY),
        "questions": "questions.pdf",
        "keys": "keys.pdf",
    },
    "check": {"name": "perft", "answer": lambda position, depth: 0},
    **{name: {"seed": 1} for name in ("random_puzzle", "random_tree")},
}


@pytest.mark.parametrize(
    "name", [name for name in search.__all__ if inspect.isfunction(getattr(search, name))]
)
def test_a_call_by_keyword_is_the_call_by_position(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    function, arguments = getattr(search, name), CALLS[name]
    assert repr(function(**arguments)) == repr(function(*arguments.values()))


def test_a_state_graph_is_asked_about_a_state():
    graph = search.state_graph(Route())
    assert (graph.distance(state="Arad"), graph.best_moves(state="Arad")) == (418, ["Sibiu"])
