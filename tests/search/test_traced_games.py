"""Tracing a student's own minimax, alpha-beta or expectimax."""

from copy import deepcopy
from math import inf
from random import Random

import numpy as np
import pytest
from logged_games import ON_LISTS
from textbook import TWO_PLY, TicTacToe, plain_value

from spider_widget import SpiderError, search
from spider_widget.search import traced
from spider_widget.search.tracing import timeline


def own_alpha_beta(tree, alpha=-inf, beta=inf, is_max=True, cuts=True):
    if not isinstance(tree, list):
        return tree
    for child in tree:
        value = own_alpha_beta(child, alpha, beta, not is_max, cuts)
        alpha, beta = (max(alpha, value), beta) if is_max else (alpha, min(beta, value))
        if cuts and alpha >= beta:
            break
    return alpha if is_max else beta


def test_an_own_alpha_beta_on_nested_lists():
    result, built_in = traced(own_alpha_beta, TWO_PLY), search.minimax(TWO_PLY, alpha_beta=True)
    assert (result.value, result.moves, result.evaluated) == (3, None, 7)
    tree = result._repr_tree_()
    assert tree.structure == built_in._repr_tree_().structure
    assert [node.state for node in tree.nodes if node.changes[-1][1] == "pruned"] == [4, 6]
    assert tree.nodes[5].labels == {"alpha": 3, "beta": 2, "child": 2, "value": 2, "returns": 2}
    assert traced(own_alpha_beta, TWO_PLY, cuts=False).evaluated == 9


def test_an_own_minimax_on_a_game_shows_its_own_values():
    def own_minimax(game, other=min):
        player = game.to_move(game.initial)

        def value(state):
            if game.terminal_test(state):
                return game.utility(state, player)
            values = [value(game.result(state, move)) for move in game.actions(state)]
            return max(values) if game.to_move(state) == player else other(values)

        return max(game.actions(game.initial), key=lambda m: value(game.result(game.initial, m)))

    game = TicTacToe(0, 4, 1, 2)
    result, built_in = traced(own_minimax, game), search.minimax(game)
    assert (result.value, result.moves, result.plans) == (None, [6], built_in.plans)
    assert (result.expanded, result.evaluated) == (built_in.expanded, built_in.evaluated)
    own, true = (r._repr_tree_().nodes[1:] for r in (result, built_in))
    assert [node.labels["returns"] for node in own] == [node.labels["value"] for node in true]
    assert traced(own_minimax, game, max).plans != built_in.plans


def test_a_wrong_value_or_move_gets_a_complaint():
    def always_max(tree):
        return max(map(always_max, tree)) if isinstance(tree, list) else tree

    unsure = traced(always_max, TWO_PLY)
    assert (unsure.complaint, "it returned 14; the minimax value is 3" in repr(unsure)) == (
        None,
        True,
    )
    assert "nothing was compared" in repr(traced(always_max, TWO_PLY, against=None))
    wrong = traced(always_max, TWO_PLY, against="minimax")
    assert (wrong.value, wrong.complaint) == (14, "it returned 14; the minimax value is 3")
    assert wrong.complaint in wrong.svg() and wrong.complaint in repr(wrong)
    last_move = traced(lambda tree: (own_alpha_beta(tree), 2), TWO_PLY, against="minimax")
    assert last_move.complaint.endswith("by minimax 2 is worth 2, and 0 is worth 3")
    game = TicTacToe(0, 4, 1, 2)
    hopeful = traced(
        lambda game: plain_value(game, game.initial, "X", other=max), game, against="minimax"
    )
    assert hopeful.complaint == "it returned 1; the minimax value is 0"


def test_an_answer_that_may_be_right_gets_no_complaint():
    def mean(values):
        return sum(values) / len(values)

    def best_index(tree):
        return max(range(3), key=lambda move: own_alpha_beta(tree[move], is_max=False))

    def rescored(tree, score, is_max=True):
        if not isinstance(tree, list):
            return score(tree)
        return (max if is_max else min)(rescored(child, score, not is_max) for child in tree)

    game = TicTacToe(0, 4, 1, 2)
    results = [
        traced(own_alpha_beta, TWO_PLY),
        traced(best_index, TWO_PLY),
        traced(rescored, TWO_PLY, lambda leaf: -leaf),
        traced(lambda tree: max(map(mean, tree)), TWO_PLY),
        traced(lambda game: plain_value(game, game.initial, "X"), game),
        traced(lambda game: plain_value(game, game.initial, "X", 2, lambda _: 0.5), game),
        traced(lambda game: plain_value(game, game.initial, "X", other=mean), game),
        traced(lambda game: plain_value(game, game.initial, "X"), TicTacToe(0, 1, 4, 8, 3)),
    ]
    assert [result.complaint for result in results] == [None] * len(results)


def test_an_own_expectimax_on_probabilities():
    def own(tree, is_weighted=True):
        if isinstance(tree, tuple):
            return sum((odds if is_weighted else 0.5) * own(c, is_weighted) for odds, c in tree)
        return max(own(child, is_weighted) for child in tree) if isinstance(tree, list) else tree

    tree = [((0.75, 2), (0.25, [3, 6])), ((0.75, 1), (0.25, 8))]
    result = traced(own, tree)
    assert (result.value, result.moves, result.evaluated, result.complaint) == (3, None, 5, None)
    assert "0.75" in result.svg()
    assert (
        traced(own, tree, False, against="expectimax").complaint
        == "it returned 4.5; the expectimax value is 3"
    )


