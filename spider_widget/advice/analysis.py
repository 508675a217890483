"""The analysis of a position: its chance of winning, and what each plan is worth."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Final

import numpy as np

from ..common.display import ShownAsPicture
from ..common.errors import SpiderError, as_int, whole_number
from ..common.slices import Sliced, with_progress
from ..common.wording import percent
from ..draw.charts.analysis import PlanRow, analysis_svg
from ..draw.svg import Svg
from ..draw.trees.tree import Tree
from ..engine.errors import IllegalMoveError
from ..engine.moves import Move
from ..engine.position import Position, check_position
from ..engine.revealing import unnamed_columns
from ..engine.rules import legal_move
from ..formats.text import Moves, line_to_play
from .hint import Hint, as_hints
from .hint_tree import hint_tree
from .odds.chances import Line, best_line, odds_of, weighed_plans
from .odds.odds import Basis, Odds, interval_text
from .odds.playouts import win_rates
from .odds.prospects import odds_of_line

_PLANS: Final = 3
_BASES: Final = {
    Basis.EXACT: "Exact, with the best play.",
    Basis.PLAYED_OUT: "Played out on samples of the hidden cards.",
    Basis.ESTIMATED: "Estimated from the cards in sight.",
}


@dataclass(frozen=True, repr=False)
class Analysis(ShownAsPicture):
    """The chance of winning in a position, and what its best plans are worth.

    `Explorer(analysis)` shows the plans as a tree, with the cards that can come.

    Attributes:
        position: The position, masked.
        chance: How often following the hints from here wins, from 0 to 1, or None where that is
            not known. An exact chance is that of the best possible play.
        plans: Up to three hints, best first, each with a chance and a basis of its own. The first
            is that of `hint`. Plans that you asked about stand here instead, in your order.
        basis: What `chance` rests on: "exact", "estimated", "played out" or "unknown".
        interval: After playouts, the 95% confidence interval of `chance`; otherwise None.
    """

    position: Position
    chance: float | None
    plans: list[Hint]
    basis: Basis
    interval: tuple[float, float] | None = None

    def svg(self, *, width: int | None = None) -> Svg:
        """Draw the position with the best plan's arrows, beside a table of the plans."""
        title = f"Chance of winning: {percent(self.chance)}"
        rows = [PlanRow(p.moves, p.reason, p.chance, self._note_on(p)) for p in self.plans]
        return analysis_svg(self.position, title, self._explained(), rows, str(self), width)

    def _repr_tree_(self) -> Tree:
        odds = Odds(self.chance, self.basis, self.interval)
        return with_progress(hint_tree(self.position, odds, self.plans), "Weighing the plans")

    def __str__(self) -> str:
        lines = [f"Chance of winning: {self._summary()}"]
        if self.chance is None:
            lines.append(self._explained())
        for plan in self.plans:
            figure = "?" if plan.chance is None else percent(plan.chance)
            lines.append(f"{figure:>4}  {plan}" + f" ({plan.basis})" * (plan.basis != self.basis))
        return "\n".join(lines)

    def __repr__(self) -> str:
        return f"<Analysis: {self._summary()}>"

    def _summary(self) -> str:
        if self.chance is None:
            return self.basis
        summary, interval = f"{percent(self.chance)}, {self.basis}", interval_text(self.interval)
        return f"{summary} (95% interval {interval})" if interval else summary

    def _explained(self) -> str:
        """What the chance rests on; or why there is none, and how to get one."""
        if self.chance is not None:
            basis, interval = _BASES[self.basis], interval_text(self.interval)
            return f"{basis} The 95% interval is {interval}." if interval else basis
        if unnamed_columns(self.position):
            return "No proof was found, and there is no estimate until each exposed ?? is named."
        return (
            "No proof was found, and no estimate was measured in positions like this one. "
            "To count the chance, pass playouts=30."
        )

    def _note_on(self, plan: Hint) -> str:
        is_unusual = plan.basis not in (self.basis, Basis.UNKNOWN)
        return interval_text(plan.interval) or (plan.basis if is_unusual else "")


