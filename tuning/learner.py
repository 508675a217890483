"""The hints' networks as one vector of weights, and the descent that fits it."""

import math
from itertools import accumulate
from typing import Any

import numpy as np
from evolution import Floats
from numpy.typing import NDArray
from optimizers import Adam, Muon

from spider_widget.advice.model.weights import (
    BASELINES,
    GUIDE,
    MATCH_TABLES,
    STATE,
    TABLES,
    UNIT,
    Weights,
)

_ENDS = list(accumulate(map(math.prod, TABLES.values()), initial=0))
_PARTS = {name: slice(*_ENDS[index : index + 2]) for index, name in enumerate(TABLES)}
SIZE = _ENDS[-1]

# The match network's matrices, with the size of their first guesses.
MATRICES = {"tell": 0.7, "survey": 1, "announce": 0.5, "hear": 1, "revise": 0.5}
OUTPUTS = [name for name in TABLES if name.endswith("_worth")]

# How fast a table learns, where that is not 1. Those that are added up many times must be slow.
PACE = dict.fromkeys(MATCH_TABLES, 2.0) | dict.fromkeys(MATRICES, 0.2)
PACE |= dict.fromkeys(["table_worth", "pool_worth", "to_come_worth"], 0.5)
PACE |= {"top_worth": 0.06, "run_worth": 0.03}
PACE |= dict.fromkeys(["seat_worth", "column_worth", "set_worth", "deal_worth"], 0.2)
PACE |= {name: 1.5 for name in TABLES if name.startswith(GUIDE)}
PACE |= {GUIDE + "top_worth": 0.2, GUIDE + "run_worth": 0.15}
PACE |= {GUIDE + name: 0.45 for name in ("carry", "seat_worth", "column_worth", "ranks", "matches")}
PACE |= dict.fromkeys(["by_rivals", "by_unseen", "by_missing"], 0.1)
DECAY = 0.05


def table(weights: NDArray[Any], name: str) -> NDArray[Any]:
    return weights[_PARTS[name]].reshape(TABLES[name])


def first_guess(random: np.random.Generator) -> Floats:
    """Noise inside the networks, none of which comes out yet, and common sense beside them."""
    weights = random.normal(0.02, 0.15, SIZE).astype(np.float32)
    for name in [*OUTPUTS, *BASELINES, GUIDE + "ranks", GUIDE + "matches"]:
        table(weights, name)[:] = 0
    for name, size in MATRICES.items():
        table(weights, name)[:] = random.normal(0, size / TABLES[name][1] ** 0.5, TABLES[name])
    for name in "carry", GUIDE + "carry":
        table(weights, name)[:] = table(weights, name) / 2 + 0.3 * np.eye(STATE)
    table(weights, "seat_worth")[:] = -0.2, -0.35, -0.35, -0.35
    table(weights, "column_worth")[:] = -0.15 * np.arange(6) + np.array([[0.25], [0]])
    table(weights, "set_worth")[:] = 0.3
    table(weights, "deal_worth")[:] = -0.2
    table(weights, "by_stage")[:] = 10
    return weights


def unpacked(stored: Weights) -> Floats:
    return np.hstack([stored.tables[name].ravel() / UNIT for name in TABLES], dtype=np.float32)


class Learner:
    """`weights` follow each batch. `average` lags behind them, is less noisy, and plays."""

    def __init__(self, start: Floats, value_pace: float) -> None:
        self.weights, self.average = start.copy(), start.copy()
        self._steps = 0
        self._adam, self._muons = Adam(), {name: Muon() for name in MATRICES}
        self._pace, self._decay, self._is_baseline = np.zeros((3, SIZE), np.float32)
        for name in TABLES:
            is_value = name not in MATCH_TABLES | BASELINES and not name.startswith(GUIDE)
            table(self._pace, name)[:] = PACE.get(name, 1) * (value_pace if is_value else 1)
            table(self._decay, name)[:] = DECAY * (name in MATCH_TABLES)
            table(self._is_baseline, name)[:] = name in BASELINES

    def fit_baselines(self, gradient: Floats) -> None:
        self.weights -= 0.03 * self._is_baseline * self._pace * self._adam.direction(gradient)
        self.average[:] = self.weights

    def learn(self, gradient: Floats, rate: float) -> None:
        self._steps += 1
        step = self._adam.direction(gradient)
        for name, muon in self._muons.items():
            table(step, name)[:] = muon.direction(table(gradient, name))
        rate *= min(self._steps / 200, 1)
        self.weights -= rate * (self._pace * step + self._decay * self.weights)
        self.average += max(20 / (self._steps + 20), 5e-4) * (self.weights - self.average)
