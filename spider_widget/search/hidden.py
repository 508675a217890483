"""Searches that do not see the hidden cards. Chance turns them, or an adversary does."""

from fractions import Fraction

from ..engine.errors import switch
from ..engine.position import Position
from ..pictures.tree import Kind
from .chance_tree import LIMIT, LOSS, WIN, Branch, ChanceTree, Recorder


def expectimax(position: Position, *, graph: bool = True, limit: int = LIMIT) -> ChanceTree:
    """The exact chance of winning with the best play, from what a player sees."""
    tree = Recorder("Expectimax", Kind.CHANCE, position, graph, limit)

    @tree.records
    def value(node: Branch) -> Fraction:
        if node.position.is_won:
            return WIN
        if node.is_turning:
            return sum((card.probability * value(card) for card in tree.cards(node)), LOSS)
        return max((value(plan) for plan in tree.plans(node)), default=LOSS)

    return tree.result(value(tree.root))


def minimax(
    position: Position, *, alpha_beta: bool = False, graph: bool = True, limit: int = LIMIT
) -> ChanceTree:
    """1 if the player wins whichever cards are turned, else 0. `alpha_beta` only saves work."""
    if switch("alpha_beta", alpha_beta):
        return minimax_with_pruning(position, graph, limit)
    tree = Recorder("Minimax", Kind.MIN, position, graph, limit)

    @tree.records
    def value(node: Branch) -> Fraction:
        if node.position.is_won:
            return WIN
        if node.is_turning:
            return min(value(card) for card in tree.cards(node))
        return max((value(plan) for plan in tree.plans(node)), default=LOSS)

    return tree.result(value(tree.root))


def minimax_with_pruning(position: Position, graph: bool, limit: int) -> ChanceTree:
    """Alpha-beta. The player is already sure of `alpha`, and the adversary of `beta`."""
    tree = Recorder("Alpha-beta", Kind.MIN, position, graph, limit)

    @tree.records
    def value(node: Branch, alpha: Fraction, beta: Fraction) -> Fraction:
        if node.position.is_won:
            return WIN
        if node.is_turning:
            for card in tree.cards(node):
                beta = min(beta, value(card, alpha, beta))
                if beta <= alpha:
                    break
            return beta
        for plan in tree.plans(node):
            alpha = max(alpha, value(plan, alpha, beta))
            if alpha >= beta:
                break
        return alpha

    # No value lies between these two, so each result is exact and may be remembered.
    return tree.result(value(tree.root, LOSS, WIN))