def true_value(node, other, is_max=True):
    if not isinstance(node, list):
        return node
    return (max if is_max else other)([true_value(child, other, not is_max) for child in node])


def mean(values):
    return sum(values) / len(values)


@pytest.mark.parametrize("function", [f for f in ON_LISTS if "pairs" not in f.__name__])
def test_an_answer_is_wrong_just_when_it_differs_from_what_it_is_held_to(function):
    for random in map(Random, range(8)):
        tree = [[[random.randint(4, 9) for _ in "ab"] for _ in "ab"] for _ in "abc"]
        assert traced(function, tree).complaint is None
        for against, other in ("minimax", min), ("expectimax", mean):
            is_right = function(tree) == pytest.approx(true_value(tree, other))
            assert (traced(function, tree, against=against).complaint is None) == is_right


def test_a_number_that_may_be_a_value_or_a_move_is_read_both_ways():
    tree = [[1, 2], [0, 2], [0, 1]]
    result = traced(lambda tree: own_alpha_beta(tree) + 1, tree, against="minimax")
    assert result.complaint == (
        "it returned 2, which is ambiguous: as a value, the minimax value is 1; "
        "as a move, by minimax 2 is worth 0, and 0 is worth 1"
    )
    either = traced(lambda tree: own_alpha_beta(tree) - 1, tree, against="minimax")
    assert (either.complaint, either.moves, "ambiguous" in repr(either)) == (None, None, True)
    assert "ambiguous" not in repr(traced(own_alpha_beta, tree))


def test_a_move_from_the_line_that_also_returns_values_is_not_blamed():
    def choose(node, depth=0):
        if not isinstance(node, list):
            return node
        values = [choose(child, depth + 1) for child in node]
        return values.index(max(values)) if depth == 0 else min(values)

    assert traced(choose, [[0, 9], [5, 7]], against="minimax").complaint is None


def test_each_round_of_a_deepening_search_has_its_own_cuts():
    def twice(tree):
        return max(own_alpha_beta(tree, cuts=cuts) for cuts in (False, True))

    result = traced(twice, TWO_PLY)
    tree = result._repr_tree_()
    cut = [
        place for place, node in enumerate(tree.nodes) if node.mark_at(tree.last_step) == "pruned"
    ]
    assert (len(tree.rounds), len(cut), min(cut) > tree.rounds[1]) == (2, 2, True)
    assert (result.expanded, result.evaluated) == (8, 9 + 7)


def test_of_equal_leaves_the_one_in_the_functions_direction_is_visited():
    def backwards(node, depth=0):
        if not isinstance(node, list):
            return node
        return max(backwards(child, depth + 1) for child in node[::-1][: 1 if depth else 2])

    tree = traced(backwards, [[2, 5, 2], [3, 3]])._repr_tree_()
    seen = [node.mark_at(tree.last_step) == "expanded" for node in tree.nodes]
    assert seen == [True, True, False, False, True, True, False, True]


def test_numbers_that_are_no_longer_followed_leave_their_nodes(monkeypatch):
    whole = traced(own_alpha_beta, TWO_PLY)._repr_tree_()
    monkeypatch.setattr(timeline, "MOST_LINES", 30)
    part = traced(own_alpha_beta, TWO_PLY)._repr_tree_()
    assert part.nodes[0].labels == {"returns": 3}
    assert part.nodes[1].labels == whole.nodes[1].labels != {"returns": 3}


def test_an_answer_is_not_held_to_lists_that_the_function_has_changed():
    def fold(node):
        node[:] = [fold(child) if isinstance(child, list) else child for child in node]
        return max(node)

    result = traced(fold, [[3, 12], [2, 14]], against="minimax")
    assert "nothing was compared, since it has changed the start" in repr(result)
    assert [node.state for node in result._repr_tree_().nodes] == ["A", "B", 3, 12, "C", 2, 14]


def test_copies_of_the_lists_and_numpys_moves_are_read():
    def best(tree):
        return np.argmax([own_alpha_beta(deepcopy(child), is_max=False) for child in tree])

    result = traced(best, [[13, 12], [22, 14]], against="minimax")
    assert (result.moves, result.complaint, result.expanded) == ([1], None, 3)


def test_leaves_that_get_no_call_are_not_called_cut():
    def inline(node, is_max=True):
        values = [inline(c, not is_max) if isinstance(c, list) else c for c in node]
        return max(values) if is_max else min(values)

    result = traced(inline, [5, [6, [7, 1]], 2])
    assert "pruned" not in {node.changes[-1][1] for node in result._repr_tree_().nodes}
    assert "no call for a leaf" in repr(result)


def test_predict_mode_asks_about_each_cut():
    steps = traced(own_alpha_beta, TWO_PLY)._repr_tree_().steps
    cuts = [s.question.is_cut for s in steps if s.question and s.question.is_cut is not None]
    assert cuts == [False, False, False, True, False, False, False]


def test_against_names_a_search_of_games():
    with pytest.raises(SpiderError, match="'minimax'"):
        traced(own_alpha_beta, TWO_PLY, against="alpha-beta")
    with pytest.raises(SpiderError, match="is for a game"):
        traced(len, search.puzzles["trap"], against="minimax")
