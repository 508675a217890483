"""What a masked position is worth: the log-odds of winning, as a sum over its columns.

The weights were fitted to self-play, on positions where a deal is due. Nothing can be gained
there without luck, so what is on the table tells how the game will go. `Prospects` adds what
such positions lack: cards about to turn up, and empty columns. See `tuning/train_hints.py`.
"""

from __future__ import annotations

import json
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Final

import numpy as np
from numpy.typing import NDArray

from ..engine.position import Position

# What a run lies on. Runs that lie on the right rank, of another suit, make one *pile*.
FITS, BREAK, FLOOR, FACE_DOWN = range(4)

TABLES: Final = {
    # For each run:
    "seat": (4,),
    "head": (4, 14),  # seat; rank of the highest card
    "length": (3, 14),  # ranks of its suit that are not in sight, up to 2; length
    "supply": (4, 5),  # seat; unseen cards that it could go on
    "rivals": (4, 5),  # seat; cards in sight of its rank, less those of the next, from -2
    "step": (8,),  # at a break, the rank beneath less its own, from -3
    # For each column:
    "depth": (6, 6),  # face-down cards; piles
    "runs": (2, 10),  # whether any card is face down; runs
    "pile": (4, 5),  # seat of the top pile; runs in it
    "exposed": (14,),  # rank
    "under_king": (9,),  # runs and face-down cards under the topmost king
}


@dataclass(frozen=True)
class Prospects:
    """Weights that were tuned by playing, in log-odds."""

    # Where a line ends:
    turn: float  # each card that it turns up
    turn_per_face_down: float  # and each face-down card beneath that one
    turn_last: float  # or none beneath
    empty: float  # each empty column, over a column of one card
    deal: float  # the line turns no card, and deals
    set: float  # each set finished
    move: float  # charged for each move up to the first card turned, a quarter after it
    mixed: float  # each run on the right rank but another suit
    long_run: float  # every ten pairs of cards within one run
    # Where its first card turns up. Play stops there, and what is still in hand then counts:
    first: float  # times the fitted value
    first_empty: float
    first_mixed: float
    first_break: float
    first_ace: float  # each exposed ace
    first_face_down: float
    first_last: float
    # Only for staying in the beam, which must pass through bad positions to reach good ones:
    guide_turn: float
    guide_empty: float
    guide_mixed: float
    guide_break: float
    guide_digging: float  # divided by the piles in the column
    guide_pile: float  # divided by the runs in its top pile
    guide_ace: float


@dataclass(frozen=True)
class Weights:
    tables: dict[str, NDArray[np.float64]]
    prospects: Prospects


def weights_for(position: Position) -> Weights:
    suits = {1: "1 suit", 2: "2 suits"}.get(len({*position.sets}), "4 suits")
    return _stored_weights()[suits][min(len(position.stock), 5)]


@cache
def _stored_weights() -> dict[str, list[Weights]]:
    """By the suits still in play, then by deals left."""
    stored = json.loads(files(__package__).joinpath("weights.json").read_bytes())
    return {
        suits: [
            Weights(
                {name: np.reshape(stage[name], shape) for name, shape in TABLES.items()},
                Prospects(**stage["prospects"]),
            )
            for stage in stages
        ]
        for suits, stages in stored.items()
    }
