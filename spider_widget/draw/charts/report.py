"""A report as a picture: the graph of the game, its totals, and its worst choices."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from ...common.wording import counted, percent
from ..svg import Svg, text_at
from .chance_graph import MARKERS, chance_graph, legend, marker
from .sheet import (
    BOLD,
    QUIET,
    RIGHT,
    Part,
    heading,
    in_a_row,
    paragraph,
    plan_on_cards,
    rule,
    sheet,
    stacked,
    written,
)

if TYPE_CHECKING:
    from ...advice.review.decision import Decision
    from ...advice.review.report import Report

WIDTH, TOTALS_WIDTH, GAP = 900, 210, 12
LETTERS: Final = "ABC"
CHOICE_WIDTH: Final = (WIDTH - 2 * GAP) / len(LETTERS)
CARDS_HEIGHT: Final = 186
MOST_ARROWS: Final = 4  # more would hide cards as small as these
ROW_HEIGHT: Final = 20


def report_svg(report: Report, *, width: int | None = None) -> Svg:
    """Draw a report. Only graded choices are among the worst, since a smaller cost may be noise."""
    graded = [decision for decision in report.decisions if decision.grade]
    worst = dict(zip(LETTERS, sorted(graded, key=lambda each: -(each.loss or 0)), strict=False))
    title = "The chance of winning, " + ("where it is known" if report.is_rough else "by estimate")
    key, graph = legend(), chance_graph(report, worst)
    content = stacked(
        in_a_row(heading(title, WIDTH - key.width), key),
        in_a_row(graph, _totals(report), gap=WIDTH - graph.width - TOTALS_WIDTH),
        *([paragraph(_left_out(report), WIDTH, 1)] if report.is_rough else []),
        _worst_choices(worst) if worst else paragraph(_no_errors(report), WIDTH, 1),
        gap=4,
    )
    return sheet(content, width, repr(report).strip("<>"))


def _points(change: float | None, is_cost: bool = False) -> str:
    if change is None:
        return "unknown"
    points = round(-100 * change if is_cost else 100 * change)
    sign = "+" if points > 0 else "\N{MINUS SIGN}" if points else ""
    return sign + counted(abs(points), "point")


def _totals(report: Report) -> Part:
    grades: list[str | None] = [decision.grade for decision in report.decisions]
    sums = stacked(
        _total("At the start", percent(report.start)),
        _total("Play", _points(report.loss, is_cost=True)),
        _total("Luck", _points(report.luck)),
        _total("At the end", percent(report.end)),
    )
    counts = stacked(
        _total("Decisions", str(len(grades))),
        *(_total(grade, str(grades.count(grade)), marker(grade, 7, 8)) for grade in MARKERS),
    )
    divider = Part(rule(0, 0, TOTALS_WIDTH), TOTALS_WIDTH, 2)
    return stacked(Part("", 0, 6), sums, divider, counts, gap=6)


def _total(name: str, value: str, sign: str = "") -> Part:
    body = text_at(20 if sign else 0, 12, name) + text_at(
        TOTALS_WIDTH, 12, value, f"{BOLD} {RIGHT}"
    )
    return Part(sign + body, TOTALS_WIDTH, ROW_HEIGHT)


def _no_errors(report: Report) -> str:
    if not report.decisions:
        return "No move has been played, so there is nothing to judge."
    if report.loss is None:
        return "No choice could be judged."
    return "No choice " + "that was judged " * report.is_rough + "cost enough to be graded."


def _left_out(report: Report) -> str:
    decisions = counted(sum(each.luck is None for each in report.decisions), "decision")
    return f"For {decisions}, the cost or the luck is not known, and the totals leave it out."


def _worst_choices(worst: dict[str, Decision]) -> Part:
    choices = in_a_row(*(_choice(*item) for item in worst.items()), gap=GAP)
    is_cut = any(each.best and len(each.best.moves) > MOST_ARROWS for each in worst.values())
    note = "The arrows show the better plan" + f", or its first {MOST_ARROWS} moves" * is_cut
    return stacked(choices, paragraph(f"{note}.", WIDTH, 1, QUIET), gap=4)


def _choice(letter: str, decision: Decision) -> Part:
    better = decision.best.moves if decision.best else []
    cost = _points(decision.loss, is_cost=True)
    title = f"{letter}. Move {decision.node.depth + 1}: {decision.grade}, {cost}"
    return stacked(
        paragraph(title, CHOICE_WIDTH, 1, BOLD),
        paragraph(f"Played: {written(decision.moves)}", CHOICE_WIDTH, 1),
        paragraph(f"Better: {written(better) or 'not found'}", CHOICE_WIDTH, 1),
        Part("", 0, 3),
        plan_on_cards(decision.node.position, better[:MOST_ARROWS], CHOICE_WIDTH, CARDS_HEIGHT),
    )
