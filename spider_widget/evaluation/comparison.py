"""What several players did on the same deals."""

from __future__ import annotations

from itertools import combinations
from typing import Any

from ..common.display import ShownAsPicture
from ..common.errors import one_of
from ..common.intervals import paired_interval
from ..common.printing import printable
from ..common.wording import counted
from ..draw.charts.comparison import comparison_svg
from ..draw.svg import Svg
from .referee import Played
from .results import Evaluation, faults_in


class Comparison(ShownAsPicture):
    """Each player's results, and the differences between players, paired by deal."""

    def __init__(self, games: dict[str, list[Played]]) -> None:
        self._games = games
        self._results = {name: Evaluation(played) for name, played in games.items()}

    @property
    def results(self) -> dict[str, Evaluation]:
        """Each player's `Evaluation`, by name."""
        return dict(self._results)

    @property
    def rows(self) -> list[dict[str, Any]]:
        """The rows of every evaluation, each with its "player": ready for `pandas.DataFrame`."""
        return [{"player": name} | row for name, result in self._results.items() for row in result]

    def difference(self, first: str, second: str) -> tuple[float, float, float]:
        """The first player's win rate less the second's, and the ends of its 95% interval.

        The interval is Bonett and Price's for paired proportions. A deal that both won, or both
        lost, says nothing about which is better, so it is usually narrower than their own suggest.
        """
        ahead, behind = self._won_alone(first, second), self._won_alone(second, first)
        games = len(self._results[first])
        return (ahead - behind) / games, *paired_interval(ahead, behind, games)

    def svg(self, *, width: int | None = None) -> Svg:
        """Plot each win rate and each difference, with their intervals."""
        rates = {name: (each.win_rate, *each.interval) for name, each in self._results.items()}
        gaps = {pair: self.difference(*pair) for pair in combinations(self._results, 2)}
        deals = len(next(iter(self._results.values())))
        faults = {name: faults_in(played) for name, played in self._games.items()}
        notes = [f"{name}: {text}" for name, text in faults.items() if text]
        return comparison_svg(f"Games won, of {counted(deals, 'deal')}", rates, gaps, notes, width)

    def _won_alone(self, winner: str, loser: str) -> int:
        ours, theirs = (self._results[one_of("a name", n, self._results)] for n in (winner, loser))
        return sum(a["won"] and not b["won"] for a, b in zip(ours, theirs, strict=True))

    def __repr__(self) -> str:
        lines = [f"{name}: {result!r}" for name, result in self._results.items()]
        for first, second in combinations(self._results, 2):
            gap, low, high = (100 * share for share in self.difference(first, second))
            lines.append(
                f"{first} - {second}: {gap:+.1f} points (95% interval {low:+.1f} to {high:+.1f})"
            )
        return printable("\n".join(lines))
