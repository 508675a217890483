"""One pass of beam search: fast at finding wins, and silent when it finds none.

A pass has one *stage* for each number of deals left. A stage keeps the best `width` new
positions of each layer, until the best cost has stopped falling. Every position it met that may
deal then competes, by its cost after the deal, to start the next stage.
"""

from __future__ import annotations

from collections.abc import Generator
from dataclasses import dataclass
from itertools import count
from typing import Final, NamedTuple

import numpy as np

from ..batch.layers import Children, Reach, Seen, Trail, legal_moves
from ..batch.selection import Variety, joined, lowest, only, size
from ..batch.stacks import Flags, Ints
from ..engine.cards import turned_up
from ..engine.moves import Move
from ..engine.position import Position
from ..engine.rules import fewest_cards_to_deal
from .cost import (
    CARDS,
    DEALING_COST,
    ENDGAME_COST,
    FAMILY,
    ORDERED_KEY,
    UNIT,
    UNORDERED_KEY,
    PricedStacks,
)

MOST_STACKS: Final = 1_200_000  # with room to grow, about 250 MB
_MOST_CHILDREN: Final = 100_000  # scored in one step, which keeps a step near 20 ms
_VARIETY: Final = Variety(5 * UNIT)


@dataclass(frozen=True)
class LayerSummary:
    """One layer of the beam, for plotting."""

    stage: int  # deals made since the start of the search
    layer: int  # counted through all stages
    width: int  # positions in the layer
    cost: float  # the lowest among them; a won position costs 0


@dataclass(frozen=True)
class Settings:
    width: int
    profile: str
    idle_layers: int  # without a lower cost, before a stage ends; twice as many in the last
    reach: Reach = Reach.WHOLE_RUNS
    shake: int = 0  # if not 0, seeds a little noise on the costs, for a different pass
    noise: int = 5  # the most that a shake adds to a cost


class Layer(NamedTuple):
    """Positions, with an entry for each in every array."""

    columns: Ints
    numbers: Ints  # in the trail
    moves_made: Ints
    cost: Ints
    family: Ints


class RecordedLayer(NamedTuple):
    numbers: Ints
    cost: Ints
    made: int  # by the pass so far


