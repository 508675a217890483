"""The weights that judge a line of play, in log-odds of winning. See `tuning/train_hints.py`."""

from __future__ import annotations

import json
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Final

import numpy as np
from numpy.typing import NDArray

from ..engine.position import Position

Floats = NDArray[np.float64]

# Weights are whole multiples of 1/UNIT. Their sums are then exact, and all machines plan alike.
UNIT: Final = 1024
STAGES: Final = 6  # by deals left
STATE: Final = 32  # numbers that describe a column
CELL: Final = 16  # numbers that describe a rank or a card

# An index marked * is explained in sight.py.
TABLES: Final = {
    # column_net.py. What goes into a column's state, for its face-down cards and for each run:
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
    "set_worth": (STAGES,),
    "deal_worth": (STAGES,),
    # match_net.py. The first index is 0 for a rank's cell and 1 for a card's.
    "cell_stage": (2, STAGES, CELL),
    "cell_rank": (2, 15, CELL),
    "cell_unseen": (2, 9, CELL),
    "cell_unseen_below": (2, 9, CELL),
    "cell_empty": (2, 4, CELL),  # empty columns
    "cell_turned": (2, 5, CELL),  # cards that the line turns up
    "wants": (2, 3, 4, 4, CELL),  # a run that could go on it: moment, runs above, seat
    "offers": (2, 3, 4, CELL),  # a run that ends in it: moment, runs above
    "cell_worth": (2, 2, CELL),  # whether the line deals
}


@dataclass(frozen=True)
class Style:
    """What the planner adds to the networks' values."""

    move: float  # charged for each move up to the first card turned, and a quarter for every move
    deal: float  # for a line that turns no card, and deals
    # Play stops where the first card turns, so what is in hand by then counts for more:
    first: float  # the share that is taken off all later gains
    first_empty: float  # for each column that is empty then
    # The guide counts only for staying in the beam, which must pass through bad positions:
    crowding: float  # the price of variety, as in the solver
    turned: float  # each card turned
    empty: float  # each empty column
    mixed: float  # each run on the right rank of another suit
    broken: float  # each run on a wrong rank
    floor: float  # each run on the floor
    ranks: float  # each different rank that can take a card
    matches: float  # each of those that a run out of sequence could go on


@dataclass(frozen=True)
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
    return _stored_weights()[{1: "1 suit", 2: "2 suits"}.get(len({*position.sets}), "4 suits")]


@cache
def _stored_weights() -> dict[str, Weights]:
    stored = json.loads(files(__package__).joinpath("weights.json").read_bytes())
    return {
        suits: Weights(
            {name: np.array(own[name], float).reshape(shape) for name, shape in TABLES.items()},
            Style(**own["style"]),
        )
        for suits, own in stored.items()
    }
