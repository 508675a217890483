"""Columns as numbers, so that a whole layer of positions is one small array.

A *stack* is a column that the search has met: one run, lying on a shorter stack. Each is stored
once, with all that a search wants to know about it. A position is then one stack number for each
column, taking a run off is a look-up, and a column may be of any length.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Final

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ..engine.cards import FACE_DOWN_BIT, RANK_BITS

Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]

FLOOR: Final = 0  # what the first run of a column lies on, in place of a card
FIRST_CAPACITY: Final = 4096
_SCRAMBLER: Final = np.int64(0x2545F4914F6CDD1D)


def shifted(numbers: Ints, bits: int) -> Ints:
    """`numbers << bits`, in 64 bits. In a browser, NumPy's indices and `arange` have only 32."""
    return numbers.astype(np.int64, copy=False) << bits


def scrambled(numbers: Ints) -> Ints:
    """A 64-bit hash of each number."""
    bits: Ints = numbers * _SCRAMBLER
    bits ^= bits >> 29
    bits *= _SCRAMBLER
    return bits


class Stacks:
    """A growing table of stacks. Stacks 0 to `width - 1` are the empty columns.

    A subclass adds fields with `_field` and fills them in `_describe`.
    """

    def __init__(self, width: int, ranks: int, memo_bits: int = 14) -> None:
        self.width, self.ranks = width, ranks
        self.size = width
        self._capacity = FIRST_CAPACITY
        self._fields: list[str] = []
        self.card: Ints = self._field("card")  # the exposed card
        self.length: Ints = self._field("length")  # of the run that it ends
        self.under: Ints = self._field("under")  # the card that the run lies on, as it lies
        self.below: Ints = self._field("below")  # the stack that is left when the run goes
        self.key: Ints = self._field("key")  # a hash of the cards
        # What is left of the stack once exposed: itself, unless it ends in a finished set.
        self._settled: Ints = self._field("_settled")
        self._settled[:width] = np.arange(width)
        # Most pushes have been asked for before, by another position with the same column.
        self._asked: Ints = np.zeros(1 << memo_bits, np.int64)
        self._answer: Ints = np.zeros(1 << memo_bits, np.int64)

    def push(self, onto: Ints, card: Ints, length: Ints | int) -> Ints:
        """The stacks that result from laying runs, given by exposed card and length, on stacks.

        A face-down bit in `card` says that the card beneath the run is still face down.
        """
        asked = shifted(onto, 12) | card << 4 | length
        slots = (asked * _SCRAMBLER >> 32) & (len(self._asked) - 1)
        stacks: Ints = self._answer[slots]
        new = (self._asked[slots] != asked).nonzero()[0]
        if len(new):
            distinct, which = np.unique(asked[new], return_inverse=True)
            made = self._make(distinct >> 12, distinct >> 4 & 255, distinct & 15)
            stacks[new] = answers = self._settled[made][which]
            slots = slots[new]
            self._asked[slots], self._answer[slots] = asked[new], answers
        return stacks

    def move(self, source: Ints, target: Ints, count: Ints) -> tuple[Ints, Ints]:
        """What becomes of sources and of targets when `count` cards go from one to the other."""
        below, card, stays = self.below[source], self.card[source], self.length[source] - count
        left, split = self._settled[below], stays.nonzero()[0]
        if not len(split):
            return left, self.push(target, card, count)
        # What stays of a run is laid down anew. One push for all is faster than two.
        exposed = card[split] + count[split] | self.under[source[split]] & FACE_DOWN_BIT
        pushed = self.push(
            np.concatenate([target, below[split]]),
            np.concatenate([card, exposed]),
            np.concatenate([count, stays[split]]),
        )
        left[split] = pushed[len(target) :]
        return left, pushed[: len(target)]

    def lay_out(self, columns: Sequence[Sequence[int]]) -> Ints:
        """A layer of the one position with these columns."""
        stacks, runs = np.arange(self.width), [_runs_of(column) for column in columns]
        for level in range(max(map(len, runs))):
            tall = [(index, *own[level]) for index, own in enumerate(runs) if len(own) > level]
            index, card, length = np.array(tall, np.int64).T
            new = self._make(stacks[index], card, length)
            stacks[index] = np.arange(new.start, new.stop)
        return stacks[:, None]

    def _make(self, onto: Ints, card: Ints, length: Ints) -> slice:
        exposed, covers_face_down = card & ~FACE_DOWN_BIT, card & FACE_DOWN_BIT
        under = self.card[onto] | covers_face_down
        joins = (under == exposed + length).nonzero()[0]
        if len(joins):
            joined = onto[joins]
            length[joins] += self.length[joined]
            under[joins] = self.under[joined]
            onto[joins] = self.below[joined]

        new = self._allocate(len(onto))
        self.card[new], self.length[new] = exposed, length
        self.under[new], self.below[new] = under, onto
        self.key[new] = scrambled(self.key[onto] + (under << 12 | exposed << 4 | length))
        self._describe(new)
        itself = np.arange(new.start, new.stop)
        self._settled[new] = np.where(length == self.ranks, self._settled[onto], itself)
        return new

    def _describe(self, new: slice) -> None:
        """Fill in a subclass's fields for new stacks."""

    def _field(self, name: str, dtype: DTypeLike = np.int64, *shape: int) -> NDArray[Any]:
        self._fields.append(name)
        return np.zeros((self._capacity, *shape), dtype)

    def _allocate(self, count: int) -> slice:
        new = slice(self.size, self.size + count)
        if new.stop > self._capacity:
            self._capacity = 2 * new.stop
            for name in self._fields:
                old = getattr(self, name)
                grown = np.zeros((self._capacity, *old.shape[1:]), old.dtype)
                grown[: self.size] = old[: self.size]
                setattr(self, name, grown)
        self.size = new.stop
        return new


def _runs_of(column: Sequence[int]) -> list[tuple[int, int]]:
    """A column as `push` wants it, buried run first. Each face-down card is a run of its own."""
    runs: list[tuple[int, int]] = []
    for beneath, card in zip((FLOOR, *column), column, strict=False):
        if beneath == card + 1 and card & RANK_BITS and not card & FACE_DOWN_BIT:
            runs[-1] = (runs[-1][0] - 1, runs[-1][1] + 1)
        else:
            runs.append((card & ~FACE_DOWN_BIT | beneath & FACE_DOWN_BIT, 1))
    return runs
