"""The built-in players. None keeps a memory, looks at a hidden card, or goes round in circles."""

from .advice import Tips, tips
from .simple import greedy, hint, random

__all__ = ["Tips", "greedy", "hint", "random", "tips"]
