"""The path by which students' copies of lesson 5 list alpha-beta."""

from .adversarial import expectimax, minimax, minimax_with_pruning

__all__ = ["expectimax", "minimax", "minimax_with_pruning"]
