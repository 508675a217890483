"""Whether an answer is right, as docs/grading.md states each exercise, by brute force.

The oracles share no code and no case with the checks. Each raises if the answer is wrong.
"""

from . import games, positions, searches
from .common import ORACLES, UndecidedError

__all__ = ["ORACLES", "UndecidedError", "games", "positions", "searches"]
