"""An easier game than Spider after its last deal. What is lost in it is lost in Spider too.

A *pile* is a stretch of face-up cards that descend by rank, in any suits. In each column, the head
of the top pile and all beneath it are *fixed*, unless that pile stands on the table. All other
cards are *loose*. The easier game forgets where those lie, so that the positions which differ
by moves that can be taken back are one *outline*. docs/methods.md has the argument.
"""

from __future__ import annotations

from collections.abc import Generator, Iterable, Iterator
from functools import lru_cache
from typing import Final, NamedTuple

from ..engine.cards import FACE_DOWN_BIT, KING, RANK_BITS, SUITS, make_card

MOST_REMEMBERED: Final = 200_000  # outlines, which bounds memory


class Outline(NamedTuple):
    fixed: tuple[bytes, ...]  # of each column, sorted; empty where nothing is fixed
    loose: bytes  # sorted

    @property
    def in_play(self) -> bytes:
        """The cards of the top piles."""
        return self.loose + bytes([column[-1] for column in self.fixed if column])


@lru_cache(maxsize=4096)
def _fixed_and_loose(column: bytes) -> tuple[bytes, bytes]:
    for start in range(len(column) - 1, 0, -1):
        if column[start - 1] & (FACE_DOWN_BIT | RANK_BITS) != (column[start] & RANK_BITS) + 1:
            return column[: start + 1], column[start + 1 :]
    return b"", column


def outline_of(columns: Iterable[bytes], more_loose: bytes = b"") -> Outline:
    fixed, loose = zip(*map(_fixed_and_loose, columns), strict=True)
    return Outline(tuple(sorted(fixed)), bytes(sorted(b"".join(loose) + more_loose)))


def children(outline: Outline) -> Iterator[Outline]:
    """The outlines after each move of a fixed head for which there is room."""
    fixed, loose = outline
    # For each rank: the cards in play that could take one, less the loose ones that need a place.
    room = [0] * (KING + 1)
    for card in outline.in_play:
        room[(card & RANK_BITS) - 1] += 1
    for card in loose:
        room[card & RANK_BITS] -= 1
    room[0] = 1  # an ace takes no card, so it costs nothing to keep one bare
    spare_columns = fixed.count(b"") + sum(places for places in room if places < 0)

    for index, column in enumerate(fixed):
        if not column:
            continue
        # The head needs a place, and the last card of the run that goes with it must be bare.
        head = last = column[-1]
        while room[(last & RANK_BITS) - 1] <= 0 and last - 1 in loose:
            last -= 1
        if (room[head & RANK_BITS] <= 0) + (room[(last & RANK_BITS) - 1] <= 0) <= spare_columns:
            rest = column[:-2] + bytes([column[-2] & ~FACE_DOWN_BIT])
            yield outline_of([*fixed[:index], rest, *fixed[index + 1 :]], loose + column[-1:])


class Relaxation:
    """Searches the easier game, whose goal is to have every rank of one suit in play."""

    def __init__(self, ranks: int) -> None:
        self._sets = [{make_card(rank + 1, suit) for rank in range(ranks)} for suit in SUITS]
        self._is_lost: dict[Outline, bool] = {}

    def is_goal(self, outline: Outline) -> bool:
        return any(map(set(outline.in_play).issuperset, self._sets))

    def is_lost(self, outline: Outline) -> Generator[int, None, bool]:
        """Depth first: every move leaves fewer fixed cards. Yields 1 before each expansion."""
        if outline not in self._is_lost:
            yield 1
            is_lost = not self.is_goal(outline)
            untried = children(outline)
            while is_lost and (child := next(untried, None)):
                is_lost = yield from self.is_lost(child)
            if len(self._is_lost) >= MOST_REMEMBERED:
                self._is_lost.clear()
            self._is_lost[outline] = is_lost
        return self._is_lost[outline]
