"""A report as a picture: the graph of the game, its totals, and its worst choices."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final, NamedTuple

from ...common.wording import counted, percent
from ..looks import BOLD, QUIET, RIGHT
from ..parts import Part, heading, in_a_row, paragraph, sheet, stacked
from ..svg import Svg, text_at
from .chance_graph import MARKERS, Stretch, chance_graph, legend, marker
from .sheet import plan_on_cards, rule, written

WIDTH, TOTALS_WIDTH, GAP = 900, 210, 12
LETTERS: Final = "ABC"
CHOICE_WIDTH: Final = (WIDTH - 2 * GAP) / len(LETTERS)
CARDS_HEIGHT: Final = 186
MOST_ARROWS: Final = 4  # more would hide cards as small as these
ROW_HEIGHT: Final = 20


class Totals(NamedTuple):
    start: float | None
    loss: float | None
    luck: float | None
    end: float | None
    left_out: int  # stretches whose cost or luck is not known


def report_svg(
    stretches: Sequence[Stretch], totals: Totals, description: str, width: int | None
) -> Svg:
    """Only graded choices are among the worst, since a smaller cost may be noise."""
    graded = [stretch for stretch in stretches if stretch.grade]
    worst = dict(zip(LETTERS, sorted(graded, key=lambda each: -(each.loss or 0)), strict=False))
    title = "The chance of winning, " + ("where it is known" if totals.left_out else "by estimate")
    key, graph = legend(), chance_graph(totals.start, stretches, worst)
    content = stacked(
        in_a_row(heading(title, WIDTH - key.width), key),
        in_a_row(graph, _totals(stretches, totals), gap=WIDTH - graph.width - TOTALS_WIDTH),
        *([paragraph(_left_out(totals), WIDTH, 1)] if totals.left_out else []),
        _worst_choices(worst) if worst else paragraph(_no_errors(stretches, totals), WIDTH, 1),
        gap=4,
    )
    return sheet(content, width, description)


def _points(change: float | None, is_cost: bool = False) -> str:
    if change is None:
        return "unknown"
    points = round(-100 * change if is_cost else 100 * change)
    sign = "+" if points > 0 else "\N{MINUS SIGN}" if points else ""
    return sign + counted(abs(points), "point")


def _totals(stretches: Sequence[Stretch], totals: Totals) -> Part:
    grades = [stretch.grade for stretch in stretches]
    sums = stacked(
        _total("At the start", percent(totals.start)),
        _total("Play", _points(totals.loss, is_cost=True)),
        _total("Luck", _points(totals.luck)),
        _total("At the end", percent(totals.end)),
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


def _no_errors(stretches: Sequence[Stretch], totals: Totals) -> str:
    if not stretches:
        return "No move has been played, so there is nothing to judge."
    if totals.loss is None:
        return "No choice could be judged."
    return "No choice " + "that was judged " * bool(totals.left_out) + "cost enough to be graded."


def _left_out(totals: Totals) -> str:
    decisions = counted(totals.left_out, "decision")
    return f"For {decisions}, the cost or the luck is not known, and the totals leave it out."


def _worst_choices(worst: dict[str, Stretch]) -> Part:
    choices = in_a_row(*(_choice(*item) for item in worst.items()), gap=GAP)
    is_cut = any(len(each.better) > MOST_ARROWS for each in worst.values())
    note = "The arrows show the better plan" + f", or its first {MOST_ARROWS} moves" * is_cut
    return stacked(choices, paragraph(f"{note}.", WIDTH, 1, QUIET), gap=4)


def _choice(letter: str, stretch: Stretch) -> Part:
    cost = _points(stretch.loss, is_cost=True)
    title = f"{letter}. Move {stretch.first + 1}: {stretch.grade}, {cost}"
    return stacked(
        paragraph(title, CHOICE_WIDTH, 1, BOLD),
        paragraph(f"Played: {written(stretch.moves)}", CHOICE_WIDTH, 1),
        paragraph(f"Better: {written(stretch.better) or 'not found'}", CHOICE_WIDTH, 1),
        Part("", 0, 3),
        plan_on_cards(stretch.position, stretch.better[:MOST_ARROWS], CHOICE_WIDTH, CARDS_HEIGHT),
    )
