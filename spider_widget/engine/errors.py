"""The errors of the game itself."""

from ..common.errors import SpiderError


class IllegalMoveError(SpiderError):
    """A move that the rules forbid. The message names the rule, never a hidden card."""


class NotationError(SpiderError):
    """Text or a file that can't be read. The message says where, and what is wrong."""
