"""The report on a game: its decisions, with their costs and their luck."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any, NamedTuple

from ...common.display import ShownAsPicture
from ...common.printing import printable
from ...common.slices import Sliced, with_progress
from ...common.wording import counted, percent
from ...draw.svg import Svg
from ...engine.history import HistoryNode
from .decision import Decision, cost_in_words, judged
from .picture import picture_of
from .stretches import odds_at, stretches_of


class Points(NamedTuple):
    """A report's totals in whole points of the chance of winning; None where not known."""

    start: int | None
    play: int | None  # never positive
    luck: int | None
    end: int | None


@dataclass(frozen=True, repr=False)
class Report(ShownAsPicture):
    """What each decision of a game cost, and what luck gave or took.

    Unless the report `is_rough`, `start - loss + luck` is `end`. The solver's moves are not the
    player's choices, so what they changed is part of `luck`.

    Attributes:
        decisions: One for each stretch of moves up to a turned card or a deal, in order.
        start: The chance of winning before the first move, or None where that is not known.
        end: The same after the last move.
        moves_beyond: How many moves were undone. They lie beyond the end, and are left out.
    """

    decisions: list[Decision]
    start: float | None
    end: float | None
    moves_beyond: int = 0

    @property
    def loss(self) -> float | None:
        """What the player's choices cost in all, as far as that is known. None if no cost is."""
        return _known_total([decision.loss for decision in self._own])

    @property
    def luck(self) -> float | None:
        """What new cards and the solver gave or took, as far as is known. None if it never is."""
        return _known_total([decision.luck for decision in self.decisions])

    @property
    def mistakes(self) -> list[Decision]:
        """The graded decisions, the most severe first."""
        graded = (decision for decision in self.decisions if decision.grade)
        return sorted(graded, key=lambda each: -(each.severity or 0))

    @property
    def error_rate(self) -> float | None:
        """The mean `severity` of the player's decisions. None if none is known."""
        known = [each.severity for each in self._own if each.severity is not None]
        return fmean(known) if known else None

    @property
    def points(self) -> Points:
        """The start, the play, the luck and the end, in whole points.

        Where every figure is known, the first three add up to the last.
        """
        start, cost, luck, end = map(_points, (self.start, self.loss, self.luck, self.end))
        least = int(bool(self.mistakes))  # a grade is never free
        if cost is None:
            return Points(start, None, luck, end)
        if start is None or end is None or self.is_rough:
            return Points(start, -max(cost, least), luck, end)
        play = min(-cost if self.luck else end - start, -least)  # rounding must not make up luck
        return Points(start, play, end - start - play, end)

    @property
    def is_rough(self) -> bool:
        """Whether `loss` or `luck` leaves out a decision, because its figure is not known."""
        return self._left_out > 0

    @property
    def rows(self) -> list[dict[str, Any]]:
        """One dict of plain numbers and text for each decision: ready for `pandas.DataFrame`.

        The keys are move (the number of its first), moves, best, chance, loss, luck, severity,
        grade, blamed (the number of that move), instead, kind, why and by_solver.
        """
        return [
            {
                "move": decision.node.depth + 1,
                "moves": " ".join(map(str, decision.moves)),
                "best": decision.best and " ".join(map(str, decision.best.moves)),
                "chance": decision.chance,
                "loss": decision.loss,
                "luck": decision.luck,
                "severity": decision.severity,
                "grade": decision.grade and str(decision.grade),
                "blamed": decision.blamed and decision.blamed.depth,
                "instead": decision.instead and str(decision.instead.plan),
                "kind": decision.kind and str(decision.kind),
                "why": decision.why,
                "by_solver": decision.by_solver,
            }
            for decision in self.decisions
        ]

    def svg(self, *, width: int | None = None) -> Svg:
        """Draw the chance through the game, the totals, and the three worst mistakes."""
        return picture_of(self, width)

    @property
    def _left_out(self) -> int:
        return sum(decision.luck is None for decision in self.decisions)

    @property
    def _own(self) -> list[Decision]:
        return [decision for decision in self.decisions if not decision.by_solver]

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return iter(self.rows)

    def __str__(self) -> str:
        lines = [repr(self)[1:-1], *filter(None, map(_remark, self.decisions))]
        if self.error_rate is not None:
            lines.append(f"Error rate: {self.error_rate:.3f}")
        return printable("\n".join(lines))

    def __repr__(self) -> str:
        parts = [
            f"{counted(len(self.decisions), 'decision')}, "
            f"from {percent(self.start)} to {percent(self.end)}"
        ]
        if left_out := self._left_out:
            parts.append(f"the cost or the luck of {counted(left_out, 'decision')} is not known")
        _, play, luck, _ = self.points
        by_solver = len(self.decisions) - len(self._own)
        if play is not None:
            scope = "as far as is known" if left_out else "by estimate"
            rest = "luck and the solver" if by_solver else "luck"
            gave = "" if luck is None else f" and {rest} gave {luck:+}"
            parts.append(f"{scope}, play cost {counted(-play, 'point')}{gave}")
        if by_solver:
            parts.append(f"the solver made {counted(by_solver, 'decision')}")
        if self.moves_beyond:
            parts.append(f"it leaves out {counted(self.moves_beyond, 'undone move')}")
        return f"<Report: {'; '.join(parts)}>"


def _points(figure: float | None) -> int | None:
    return None if figure is None else round(100 * figure)


def _remark(decision: Decision) -> str | None:
    if blamed := decision.blamed:
        better = f" Better: {decision.instead.plan}" if decision.instead else ""
        title = f"Move {blamed.depth} ({blamed.move}): {decision.grade}, {cost_in_words(decision)}."
        return f"{title} {decision.why}{better}"
    if decision.met_a_bad_card and decision.luck:
        last = decision.node.depth + len(decision.moves)
        cards = "deal" if decision.moves[-1].is_deal else "card"
        took = counted(round(-100 * decision.luck), "point")
        return (
            f"Move {last} ({decision.moves[-1]}): a good plan met a bad {cards}, which took {took}."
        )
    return None


def _known_total(figures: Sequence[float | None]) -> float | None:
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
    start = end = (yield from odds_at(line[0])).chance
    for done, stretch in enumerate(stretches):
        if on_progress:
            on_progress(done, len(stretches))
        some, end = yield from judged(stretch, is_last=stretch is stretches[-1])
        decisions += some
    return Report(decisions, start, end)
