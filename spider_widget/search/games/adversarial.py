"""Searches of a game, against an adversary or against chance.

A game is nested lists, an object in the shape of the book's games, or a Spider position. There the
player chooses a plan, and the other side turns the cards.
"""

from math import inf
from typing import Any

from ...common.errors import switch
from ...draw.trees.tree import Kind
from ..nodes import Branch
from ..steps.results import ChanceTree
from .recorder import Evaluation, Ordering, Recorder


def expectimax(
    position: Any,
    *,
    depth: int | None = None,
    evaluate: Evaluation | None = None,
    order: Ordering | None = None,
    graph: bool | None = None,
    limit: int | None = None,
) -> ChanceTree:
    """The mean value of the best play against chance. In Spider, the exact chance of winning."""
    tree = Recorder(position, Kind.CHANCE, depth, evaluate, order, graph, limit)

    @tree.records
    def value(node: Branch) -> Any:
        if tree.is_leaf(node):
            return tree.worth(node)
        if node.kind is Kind.MAX:
            return max(value(child) for child in tree.children(node))
        return sum(child.probability * value(child) for child in tree.children(node))

    return tree.solve("Expectimax", value)


def minimax(
    position: Any,
    *,
    alpha_beta: bool = False,
    depth: int | None = None,
    evaluate: Evaluation | None = None,
    order: Ordering | None = None,
    graph: bool | None = None,
    limit: int | None = None,
) -> ChanceTree:
    """The value that the player can be sure of, whatever the other side does.

    >>> minimax([[3, 12, 8], [2, 4, 6], [14, 5, 2]], alpha_beta=True)
    <Alpha-beta: the value is 3; 4 expanded, 7 evaluated>
    """
    tree = Recorder(position, Kind.MIN, depth, evaluate, order, graph, limit)
    if switch("alpha_beta", alpha_beta):
        return minimax_with_pruning(tree)

    @tree.records
    def value(node: Branch) -> Any:
        if tree.is_leaf(node):
            return tree.worth(node)
        if node.kind is Kind.MAX:
            return max(value(child) for child in tree.children(node))
        return min(value(child) for child in tree.children(node))

    return tree.solve("Minimax", value)


def minimax_with_pruning(tree: Recorder) -> ChanceTree:
    """Alpha-beta. The player is already sure of `alpha`, and the adversary of `beta`."""

    @tree.records
    def value(node: Branch, alpha: float, beta: float) -> Any:
        if tree.is_leaf(node):
            return tree.worth(node)
        if node.kind is Kind.MAX:
            best = -inf
            for child in tree.children(node):
                best = max(best, value(child, alpha, beta))
                if best >= beta:
                    break
                alpha = max(alpha, best)
        else:
            best = inf
            for child in tree.children(node):
                best = min(best, value(child, alpha, beta))
                if best <= alpha:
                    break
                beta = min(beta, best)
        return best

    return tree.solve("Alpha-beta", value, *tree.game.bounds)
