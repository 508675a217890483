"""A result's rows are plain data, and agree with a search that shares no code with ours."""

import json
import pickle
from math import inf
from random import Random

import pytest
from own_searches import own_bfs
from textbook import TWO_PLY, Route, TicTacToe, random_lists

from spider_widget import search
from spider_widget.search import Problem, puzzles

WITH_A_FRONTIER = [
    *(search.bfs, search.dfs, search.iterative_deepening, search.uniform_cost),
    *(search.greedy, search.astar, search.ida_star, search.beam),
]


def true_value(tree, depth):
    if not isinstance(tree, list):
        return tree
    return (min if depth % 2 else max)(true_value(child, depth + 1) for child in tree)


def alpha_beta(tree, notes, path=(), alpha=-inf, beta=inf):
    """Notes what is read, cut and returned, in order."""
    if not isinstance(tree, list):
        notes.append(("read", list(path), tree, None, None, 0))
        return tree
    is_max, values = len(path) % 2 == 0, []
    for index, child in enumerate(tree):
        values.append(alpha_beta(child, notes, (*path, index), alpha, beta))
        alpha, beta = (max(alpha, *values), beta) if is_max else (alpha, min(beta, *values))
        if alpha >= beta and (left := len(tree) - index - 1):
            notes.append(("cut", list(path), None, alpha, beta, left))
            break
    value = max(values) if is_max else min(values)
    notes.append(("return", list(path), value, alpha, beta, 0))
    return value


@pytest.mark.parametrize("seed", range(60))
def test_the_rows_of_alpha_beta_have_every_value_bound_and_cut(seed):
    tree, notes = [random_lists(Random(f"{seed} {n}"), 3) for n in range(3)], []
    alpha_beta(tree, notes)
    rows = search.minimax(tree, alpha_beta=True).rows
    assert notes == [
        (row["action"], row["path"], row["value"], row["alpha"], row["beta"], len(row["cut"]))
        for row in rows
        if row["action"] in ("read", "cut", "return")
    ]
    for row in (row for row in rows if row["value"] is not None):
        subtree = tree
        for index in row["path"]:
            subtree = subtree[index]
        true, value = true_value(subtree, len(row["path"])), row["value"]
        assert {None: true == value, "≤": true <= value, "≥": true >= value}[row["bound"]]


def test_the_book_s_cut_names_its_leaves():
    rows = search.minimax(TWO_PLY, alpha_beta=True).rows
    assert [(row["node"], row["cut"]) for row in rows if row["cut"]] == [("C", ["C2", "C3"])]


@pytest.mark.parametrize("game", [search.random_tree(1, 3, 5), search.random_tree(1, 12, 2)])
def test_no_two_nodes_of_a_large_tree_share_a_name(game):
    rows = search.minimax(game).rows
    assert len({row["node"] for row in rows}) == len({tuple(row["path"]) for row in rows})


@pytest.mark.parametrize("algorithm", WITH_A_FRONTIER)
@pytest.mark.parametrize("problem", [Route(), Problem(puzzles["trap"])], ids=["map", "Spider"])
def test_a_row_has_the_frontier_that_the_picture_shows(algorithm, problem):
    result = algorithm(problem)
    rows, tree = result.rows, result._repr_tree_()

    def name(index):
        node = tree.nodes[index]
        line = [tree.nodes[n].move for n in tree.path_to(index)[1 + bool(tree.rounds) :]]
        return (" ".join(line) or "the start") if node.position else node.state

    for row, step in zip(rows, tree.steps, strict=True):
        assert (row["node"], row["waiting"]) == (name(step.focus), step.waiting)
        assert row["frontier"] == [name(waiting.node) for waiting in step.frontier]
    assert sum(row["action"] == "expand" for row in rows) == result.expanded


def test_a_star_in_romania_has_the_book_s_figures():
    rows = search.astar(Route()).rows
    assert [(row["action"], row["f"]) for row in rows] == [
        ("begin", 366),
        *(("expand", f) for f in (366, 393, 413, 415, 417)),
        ("goal", 418),
    ]


RESULTS = {
    "A*": lambda: search.astar(Problem(puzzles["trap"])),
    "a limit": lambda: search.bfs(Route(), limit=0),
    "a book's game": lambda: search.minimax(TicTacToe(), depth=2, evaluate=lambda state: 0),
    "fractions": lambda: search.expectimax(puzzles["trap"]),
    "MCTS": lambda: search.mcts(TWO_PLY, iterations=5),
    "traced": lambda: search.traced(own_bfs, Route()),
}


@pytest.mark.parametrize("name", RESULTS)
def test_there_is_a_row_of_plain_data_for_each_step(name):
    result = RESULTS[name]()
    rows = result.rows
    assert [row["step"] for row in rows] == list(result.steps)
    assert [row["sentence"] for row in rows] == [s.sentence for s in result._repr_tree_().steps]
    assert all(row.keys() == rows[0].keys() and "node" in row for row in rows)
    assert json.loads(json.dumps(rows)) == rows


def test_rows_survive_a_pickle_and_a_caller_s_changes():
    result = search.minimax(TWO_PLY, alpha_beta=True)
    copy = pickle.loads(pickle.dumps(result))
    result.rows[2]["path"].append(9)
    assert result.rows == copy.rows
