"""The search for a way to a card, a column or a set, with the cards in sight.

It goes breadth first. While it keeps every position, a line that it finds is a shortest one, and
finding none proves that there is none. A layer that grows too wide is cut to its most promising
positions, and from then on nothing is proved.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final, NamedTuple

import numpy as np

from ...batch.layers import Children, Reach, Trail, legal_moves
from ...batch.selection import Variety
from ...batch.stacks import FLOOR, Flags, Ints, Stacks, scrambled
from ...common.slices import Sliced
from ...engine.cards import FACE_DOWN_BIT, KING, RANK_BITS, SUIT_SHIFT, SUITS, UNKNOWN
from ...engine.moves import Move
from ...engine.position import Position
from .goals import Goal, without_detours

WIDTHS: Final = 100, 500, 2500  # of the layers, in one search after another
MOST_MOVES: Final = 60
MOST_POSITIONS: Final = 500_000  # that one search meets: about 60 MB
_AT_ONCE: Final = 250  # positions whose moves are tried in one slice
_FAR: Final = 100
_VARIETY: Final = Variety(price=3)

# What is added up over the columns of a position.
_CARDS, _HIDDEN, _EMPTY, _MESS = range(4)


class Way(NamedTuple):
    """A line to the goal, or None. `is_proved` says that none is shorter, or that there is none."""

    moves: list[Move] | None
    is_proved: bool


def way_to(
    goal: Goal, start: Position, position: Position, widths: Sequence[int] = WIDTHS
) -> Sliced[Way]:
    """Search from a masked position for the goal as it stood at `start`, until there is a proof."""
    best: list[Move] | None = None
    for width in widths:
        most_moves = len(best) - 1 if best else MOST_MOVES
        moves, is_whole = yield from _search(goal, start, position, width, most_moves)
        if moves:
            best = without_detours(goal, start, moves, position)
        if is_whole:
            return Way(best, True)
    return Way(best, False)


def _search(
    goal: Goal, start: Position, position: Position, width: int, most_moves: int
) -> Sliced[Way]:
    """With fewer than `MOST_MOVES`, a proof only says that there is no line within them."""
    stacks, trail, seen = _Columns(len(start.columns), start.ranks), Trail(), set[bytes]()
    at_start = stacks.sums_of(stacks.lay_out(start.columns))
    layer, numbers = stacks.lay_out(position.columns), np.zeros(1, np.int64)
    stacks.new_among(layer, seen)
    is_whole = True
    for _ in range(most_moves):
        layers, trails = [], []
        for first in range(0, len(numbers), _AT_ONCE):
            some = layer[:, first : first + _AT_ONCE]
            children = Children(stacks, some, legal_moves(stacks, some, Reach.EVERYTHING))
            children.keep(stacks.new_among(children.layer(), seen))
            layers.append(children.layer())
            trails.append(trail.extend(numbers[first + children.moves[0]], children.moves))
            if (reached := _reaches(goal, at_start, stacks.sums_of(layers[-1]))).any():
                return Way(trail.line_to(int(trails[-1][reached.argmax()])), is_whole)
            if len(seen) > MOST_POSITIONS:
                return Way(None, False)
            yield
        layer, numbers = np.concatenate(layers, axis=1), np.concatenate(trails)
        if not len(numbers):
            return Way(None, is_whole)
        if len(numbers) > width:
            families = stacks.family[layer].sum(axis=0)
            kept = _VARIETY.choose(stacks.distance(goal, layer), families, width)
            layer, numbers, is_whole = layer[:, kept], numbers[kept], False
    return Way(None, is_whole and most_moves < MOST_MOVES)


def _reaches(goal: Goal, at_start: Ints, sums: Ints) -> Flags:
    gain = sums - at_start
    if goal == Goal.COLUMN:
        return np.asarray(gain[:, _EMPTY] > 0)
    return np.asarray(gain[:, _HIDDEN if goal == Goal.CARD else _CARDS] < 0)


class _Columns(Stacks):
    """Stacks that know what each adds to a goal. Their keys are no hashes: none can collide."""

    def __init__(self, width: int, ranks: int) -> None:
        super().__init__(width, ranks)
        self._keys: dict[int, int] = {}
        self._sums: Ints = self._field("_sums", np.int64, 4)
        self._sums[:width, _EMPTY] = 1
        self._joins: Ints = self._field("_joins")  # a bit for each card that lies on its next
        self.family: Ints = self._field("family")  # a hash of what lies beneath the top pile

    def sums_of(self, layer: Ints) -> Ints:
        return np.asarray(self._sums[layer].sum(axis=0))

    def new_among(self, layer: Ints, seen: set[bytes]) -> Ints:
        """Note the positions of a layer, in any order of columns, and say which are new."""
        rows = np.sort(self.key[layer].T.astype(np.int32, order="C"))
        new = []
        for index, row in enumerate(rows.view(f"V{4 * self.width}").ravel().tolist()):
            if row not in seen:
                seen.add(row)
                new.append(index)
        return np.array(new, np.int64)

    def distance(self, goal: Goal, layer: Ints) -> Ints:
        """A guess at the work that is left: the mess on the table, and that in the goal's way."""
        mess, hidden = self._sums[layer, _MESS], self._sums[layer, _HIDDEN]
        if goal == Goal.SET:
            joins = np.bitwise_or.reduce(self._joins[layer], axis=0)
            of_suits = [
                joins >> (suit << SUIT_SHIFT) & (1 << KING) - 1 for suit in range(len(SUITS))
            ]
            in_the_way = KING - np.bitwise_count(of_suits).max(axis=0).astype(np.int64)
        else:
            will_do = hidden > 0 if goal == Goal.CARD else (hidden == 0) & (mess > 0)
            in_the_way = np.where(will_do, mess, _FAR).min(axis=0)
        return np.asarray(mess.sum(axis=0) + 4 * in_the_way)

    def _describe(self, new: slice) -> None:
        card, length, under, below = (
            a[new] for a in (self.card, self.length, self.under, self.below)
        )
        exact = (self.key[below] << 20 | under << 12 | card << 4 | length).tolist()
        self.key[new] = [self._keys.setdefault(each, len(self._keys) + 1) for each in exact]

        is_known, covers = card != UNKNOWN, under >= FACE_DOWN_BIT
        fits = under & RANK_BITS == (card & RANK_BITS) + length
        sums = self._sums[below] * [1, 1, 0, 1]
        sums[:, _CARDS] += length
        sums[:, _HIDDEN] += covers
        sums[:, _MESS] += is_known * np.where(fits, 1, np.where(under == FLOOR, 2, 3))
        self._sums[new] = sums
        self.family[new] = np.where(fits, self.family[below], scrambled(self.key[below]))
        self._joins[new] = self._joins[below] | (2 ** (length - 1) - 1) << card
        length[~is_known] = 0  # it can't move
