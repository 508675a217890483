"""Fits the hints' value: logistic regression on the positions where self-play dealt."""

import math
from itertools import accumulate
from typing import Any

import numpy as np
from evolution import Floats
from numpy.typing import NDArray

from spider_widget.hints.weights import TABLES

# After the tables come the sets finished, and what no plan can change but the fit must allow for.
SHAPES: dict[str, tuple[int, ...]] = {
    **TABLES,
    "finished": (1,),
    "missing": (3,),
    "rivalry": (1,),
    "constant": (1,),
}
_ENDS = list(accumulate(map(math.prod, SHAPES.values()), initial=0))
PART = {name: slice(*_ENDS[index : index + 2]) for index, name in enumerate(SHAPES)}
ROW = _ENDS[-1]
DEALS = 5


def _directions() -> Floats:
    """The prior. Smooth trends through a table may be large; a single cell may stray but little."""
    found = [np.eye(ROW) * 0.03]

    def allow(name: str, size: float, *patterns: Any) -> None:
        for pattern in patterns:
            direction = np.zeros((1, ROW))
            direction[0, PART[name]] = size * np.broadcast_to(pattern, SHAPES[name]).ravel()
            found.append(direction)

    for name in "seat", "finished", "missing", "rivalry":
        allow(name, 0.3, *np.eye(SHAPES[name][0]))
    allow("constant", 5, 1)
    rank, (face_down, piles) = np.arange(14), np.ogrid[:6, :6]
    for seat in np.eye(4)[..., None]:
        allow("head", 0.1, seat * (rank - 7) / 12, seat * (rank == 13))
        allow("pile", 0.1, seat, seat * np.arange(5) * 0.4)
    links = (rank - 1).clip(0)
    allow("length", 0.005, links**2, *np.eye(3)[..., None] * links**2)
    allow("depth", 0.2, face_down, face_down > 0, (face_down == 0) & (piles == 1))
    allow("depth", 0.2, np.sqrt(face_down), np.sqrt(piles), np.sqrt(face_down + piles))
    allow("runs", 0.2, *np.eye(2)[..., None] * np.sqrt(np.arange(10)))
    allow("under_king", 0.1, np.sqrt(np.arange(9)))
    return np.concatenate(found).astype(np.float32)


def chance(rows: Floats, weights: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-rows @ weights)))


def fit(rows: Floats, won: NDArray[np.int32]) -> Floats:
    """Weights for each number of deals left, from rows[game, deals left - 1] and the results.

    The stages share weights, apart from a trend. A position's target is half the next deal's
    value and half that deal's own target, which is far less noisy than the result alone.
    """
    directions = _directions()
    trend = np.linspace(-0.5, 0.5, DEALS, dtype=np.float32)
    lifts = [np.concatenate([directions, slope * directions]) for slope in trend]
    reached = rows[..., -1] > 0
    targets = np.repeat(won[:, None], DEALS, axis=1).astype(np.float32)
    amounts = np.zeros(len(lifts[0]), np.float32)
    for step in range(10):  # of Newton's method
        gradient, curvature = amounts.astype(float), np.eye(len(amounts))
        chances = np.stack([chance(rows[:, s], amounts @ lifts[s]) for s in range(DEALS)], axis=1)
        if step > 3:
            for s in range(1, DEALS):
                blend = (targets[:, s - 1] + chances[:, s - 1]) / 2
                targets[:, s] = np.where(reached[:, s - 1], blend, won)
        for s, lift in enumerate(lifts):
            x, p = rows[:, s], chances[:, s]
            gradient += lift @ (x.T @ (p - targets[:, s]))
            curvature += lift @ (x.T @ (x * (p * (1 - p))[:, None])).astype(float) @ lift.T
        amounts -= np.linalg.solve(curvature, gradient).astype(np.float32)
    # After the last deal there is no next one to learn from, and the last weights go on.
    return np.array([amounts @ lift for lift in (lifts[0], *lifts)])
