"""How sure a win rate is."""

import math
from statistics import NormalDist
from typing import Final

_Z_95: Final = NormalDist().inv_cdf(0.975)


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """The 95% confidence interval of a win rate, by Wilson's method."""
    losses, z = games - wins, _Z_95
    centre = wins + z**2 / 2
    spread = z * math.sqrt(wins * losses / games + z**2 / 4)
    low, high = ((centre + side) / (games + z**2) for side in (-spread, spread))
    return low if wins else 0.0, high if losses else 1.0
