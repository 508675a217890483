"""Minimax, alpha-beta, expectimax and expectiminimax.

The `Recorder` does what they share. It makes a node a leaf at the `depth`, asks `evaluate`
for its worth, remembers the values of repeated states, and notes the child that gave each value.
"""

from math import inf
from typing import Any

from ...common.errors import switch
from ..nodes import MinimaxNode, Side
from ..rules import Evaluation, Ordering
from ..steps.results import GameSearchResult
from .recorder import Recorder


def minimax(
    game: Any,
    *,
    alpha_beta: bool = False,
    depth: int | None = None,
    evaluate: Evaluation | None = None,
    order: Ordering | None = None,
    graph: bool | None = None,
    limit: int | None = None,
) -> GameSearchResult:
    """The value that the player at the root can be sure of, whatever the other side does.

    >>> minimax([[3, 12, 8], [2, 4, 6], [14, 5, 2]], alpha_beta=True)
    <Alpha-beta: the value is 3; 4 expanded, 7 evaluated>

    Args:
        game: Nested lists with numbers for leaves, whose levels alternate and whose moves are
            indices. Or an object with `initial`, `to_move(state)`, `actions(state)`,
            `result(state, action)`, `utility(state, player)`, and `is_terminal(state)` or
            `terminal_test(state)`; a side may move twice. Or a Spider position, which is masked:
            the player chooses a plan, the other side turns a card, and a sure win is worth 1.
        alpha_beta: Whether to cut, from left to right, as soon as α ≥ β.
        depth: How many levels to search; by default to the end. In Spider a plan is one level and
            a card is another, and with a depth, plans come from only the 500 nearest positions.
        evaluate: The worth of a state at that depth, on the scale of the utilities, or of a leaf
            of nested lists that is not a number. In Spider it gets a masked position, and the
            default is the share of the links that have been made. For another game the default is
            its own `evaluate(state, player)`.
        order: Given a state and its moves, returns them in the order in which to try them.
        graph: Whether to remember exact values by state. It is on for Spider, and off for other
            games, so that their counts are the textbook's.
        limit: The most expansions: by default 50,000 for Spider, and else 1,000,000. Passing it
            is an error, since half a search has no value.
    """
    tree = Recorder(game, depth, evaluate, order, graph, limit, search="minimax")
    alpha_beta = switch("alpha_beta", alpha_beta)  # refuses all but True and False
    if alpha_beta:
        return minimax_with_pruning(tree)

    @tree.records
    def value(node: MinimaxNode) -> Any:
        if tree.is_leaf(node):
            return tree.worth(node)
        if node.side is Side.MAX:
            return max(value(child) for child in tree.children(node))
        return min(value(child) for child in tree.children(node))

    return tree.solve("Minimax", value)


def minimax_with_pruning(tree: Recorder) -> GameSearchResult:
    """Alpha-beta. The player is already sure of `alpha`, and the adversary of `beta`."""

    @tree.records
    def value(node: MinimaxNode, alpha: float, beta: float) -> Any:
        if tree.is_leaf(node):
            return tree.worth(node)
        if node.side is Side.MAX:
            best = -inf
            for child in tree.children(node):
                best = max(best, value(child, alpha, beta))
                alpha = max(alpha, best)
                if alpha >= beta:
                    break
        else:
            best = inf
            for child in tree.children(node):
                best = min(best, value(child, alpha, beta))
                beta = min(beta, best)
                if alpha >= beta:
                    break
        return best

    alpha, beta = tree.bounds  # -∞ and ∞, unless the game's values are known to lie within less
    return tree.solve("Alpha-beta", value, alpha, beta)


def expectimax(
    game: Any,
    *,
    depth: int | None = None,
    evaluate: Evaluation | None = None,
    order: Ordering | None = None,
    graph: bool | None = None,
    limit: int | None = None,
) -> GameSearchResult:
    """The mean value of the best play against chance. In Spider, the exact chance of winning.

    It takes the games and options of `minimax`, and the other side plays at random. Nested lists
    may also give probabilities: a chance node is then a tuple or list of `(probability, subtree)`
    tuples, and every other list is the player's choice. A game may have `chances` too, as for
    `expectiminimax`.

    >>> expectimax([((0.9, 2), (0.1, 3)), ((0.9, 1), (0.1, [4, 0]))])
    <Expectimax: the value is 2.1; 4 expanded, 5 evaluated>
    """
    tree = Recorder(game, depth, evaluate, order, graph, limit, search="expectimax")

    @tree.records
    def value(node: MinimaxNode) -> Any:
        if tree.is_leaf(node):
            return tree.worth(node)
        if node.side is Side.MAX:
            return max(value(child) for child in tree.children(node))
        return sum(child.probability * value(child) for child in tree.children(node))

    return tree.solve("Expectimax", value)


def expectiminimax(
    game: Any,
    *,
    depth: int | None = None,
    evaluate: Evaluation | None = None,
    order: Ordering | None = None,
    graph: bool | None = None,
    limit: int | None = None,
) -> GameSearchResult:
    """The mean value of the best play against an adversary, in a game with chance.

    >>> expectiminimax([((0.5, [2, 4]), (0.5, [7, 4])), ((0.5, [6, 0]), (0.5, [5, -2]))])
    <Expectiminimax: the value is 3; 7 expanded, 8 evaluated>

    Args:
        game: Nested lists, in which a list is a choice, MAX's and MIN's in turn, and a tuple of
            `(probability, subtree)` pairs is chance and takes no turn. Or a game as for `minimax`
            that also has `chances(state)`, `outcome(state, chance)` and `probability(chance)`.
            Chance then follows each move, unless the game is over or `chances` is empty. It
            comes first only if `initial.chance` is None.
        depth: How many levels of the tree to search. A move is one level, and chance is another.
        evaluate: The worth of a state at that depth, which may be one that waits for its chance.
        order: As for `minimax`. It is given moves, and no chances.
        graph: Whether to remember values by state.
        limit: The most expansions. To list the chances of a state is one too.
    """
    tree = Recorder(game, depth, evaluate, order, graph, limit, search="expectiminimax")

    @tree.records
    def value(node: MinimaxNode) -> Any:
        if tree.is_leaf(node):
            return tree.worth(node)
        if node.side is Side.MAX:
            return max(value(child) for child in tree.children(node))
        if node.side is Side.MIN:
            return min(value(child) for child in tree.children(node))
        return sum(child.probability * value(child) for child in tree.children(node))

    return tree.solve("Expectiminimax", value)
