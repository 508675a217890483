"""Moves, and their text: `ed1`, `ab3`, `deal`."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Final

from .cards import KING
from .errors import NotationError, as_int

COLUMN_LETTERS: Final = "abcdefghij"
MOST_COLUMNS: Final = len(COLUMN_LETTERS)


@dataclass(frozen=True, order=True, slots=True)
class Move:
    """Take `count` cards from column `source` to column `target`; columns count from 0.

    The deal is a move too: `is_deal` tells it apart.

    >>> print(Move(4, 3, 1))
    ed1
    """

    source: int
    target: int
    count: int

    def __post_init__(self) -> None:
        if type(self.source) is type(self.target) is type(self.count) is int:
            return
        for name in "source", "target", "count":
            given = getattr(self, name)
            if (number := as_int(given)) is None:
                raise NotationError(
                    f"a Move's {name} must be a whole number, not {given!r:.40}: "
                    "write Move(0, 1, 1), or just its text, 'ab1'"
                )
            object.__setattr__(self, name, number)

    @property
    def is_deal(self) -> bool:
        """Whether this is the deal from the stock, whose columns are -1 and whose count is 0."""
        return self.count == 0 and self.source == self.target == -1

    def __str__(self) -> str:
        if self.is_deal:
            return "deal"
        return f"{column_letter(self.source)}{column_letter(self.target)}{self.count}"

    def __repr__(self) -> str:
        return f"<Move {self}>"


DEAL: Final = Move(-1, -1, 0)

# Every possible move, made once: MOVES[source][count][target].
MOVES: Final = [
    [[Move(source, target, count) for target in range(MOST_COLUMNS)] for count in range(KING + 1)]
    for source in range(MOST_COLUMNS)
]

_MOVE_TEXT: Final = re.compile(r"([a-z])([a-z])([0-9]{1,3})?")


def column_letter(index: int) -> str:
    return chr(ord("a") + index) if 0 <= index < 26 else f"[{index}]"


def parse_move(text: str) -> tuple[int, int, int | None]:
    """Read one move as source, target and count; the count is None where it was left out."""
    word = text.strip().lower()
    if word == "deal":
        return DEAL.source, DEAL.target, DEAL.count
    match = _MOVE_TEXT.fullmatch(word)
    if match is None:
        raise NotationError(
            f"{text[:30]!r} is not a move: write two column letters and perhaps a count "
            "('ed', 'ab3'), or 'deal'"
        )
    source, target, count = match.groups()
    return ord(source) - ord("a"), ord(target) - ord("a"), None if count is None else int(count)
