"""The hints' networks as one vector of weights, and the descent that fits it."""

import math
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spider_widget.advice.model.weights import (
    BASELINES,
    GRAPH_TABLES,
    GUIDE,
    STATE,
    TABLES,
    UNIT,
    Networks,
)

from ..native import Floats
from .optimizers import Adam, Muon

_ENDS = list(accumulate(map(math.prod, TABLES.values()), initial=0))
_PARTS = {name: slice(*_ENDS[index : index + 2]) for index, name in enumerate(TABLES)}
SIZE = _ENDS[-1]

# The graph network's matrices, with the size of their first guesses.
MATRICES = {"message": 0.7, "pool": 1, "broadcast": 0.5, "update": 1, "update_out": 0.5}
OUTPUTS = [name for name in TABLES if name.endswith(("_readout", "_bias", "_value"))]

# Learning rates, as multiples of the common one. Tables that are added up many times must be slow.
RATES = dict.fromkeys(GRAPH_TABLES, 2.0) | dict.fromkeys(MATRICES, 0.2)
RATES |= dict.fromkeys(["global_readout", "pool_readout", "to_come_readout"], 0.5)
RATES |= {"top_readout": 0.06, "run_readout": 0.03}
RATES |= dict.fromkeys(["seat_bias", "column_bias", "set_value", "deal_value"], 0.2)
RATES |= {name: 1.5 for name in TABLES if name.startswith(GUIDE)}
RATES |= {GUIDE + "top_readout": 0.2, GUIDE + "run_readout": 0.15}
RATES |= {
    GUIDE + name: 0.45 for name in ("recurrent", "seat_bias", "column_bias", "ranks", "matches")
}
RATES |= dict.fromkeys(["by_rivals", "by_unseen", "by_missing"], 0.1)
WEIGHT_DECAY = 0.05


def table(weights: NDArray[Any], name: str) -> NDArray[Any]:
    return weights[_PARTS[name]].reshape(TABLES[name])


def initial_weights(random: np.random.Generator) -> Floats:
    """Noise inside the networks, none of which comes out yet, and common sense beside them."""
    weights = random.normal(0.02, 0.15, SIZE).astype(np.float32)
    for name in [*OUTPUTS, *BASELINES, GUIDE + "ranks", GUIDE + "matches"]:
        table(weights, name)[:] = 0
    for name, size in MATRICES.items():
        table(weights, name)[:] = random.normal(0, size / TABLES[name][1] ** 0.5, TABLES[name])
    for name in "recurrent", GUIDE + "recurrent":
        table(weights, name)[:] = table(weights, name) / 2 + 0.3 * np.eye(STATE)
    table(weights, "seat_bias")[:] = -0.2, -0.35, -0.35, -0.35
    table(weights, "column_bias")[:] = -0.15 * np.arange(6) + np.array([[0.25], [0]])
    table(weights, "set_value")[:] = 0.3
    table(weights, "deal_value")[:] = -0.2
    table(weights, "by_stage")[:] = 10
    return weights


def unpacked(stored: Networks) -> Floats:
    return np.hstack([stored.tables[name].ravel() / UNIT for name in TABLES], dtype=np.float32)


class Learner:
    """`weights` follow each batch. `average` lags behind them, is less noisy, and plays."""

    def __init__(self, start: Floats, value_rate: float) -> None:
        self.weights, self.average = start.copy(), start.copy()
        self._steps = 0
        self._adam, self._muons = Adam(), {name: Muon() for name in MATRICES}
        self._rate, self._decay, self._is_baseline = np.zeros((3, SIZE), np.float32)
        for name in TABLES:
            is_value = name not in GRAPH_TABLES | BASELINES and not name.startswith(GUIDE)
            table(self._rate, name)[:] = RATES.get(name, 1) * (value_rate if is_value else 1)
            table(self._decay, name)[:] = WEIGHT_DECAY * (name in GRAPH_TABLES)
            table(self._is_baseline, name)[:] = name in BASELINES

    def fit_baselines(self, gradient: Floats) -> None:
        self.weights -= 0.03 * self._is_baseline * self._rate * self._adam.direction(gradient)
        self.average[:] = self.weights

    def learn(self, gradient: Floats, rate: float) -> None:
        self._steps += 1
        step = self._adam.direction(gradient)
        for name, muon in self._muons.items():
            table(step, name)[:] = muon.direction(table(gradient, name))
        rate *= min(self._steps / 200, 1)
        self.weights -= rate * (self._rate * step + self._decay * self.weights)
        self.average += max(20 / (self._steps + 20), 5e-4) * (self.weights - self.average)
