"""The searches of games that are not Spider."""

import pickle
import random
from fractions import Fraction
from math import inf
from statistics import mean
from types import SimpleNamespace

import pytest
from textbook import TWO_PLY, TakeAgain, TicTacToe, negamax, plain_value, random_lists

from spider_widget import SpiderError, search
from spider_widget.search import expectimax, mcts, minimax
from spider_widget.search.games import recorder


def centre_and_corners(state):
    return sum((1 if mark == "X" else -1) / (2 + s % 2 * 5) for s, mark in state.marks.items())


def test_the_books_two_ply_game():
    plain, pruned = minimax(TWO_PLY), minimax(TWO_PLY, alpha_beta=True)
    assert (plain.value, plain.moves, plain.evaluated) == (3, [0, 0], 9)
    assert (pruned.value, pruned.moves, pruned.evaluated) == (3, [0, 0], 7)
    assert plain.plans == [([0], 3), ([1], 2), ([2], 2)]
    assert (expectimax(TWO_PLY).value, expectimax(TWO_PLY).moves) == (Fraction(23, 3), [0])


def test_alpha_beta_reads_the_leaves_that_negamax_reads():
    for seed in range(300):
        tree, read = random_lists(random.Random(seed), 4), []
        value, result = negamax(tree, read), minimax(tree, alpha_beta=True)
        assert (result.value, result.evaluated) == (value, len(read))
        assert result.moves == minimax(tree).moves
        for move in result.moves:
            tree = tree[move]
        assert tree == value


def test_values_may_be_any_numbers_and_leaves_may_be_scored():
    assert minimax([[-inf, 1], [Fraction(-1, 3), 0.5]], alpha_beta=True).value == Fraction(-1, 3)
    assert minimax([[-inf], [-inf]], alpha_beta=True).moves == [0, 0]
    assert minimax([["a", "bb"], ["ccc"]], evaluate=len).value == 3
    assert minimax(TWO_PLY, depth=1, evaluate=sum).value == 23


def test_the_best_order_reads_the_fewest_leaves():
    leaves = iter(random.Random(1).sample(range(100), 9))
    tree = [[next(leaves) for _ in range(3)] for _ in range(3)]

    def best_first(node, moves):
        return sorted(moves, key=lambda m: -min(node[m]) if node is tree else node[m])

    result = minimax(tree, alpha_beta=True, order=best_first)
    assert (result.value, result.evaluated) == (max(map(min, tree)), 3 + 3 - 1)


@pytest.mark.parametrize("graph", [False, True])
@pytest.mark.parametrize("depth", [0, 1, 3, None])
def test_tic_tac_toe_agrees_with_plain_recursion(graph, depth):
    for played in (0, 1, 4), (4, 0, 8, 2), (1, 4, 7):
        game = TicTacToe(*played)
        options = {"depth": depth, "evaluate": centre_and_corners, "graph": graph}
        plain = (
            game.initial,
            game.initial.to_move,
            -1 if depth is None else depth,
            centre_and_corners,
        )
        for alpha_beta in False, True:
            value = minimax(game, alpha_beta=alpha_beta, **options).value
            assert value == pytest.approx(plain_value(game, *plain))
        assert expectimax(game, **options).value == pytest.approx(plain_value(game, *plain, mean))


def test_a_side_may_move_twice_and_remembering_changes_no_value():
    for seed in range(60):
        game = TakeAgain(random.Random(seed).choices(range(1, 5), k=7))
        value = plain_value(game, game.initial, 0)
        for graph in False, True:
            result, state = minimax(game, alpha_beta=True, graph=graph), game.initial
            for move in result.moves:
                state = game.result(state, move)
            assert result.value == value == game.utility(state, 0)


def test_the_player_to_move_may_be_in_the_state():
    whole = TicTacToe(0, 1, 4)
    game = SimpleNamespace(initial=whole.initial, is_terminal=whole.terminal_test)
    game.actions, game.result, game.utility = whole.actions, whole.result, whole.utility
    assert minimax(game).value == -1


def test_a_big_tree_keeps_its_top_levels_and_its_counts(monkeypatch):
    whole = minimax(TicTacToe(0, 1, 4))
    monkeypatch.setattr(recorder, "MOST_KEPT", 50)
    top = minimax(TicTacToe(0, 1, 4))
    tree = top._repr_tree_()
    assert (repr(top), top.moves) == (repr(whole), whole.moves)
    assert len(tree.nodes) == 1 + 6 + 6 * 5
    assert len(tree.nodes) + tree.omitted == len(whole._repr_tree_().nodes)
    assert tree.steps[-1].counts == {"expanded": whole.expanded, "evaluated": whole.evaluated}


