"""An evolution strategy: climbs a noisy score by trying weights in opposite pairs."""

from collections.abc import Callable

import numpy as np

from ..native import Floats

PAIRS = 40


def evolve(
    weights: Floats,
    score: Callable[[Floats, int], float],
    nudge: Callable[[np.random.Generator], Floats],
    generations: int,
    random: np.random.Generator,
    step: float = 0.5,
) -> Floats:
    """Both of a pair are scored with one seed, so the luck of the cards mostly cancels."""
    for generation in range(generations):
        nudges = np.array([nudge(random) for _ in range(PAIRS)])
        seeds = random.integers(2**31, size=PAIRS).tolist()
        gains = np.array(
            [
                score(weights + change, seed) - score(weights - change, seed)
                for change, seed in zip(nudges, seeds, strict=True)
            ]
        )
        direction = np.tensordot(gains, nudges, 1) / (np.linalg.norm(gains) + 1e-9)
        weights = (weights + step * (1 - 0.7 * generation / generations) * direction).astype("f4")
    return weights
