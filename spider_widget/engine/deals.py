"""Numbered deals: the same cards as KPat or PySolFC give for a seed. They never change."""

from __future__ import annotations

import random
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

from ..common.errors import SpiderError, one_of, whole_number
from .cards import KING, Card, make_card, turned_down
from .moves import MOST_COLUMNS
from .position import Position, make_position

HIGHEST_KPAT_SEED: Final = 2**31 - 1
MOST_DIGITS: Final = 100  # of a typed number, with whatever parts them
_PYSOL_MICROSOFT_SEEDS: Final = 32_000
# "pysol-ms" has the numbers that PySolFC writes as ms100000, which are not its deals 100000.
_HIGHEST_SEEDS: Final = {"kpat": HIGHEST_KPAT_SEED, "pysol": None, "pysol-ms": 2**33 - 1}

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
        name = one_of("numbering", numbering, _HIGHEST_SEEDS)
        if seed is None:
            seed = random.SystemRandom().randint(1, HIGHEST_KPAT_SEED)
        elif isinstance(seed, str) and (written := read_pysol_number(seed)):
            if name != "kpat":
                seed, name = written[0], "pysol-ms" if written[1] else name
            elif not seed.strip("# ").isdecimal():
                raise SpiderError(
                    f'seed {seed!r:.40} is as PySolFC writes it: add numbering="pysol"'
                )
        number = whole_number("seed", seed, 1, _HIGHEST_SEEDS[name])
        return cls(one_of("suits", suits, (1, 2, 4)), number, name)

    @property
    def program(self) -> str:
        """Whose deal it is: "kpat" or "pysol"."""
        return self.numbering.removesuffix("-ms")

    @property
    def text(self) -> str:
        """The number as that program takes it."""
        return f"ms{self.seed}" if self.numbering == "pysol-ms" else str(self.seed)

    def position(self, deal_on_empty: bool = False) -> Position:
        deck = self._shuffled_deck()
        columns: list[list[Card]] = [[] for _ in _ROW]
        for index in _DEALING_ORDERS[self.program]:
            columns[index].append(turned_down(deck.pop()))
        stock = [[deck.pop() for _ in _ROW] for _ in range(5)]
        if self.numbering == "kpat":
            stock = [row[::-1] for row in stock]
        return make_position(columns, stock, deal_on_empty=deal_on_empty)

    def _shuffled_deck(self) -> list[Card]:
        suits, ranks = _SUIT_ORDERS[self.program][self.suits], range(1, KING + 1)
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


def read_pysol_number(text: str) -> tuple[int, bool] | None:
    """The number in "1234-5678" or "# ms100000", and whether it has "ms". None for other text."""
    found = re.fullmatch(r"[#\s]{0,3}(ms ?)?([0-9][0-9\s_.,-]*)", text, re.IGNORECASE)
    if found is None or len(found[2]) > MOST_DIGITS:
        return None
    return int(re.sub("[^0-9]", "", found[2])), bool(found[1])


def _microsoft_generator(seed: int) -> Callable[[int], int]:
    state = seed

    def below(limit: int) -> int:
        nonlocal state
        state = (214013 * state + 2531011) % 2**32
        drawn = state >> 16
        # Microsoft's seeds end at 2**31. PySolFC gets two more ranges of deals from a 16th bit.
        if seed >= 2**32:
            return (drawn + 1) % limit
        return (drawn | 0x8000 if seed >= 2**31 else drawn & 0x7FFF) % limit

    return below


def _python_generator(seed: int) -> Callable[[int], int]:
    generator = random.Random(seed)
    return lambda limit: int(generator.random() * limit)