def analyse(
    position: Position,
    plans: Iterable[Moves] | None = None,
    *,
    playouts: int | None = None,
    jobs: int | None = None,
) -> Analysis:
    """How often following the hints from here wins, and the best plans. No hidden card is used.

    Where that is not known, the chance is None, and `playouts` can count it.

    Give `plans`, such as ["ie bd", "deal"], to have your own judged instead, in that order.
    Moves that stop short of a new card are judged by the best that can follow them.

    `playouts` counts the wins in so many samples of the hidden cards, at a second or two for each
    sample and plan. `jobs` is the number of processes for that; -1 takes every core.

    >>> analyse(Position.from_text("ranks: 3\\na: (3S) AS\\nb: 2S"))
    <Analysis: 100%, exact>
    """
    seen = check_position(position).masked()
    lines = None if plans is None else _checked_plans(seen, plans)
    if playouts is not None:
        playouts = whole_number("playouts", playouts, 1)
    if jobs is not None and as_int(jobs) != -1:
        jobs = whole_number("jobs", jobs, 1)
    analysis = with_progress(weighing(seen, lines), "Analysing")
    return analysis if playouts is None else _played_out(analysis, playouts, jobs)


def weighing(
    position: Position, plans: Sequence[Line] | None = None, n: int = _PLANS
) -> Sliced[Analysis]:
    """`analyse` in short slices, without playouts: of legal `plans`, or else of `n` hints."""
    seen = position.masked()
    here = yield from odds_of(seen)
    weighed = yield from _best_plans(seen, n) if plans is None else _own_plans(seen, plans)
    return Analysis(seen, plans=as_hints(seen, weighed), **here._asdict())


def _best_plans(seen: Position, n: int) -> Sliced[list[tuple[Line, Odds]]]:
    """The hint comes first, even if expectimax has proved another plan better."""
    here, weighed = (yield from odds_of(seen)), (yield from weighed_plans(seen, n))
    if here not in dict(weighed).values():
        best = yield from best_line(seen)
        if best and best not in dict(weighed):
            weighed.append((best, here))
    return weighed[:1] + sorted(weighed[1:], key=lambda each: -(each[1].chance or 0))[: n - 1]


def _own_plans(seen: Position, plans: Sequence[Line]) -> Sliced[list[tuple[Line, Odds]]]:
    weighed = []
    for moves in plans:
        weighed.append((moves, (yield from odds_of_line(seen, moves))))
    return weighed


def _played_out(analysis: Analysis, playouts: int, jobs: int | None) -> Analysis:
    """The same plans with counted chances. A proved win or loss needs no counting."""
    # The position's own chance is that of making no move before the hints take over.
    known = {(): analysis.chance} | {tuple(plan.moves): plan.chance for plan in analysis.plans}
    unsure = [line for line, chance in known.items() if chance not in (0, 1)]
    odds = {line: Odds(p, Basis.EXACT, (p, p)) for line, p in known.items() if p is not None}
    if unsure:
        odds |= zip(unsure, win_rates(analysis.position, unsure, playouts, jobs), strict=True)
    plans = [replace(plan, **odds[tuple(plan.moves)]._asdict()) for plan in analysis.plans]
    return replace(analysis, plans=plans, **odds[()]._asdict())


def _checked_plans(seen: Position, plans: Iterable[Moves]) -> list[Line]:
    if isinstance(plans, str | bytes) or not np.iterable(plans):
        raise SpiderError(f"plans must be a list, such as ['ie bd', 'deal'], not {plans!r:.60}")
    lines = []
    for number, plan in enumerate(plans, 1):
        try:
            lines.append(_checked_plan(seen, plan))
        except SpiderError as error:
            raise type(error)(f"plan {number}: {error}") from None
    if not lines:
        raise SpiderError("plans is empty: give at least one, or leave it out for the best plans")
    return lines


def _checked_plan(position: Position, plan: Moves) -> Line:
    line: list[Move] = []
    for move in line_to_play(plan):
        if line and line[-1].is_deal:
            raise IllegalMoveError("it goes on after a deal, whose cards can't be seen yet")
        line.append(legal_move(position, move))
        position = position.after(line[-1])
    if not line:
        raise SpiderError("it has no move")
    return tuple(line)
