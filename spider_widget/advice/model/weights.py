"""The weights that judge a line of play, in log-odds of winning. See `tuning/hints/`."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Final

import numpy as np
from numpy.typing import NDArray

from ...engine.position import Position

Floats = NDArray[np.float64]

TRAINED = files(__package__) / "trained"

# Weights are whole multiples of 1/UNIT. Their sums are then exact, and all machines plan alike.
UNIT: Final = 1024
HOPELESS: Final = -(1 << 40)  # below any score
STAGES: Final = 6  # by deals left
STATE: Final = 32  # the size of a column's state, and of a run node's
CARD_STATE: Final = 16  # the size of a card node's state
DEPTHS: Final = 4  # run nodes for each column in the graph network
ROUNDS: Final = 2  # of message passing

# There are two column networks. One says what a column is worth. The other is the *guide*, which
# counts only for staying in the beam: a search must pass through bad positions to reach good ones.
GUIDE: Final = "guide_"

# An index marked * is explained in features.py.
COLUMN_TABLES: Final[dict[str, tuple[int, ...]]] = {
    # Embeddings that are added into a column's state, for its face-down cards and for each run:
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
    "recurrent": (STATE, STATE),  # from the state beneath
    # The readout:
    "top_readout": (STAGES, STATE),
    "run_readout": (STAGES, STATE),
    "seat_bias": (STAGES, 4),
    "column_bias": (STAGES, 2, 6),  # whether a known card shows; unknown cards
}
GRAPH_TABLES: Final[dict[str, tuple[int, ...]]] = {
    # Embeddings for the run nodes, the card nodes and the global node:
    "run_stage": (STAGES, 2, STATE),  # whether the plan deals
    "run_seat": (DEPTHS, 5, STATE),  # the fifth is for a node that is no run
    "run_fate": (DEPTHS, 4, STATE),  # of its column, by the line's end
    "run_face_down": (6, STATE),
    "run_head": (14, STATE),
    "run_low": (14, STATE),
    "run_length": (14, STATE),
    "run_missing": (6, STATE),
    "run_scales": (2, STATE),  # times the column's value with the run, and without
    "card_rank": (2, 15, CARD_STATE),  # the first index is 0 for a whole rank and 1 for one card
    "card_unseen": (2, 9, CARD_STATE),
    "card_unseen_below": (2, 9, CARD_STATE),
    "card_stage": (2, STAGES, 2, CARD_STATE),
    "card_offered": (2, CARD_STATE),  # a top run ends in it, at the line's end
    "card_wanted": (2, 4, CARD_STATE),  # a top run could go on it then; by seat
    "global_stage": (STAGES, 2, STATE),
    "global_empty": (2, 4, STATE),  # columns, where the plan stops and where the line ends
    "global_turned": (5, STATE),  # cards that the line turns up
    "global_to_come": (STATE,),  # times what the line gains after the plan
    # For each round:
    "message": (ROUNDS + 1, STATE, 4 * CARD_STATE),
    "pool": (ROUNDS + 1, STATE + 2 * CARD_STATE, STATE),
    "broadcast": (ROUNDS, STATE, STATE),
    "update": (ROUNDS, 2 * STATE + 4 * CARD_STATE, STATE),
    "update_out": (ROUNDS, STATE, STATE),
    # The readout, by whether the plan deals:
    "global_readout": (2, STATE),
    "pool_readout": (2, STATE + 2 * CARD_STATE),
    "to_come_readout": (STAGES,),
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
    **GRAPH_TABLES,
    "set_value": (STAGES,),
    "deal_value": (STAGES,),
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
    discount: float  # the share that is taken off all later gains
    empty: float  # for each column that is empty then
    crowding: float  # the price of variety in the beam, as in the solver


@dataclass(frozen=True, eq=False)
class Networks:
    tables: dict[str, Floats]  # whole numbers, kept as floats for fast products
    style: Style


def whole(log_odds: float) -> int:
    """In UNITs."""
    return round(log_odds * UNIT)


def matmul(values: Floats, weights: Floats) -> Floats:
    """In fixed point."""
    return np.asarray(np.rint(values @ weights / UNIT))


def clipped_relu(values: Floats) -> Floats:
    return np.asarray(np.minimum(np.maximum(values, 0), 4 * UNIT))


def trained_suits(position: Position) -> int:
    """Which networks judge a position. That goes by the suits still in play."""
    suits = len({*position.sets})
    return suits if suits in (1, 2) else 4


def networks_for(position: Position) -> Networks:
    return stored_networks(trained_suits(position))


@cache
def stored_networks(suits: int) -> Networks:
    return read_networks(TRAINED / f"{suits}.npz")


def read_networks(file: Traversable) -> Networks:
    with file.open("rb") as opened, np.load(opened) as stored:
        tables = {name: stored[name].astype(float) for name in TABLES}
        return Networks(tables, Style(*stored["style"].tolist()))
