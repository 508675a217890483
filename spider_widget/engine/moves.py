"""Moves, and their text: `ed1`, `ab3`, `deal`."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any, Final

from ..common.errors import SpiderError, advising, as_int
from ..common.wording import listed
from .cards import KING
from .errors import NotationError

COLUMN_LETTERS: Final = "abcdefghij"
MOST_COLUMNS: Final = len(COLUMN_LETTERS)

_HOW_TO_MAKE: Final = "write Move(0, 1, 1), or pass just its text, as in game.move('ab1')"


@dataclass(frozen=True, order=True, slots=True, init=False)
class Move:
    """Take `count` cards from column `source` to column `target`; columns count from 0.

    The deal is a move too: `is_deal` tells it apart.

    >>> print(Move(4, 3, 1))
    ed1
    """

    source: int
    target: int
    count: int

    @advising(f"a Move takes a source, a target and a count: {_HOW_TO_MAKE}")
    def __init__(self, source: int, target: int, count: int) -> None:
        for name, given in ("source", source), ("target", target), ("count", count):
            if (number := as_int(given)) is None:
                raise NotationError(
                    f"a Move's {name} must be a whole number, not {given!r:.40}: {_HOW_TO_MAKE}"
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


class MoveList(list[Move]):
    """A list in which a move is also found by its text. Text without a count fits any count.

    >>> "ed" in MoveList([Move(4, 3, 1)])
    True
    """

    __slots__ = ()

    def __contains__(self, move: object) -> bool:
        return bool(self._fitting(move)) if isinstance(move, str) else super().__contains__(move)

    def count(self, move: Move | str) -> int:
        return len(self._fitting(move)) if isinstance(move, str) else super().count(move)

    def index(self, move: Move | str, *bounds: Any) -> int:
        return super().index(self._meant(move), *bounds)

    def remove(self, move: Move | str) -> None:
        super().remove(self._meant(move))

    def _fitting(self, text: str) -> list[Move]:
        source, target, count = parse_move(text)
        between = (move for move in self if (move.source, move.target) == (source, target))
        return [move for move in between if count in (None, move.count)]

    def _meant(self, move: Move | str) -> Move:
        if not isinstance(move, str):
            return move
        fitting = sorted(set(self._fitting(move)))
        if not fitting:
            raise SpiderError(f"{move!r} is not among these moves")
        if len(fitting) > 1:
            raise SpiderError(f"{move!r} may be {listed(fitting, 'or')}: give the count")
        return fitting[0]


DEAL: Final = Move(-1, -1, 0)

# Every possible move, made once: MOVES[source][count][target].
MOVES: Final = [
    [[Move(source, target, count) for target in range(MOST_COLUMNS)] for count in range(KING + 1)]
    for source in range(MOST_COLUMNS)
]

_MOVE_TEXT: Final = re.compile(r"([a-z])([a-z])([0-9]{1,3})?")
_NUMBERED_MOVE_TEXT: Final = re.compile(r"([1-9]|10)-([1-9]|10)(?:x([0-9]{1,3}))?")


def column_letter(index: int) -> str:
    return chr(ord("a") + index) if 0 <= index < 26 else f"[{index}]"


def parts_of(move: Move | str) -> tuple[int, int, int | None]:
    """The source, target and count of a move or of its text."""
    if isinstance(move, Move):
        return move.source, move.target, move.count
    if isinstance(move, str):
        return parse_move(move)
    raise NotationError(f"a move is a Move or its text ('ed', 'ab3', 'deal'), not {move!r:.40}")


def parse_move(text: str) -> tuple[int, int, int | None]:
    """Read one move as source, target and count; the count is None where it was left out."""
    word = text.strip().lower()
    if word == "deal":
        return DEAL.source, DEAL.target, DEAL.count
    match = _MOVE_TEXT.fullmatch(word) or _NUMBERED_MOVE_TEXT.fullmatch(word)
    if match is None:
        raise NotationError(
            f"{text[:30]!r} is not a move: write two column letters and perhaps a count "
            "('ed', 'ab3'), the same with columns from 1 to 10 ('5-4', '1-2x3'), or 'deal'"
        )
    source, target, count = match.groups()
    return _column(source), _column(target), None if count is None else int(count)


def _column(label: str) -> int:
    return int(label) - 1 if label.isdigit() else ord(label) - ord("a")


class SolverMoves(MoveList):
    """A line that the solver found. So is any slice of it, and a game that plays one notes that."""

    __slots__ = ()

    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        return SolverMoves(found) if isinstance(index, slice) else found
