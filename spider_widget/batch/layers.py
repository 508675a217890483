"""Moves for a whole layer of positions at once.

A layer is an array of stack numbers with one row for each column of the table and one entry in
a row for each position. Every function here treats all positions in a few NumPy calls.
"""

from __future__ import annotations

from bisect import bisect_right
from enum import Enum, auto
from typing import Final, NamedTuple

import numpy as np

from ..engine.cards import RANK_BITS
from ..engine.moves import DEAL, MOVES, Move
from .stacks import Flags, Ints, Stacks, shifted

_NO_RANK: Final = 99


class Reach(Enum):
    """Which moves a search tries. All but the last use only the first empty column."""

    WHOLE_RUNS = auto()
    SPLITS = auto()  # also part of a run onto a card
    FILLS = auto()  # only moves, splits included, that leave one empty column fewer
    EVERYTHING = auto()


class Moves(NamedTuple):
    """Many moves, each from one position of a layer."""

    parent: Ints
    source: Ints
    target: Ints
    cards: Ints

    def at_most(self, count: int) -> Moves:
        """If there are too many moves, those of the positions that come first in the layer."""
        if len(self.parent) <= count:
            return self
        kept = (np.bincount(self.parent).cumsum() <= count)[self.parent]
        return Moves(*(array[kept] for array in self))


def legal_moves(stacks: Stacks, layer: Ints, reach: Reach) -> Moves:
    length = stacks.length[layer]
    found = [] if reach is Reach.FILLS else [_onto_cards(stacks, layer, length, reach)]
    empty = layer < stacks.width
    if not found or empty.any():
        found.append(_into_empty_columns(stacks, layer, length, empty, reach))
    return found[0] if len(found) == 1 else Moves(*map(np.concatenate, zip(*found, strict=True)))


def _onto_cards(stacks: Stacks, layer: Ints, length: Ints, reach: Reach) -> Moves:
    rank = (stacks.card[layer] & RANK_BITS).astype(np.uint8)
    if reach is Reach.WHOLE_RUNS:
        needed = np.where(length, rank + length, _NO_RANK).astype(np.uint8)
        fits = needed[:, None] == rank
    else:
        # Unsigned, so a target that is no higher wraps round to a gap longer than any run.
        fits = rank - (rank + np.uint8(1))[:, None] < length.astype(np.uint8)[:, None]
    pair, parent = _divmod(fits.ravel().nonzero()[0], layer.shape[1])
    source, target = _divmod(pair, stacks.width)
    return Moves(parent, source, target, rank[target, parent] - rank[source, parent].astype(int))


def _divmod(numbers: Ints, divisor: int) -> tuple[Ints, Ints]:
    """Faster than NumPy's own, which has a short cut only for the quotient."""
    quotients = numbers // divisor
    return quotients, numbers - quotients * divisor


def _into_empty_columns(
    stacks: Stacks, layer: Ints, length: Ints, empty: Flags, reach: Reach
) -> Moves:
    if reach is Reach.EVERYTHING:
        target, parent = empty.nonzero()
        most = length[:, parent]
    else:
        parent = np.flatnonzero(empty.any(axis=0))
        target = empty[:, parent].argmax(axis=0)
        # Carrying a whole column into an empty one gains nothing.
        most = length[:, parent] - (stacks.below[layer[:, parent]] < stacks.width)
    if reach in (Reach.WHOLE_RUNS, Reach.SPLITS):
        source, hole = ((most == length[:, parent]) & (most > 0)).nonzero()
        cards = most[source, hole]
    else:
        source, hole, fewer = (most[..., None] > np.arange(stacks.ranks)).nonzero()
        cards = fewer + 1
    return Moves(parent[hole], source, target[hole], cards)


class Children:
    """The positions that moves lead to, known by the two stacks that each move changes.

    Most children are thrown away, so they are scored as they are and only the best are built.
    """

    def __init__(self, stacks: Stacks, layer: Ints, moves: Moves) -> None:
        self._layer = layer
        source, target = layer[moves.source, moves.parent], layer[moves.target, moves.parent]
        left, landed = stacks.move(source, target, moves.cards)
        # One array, so that a single look-up serves for all: four stacks, then the move.
        self._rows = np.array([left, landed, source, target, *moves])

    def __len__(self) -> int:
        return int(self._rows.shape[1])

    @property
    def left(self) -> Ints:
        """The stack that each move leaves on its source column."""
        return np.asarray(self._rows[0])

    @property
    def landed(self) -> Ints:
        """The stack that each move makes on its target column."""
        return np.asarray(self._rows[1])

    @property
    def moves(self) -> Ints:
        """Rows of parent, source, target and number of cards."""
        return self._rows[4:]

    def keep(self, chosen: Ints) -> None:
        self._rows = self._rows.take(chosen, axis=1)

    def change_and_total(self, field: Ints) -> tuple[Ints, Ints]:
        """For each child, what its move adds to a field's sum over the columns; and that sum."""
        left, landed, source, target = field.take(self._rows[:4], axis=0)
        change = left + landed - source - target
        of_parents = field.take(self._layer, axis=0).sum(axis=0)
        return change, change + of_parents.take(self._rows[4], axis=0)

    def layer(self) -> Ints:
        left, landed, _, _, parent, source, target, _ = self._rows
        layer: Ints = self._layer.take(parent, axis=1)
        each = np.arange(len(self))
        layer[source, each], layer[target, each] = left, landed
        return layer


class Seen:
    """The hashes of positions met. It may forget some, which costs time and proves nothing."""

    def __init__(self, bits: int) -> None:
        self._keys: Ints = np.zeros(1 << bits, np.int64)
        self._first: Ints = np.zeros(1 << bits, np.int64)
        self._mask = (1 << bits) - 1

    def new_among(self, keys: Ints) -> Ints:
        """The indices of the keys that were never added, the last of each equal group."""
        slots, each = keys >> 24 & self._mask, np.arange(len(keys))
        self._first[slots] = each
        owner = self._first[slots]
        is_first = (owner == each) | (keys[owner] != keys)
        is_new: Flags = is_first & (self._keys[slots] != keys | 1)
        return is_new.nonzero()[0]

    def add(self, keys: Ints) -> None:
        self._keys[keys >> 24 & self._mask] = keys | 1  # never 0, which marks a free slot


class Trail:
    """How each kept position was reached. Positions are numbered as they come, roots first."""

    def __init__(self, roots: int = 1) -> None:
        self._roots, self._starts = roots, [0]
        self._steps: list[Ints] = [np.zeros(roots, np.int64)]

    def extend(self, parents: Ints, moves: Ints | None) -> Ints:
        """Number the positions that moves (rows as in `Children`; None for the deal) lead to."""
        start = self._starts[-1] + len(self._steps[-1])
        move = 0 if moves is None else moves[1] << 8 | moves[2] << 4 | moves[3]
        self._starts.append(start)
        self._steps.append(shifted(parents, 12) | move)
        return np.arange(start, start + len(parents))

    def line_to(self, number: int) -> list[Move]:
        line = []
        while number >= self._roots:
            number, move = self.step_to(number)
            line.append(move)
        return line[::-1]

    def step_to(self, number: int) -> tuple[int, Move]:
        """The parent of a position that is no root, and the move from there."""
        batch = bisect_right(self._starts, number) - 1
        parent, move = divmod(int(self._steps[batch][number - self._starts[batch]]), 1 << 12)
        return parent, MOVES[move >> 8][move & 15][move >> 4 & 15] if move else DEAL