@pytest.mark.parametrize("seed", range(3))
def test_mcts_finds_the_moves_that_minimax_finds(seed):
    games = TWO_PLY, TicTacToe(0, 4, 1), TicTacToe(0, 3, 1, 4), TakeAgain([2, 9, 1, 3, 1])
    for game in games:
        result, best = mcts(game, seed=seed, iterations=400), minimax(game, alpha_beta=True)
        assert (result.moves[0], result.evaluated) == (best.moves[0], 400)


def test_a_game_that_is_over_has_no_moves():
    for algorithm in minimax, expectimax, mcts:
        result = algorithm(TicTacToe(0, 3, 1, 4, 2))
        assert (result.value, result.moves) == (-1, [])
        assert "<svg" in result.svg(step=0)


def test_results_pickle_without_the_users_functions():
    pruned = minimax(TWO_PLY, alpha_beta=True, order=lambda _, moves: moves)
    for result in pruned, mcts(TicTacToe(), iterations=9):
        assert pickle.loads(pickle.dumps(result)).svg() == result.svg()


class Endless(TakeAgain):
    def result(self, state, end):
        return state


class Blocked(TakeAgain):
    def actions(self, state):
        return []


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: minimax([[1], []]), "empty list"),
        (lambda: minimax([[1, "x"]]), "must be a number, not 'x'"),
        (lambda: minimax(TicTacToe), "is a class"),
        (lambda: minimax(SimpleNamespace(initial=0, actions=len)), "lacks result, utility"),
        (lambda: minimax(TicTacToe(), depth=1), "pass evaluate"),
        (lambda: minimax(TicTacToe(), depth=-1), "depth must be"),
        (lambda: minimax(TicTacToe(), depth=1, evaluate=str), "evaluate must return a number"),
        (lambda: minimax(TWO_PLY, order=lambda _, moves: moves[1:]), "left out 0"),
        (lambda: minimax(TWO_PLY, order=lambda _, moves: moves * 2), "added 0"),
        (lambda: minimax(TWO_PLY, order=lambda _, moves: moves.sort()), "order must return a list"),
        (lambda: minimax(TicTacToe(), limit=10), "more than 10 expansions"),
        (lambda: minimax(Endless([1])), "never ends"),
        (lambda: expectimax(Blocked([1])), "has no actions"),
        (lambda: mcts(Blocked([1])), "has no actions"),
        (lambda: mcts(Endless([1])), "has not ended"),
        (lambda: mcts(TWO_PLY, len), "h is for problems"),
        (lambda: mcts([[inf]]), "none may be"),
        (lambda: mcts(TWO_PLY, iterations=0), "iterations must be"),
    ],
)
def test_what_is_wrong_with_a_game_is_named(call, message):
    with pytest.raises(SpiderError, match=message):
        call()


@pytest.mark.parametrize("chance", [list, tuple])
def test_expectimax_weighs_pairs_by_their_probabilities(chance):
    tree = expectimax([chance([(0.9, 2), (0.1, 3)]), chance([(0.9, 1), (0.1, 4)])])
    assert (tree.value, tree.moves, tree.evaluated) == (pytest.approx(2.1), [0], 4)
    third = Fraction(1, 3)
    # Beside pairs, a list is a choice at any level.
    assert expectimax(chance([(third, [[1, 6]]), (2 * third, chance([(1, 3)]))])).value == 4
    assert expectimax([chance([(1, 3), (0, 9)]), 2]).value == 3


@pytest.mark.parametrize(
    ("algorithm", "tree", "cause"),
    [
        (expectimax, [((0.5, 1), (0.4, 2))], "add up to 1, but these are 0.5, 0.4"),
        (expectimax, [((90, 1), (10, 2))], "add up to 1"),
        (expectimax, [((1.5, 1), (-0.5, 2))], "0 or more"),
        (expectimax, [[(0.5, 1), 2]], "stands by itself"),
        (minimax, [((0.5, 1), (0.5, 2))], "use expectiminimax"),
        (mcts, [((0.5, 1), (0.4, 2))], "add up to 1"),
    ],
)
def test_pairs_are_never_read_as_a_level(algorithm, tree, cause):
    with pytest.raises(SpiderError, match=cause):
        algorithm(tree)


def test_a_function_with_other_arguments_is_named():
    with pytest.raises(SpiderError, match=r"evaluate must be a function that takes just \(state\)"):
        search.minimax(search.TicTacToe(), depth=1, evaluate=lambda state, player: 0)
    with pytest.raises(SpiderError, match=r"order must be .* \(state, moves\)"):
        search.minimax(search.TicTacToe(), depth=1, order=lambda moves: moves)


def test_mcts_names_its_choice_in_nested_lists_as_its_picture_does():
    assert "it chooses C," in repr(search.mcts([[0, 1], [1, 1]]))
    assert "it chooses the leaf 1," in repr(search.mcts([[0, 1], 1]))
