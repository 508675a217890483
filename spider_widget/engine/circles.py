"""When a game without undo is given up because it goes in circles."""

from collections import Counter
from typing import Final

from ..common.wording import counted
from .position import Position

# A player that draws lots may come back to a position and then leave it by another way.
MOST_RETURNS: Final = 25


class Visits:
    """How often the player of one game has had to move in each position."""

    def __init__(self, most_returns: int | None = MOST_RETURNS) -> None:
        self._most, self._counts = most_returns, Counter[Position]()

    def add(self, position: Position) -> str | None:
        """Count a visit. If it is one too many, give the reason to stop."""
        self._counts[position] = count = self._counts[position] + 1
        if self._most is None or count <= self._most:
            return None
        return f"came back to the same position {counted(self._most, 'time')}"
