"""Stated chances against what happened, by tenths: the table, its mean gap, and the plot."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Forecasts = Sequence[tuple[Sequence[float], bool]]  # for each game: its chances, and who won

RESAMPLES = 1000
COLOURS = "#0072b2", "#d55e00"
LEFT, TOP, SIDE = 60, 15, 340  # of the plot's square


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


def plot(curves: dict[str, Reliability]) -> str:
    """An SVG picture of the curves, their intervals, and the diagonal that true chances follow."""
    parts = ['<rect width="100%" height="100%" fill="white"/>']
    for tick in np.linspace(0, 1, 6):
        parts += [
            _path([(tick, 0), (tick, 1)], "#e4e4e4") + _path([(0, tick), (1, tick)], "#e4e4e4"),
            _text(tick, -0.055, f"{tick:.0%}", 'text-anchor="middle"'),
            _text(-0.02, tick - 0.012, f"{tick:.0%}", 'text-anchor="end"'),
        ]
    upright = f'text-anchor="middle" transform="rotate(-90 {_point(-0.135, 0.5)})"'
    parts += [
        _path([(0, 0), (1, 1)], "#777", 'stroke-dasharray="4"'),
        _text(0.5, -0.12, "Stated chance", 'text-anchor="middle"'),
        _text(-0.135, 0.5, "Won", upright),
    ]
    for number, (name, curve) in enumerate(curves.items()):
        colour = COLOURS[number]
        points = np.array([curve.stated, curve.won, curve.low, curve.high]).T[curve.count > 0]
        parts += [
            _path([(x, low), (x, high)], colour, 'opacity=".5"') for x, _, low, high in points
        ]
        parts.append(_path(points[:, :2].tolist(), colour, 'stroke-width="2"'))
        parts.append(_text(0.03, 0.94 - 0.06 * number, name, f'fill="{colour}"'))
    size = f'width="{LEFT + SIDE + 25}" height="{TOP + SIDE + 50}"'
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="13">'
    )
    return "\n".join([head, *parts, "</svg>\n"])


def _point(x: float, y: float) -> str:
    return f"{LEFT + SIDE * x:.1f} {TOP + SIDE * (1 - y):.1f}"


def _path(points: Sequence[Sequence[float]], colour: str, more: str = "") -> str:
    line = " L".join(_point(x, y) for x, y in points)
    return f'<path d="M{line}" fill="none" stroke="{colour}" {more}/>'


def _text(x: float, y: float, words: str, more: str) -> str:
    across, down = _point(x, y).split()
    return f'<text x="{across}" y="{down}" {more}>{words}</text>'
