"""Choosing which positions stay in a beam. Ties go by index, so all machines choose alike."""

from __future__ import annotations

from typing import Any, Final, TypeVar

import numpy as np

from .stacks import Flags, Ints, shifted

# A named tuple of arrays, each with one entry for each position along its last axis.
Batch = TypeVar("Batch", bound=tuple[Any, ...])

_INDEX_BITS: Final = 22
_COST_BITS: Final = 20
_INDEX: Final = (1 << _INDEX_BITS) - 1


def size(batch: Batch) -> int:
    return int(batch[0].shape[-1])


def only(batch: Batch, chosen: Ints | Flags) -> Batch:
    """The positions with these indices, or those where a boolean array is true."""
    if chosen.dtype == bool:
        chosen = chosen.nonzero()[0]
    return type(batch)(*[array.take(chosen, axis=-1) for array in batch])


def joined(batches: list[Batch]) -> Batch:
    return type(batches[0])(*[np.concatenate(a, axis=-1) for a in zip(*batches, strict=True)])


def lowest(cost: Ints, count: int, group: Ints | None = None) -> Ints:
    """The indices of the lowest costs, lowest first. With groups, `count` from each in turn."""
    if group is None or not group.any():
        return np.sort(shifted(cost, _INDEX_BITS) | np.arange(len(cost)))[:count] & _INDEX
    order, place = _placings(shifted(group, _COST_BITS + _INDEX_BITS), cost)
    return order[place < count]


def _placings(group: Ints, cost: Ints) -> tuple[Ints, Ints]:
    """Indices by group, of which the high bits count, and then by cost; and the place of each."""
    each, shift = np.arange(len(cost)), _COST_BITS + _INDEX_BITS
    cost = cost - cost.min()
    packed = np.sort(group >> shift << shift | shifted(cost, _INDEX_BITS) | each)
    group, first = packed >> shift, each.copy()
    first[1:] *= group[1:] != group[:-1]
    return packed & _INDEX, each - np.maximum.accumulate(first)


class Variety:
    """Keeps a beam from filling up with rearrangements of one position.

    Positions of one *family* differ only by moves that can be taken back. Each pays `price` for
    every doubling of the number of its better relatives.
    """

    def __init__(self, price: float) -> None:
        self._prices = np.rint(price * np.log2(np.arange(1, 4097))).astype(np.int64)

    def choose(self, cost: Ints, family: Ints, width: int, group: Ints | None = None) -> Ints:
        """The indices of the `width` positions to keep, or of so many from each group."""
        if len(cost) <= width:
            return np.arange(len(cost))
        order, relatives = _placings(family, cost)
        priced = cost[order] + self._prices.take(relatives, mode="clip")
        return np.take(order, lowest(priced, width, None if group is None else group[order]))
