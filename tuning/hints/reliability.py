"""Stated chances against what happened, by tenths: the table, its mean gap, and the plot."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Forecasts = Sequence[tuple[Sequence[float], bool]]  # for each game: its chances, and who won

RESAMPLES = 1000
COLOURS = "#0072b2", "#d55e00"


class Reliability:
    """The chances of one game share its result, so the intervals come from resampling games."""

    def __init__(self, games: Forecasts) -> None:
        sums = np.array([_by_tenths(chances, won) for chances, won in games if chances])
        self.games, total = len(sums), sums.sum(axis=0)
        self.count = total[0]
        self.stated, self.won = total[1:] / np.maximum(self.count, 1)
        draws = np.random.default_rng(1).integers(self.games, size=(RESAMPLES, self.games))
        resampled = np.array([sums[draw].sum(axis=0) for draw in draws])
        count, stated, won = resampled.swapaxes(0, 1)
        self.low, self.high = np.percentile(won / np.maximum(count, 1), [2.5, 97.5], axis=0)
        self.gap = self._mean(self.won - self.stated)
        # What a sample of this size would show, on the mean, if every chance were true.
        scatter = (won - stated) / np.maximum(count, 1) - (self.won - self.stated)
        self.noise = self._mean(np.abs(scatter).mean(axis=0))

    def _mean(self, gaps: Floats) -> float:
        """In points. Each tenth counts by how many chances fell in it."""
        return float(100 * np.abs(gaps) @ self.count / self.count.sum())

    def __str__(self) -> str:
        used = self.count > 0
        even = 100 * np.abs(self.won - self.stated)[used].mean()
        table = {"count": self.count, "stated": 100 * self.stated, "won": 100 * self.won}
        return (
            f"{self.games} games, mean gap {self.gap:.1f} points (noise alone {self.noise:.1f}; "
            f"with the tenths counted alike {even:.1f})"
        ) + "".join(
            f"\n  {name:>6}" + "".join(f"{figure:6.0f}" for figure in row[used])
            for name, row in table.items()
        )


def _by_tenths(chances: Sequence[float], won: bool) -> Floats:
    """For each tenth: how many chances, their sum, and how many were followed by a win."""
    tenth = np.minimum(np.multiply(chances, 10).astype(int), 9)
    count = np.bincount(tenth, minlength=10)
    return np.array([count, np.bincount(tenth, chances, 10), count * won])


def plot(curves: dict[str, Reliability], path: Path) -> None:
    """Save the curves, their intervals, and the diagonal that true chances follow, as SVG."""
    figure = Figure(figsize=(4.5, 4.3), layout="constrained")
    axes = figure.subplots()
    axes.plot([0, 1], [0, 1], "--", color="grey", linewidth=1)
    for (name, curve), colour in zip(curves.items(), COLOURS, strict=False):
        used = curve.count > 0
        axes.plot(curve.stated[used], curve.won[used], color=colour, label=name)
        axes.vlines(curve.stated[used], curve.low[used], curve.high[used], colour, alpha=0.5)
    axes.set(xlabel="Stated chance", ylabel="Won", xlim=(0, 1), ylim=(0, 1))
    for axis in axes.xaxis, axes.yaxis:
        axis.set_major_formatter(PercentFormatter(1))
    axes.grid(alpha=0.3)
    axes.legend()
    with rc_context({"svg.hashsalt": "", "svg.fonttype": "none"}):  # small, and the same each time
        figure.savefig(path, metadata={"Date": None, "Creator": None})
