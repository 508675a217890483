"""A shorter way to the table that a plan ends in.

The planner looks for good tables, and may come upon one by a long way round. Once the goal is
known, a beam search can head straight for it.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, product, takewhile
from typing import Final

import numpy as np

from ...batch.layers import Children, Reach, Seen, Trail, legal_moves
from ...batch.selection import lowest
from ...batch.stacks import Ints, Stacks, scrambled
from ...common.slices import Sliced
from ...engine.cards import UNKNOWN, turned_up
from ...engine.columns import Column
from ...engine.deck import MOST_CARDS
from ...engine.lines import positions_along
from ...engine.moves import Move
from ...engine.position import Position

_WIDTH: Final = 64
# What is added up over a position's columns: runs that must leave, runs that must come, a hash.
_TO_LEAVE, _TO_COME, _KEY = range(3)


def shortened(start: Position, plan: Sequence[Move]) -> Sliced[list[Move]]:
    """The plan, or a shorter one to the same columns in any order."""
    deal = [move for move in plan if move.is_deal]
    moves = [move for move in plan if not move.is_deal]
    end = positions_along(start, moves)[-1]
    # A move gives one card a new seat, so a plan whose every move is needed for that is shortest.
    is_shortest = len(moves) <= max((_seats(end) - _seats(start)).total(), 1)
    line = None if is_shortest else (yield from way_to(start, end, len(moves) - 1))
    return (moves if line is None else line) + deal


def way_to(start: Position, end: Position, most_moves: int) -> Sliced[list[Move] | None]:
    """A line to the columns of `end`, in any order. None if the search finds none."""
    for goal in dict.fromkeys([_in_nearest_order(start, end), end.columns]):
        line = yield from _way_to(start, goal, len(end.done) - len(start.done), most_moves)
        if line is not None:
            return line
    return None


def _seats(position: Position) -> Counter[tuple[int, int]]:
    """Each known card with what it lies on. The floor and all unknown cards count alike."""
    return Counter(
        (beneath if beneath < UNKNOWN else UNKNOWN, card)
        for column in position.columns
        for beneath, card in pairwise((UNKNOWN, *column))
        if card < UNKNOWN
    )


def _in_nearest_order(start: Position, end: Position) -> tuple[Column, ...]:
    """The end's columns, each where most of it lies already. Only known cards can change place."""

    def in_place(pair: tuple[int, int]) -> tuple[int, bool]:
        cards = zip(start.columns[pair[0]], end.columns[pair[1]], strict=False)
        return len([*takewhile(lambda both: both[0] == both[1], cards)]), pair[0] == pair[1]

    free = [i for i, column in enumerate(end.columns) if all(card.is_known for card in column)]
    chosen: dict[int, int] = {}
    for place, column in sorted(product(free, free), key=in_place, reverse=True):
        if place not in chosen and column not in chosen.values():
            chosen[place] = column
    return tuple(end.columns[chosen.get(place, place)] for place in range(len(end.columns)))


def _way_to(
    start: Position, goal: tuple[Column, ...], sets: int, most_moves: int
) -> Sliced[list[Move] | None]:
    """A line to the goal that finishes so many sets, and turns no card before its last move."""
    stacks, seen, trail = _Distances(goal, start.ranks), Seen(14), Trail()
    layer, numbers = stacks.lay_out(start.columns), np.zeros(1, np.int64)
    sums, is_open = stacks.sums[layer].sum(axis=0), np.ones(1, bool)
    for moves_left in range(most_moves, -1, -1):
        distance = sums[:, _TO_LEAVE] + sums[:, _TO_COME]
        if not distance.all():
            return trail.line_to(int(numbers[distance.argmin()]))
        is_open &= _fewest_moves(sums, sets) <= moves_left
        if not is_open.any():
            break
        seen.add(sums[:, _KEY])
        layer, numbers = layer[:, is_open], numbers[is_open]
        children = Children(stacks, layer, legal_moves(stacks, layer, Reach.EVERYTHING))
        _, sums = children.change_and_total(stacks.sums)
        new = seen.new_among(sums[:, _KEY])
        new = new[_fewest_moves(sums[new], sets) < moves_left]
        kept = new[lowest(sums[new, _TO_LEAVE] + sums[new, _TO_COME], _WIDTH)]
        children.keep(kept)
        layer, sums = children.layer(), sums[kept]
        numbers = trail.extend(numbers[children.moves[0]], children.moves)
        is_open = np.maximum(stacks.card[children.left], stacks.card[children.landed]) != UNKNOWN
        if moves_left % 8 == 7:
            yield
    return None


def _fewest_moves(sums: Ints, sets: int) -> Ints:
    """A lower bound: a move takes one run off and lays one down, and a set leaves by itself."""
    return np.maximum(sums[:, _TO_LEAVE] - sets, sums[:, _TO_COME])


class _Distances(Stacks):
    """Stacks that know how far each is from the goal's column in the same place."""

    def __init__(self, goal: tuple[Column, ...], ranks: int) -> None:
        super().__init__(len(goal), ranks)
        # By column and height: the goal's card, the rest of its run, and the runs from there on.
        self._goal = np.zeros((len(goal), MOST_CARDS + 1, 3), np.int64)
        for table, column in zip(self._goal, goal, strict=True):
            above = rest = runs = 0
            for height in reversed(range(len(column))):
                card = turned_up(column[height])
                rest, runs = (rest + 1, runs) if card == above + 1 and rest else (1, runs + 1)
                table[height], above = (card, rest, runs), card
        self.sums: Ints = self._field("sums", np.int64, 3)
        self._column, self._height = self._field("_column"), self._field("_height")
        self._in_place = self._field("_in_place")  # cards, from the floor up
        self._column[: self.width] = np.arange(self.width)
        self.key[: self.width] = scrambled(np.arange(1, self.width + 1))
        self.sums[: self.width, _TO_COME] = self._goal[:, 0, 2]

    def _describe(self, new: slice) -> None:
        card, length, below = self.card[new], self.length[new], self.below[new]
        column, height, in_place = self._column[below], self._height[below], self._in_place[below]
        wanted, rest, _ = self._goal[column, height].T
        fitting = np.minimum(length, rest) * ((in_place == height) & (wanted == card + length - 1))
        in_place += fitting
        to_leave = self.sums[below, _TO_LEAVE] + (fitting < length)
        self.sums[new] = np.stack([to_leave, self._goal[column, in_place, 2], self.key[new]], 1)
        self._column[new], self._height[new] = column, height + length
        self._in_place[new] = in_place
        length[card == UNKNOWN] = 0  # it can't move
