"""Tracing a student's own minimax, alpha-beta or expectimax."""

from math import inf

from textbook import TWO_PLY, TicTacToe, plain_value

from spider_widget import search
from spider_widget.search import traced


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
    assert (result.value, result.moves, result.evaluated) == (3, [0], 7)
    tree = result._repr_tree_()
    assert tree.structure == built_in._repr_tree_().structure
    assert [node.state for node in tree.nodes if node.changes[-1][1] == "pruned"] == [4, 6]
    assert tree.nodes[5].labels == {"α": 3, "β": 2, "value": 2}  # where they met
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
    assert (result.value, result.moves, result.plans) == (0, [6], built_in.plans)
    assert (result.expanded, result.evaluated) == (built_in.expanded, built_in.evaluated)
    labels = [[node.labels for node in r._repr_tree_().nodes] for r in (result, built_in)]
    assert labels[0] == labels[1]
    assert traced(own_minimax, game, max).plans != built_in.plans


def test_a_wrong_value_or_move_gets_a_complaint():
    def always_max(tree):
        return max(map(always_max, tree)) if isinstance(tree, list) else tree

    wrong = traced(always_max, TWO_PLY)
    assert (wrong.value, wrong.complaint) == (14, "the true value is 3, not 14")
    assert wrong.complaint in wrong.svg() and wrong.complaint in repr(wrong)
    last_move = traced(lambda tree: (own_alpha_beta(tree), 2), TWO_PLY)
    assert last_move.complaint == "its move 2 is worth 2, and 0 is worth 3"
    game = TicTacToe(0, 4, 1, 2)
    hopeful = traced(lambda game: plain_value(game, game.initial, "X", other=max), game)
    assert hopeful.complaint == "the true value is 0, not 1"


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
    assert (result.value, result.moves, result.evaluated, result.complaint) == (3, [0], 5, None)
    assert "0.75" in result.svg()
    assert traced(own, tree, False).complaint == "the true value is 3, not 4.5"
