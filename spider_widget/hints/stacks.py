"""The columns of a masked position, each with its value."""

from __future__ import annotations

from typing import Final

import numpy as np

from ..engine.cards import RANK_BITS, UNKNOWN
from ..engine.position import Position
from ..solver.stacks import Ints, Stacks, scrambled
from .value import Values
from .weights import FITS, FLOOR, weights_for

# What the planner adds up over a position's columns.
LEAF, FIRST, GUIDE, KEY, FAMILY, CARDS = range(6)
# What a stack passes on to those above it: counts, and its runs' share of the first three sums.
_FACE_DOWN, _RUNS, _PILES, _PILE_RUNS, _PILE_SEAT, _UNDER_KING, _OF_RUNS = range(7)
_MOST_COUNTED: Final = np.array([5, 9, 5, 4, 3, 8])  # by the tables


class ValuedStacks(Stacks):
    """The stacks of a masked position, with their values. An unknown card can't move."""

    def __init__(self, position: Position, memo_bits: int) -> None:
        super().__init__(len(position.columns), position.ranks, memo_bits)
        weights = weights_for(position)
        self.prospects = weights.prospects
        self._values = Values(position, weights)
        self.sums: Ints = self._field("sums", np.int64, 6)
        self._counts: Ints = self._field("_counts", np.int64, _OF_RUNS + 3)
        self.sums[: self.width, :KEY] = self._values.bare[0]

    def _describe(self, new: slice) -> None:
        card, length, below = self.card[new], self.length[new], self.below[new]
        values, head = self._values, (card & RANK_BITS) + length - 1
        sums, counts = self.sums.take(below, axis=0), self._counts.take(below, axis=0)
        face_down, runs, piles, pile_runs, pile_seat, under_king = counts.T[:_OF_RUNS]
        under = self.card[below]
        seat = values.seat[under, head]

        np.copyto(under_king, runs + face_down, where=head == self.ranks)
        starts_pile = seat != FITS
        np.copyto(pile_seat, seat, where=starts_pile)
        np.copyto(pile_runs, 0, where=starts_pile)
        runs += 1
        piles += starts_pile
        pile_runs += 1
        counts[:, _OF_RUNS:] += values.of_seat[under, head] + values.of_run[card, length]
        few = np.minimum(counts[:, :_OF_RUNS], _MOST_COUNTED).T
        sums[:, :KEY] = (
            counts[:, _OF_RUNS:]
            + values.of_depth[few[_FACE_DOWN], few[_PILES], few[_RUNS]]
            + values.of_top[few[_PILE_SEAT], few[_PILE_RUNS], few[_UNDER_KING]]
        )
        sums[:, :KEY] += values.of_exposed[card]
        sums[:, KEY] = self.key[new]
        family = sums[:, FAMILY]
        sums[:, FAMILY] = np.where(
            starts_pile & (seat != FLOOR), scrambled(family + head + 1), family
        )
        sums[:, CARDS] += length

        unknown = (card == UNKNOWN).nonzero()[0]
        if len(unknown):
            length[unknown], counts[unknown] = 0, 0
            counts[unknown, _FACE_DOWN] = cards = sums[unknown, CARDS]
            sums[unknown, :KEY] = values.bare.take(cards, axis=0, mode="clip")
            sums[unknown, FAMILY] = scrambled(cards + 99)
        self.sums[new], self._counts[new] = sums, counts
