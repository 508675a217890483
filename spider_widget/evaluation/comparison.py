"""What several players did on the same deals."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import inf, sqrt
from statistics import fmean
from typing import Any, Final

from ..common.display import ShownAsPicture
from ..common.errors import one_of
from ..common.intervals import lead_interval, paired_interval
from ..common.printing import printable
from ..common.wording import counted, signed
from ..draw.charts.comparison import comparison_svg
from ..draw.svg import Svg
from ..engine.record import score_of
from .referee import Played
from .results import Evaluation, faults_in

_AMOUNTS: Final = {"sets": 1, "score": score_of(0, 1) - score_of(0, 0)}  # what a set adds to each
_SCORE_NOTE: Final = (
    "Each move costs a point of score, so a player can lead on it by giving up sooner."
)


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

    def difference(self, first: str, second: str, of: str = "won") -> tuple[float, float, float]:
        """The first player's mean less the second's, and the ends of its 95% interval.

        `of` is "won" for the win rate, "sets" or "score". The interval is paired by deal, for
        wins by Bonett and Price's method. What a deal gives both players drops out, so it is
        usually narrower than their own intervals suggest.
        """
        leads = self._leads(first, second, one_of("of", of, ("won", *_AMOUNTS)))
        if of == "won":
            return fmean(leads), *paired_interval(leads.count(1), leads.count(-1), len(leads))
        # The fewer the deals, the larger the lead that they may all have missed.
        most = max(len(game.start.position.sets) for game in self._games[first]) or 1
        missed = max(1, most * min(1, 2 / sqrt(len(leads))))
        low, high = lead_interval(leads, missed * _AMOUNTS[of])
        bound = most if of == "sets" else inf
        return fmean(leads), max(low, -bound), min(high, bound)

    def svg(self, *, width: int | None = None) -> Svg:
        """Plot each win rate and each difference, with their intervals, as they are printed."""
        rates = {name: (each.win_rate, *each.interval) for name, each in self._results.items()}
        pairs = list(combinations(self._results, 2))
        close = [pair for pair in pairs if self._is_close(*pair)]
        won_apart = [pair for pair in pairs if any(self._leads(*pair, "won"))]
        gaps = {
            of: {pair: self.difference(*pair, of) for pair in shown}
            for of, shown in {"won": won_apart, "sets": close, "score": close}.items()
            if shown
        }
        deals = len(next(iter(self._results.values())))
        faults = {name: faults_in(played) for name, played in self._games.items()}
        notes = [f"{a} and {b}: {self._tie(a)}." for a, b in pairs if (a, b) not in won_apart]
        notes += [_SCORE_NOTE] * bool(close)
        notes += [f"{name}: {text}" for name, text in faults.items() if text]
        return comparison_svg(f"Games won, of {counted(deals, 'deal')}", rates, gaps, notes, width)

    def _leads(self, first: str, second: str, of: str) -> list[int]:
        ours, theirs = (self._results[one_of("a name", n, self._results)] for n in (first, second))
        return [a[of] - b[of] for a, b in zip(ours, theirs, strict=True)]

    def _is_close(self, first: str, second: str) -> bool:
        """Whether the wins leave open who is better, so that sets and score are shown too."""
        _, low, high = self.difference(first, second)
        return low <= 0 <= high

    def _tie(self, either: str) -> str:
        return "both won the same deals" if self._results[either].wins else "neither won a deal"

    def _lines(self, first: str, second: str) -> Iterator[str]:
        if any(self._leads(first, second, "won")):
            points = [100 * share for share in self.difference(first, second)]
            yield f"{first} - {second}: {_lead_text(points, 1, ' points')}"
        else:
            yield f"{first} - {second}: {self._tie(first)}"
        for of in _AMOUNTS if self._is_close(first, second) else ():
            decimals = 2 if of == "sets" else 1
            ours, theirs = (fmean(row[of] for row in self._results[n]) for n in (first, second))
            lead = _lead_text(self.difference(first, second, of), decimals)
            yield f"  mean {of}: {ours:.{decimals}f} against {theirs:.{decimals}f}, {lead}"

    def __repr__(self) -> str:
        lines = [f"{name}: {result!r}" for name, result in self._results.items()]
        pairs = list(combinations(self._results, 2))
        lines += [line for pair in pairs for line in self._lines(*pair)]
        lines += [_SCORE_NOTE] * any(self._is_close(*pair) for pair in pairs)
        return printable("\n".join(lines))


def _lead_text(estimate: Sequence[float], decimals: int, unit: str = "") -> str:
    gap, low, high = (signed(figure, decimals) for figure in estimate)
    return f"{gap}{unit} (95% interval {low} to {high})"
