"""A pass of the beam that looks for a short win.

Its layers hold only positions that took equally many moves. So a position is always met first by
its shortest way, and a line that has done less is never taken for one that has wasted less.
"""

from __future__ import annotations

import math
from collections.abc import Generator
from itertools import count
from typing import Final

import numpy as np

from ..batch.selection import joined, lowest, only, size
from ..engine.position import Position
from .beam import BeamPass, Layer, Settings

_MARGIN: Final = 6  # moves, by their price: a line that is further behind the best is dropped


class ShortPass(BeamPass):
    def __init__(self, position: Position, settings: Settings, fewer_moves_than: int) -> None:
        super().__init__(position, settings)
        self._fewer_moves_than = fewer_moves_than

    def _descend(self, start: Layer, idle_layers: int) -> Generator[int, None, list[Layer]]:
        """Each position from the last deal waits for the layer with its number of moves."""
        layer, last_to_start = only(start, np.arange(0)), int(start.moves_made.max())
        met, lowest_cost, best, improved_at = [layer], math.inf, math.inf, 0
        for moves in count(int(start.moves_made.min())):
            if moves + self._deals_left >= self._fewer_moves_than:
                break
            if moves <= last_to_start:
                layer = self._best(
                    joined([layer, self._new(only(start, start.moves_made == moves))])
                )
            if size(layer):
                met = [*met, layer] if self._deals_left else [layer]
                if (progress := self._summarised(layer)) < best:
                    best, improved_at = progress, moves
                lowest_cost = min(lowest_cost, cost := int(layer.cost.min()))
                is_behind = self._deals_left and cost > lowest_cost + _MARGIN * self._move_price
                is_idle = moves - improved_at >= idle_layers
                if self._must_stop(layer) or (moves >= last_to_start and (is_behind or is_idle)):
                    break
                layer = yield from self._next_layer(layer, self.settings.reach)
            elif moves >= last_to_start:
                break
        return met

    def _to_start_stage(self, dealt: Layer) -> Layer:
        """The best for each number of moves."""
        if not size(dealt):
            return dealt
        near = only(dealt, dealt.cost < dealt.cost.min() + _MARGIN * self._move_price)
        return only(near, lowest(near.cost, 2 * self.settings.width, near.moves_made))

    def _new(self, layer: Layer) -> Layer:
        keys = self._stacks.sums[layer.columns, self._key].sum(axis=0)
        new = self._seen.new_among(keys)
        self._seen.add(keys[new])
        return only(layer, new)
