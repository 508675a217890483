"""When a beam gives up: some layers after it last met a better position."""

from __future__ import annotations

from typing import Final

import numpy as np

from ..batch.stacks import Flags, Ints
from .model.weights import HOPELESS, UNIT

_SURE: Final = 9 * UNIT // 2  # a chance of 99%, where a long search has little left to gain
_LAYERS_WHEN_SURE: Final = 5


class Patience:
    """Keeps count for each root of a search."""

    def __init__(self, roots: int, layers: int) -> None:
        self._layers = layers
        self._record, self._idle = np.full(roots, HOPELESS), np.zeros(roots, np.int64)
        self._has_plan = np.zeros(roots, bool)

    def lasts(self, root: Ints, score: Ints, has_plan: Flags, has_won: Flags) -> Flags:
        """Take note of a layer, and say which of its lines are worth going on with."""
        before = self._record.copy()
        np.maximum.at(self._record, root, score)
        self._idle = np.where(self._record > before, 0, self._idle + 1)
        self._has_plan[root[has_plan]] = True
        allowed = np.full_like(self._idle, self._layers)
        allowed[self._record > _SURE] = min(self._layers, _LAYERS_WHEN_SURE)
        allowed[~self._has_plan] = 3 * self._layers
        allowed[root[has_won]] = 0
        return np.asarray((self._idle < allowed)[root])
