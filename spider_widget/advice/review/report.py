"""The report on a game: its decisions, with their costs and their luck."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ...common.display import ShownAsPicture
from ...common.slices import Sliced, with_progress
from ...common.wording import counted, percent
from ...draw.charts.chance_graph import Stretch
from ...draw.charts.report import Totals, report_svg
from ...draw.svg import Svg
from ...engine.history import HistoryNode
from ..odds.chances import odds_of
from .decision import Decision, judged, stretches_of


@dataclass(frozen=True, repr=False)
class Report(ShownAsPicture):
    """What each decision of a game cost, and what luck gave or took.

    Unless the report `is_rough`, `start - loss + luck` is `end`.

    Attributes:
        decisions: One for each stretch of moves up to a turned card or a deal, in order.
        start: The chance of winning before the first move, or None where that is not known.
        end: The same after the last move.
    """

    decisions: list[Decision]
    start: float | None
    end: float | None

    @property
    def loss(self) -> float | None:
        """What the choices cost in all, as far as that is known. None if no cost is."""
        return known_total([decision.loss for decision in self.decisions])

    @property
    def luck(self) -> float | None:
        """What the new cards gave or took in all, as far as that is known. None if it never is."""
        return known_total([decision.luck for decision in self.decisions])

    @property
    def is_rough(self) -> bool:
        """Whether `loss` or `luck` leaves out a decision, because its figure is not known."""
        return self._left_out > 0

    @property
    def rows(self) -> list[dict[str, Any]]:
        """One dict of plain numbers and text for each decision: ready for `pandas.DataFrame`.

        The keys are move (the number of its first), moves, best, chance, loss, luck and grade.
        """
        return [
            {
                "move": decision.node.depth + 1,
                "moves": " ".join(map(str, decision.moves)),
                "best": decision.best and " ".join(map(str, decision.best.moves)),
                "chance": decision.chance,
                "loss": decision.loss,
                "luck": decision.luck,
                "grade": decision.grade and str(decision.grade),
            }
            for decision in self.decisions
        ]

    def svg(self, *, width: int | None = None) -> Svg:
        """Draw the chance through the game, the totals, and the three worst choices."""
        chances = [*(decision.chance for decision in self.decisions), self.end]
        stretches = list(map(_stretch, self.decisions, chances[1:]))
        totals = Totals(self.start, self.loss, self.luck, self.end, self._left_out)
        return report_svg(stretches, totals, repr(self)[1:-1], width)

    @property
    def _left_out(self) -> int:
        return sum(decision.luck is None for decision in self.decisions)

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return iter(self.rows)

    def __str__(self) -> str:
        costly = (
            f"Move {row['move']}: {row['moves']} cost about {100 * row['loss']:.0f} points "
            f"({row['grade']}). Better: {row['best']}"
            for row in self.rows
            if row["grade"]
        )
        return "\n".join([repr(self)[1:-1], *costly])

    def __repr__(self) -> str:
        parts = [
            f"{counted(len(self.decisions), 'decision')}, "
            f"from {percent(self.start)} to {percent(self.end)}"
        ]
        if left_out := self._left_out:
            parts.append(f"the cost or the luck of {counted(left_out, 'decision')} is not known")
        if self.loss is not None:
            cost = counted(round(100 * self.loss), "point")
            luck = "" if self.luck is None else f" and luck gave {round(100 * self.luck):+}"
            scope = "as far as is known" if left_out else "by estimate"
            parts.append(f"{scope}, play cost {cost}{luck}")
        return f"<Report: {'; '.join(parts)}>"


def _stretch(decision: Decision, after: float | None) -> Stretch:
    node, moves, best, chance, loss, _, grade = decision
    return Stretch(
        node.depth, moves, chance, loss, after, grade, node.position, best.moves if best else []
    )


def known_total(figures: Sequence[float | None]) -> float | None:
    known = [figure for figure in figures if figure is not None]
    return sum(known, 0.0) if known or not figures else None


def report(line: Sequence[HistoryNode]) -> Report:
    """`reporting` all at once, with a progress bar if it takes a while."""
    share_done = 0.0

    def note(done: int, total: int) -> None:
        nonlocal share_done
        share_done = done / total

    return with_progress(reporting(line, note), "Judging", lambda: share_done)


def reporting(
    line: Sequence[HistoryNode], on_progress: Callable[[int, int], None] | None = None
) -> Sliced[Report]:
    """The report on a line of nodes, in short slices. Decisions judged lately cost no time.

    Before each decision, `on_progress` is told how many are done and how many there are.
    """
    stretches, decisions = stretches_of(line), list[Decision]()
    start = end = (yield from odds_of(line[0].position.masked())).chance
    for stretch in stretches:
        if on_progress:
            on_progress(len(decisions), len(stretches))
        decision, end = yield from judged(stretch, is_last=stretch is stretches[-1])
        decisions.append(decision)
    return Report(decisions, start, end)
