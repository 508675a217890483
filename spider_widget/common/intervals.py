"""How sure a win rate is, the difference of two, and a mean."""

import math
from collections.abc import Sequence
from statistics import NormalDist, fmean, stdev
from typing import Final

_Z_95: Final = NormalDist().inv_cdf(0.975)


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """The 95% confidence interval of a win rate, by Wilson's method."""
    losses, z = games - wins, _Z_95
    centre = wins + z**2 / 2
    spread = z * math.sqrt(wins * losses / games + z**2 / 4)
    low, high = ((centre + side) / (games + z**2) for side in (-spread, spread))
    return low if wins else 0.0, high if losses else 1.0


def paired_interval(ahead: int, behind: int, games: int) -> tuple[float, float]:
    """The 95% interval of a difference in win rate on the same deals, by Bonett and Price's method.

    `ahead` counts the deals that only the first player won, and `behind` those of the second.
    One more is imagined for each, so that a few games never give an interval without width.
    """
    games += 2
    first, second = (ahead + 1) / games, (behind + 1) / games
    gap = first - second
    spread = _Z_95 * math.sqrt((first + second - gap**2) / games)
    return max(gap - spread, -1.0), min(gap + spread, 1.0)


def mean_interval(samples: Sequence[float]) -> tuple[float, float]:
    """The 95% confidence interval of a mean, by the normal approximation."""
    mean, spread = fmean(samples), _Z_95 * stdev(samples) / math.sqrt(len(samples))
    return mean - spread, mean + spread


def lead_interval(leads: Sequence[float], least: float) -> tuple[float, float]:
    """The 95% interval of a mean lead, where a large lead may be rare and not have come up yet.

    Each end is that of `mean_interval` with one more deal imagined in its favour, in which that
    side leads by as much as it ever did, and by `least` at least.
    """
    low, _ = mean_interval([*leads, min(-least, *leads)])
    _, high = mean_interval([*leads, max(least, *leads)])
    return low, high
