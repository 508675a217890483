"""The weights that judge a line of play, in log-odds of winning. See `tuning/train_hints.py`."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Final

import numpy as np
from numpy.typing import NDArray

from ...engine.position import Position

Floats = NDArray[np.float64]

# Weights are whole multiples of 1/UNIT. Their sums are then exact, and all machines plan alike.
UNIT: Final = 1024
HOPELESS: Final = -(1 << 40)  # below any score
STAGES: Final = 6  # by deals left
STATE: Final = 32  # numbers that describe a column
CELL: Final = 16  # numbers that describe a rank or a card
DEPTHS: Final = 4  # pieces of a column that the match network sees
ROUNDS: Final = 2  # in which those pieces hear of each other

# There are two column networks. One says what a column is worth. The other is the *guide*, which
# counts only for staying in the beam: a search must pass through bad positions to reach good ones.
GUIDE: Final = "guide_"

# An index marked * is explained in sight.py.
COLUMN_TABLES: Final[dict[str, tuple[int, ...]]] = {
    # What goes into a column's state, for its face-down cards and for each run:
    "stage": (STAGES, STATE),
    "face_down": (6, STATE),
    "seat": (4, STATE),  # *
    "head": (14, STATE),  # the run's highest rank
    "low": (14, STATE),
    "length": (14, STATE),
    "step": (11, STATE),  # at a break, the rank beneath less the head, from -5
    "unseen_above": (9, STATE),  # * cards that the run could go on
    "rivals": (7, STATE),  # * for those cards
    "unseen_below": (9, STATE),  # cards that could go on the run
    "rivals_below": (7, STATE),
    "partners": (4, STATE),  # unseen cards of its own suit that it could go on
    "missing": (6, STATE),  # *
    "carry": (STATE, STATE),  # from the state beneath
    # What comes out:
    "top_worth": (STAGES, STATE),
    "run_worth": (STAGES, STATE),
    "seat_worth": (STAGES, 4),
    "column_worth": (STAGES, 2, 6),  # whether a known card shows; unknown cards
}
MATCH_TABLES: Final[dict[str, tuple[int, ...]]] = {
    # What each piece, each cell and the table start from:
    "piece_stage": (STAGES, 2, STATE),  # whether the plan deals
    "piece_seat": (DEPTHS, 5, STATE),  # the fifth is for a piece that is no run
    "piece_fate": (DEPTHS, 4, STATE),  # of its column, by the line's end
    "piece_face_down": (6, STATE),
    "piece_head": (14, STATE),
    "piece_low": (14, STATE),
    "piece_length": (14, STATE),
    "piece_missing": (6, STATE),
    "piece_scales": (2, STATE),  # times the column's worth with the piece, and without
    "cell_rank": (2, 15, CELL),  # the first index is 0 for a rank's cell and 1 for a card's
    "cell_unseen": (2, 9, CELL),
    "cell_unseen_below": (2, 9, CELL),
    "cell_stage": (2, STAGES, 2, CELL),
    "cell_offered": (2, CELL),  # a top run ends in it, at the line's end
    "cell_wanted": (2, 4, CELL),  # a top run could go on it then; by seat
    "table_stage": (STAGES, 2, STATE),
    "table_empty": (2, 4, STATE),  # columns, where the plan stops and where the line ends
    "table_turned": (5, STATE),  # cards that the line turns up
    "table_to_come": (STATE,),  # times what the line gains after the plan
    # For each round:
    "tell": (ROUNDS + 1, STATE, 4 * CELL),
    "survey": (ROUNDS + 1, STATE + 2 * CELL, STATE),
    "announce": (ROUNDS, STATE, STATE),
    "hear": (ROUNDS, 2 * STATE + 4 * CELL, STATE),
    "revise": (ROUNDS, STATE, STATE),
    # What comes out, by whether the plan deals:
    "table_worth": (2, STATE),
    "pool_worth": (2, STATE + 2 * CELL),
    "to_come_worth": (STAGES,),
}
# The same for all plans from one position: they make its scores comparable with another's.
BASELINES: Final[dict[str, tuple[int, ...]]] = {
    "by_stage": (STAGES,),
    "by_sets": (STAGES, 9),
    "by_rivals": (STAGES, 7),
    "by_unseen": (STAGES, 9),
    "by_missing": (STAGES, 6),
}
TABLES: Final = {
    **COLUMN_TABLES,
    **{GUIDE + name: shape for name, shape in COLUMN_TABLES.items()},
    **MATCH_TABLES,
    "set_worth": (STAGES,),
    "deal_worth": (STAGES,),
    # By empty columns, up to two, and then by:
    GUIDE + "ranks": (3, 11),  # different ranks that can take a card
    GUIDE + "matches": (3, 11),  # those that a run out of sequence could go on
    **BASELINES,
}


@dataclass(frozen=True)
class Style:
    """What the planner adds to the networks' values."""

    move: float  # charged for each move up to the first card turned, and a quarter for every move
    deal: float  # for a line that turns no card, and deals
    # Play stops where the first card turns, so what is in hand by then counts for more:
    first: float  # the share that is taken off all later gains
    first_empty: float  # for each column that is empty then
    crowding: float  # the price of variety in the beam, as in the solver


@dataclass(frozen=True, eq=False)
class Weights:
    tables: dict[str, Floats]  # whole numbers, kept as floats for fast products
    style: Style


def whole(log_odds: float) -> int:
    return round(log_odds * UNIT)


def product(values: Floats, weights: Floats) -> Floats:
    return np.asarray(np.rint(values @ weights / UNIT))


def activated(values: Floats) -> Floats:
    return np.asarray(np.minimum(np.maximum(values, 0), 4 * UNIT))


def weights_for(position: Position) -> Weights:
    """By the suits still in play."""
    suits = len({*position.sets})
    return stored_weights(suits if suits in (1, 2) else 4)


@cache
def stored_weights(suits: int) -> Weights:
    file = files(__package__) / "trained" / f"{suits}.npz"
    with file.open("rb") as opened, np.load(opened) as stored:
        tables = {name: stored[name].astype(float) for name in TABLES}
        return Weights(tables, Style(*stored["style"].tolist()))
