"""The value of a column: a recurrent network reads it, run by run, from the floor up.

    state = clipped_relu(state_below @ recurrent + embeddings of the run's features)

A linear readout of each state gives that run's value, and the top run adds a second readout. A
position's value is the sum over its columns, so a move is judged from the two that it changes.
Since a stack is one run on a shorter stack, each new stack takes just one step of the network.

The guide is a second network of the same shape. The two run side by side, as one with a state of
twice the size, and so every output here is a pair: the column's value, and its guide.
"""

from __future__ import annotations

from functools import cache
from typing import Final

import numpy as np

from ...batch.stacks import Ints
from ...engine.cards import KING, RANK_BITS, UNKNOWN
from .features import BREAK, FACE_DOWN, FITS, FLOOR, RANK_SLOTS, Features
from .weights import COLUMN_TABLES, GUIDE, STATE, Floats, Networks, clipped_relu, matmul

_UNDER, _HEAD = np.ogrid[: UNKNOWN + 1, : KING + 1]
_STEP: Final = (_UNDER & RANK_BITS) - _HEAD
# By the card beneath a run, or 0 for none, and the run's highest rank.
SEAT: Final = np.select(
    [_UNDER == 0, _UNDER == UNKNOWN, _STEP == 1], [FLOOR, FACE_DOWN, FITS], BREAK
)
_SEAT_OR_STEP: Final = np.where(SEAT == BREAK, 4 + _STEP.clip(-5, 5) + 5, SEAT)


class ColumnRnn:
    def __init__(self, features: Features, networks: Networks) -> None:
        w, stage = _side_by_side(networks), features.stage
        rank = np.arange(RANK_SLOTS)
        role, above, below = np.minimum(features.role, KING), np.roll(rank, -1), np.roll(rank, 1)
        of_head = (
            w["stage"][stage]
            + w["head"][role]
            + w["unseen_above"][features.unseen[above]]
            + w["rivals"][features.rivals]
            + w["partners"][features.unseen_in_suit[:, above]]
            + w["missing"][features.missing][:, None]
        )
        self._of_head = of_head.reshape(-1, 2 * STATE)  # by card
        self._of_low = (
            w["low"][role]
            + w["unseen_below"][features.unseen[below]]
            + w["rivals_below"][features.rivals[below]]
        )
        self._of_seat = np.concatenate([w["seat"], w["seat"][BREAK] + w["step"]])
        self._of_length, self._recurrent = w["length"], w["recurrent"]
        self._readout = np.hstack([w["run_readout"][stage], w["top_readout"][stage]])
        self._seat_bias = w["seat_bias"][stage].astype(np.int64)
        self._column_bias = w["column_bias"][stage].astype(np.int64)

        # A column that is empty or shows an unknown card, by its number of cards.
        self.bare_states = clipped_relu(w["stage"][stage] + w["face_down"])
        self.bare_values: Ints = self._read(self.bare_states)[1] + self._column_bias[0]

    def step(self, below: Floats, under: Ints, card: Ints, length: Ints) -> Floats:
        """The states after laying runs, given by lowest card and length, on the cards `under`."""
        head = card + length - 1
        state = matmul(below, self._recurrent)
        state += self._of_head.take(head, axis=0, mode="clip")
        state += self._of_low.take(card & RANK_BITS, axis=0)
        state += self._of_length.take(length, axis=0)
        state += self._of_seat.take(_SEAT_OR_STEP[under, head & RANK_BITS], axis=0)
        return clipped_relu(state)

    def values(self, state: Floats, seat: Ints, face_down: Ints) -> tuple[Ints, Ints]:
        """What each run is worth wherever it lies, and what it adds by being on top."""
        anywhere, on_top = self._read(state)
        return anywhere + self._seat_bias[seat], on_top + self._column_bias[1, face_down]

    def _read(self, state: Floats) -> tuple[Ints, Ints]:
        both = matmul(state, self._readout).astype(np.int64)
        return both[:, :2], both[:, 2:]


@cache
def _side_by_side(networks: Networks) -> dict[str, Floats]:
    """The tables of a network that does the work of both."""
    tables = {}
    for name in COLUMN_TABLES:
        value, guide = networks.tables[name], networks.tables[GUIDE + name]
        if name in ("run_readout", "top_readout"):
            value, guide = value[..., None], guide[..., None]
        if name in ("run_readout", "top_readout", "recurrent"):  # block diagonal
            tables[name] = np.block([[value, 0 * guide], [0 * value, guide]])
        elif name.endswith("_bias"):
            tables[name] = np.stack([value, guide], axis=-1)
        else:
            tables[name] = np.concatenate([value, guide], axis=-1)
    return tables
