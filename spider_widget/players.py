"""Ready-made players for `evaluate`. Each is a function from a position to moves, or None."""

from .hints.players import Tips, greedy, hint, random, tips

__all__ = ["Tips", "greedy", "hint", "random", "tips"]
