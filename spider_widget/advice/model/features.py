"""The networks' inputs that are counts of the cards in sight. Only a new card changes them."""

from __future__ import annotations

from itertools import chain
from typing import Final

import numpy as np

from ...batch.stacks import Ints
from ...engine.cards import ACE, KING, SUITS
from ...engine.position import Position
from .weights import STAGES, Networks

# A run's *seat* is what it lies on: the right rank of another suit, a wrong rank, nothing, or a
# card that is not known.
FITS, BREAK, FLOOR, FACE_DOWN = range(4)

RANK_SLOTS: Final = 16  # as in a card's code. Those outside ace to king mean "no such card"


class Features:
    """Arrays are indexed by suit, by rank, or by both. Counts stop where the weights do."""

    def __init__(self, position: Position) -> None:
        self.stage = min(len(position.stock), STAGES - 1)
        self.sets: Ints = np.array([position.sets.count(suit) for suit in SUITS])
        known = np.array([card for card in chain(*position.columns) if card.is_known], np.int64)
        seen = np.bincount(known, minlength=len(SUITS) * RANK_SLOTS).reshape(-1, RANK_SLOTS)
        rank = np.arange(RANK_SLOTS)
        exists = (rank >= 1) & (rank <= position.ranks)
        unseen = (self.sets[:, None] - seen) * exists
        self.unseen: Ints = np.minimum(unseen.sum(axis=0), 8)
        self.unseen_in_suit: Ints = np.minimum(unseen, 3)
        # Cards of a rank, less those that they could go on; from -3, so that 3 is a balance.
        surplus = -np.diff(seen.sum(axis=0), append=0) * (exists & (rank < position.ranks))
        self.rivals: Ints = surplus.clip(-3, 3) + 3
        # Ranks of a suit of which no card is in sight.
        self.missing: Ints = np.minimum(((seen == 0) & exists).sum(axis=1), 5)
        # The top rank of a small game plays the king's part.
        self.role: Ints = np.where(rank < position.ranks, rank, KING + (rank > position.ranks))

    def baseline(self, networks: Networks) -> int:
        """What these counts add to the log-odds of winning."""
        w, ranks = networks.tables, slice(ACE, KING + 1)
        return int(
            w["by_stage"][self.stage]
            + w["by_sets"][self.stage, min(self.sets.sum(), 8)]
            + w["by_rivals"][self.stage, self.rivals[ranks]].sum()
            + w["by_unseen"][self.stage, self.unseen[ranks]].sum()
            + w["by_missing"][self.stage, self.missing[self.sets > 0]].sum()
        )
