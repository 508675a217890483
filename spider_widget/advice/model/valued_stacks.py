"""The columns of a masked position, each with its value."""

from __future__ import annotations

from typing import Final

import numpy as np

from ...batch.stacks import Ints, Stacks, scrambled
from ...engine.cards import FACE_DOWN_BIT, RANK_BITS, UNKNOWN
from ...engine.position import Position
from .column_rnn import SEAT, ColumnRnn
from .features import BREAK, FACE_DOWN, FITS, Features
from .weights import STATE, Floats, networks_for

# What the planner adds up over a position's columns. The last two hold a count for each rank, four
# bits wide: of exposed cards, and of runs out of sequence that could go on such a card.
VALUE, GUIDE, EMPTY, KEY, FAMILY, CARDS, OFFERS, WANTS = range(8)
_EACH_RANK: Final = 0x0111_1111_1111_1100  # that can take a card


class ValuedStacks(Stacks):
    """The stacks of a masked position, with their value. An unknown card can't move."""

    def __init__(self, position: Position, bits: int) -> None:
        super().__init__(width := len(position.columns), position.ranks, bits)
        self.features, self.networks = Features(position), networks_for(position)
        self._net, w = ColumnRnn(self.features, self.networks), self.networks.tables
        self._room = (w["guide_ranks"][:, :, None] + w["guide_matches"][:, None]).astype(np.int64)
        self.sums: Ints = self._field("sums", np.int64, 8)
        self.seat: Ints = self._field("seat")
        self.face_down: Ints = self._field("face_down")  # beneath the top runs; at most five
        self._state: Floats = self._field("_state", np.float64, 2 * STATE)
        # What a stack passes on to those above: its runs' value and guide.
        self._passed_on: Ints = self._field("_passed_on", np.int64, 2)
        self._state[:width] = self._net.bare_states[0]
        self.sums[:width, :KEY] = *self._net.bare_values[0], 1

    def showing(self, unknown: Ints, cards: Ints) -> Ints:
        """Stacks that end in an unknown card, had it been one of these."""
        return self.push(self.below[unknown], cards | self.under[unknown] & FACE_DOWN_BIT, 1)

    def guide(self, sums: Ints) -> Ints:
        """What positions promise: their columns' guides, and a term for their room to move."""
        offered, wanted = _ranks_in(sums[:, OFFERS]), _ranks_in(sums[:, WANTS])
        ranks, matches = np.bitwise_count(offered), np.bitwise_count(offered & wanted)
        room = self._room[np.minimum(sums[:, EMPTY], 2), ranks, matches]
        return np.asarray(sums[:, GUIDE] + room)

    def _describe(self, new: slice) -> None:
        card, length, below = self.card[new], self.length[new], self.below[new]
        low, under = card & RANK_BITS, self.card[below]
        head = low + length - 1
        seat = SEAT[under, head]
        state = self._net.step(self._state.take(below, axis=0), under, card, length)
        sums, passed_on = self.sums.take(below, axis=0), self._passed_on.take(below, axis=0)
        face_down = self.face_down[below]
        anywhere, on_top = self._net.values(state, seat, face_down)
        passed_on += anywhere

        sums[:, :EMPTY], sums[:, EMPTY], sums[:, KEY] = passed_on + on_top, 0, self.key[new]
        is_stuck, family = (seat == BREAK) | (seat == FACE_DOWN), sums[:, FAMILY]
        np.copyto(family, scrambled(family + head + 1), where=is_stuck)
        sums[:, CARDS] += length
        sums[:, OFFERS], sums[:, WANTS] = 1 << 4 * low, (seat != FITS) << 4 * (head + 1)

        unknown = (card == UNKNOWN).nonzero()[0]
        if len(unknown):
            cards = sums[unknown, CARDS]
            length[unknown], passed_on[unknown], sums[unknown, OFFERS:] = 0, 0, 0
            face_down[unknown] = few = np.minimum(cards, len(self._net.bare_values) - 1)
            state[unknown] = self._net.bare_states[few]
            sums[unknown, :EMPTY] = self._net.bare_values[few]
            sums[unknown, FAMILY] = scrambled(cards + 99)
        self.sums[new], self._passed_on[new] = sums, passed_on
        self.seat[new], self.face_down[new], self._state[new] = seat, face_down, state


def _ranks_in(counts: Ints) -> Ints:
    """One bit for each rank whose count is not 0."""
    counts = counts | counts >> 1
    return (counts | counts >> 2) & _EACH_RANK
