"""A report as the plain data that its picture is drawn from."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...common.wording import counted
from ...draw.charts.chance_graph import Stretch
from ...draw.charts.mistake import DrawnMistake, DrawnWay
from ...draw.charts.report import Totals, report_svg
from ...draw.svg import Svg
from ...engine.moves import Move
from ...engine.position import Position
from ..planning.facts import end_table, in_words
from ..planning.steps import steps_of
from .decision import Decision, cost_in_words

if TYPE_CHECKING:
    from .report import Report


def picture_of(report: Report, width: int | None) -> Svg:
    decisions = report.decisions
    afterwards = [*(decision.chance for decision in decisions[1:]), report.end]
    stretches = {
        decision.node.depth: _stretch(decision, after)
        for decision, after in zip(decisions, afterwards, strict=False)
    }
    left_out = sum(each.luck is None for each in decisions)
    _, play, luck, _ = report.points
    totals = Totals(
        start=report.start,
        play=play,
        luck=luck,
        end=report.end,
        error_rate=report.error_rate,
        left_out=left_out,
        undone=report.moves_beyond,
    )
    mistakes = [_mistake(each, stretches[each.node.depth]) for each in report.mistakes]
    return report_svg([*stretches.values()], totals, mistakes, repr(report)[1:-1], width)


def _stretch(decision: Decision, after: float | None) -> Stretch:
    return Stretch(
        first=decision.node.depth,
        moves=decision.moves,
        before=decision.chance,
        loss=decision.loss,
        after=after,
        grade=decision.grade,
        blamed=decision.blamed.depth if decision.blamed else None,
        by_solver=decision.by_solver,
        met_a_bad_card=decision.met_a_bad_card,
    )


def _mistake(decision: Decision, stretch: Stretch) -> DrawnMistake:
    """The two ways begin where they part, which is before the blamed move."""
    assert decision.blamed and decision.blamed.parent and decision.why  # it is graded
    fork, instead = decision.blamed.parent, decision.instead
    start, played = fork.position.masked(), decision.moves[fork.depth - stretch.first :]
    return DrawnMistake(
        stretch,
        title=f"Move {decision.blamed.depth}: {decision.grade}, {cost_in_words(decision)}",
        why=decision.why,
        played=_way(start, played),
        better=_way(start, instead.moves) if instead else None,
    )


def _way(start: Position, moves: Sequence[Move]) -> DrawnWay:
    more = f", and {counted(len(moves) - 1, 'more move')}" if moves[1:] else ""
    return DrawnWay(
        in_words(start, moves[0]) + more, steps_of(start, moves), end_table(start, moves)
    )
