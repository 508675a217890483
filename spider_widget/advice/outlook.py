"""The best that is sure to be within reach of a position.

Cards can be turned in any order, and a beam keeps just one way to each position. If only that way
got credit for what follows, the other orders would look worse than they are. So every way counts.
"""

from __future__ import annotations

import numpy as np

from ..batch.selection import lowest
from ..batch.stacks import Ints


class Outlook:
    """Positions go by their numbers in the search's trail."""

    def __init__(self) -> None:
        self._ways: list[tuple[Ints, Ints]] = []

    def add(self, starts: Ints, leading_to: Ints, kept: Ints, keys_of_kept: Ints) -> None:
        """Note a layer's moves, by where they start and the key that they lead to."""
        if len(starts) and len(kept):
            order = keys_of_kept.argsort()
            found = order.take(keys_of_kept[order].searchsorted(leading_to), mode="clip")
            arrives = keys_of_kept[found] == leading_to
            self._ways.append((starts[arrives], kept[found[arrives]]))

    def best_ends(self, worth: Ints) -> Ints:
        """For each position, the one of most worth that the noted moves lead to; or itself."""
        best_first = lowest(-worth, len(worth))
        place = np.empty_like(best_first)
        place[best_first] = np.arange(len(worth))
        for starts, ends in reversed(self._ways):
            np.minimum.at(place, starts, place[ends])
        return best_first[place]
