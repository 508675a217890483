"""The weights, made into look-up tables for the cards that are now in sight."""

from __future__ import annotations

from collections import Counter
from itertools import chain
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from ..engine.cards import ACE, KING, RANK_BITS, SUIT_SHIFT, SUITS, UNKNOWN
from ..engine.position import Position
from ..solver.stacks import Ints
from .weights import BREAK, FACE_DOWN, FITS, FLOOR, Weights

Floats = NDArray[Any] | float

UNIT: Final = 4000  # values are whole multiples of 1/UNIT, so every machine ranks plans alike


class Values:
    """Each entry is three values: where a line ends, where its first card turns, as a guide."""

    def __init__(self, position: Position, weights: Weights) -> None:
        w, p = weights.tables, weights.prospects
        supply, rivals, missing = _in_sight(position)

        def triple(fitted: Floats, leaf: Floats = 0, first: Floats = 0, guide: Floats = 0) -> Ints:
            parts = np.broadcast_arrays(fitted + leaf, p.first * fitted + first, guide)
            return np.asarray(np.rint(np.stack(parts, axis=-1) * UNIT), np.int64)

        under, head = np.ogrid[: UNKNOWN + 1, : KING + 1]
        step = (under & RANK_BITS) - head
        self.seat = seat = np.select(
            [under == 0, under == UNKNOWN, step == 1], [FLOOR, FACE_DOWN, FITS], BREAK
        )
        is_mixed, is_break = seat == FITS, seat == BREAK
        self.of_seat = triple(
            w["seat"][seat]
            + w["head"][seat, head]
            + w["supply"][seat, supply]
            + w["rivals"][seat, rivals]
            + w["step"][step.clip(-3, 4) + 3] * is_break,
            p.mixed * is_mixed,
            p.first_mixed * is_mixed + p.first_break * is_break,
            p.guide_mixed * is_mixed + p.guide_break * is_break,
        )

        card, length = np.ogrid[: UNKNOWN + 1, : KING + 1]
        self.of_run = triple(
            w["length"][missing[card >> SUIT_SHIFT & 3], length] * (length > 1),
            p.long_run * length * (length - 1) / 20,
        )
        rank = np.minimum(card.ravel() & RANK_BITS, KING)
        is_ace = rank == ACE
        self.of_exposed = triple(w["exposed"][rank], 0, p.first_ace * is_ace, p.guide_ace * is_ace)

        face_down, piles, runs = np.ogrid[:6, :6, :10]
        self.of_depth = triple(
            w["depth"][face_down, piles] + w["runs"][face_down.clip(0, 1), runs],
            guide=p.guide_digging / piles.clip(1),
        )
        pile_seat, pile_runs, under_king = np.ogrid[:4, :5, :9]
        self.of_top = triple(
            w["pile"][pile_seat, pile_runs] + w["under_king"][under_king],
            guide=p.guide_pile / pile_runs.clip(1),
        )

        # An empty column, or one of unknown cards, is valued as if it showed an average card.
        cards = np.arange(7)
        beneath, is_empty, is_last = (cards - 1).clip(0), cards == 0, cards == 1
        lone_seat = np.where(beneath, FACE_DOWN, FLOOR)
        turn = p.turn + p.turn_per_face_down * beneath + p.turn_last * is_last
        self.bare = triple(
            w["seat"][lone_seat]
            + w["depth"][beneath, 1]
            + w["runs"][beneath.clip(0, 1), 1]
            + w["pile"][lone_seat, 1]
            + w["exposed"][0]
            + w["under_king"][0],
            np.where(is_empty, p.empty, turn),
            np.where(is_empty, p.first_empty, p.first_face_down * beneath + p.first_last * is_last),
            np.where(is_empty, p.guide_empty, p.guide_turn),
        )


def _in_sight(position: Position) -> tuple[Ints, Ints, Ints]:
    """The indices into "supply" and "rivals" for each rank, and into "length" for each suit."""
    cards = [card for card in chain(*position.columns) if card.is_known]
    visible = np.bincount(np.array(cards, np.int64) & RANK_BITS, minlength=KING + 2)
    supply = (len(position.sets) - visible[1:]).clip(0, 4)
    rivals = (visible[:-1] - visible[1:]).clip(-2, 2) + 2
    supply[position.ranks :], rivals[position.ranks :] = 0, 2
    different = Counter(card.suit for card in set(cards))
    return supply, rivals, np.array([min(position.ranks - different[s], 2) for s in SUITS])
