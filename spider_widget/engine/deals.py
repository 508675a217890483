"""Numbered deals: the same cards as KPat or PySolFC give for a seed. They never change."""

from __future__ import annotations

import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

from .cards import KING, Card, make_card, turned_down
from .errors import one_of, whole_number
from .moves import MOST_COLUMNS
from .position import Position, make_position

HIGHEST_KPAT_SEED: Final = 2**31 - 1
_PYSOL_MICROSOFT_SEEDS: Final = 32_000

_SUIT_ORDERS: Final = {
    "kpat": {1: "SSSS", 2: "HSHS", 4: "CDHS"},
    "pysol": {1: "CCCC", 2: "CCHH", 4: "CSHD"},
}
_ROW: Final = list(range(MOST_COLUMNS))
_DEALING_ORDERS: Final = {"kpat": _ROW * 5 + [0, 1, 2, 3], "pysol": _ROW * 4 + [0, 3, 6, 9] + _ROW}


@dataclass(frozen=True)
class DealNumber:
    """The name of a full-size deal."""

    suits: int
    seed: int
    numbering: str = "kpat"

    @classmethod
    def checked(cls, suits: object, seed: object, numbering: object) -> DealNumber:
        """Check a user's arguments. With no seed, one is drawn at random."""
        name = one_of("numbering", numbering, _SUIT_ORDERS)
        if seed is None:
            seed = random.SystemRandom().randint(1, HIGHEST_KPAT_SEED)
        number = whole_number("seed", seed, 1, HIGHEST_KPAT_SEED if name == "kpat" else None)
        return cls(one_of("suits", suits, (1, 2, 4)), number, name)

    def position(self, deal_on_empty: bool = False) -> Position:
        deck = self._shuffled_deck()
        columns: list[list[Card]] = [[] for _ in _ROW]
        for index in _DEALING_ORDERS[self.numbering]:
            columns[index].append(turned_down(deck.pop()))
        stock = [[deck.pop() for _ in _ROW] for _ in range(5)]
        if self.numbering == "kpat":
            stock = [row[::-1] for row in stock]
        return make_position(columns, stock, deal_on_empty=deal_on_empty)

    def _shuffled_deck(self) -> list[Card]:
        suits, ranks = _SUIT_ORDERS[self.numbering][self.suits], range(1, KING + 1)
        if self.numbering == "kpat":
            deck = [make_card(rank, suit) for rank in ranks for suit in suits] * 2
        else:
            deck = [make_card(rank, suit) for suit in suits for rank in ranks] * 2
        uses_python = self.numbering == "pysol" and self.seed >= _PYSOL_MICROSOFT_SEEDS
        below = (_python_generator if uses_python else _microsoft_generator)(self.seed)
        for i in range(len(deck) - 1, 0, -1):
            j = below(i + 1)
            deck[i], deck[j] = deck[j], deck[i]
        return deck


def _microsoft_generator(seed: int) -> Callable[[int], int]:
    def below(limit: int) -> int:
        nonlocal seed
        seed = (214013 * seed + 2531011) % 2**31
        return (seed >> 16) % limit

    return below


def _python_generator(seed: int) -> Callable[[int], int]:
    generator = random.Random(seed)
    return lambda limit: int(generator.random() * limit)
