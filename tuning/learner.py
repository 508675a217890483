"""The hints' networks as one vector of weights, and the descent that fits it (Adam)."""

import math
from itertools import accumulate
from typing import Any

import numpy as np
from evolution import Floats
from numpy.typing import NDArray

from spider_widget.hints.weights import STAGES, STATE, TABLES

# No move changes these, so the package has no use for them; but the fit must allow for them.
BASELINES: dict[str, tuple[int, ...]] = {
    "by_stage": (STAGES,),
    "by_sets": (STAGES, 9),
    "by_rivals": (STAGES, 7),
    "by_unseen": (STAGES, 9),
    "by_missing": (STAGES, 6),
}
SHAPES = TABLES | BASELINES
_ENDS = list(accumulate(map(math.prod, SHAPES.values()), initial=0))
_PARTS = {name: slice(*_ENDS[index : index + 2]) for index, name in enumerate(SHAPES)}
SIZE = _ENDS[-1]

# How fast a table learns, where that is not 1. Those that are added up many times must be slow.
PACE = {"top_worth": 0.06, "run_worth": 0.03, "cell_worth": 0.04}
PACE |= dict.fromkeys(["seat_worth", "column_worth", "set_worth", "deal_worth"], 0.2)
PACE |= dict.fromkeys(["by_rivals", "by_unseen", "by_missing"], 0.1)
BY_STAGE = [name for name in TABLES if name.endswith("_worth") and name != "cell_worth"]
DECAY = 0.05
WARM_UP_STEPS = 400  # in which only the baselines move, since the first guess is far off in level


def table(weights: NDArray[Any], name: str) -> NDArray[Any]:
    return weights[_PARTS[name]].reshape(SHAPES[name])


def first_guess(random: np.random.Generator) -> Floats:
    """Noise inside the networks, none of which comes out yet, and common sense beside them."""
    weights = random.normal(0.01, 0.13, SIZE).astype(np.float32)
    for name in PACE | BASELINES:
        table(weights, name)[:] = 0
    table(weights, "carry")[:] = table(weights, "carry") / 2 + 0.3 * np.eye(STATE)
    table(weights, "seat_worth")[:] = -0.2, -0.35, -0.35, -0.35
    table(weights, "column_worth")[:] = -0.15 * np.arange(6) + np.array([[0.25], [0]])
    table(weights, "set_worth")[:] = 0.3
    table(weights, "deal_worth")[:] = -0.2
    table(weights, "by_stage")[:] = 10
    return weights


class Adam:
    def __init__(self) -> None:
        self._mean: Floats | float = 0.0
        self._square: Floats | float = 0.0
        self._steps = 0

    def direction(self, gradient: Floats) -> Floats:
        self._steps += 1
        self._mean = 0.9 * self._mean + 0.1 * gradient
        self._square = 0.998 * self._square + 0.002 * gradient**2
        return np.asarray(self._mean / (np.sqrt(self._square / (1 - 0.998**self._steps)) + 1e-3))


class Learner:
    """`weights` follow each batch. `average` lags behind them, is less noisy, and plays."""

    def __init__(self, random: np.random.Generator) -> None:
        self._start = first_guess(random)
        self.weights, self.average = self._start.copy(), self._start.copy()
        self._steps, self._usual_size = 0, math.inf
        self._each, self._all_stages = Adam(), Adam()
        self._pace, self._decay, self._is_baseline = np.zeros((3, SIZE), np.float32)
        for name in SHAPES:
            table(self._pace, name)[:] = PACE.get(name, 1)
            table(self._decay, name)[:] = DECAY * (name not in BASELINES)
            table(self._is_baseline, name)[:] = name in BASELINES
        # A weight that each stage has for itself also learns from the other stages.
        self._stages = np.hstack([table(np.arange(SIZE), n).reshape(STAGES, -1) for n in BY_STAGE])

    def learn(self, gradient: Floats, rate: float) -> None:
        self._steps += 1
        gradient = self._clipped(gradient)
        step = self._each.direction(gradient)
        step[self._stages] += self._all_stages.direction(gradient[self._stages].sum(axis=0))
        if self._steps <= WARM_UP_STEPS:
            self.weights -= 0.02 * self._is_baseline * self._pace * step
        else:
            self.weights -= rate * (self._pace * step + self._decay * (self.weights - self._start))
        self.average += max(20 / (self._steps + 20), 3e-4) * (self.weights - self.average)

    def _clipped(self, gradient: Floats) -> Floats:
        """A long column can blow the gradient up."""
        size = float(np.linalg.norm(gradient))
        allowed = min(size, 2 * self._usual_size)
        self._usual_size = allowed if self._steps == 1 else 0.99 * self._usual_size + 0.01 * allowed
        return gradient * np.float32(allowed / size)
