"""How bad a position looks to the beam: a sum over its runs, face-down cards included."""

from __future__ import annotations

import json
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Final

import numpy as np

from ..batch.stacks import Ints, Stacks, scrambled
from ..engine.cards import ACE, FACE_DOWN_BIT, KING, RANK_BITS, turned_up
from ..engine.position import Position

UNIT: Final = 10  # costs are whole tenths, so every machine ranks positions alike
_DEALS_FORESEEN: Final = 15  # as many counts as fit in one number


@dataclass(frozen=True)
class Weights:
    """The price of each thing that stands between a position and the win."""

    other_suit: float  # a run on the right rank but another suit
    gap: float  # a run on a card that is too high
    inversion: float  # a run on a card of the same rank or lower
    king_on_card: float  # extra for a king there: only an empty column can take it
    floor: float  # the first run of a column
    king_on_floor: float  # the same, if a king heads it
    face_down: float  # extra for a run on a face-down card
    long_run: float  # earned for every ten pairs of cards within one run
    unfinished_set: float  # each set still on the table
    exposed_ace: float  # a column that takes no card
    deal_join: float  # earned for a card onto which the next deal brings the next of its suit
    move: float  # each move made so far


@cache
def tuned_weights(profile: str) -> tuple[Weights, Weights]:
    """The weights while stock remains, and after the last deal; see `tuning/solver/tune.py`."""
    stages = json.loads(files(__package__).joinpath("weights.json").read_bytes())[profile]
    return Weights(**stages["dealing"]), Weights(**stages["endgame"])


def profile_for(position: Position, short: bool) -> str:
    suits = {1: "1 suit", 2: "2 suits"}.get(len(set(position.sets)), "4 suits")
    return f"{suits}, short" if short else suits


@cache
def _price_tables(weights: Weights, ranks: int) -> tuple[Ints, Ints]:
    """The prices of a run: by the card it lies on and its highest card; by its length."""
    under, head = np.ogrid[:256, :64]
    upper, lower = under & RANK_BITS, head & RANK_BITS
    on_card = np.select(
        [under & ~FACE_DOWN_BIT == head + 1, upper == lower + 1, upper > lower],
        [0, weights.other_suit, weights.gap],
        weights.inversion + weights.king_on_card * (lower == ranks),
    ) + weights.face_down * (under >= FACE_DOWN_BIT)
    on_floor = np.where(lower == ranks, weights.king_on_floor, weights.floor)
    length = np.arange(KING + 1)
    run = weights.unfinished_set * length / ranks - weights.long_run * length * (length - 1) / 20
    return _in_units(np.where(under, on_card, on_floor)), _in_units(run)


def _in_units(prices: np.ndarray[tuple[int, ...], np.dtype[np.float64]]) -> Ints:
    return np.rint(prices * UNIT).astype(np.int64)


# What the beam adds up over a position's columns. Before the last deal the order of the columns
# matters and after it no longer, so there are two costs and two hashes.
DEALING_COST, ENDGAME_COST, ORDERED_KEY, UNORDERED_KEY, FAMILY, CARDS = range(6)
# Four bits for each deal to come count the cards of it that would land on the next of their suit.
DEAL_JOINS: Final = 6
_COLUMN: Final = 7  # which one the stack lies in


class PricedStacks(Stacks):
    """Stacks with their costs.

    `FAMILY` hashes what reversible moves leave alone: the runs that do not lie on the right rank.
    """

    def __init__(self, position: Position, profile: str, memo_bits: int) -> None:
        super().__init__(len(position.columns), position.ranks, memo_bits)
        self.weights = tuned_weights(profile)
        seats, runs = zip(*(_price_tables(each, self.ranks) for each in self.weights), strict=True)
        self._seat_price, self._run_price = np.stack(seats, axis=-1), np.stack(runs, axis=-1)
        self._exposed_price = np.zeros((64, 2), np.int64)
        self._exposed_price[ACE::16] = [round(each.exposed_ace * UNIT) for each in self.weights]
        self.sums: Ints = self._field("sums", np.int64, 8)
        self.sums[: self.width, _COLUMN] = np.arange(self.width)
        self._deal_joins = np.zeros((self.width, 64), np.int64)  # by column and exposed card
        for deals_left, row in enumerate(position.stock[::-1][:_DEALS_FORESEEN]):
            cards = np.array([turned_up(card) for card in row])
            self._deal_joins[np.arange(len(row)), cards + 1] += 1 << 4 * deals_left
        self.key[: self.width] = 0
        self.sums[: self.width, ORDERED_KEY] = scrambled(np.arange(1, self.width + 1))

    def deal_credit(self, sums: Ints, deals_left: int) -> Ints:
        """What positions earn for the joins that the next deal would make."""
        joins = sums[:, DEAL_JOINS] >> 4 * min(deals_left - 1, _DEALS_FORESEEN) & 15
        return joins * round(self.weights[0].deal_join * UNIT)

    def _describe(self, new: slice) -> None:
        card, length, under = self.card[new], self.length[new], self.under[new]
        below, head = self.below[new], card + length - 1
        sums = self.sums.take(below, axis=0)
        sums[:, :2] += (
            self._seat_price[under, head]
            + self._run_price[length]
            + self._exposed_price[card]
            - self._exposed_price[self.card[below]]
        )
        key, rank = self.key[new], head & RANK_BITS
        sums[:, ORDERED_KEY] = scrambled(sums[:, ORDERED_KEY] + key)
        sums[:, UNORDERED_KEY] = key
        is_stranded = (under != 0) & (under & (FACE_DOWN_BIT | RANK_BITS) != rank + 1)
        family = sums[:, FAMILY]
        sums[:, FAMILY] = np.where(is_stranded, scrambled(family + rank), family)
        sums[:, CARDS] += length
        sums[:, DEAL_JOINS] = self._deal_joins[sums[:, _COLUMN], card]
        self.sums[new] = sums