class BeamPass:
    def __init__(self, position: Position, settings: Settings) -> None:
        self.position, self.settings = position, settings
        self.summary: list[LayerSummary] = []
        self.was_crowded = False  # whether the width ever left a position out
        self.made = 1  # the start, and the position after each move or deal that was tried
        self.winner: int | None = None  # its number in the trail
        self.record: list[RecordedLayer] | None = None  # give it a list to have one
        bits = min(max(settings.width.bit_length() + 8, 14), 20)
        self._stacks = PricedStacks(position, settings.profile, bits)
        self._seen, self.trail = Seen(bits), Trail()
        self._deals_left = len(position.stock)

    def run(self) -> Generator[int, None, list[Move] | None]:
        """Return a winning line if one is found. Yields the size of each step to come."""
        stacks, zero = self._stacks, np.zeros(1, np.int64)
        root = stacks.lay_out(self.position.columns)
        layer = self._priced(root, zero, zero)
        while self._deals_left and size(layer):
            layer = yield from self._play_and_deal(layer)
        return (yield from self._play_out(layer))

    def _play_and_deal(self, start: Layer) -> Generator[int, None, Layer]:
        """One stage while stock remains. Returns the positions that start the next."""
        met = yield from self._descend(start, self.settings.idle_layers)
        everything = joined(met)
        if not self.position.deal_on_empty:
            # The best positions have empty columns, and must fill them before they may deal.
            has_gap = self._has_empty_column(everything)
            layer = self._best(only(everything, has_gap))
            met = [only(everything, ~has_gap)]
            while size(layer):
                layer = yield from self._next_layer(layer, Reach.FILLS)
                has_gap = self._has_empty_column(layer)
                met.append(only(layer, ~has_gap))
                layer = only(layer, has_gap)
        return (yield from self._dealt(joined(met)))

    def _play_out(self, start: Layer) -> Generator[int, None, list[Move] | None]:
        """The last stage."""
        if not size(start):
            return None
        last = (yield from self._descend(start, 2 * self.settings.idle_layers))[-1]
        won = only(last, self._is_cleared(last))
        if not size(won):
            return None
        self.winner = int(won.numbers[won.moves_made.argmin()])
        return self.trail.line_to(self.winner)

    def _descend(self, layer: Layer, idle_layers: int) -> Generator[int, None, list[Layer]]:
        """Expand layers until they stop improving. Returns all, or in the last stage the last."""
        self._seen.add(self._stacks.sums[layer.columns, self._key].sum(axis=0))
        met, best, improved_at = [layer], np.inf, 0
        for depth in count():
            if (cost := self._summarised(layer)) < best:
                best, improved_at = cost, depth
            if self._must_stop(layer) or depth - improved_at >= idle_layers:
                break
            layer = yield from self._next_layer(layer, self.settings.reach)
            if not size(layer):
                break
            met = [*met, layer] if self._deals_left else [layer]
        return met

    def _summarised(self, layer: Layer) -> int:
        """Note a layer for plotting. Returns its lowest cost, without the price of moves."""
        cost = int((layer.cost - layer.moves_made * self._move_price).min())
        stage = len(self.position.stock) - self._deals_left
        self.summary.append(LayerSummary(stage, len(self.summary), size(layer), cost / UNIT))
        if self.record is not None:
            self.record.append(RecordedLayer(layer.numbers, layer.cost, self.made))
        return cost

    def _must_stop(self, layer: Layer) -> bool:
        is_won = not self._deals_left and bool(self._is_cleared(layer).any())
        return is_won or self._stacks.size > MOST_STACKS

    def _next_layer(self, layer: Layer, reach: Reach) -> Generator[int, None, Layer]:
        yield size(layer)
        moves = legal_moves(self._stacks, layer.columns, reach).at_most(_MOST_CHILDREN)
        children = Children(self._stacks, layer.columns, moves)
        self.made += len(children)
        _, sums = children.change_and_total(self._stacks.sums)
        new = self._seen.new_among(sums[:, self._key])
        if self._deals_left:
            new = new[sums[new, CARDS] >= fewest_cards_to_deal(self.position)]
        sums, moves_made = sums.take(new, axis=0), layer.moves_made[moves.parent[new]] + 1
        cost = self._cost(sums, moves_made)
        chosen = _VARIETY.choose(cost, sums[:, FAMILY], self.settings.width)
        self.was_crowded |= len(chosen) < len(new)
        children.keep(new[chosen])
        self._seen.add(sums[chosen, self._key])
        numbers = self.trail.extend(layer.numbers[children.moves[0]], children.moves)
        return Layer(
            children.layer(), numbers, moves_made[chosen], cost[chosen], sums[chosen, FAMILY]
        )

    def _dealt(self, ready: Layer) -> Generator[int, None, Layer]:
        row = np.array([turned_up(card) for card in self.position.stock[-self._deals_left]])
        self._deals_left -= 1
        best, step = [only(ready, np.arange(0))], _MOST_CHILDREN // 10
        for first in range(0, size(ready), step):
            yield 0
            part = only(ready, np.arange(first, min(first + step, size(ready))))
            self.made += size(part)
            cards = row.repeat(size(part))
            columns = self._stacks.push(part.columns.ravel(), cards, 1).reshape(-1, size(part))
            dealt = self._priced(columns, part.numbers, part.moves_made + 1)
            best.append(self._to_start_stage(dealt))
        layer = self._to_start_stage(joined(best))
        return layer._replace(numbers=self.trail.extend(layer.numbers, None))

    def _to_start_stage(self, dealt: Layer) -> Layer:
        return self._best(dealt)

    def _priced(self, columns: Ints, numbers: Ints, moves_made: Ints) -> Layer:
        sums = self._stacks.sums.take(columns, axis=0).sum(axis=0)
        return Layer(columns, numbers, moves_made, self._cost(sums, moves_made), sums[:, FAMILY])

    def _cost(self, sums: Ints, moves_made: Ints) -> Ints:
        cost = sums[:, DEALING_COST if self._deals_left else ENDGAME_COST]
        cost = cost + moves_made * self._move_price
        if self._deals_left:
            cost -= self._stacks.deal_credit(sums, self._deals_left)
        if self.settings.shake:
            noise = (sums[:, FAMILY] + 1) * (2 * self.settings.shake + 1) >> 30
            cost += noise % (self.settings.noise * UNIT)
        return cost

    def _best(self, layer: Layer) -> Layer:
        self.was_crowded |= size(layer) > self.settings.width
        near = lowest(layer.cost, 8 * self.settings.width)
        chosen = _VARIETY.choose(layer.cost[near], layer.family[near], self.settings.width)
        return only(layer, near[chosen])

    def _has_empty_column(self, layer: Layer) -> Flags:
        return np.asarray(layer.columns.min(axis=0) < self._stacks.width)

    def _is_cleared(self, layer: Layer) -> Flags:
        return np.asarray(layer.columns.max(axis=0) < self._stacks.width)

    @property
    def _key(self) -> int:
        return ORDERED_KEY if self._deals_left else UNORDERED_KEY

    @property
    def _move_price(self) -> int:
        return round(self._stacks.weights[not self._deals_left].move * UNIT)
