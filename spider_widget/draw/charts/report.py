"""A report as a picture: the graph of the game, its totals, and its worst mistakes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final, NamedTuple

from ...common.wording import counted, listed, percent
from ..looks import BOLD, QUIET, RIGHT
from ..parts import Part, heading, in_a_row, paragraph, sheet, stacked
from ..svg import Svg, text_at
from .chance_graph import MARKERS, Stretch, chance_graph, legend, marker
from .mistake import DrawnMistake, mistake_part
from .sheet import rule

WIDTH, TOTALS_WIDTH = 900, 210
LETTERS: Final = "ABC"
ROW_HEIGHT: Final = 19

_TERMS: Final = (
    "A point is one percentage point of the chance of winning. Play is what the choices gave up "
    "against the best plan (the slopes), and luck is what new cards gave or took (the steps). "
    "An error rate of 0.01 is like giving up a point at each decision of an even game. A join is "
    "a card that lies on the next rank of its own suit."
)


class Totals(NamedTuple):
    start: float | None
    play: int | None  # in points, as is the next
    luck: int | None
    end: float | None
    error_rate: float | None
    left_out: int  # stretches whose cost or luck is not known
    undone: int  # moves beyond the end


def report_svg(
    stretches: Sequence[Stretch],
    totals: Totals,
    mistakes: Sequence[DrawnMistake],
    description: str,
    width: int | None,
) -> Svg:
    """Of the mistakes, which come worst first, three are drawn."""
    worst = dict(zip(LETTERS, mistakes, strict=False))
    title = "The chance of winning, " + ("where it is known" if totals.left_out else "by estimate")
    lettered = {letter: mistake.stretch for letter, mistake in worst.items()}
    key, graph = legend(stretches), chance_graph(totals.start, stretches, lettered)
    notes = _left_out(totals), _bad_cards(stretches), "" if worst else _no_errors(stretches, totals)
    summary = stacked(
        in_a_row(heading(title, WIDTH - key.width), key),
        in_a_row(graph, _totals(stretches, totals), gap=WIDTH - graph.width - TOTALS_WIDTH),
        paragraph(_TERMS, WIDTH, 3, QUIET, size=11),
        *(paragraph(note, WIDTH, 2) for note in notes if note),
        gap=4,
    )
    details = (mistake_part(letter, mistake, WIDTH) for letter, mistake in worst.items())
    return sheet(stacked(summary, *details, gap=10), width, description)


def _points(points: int | None) -> str:
    if points is None:
        return "unknown"
    sign = "+" if points > 0 else "\N{MINUS SIGN}" if points else ""
    return sign + counted(abs(points), "point")


def _totals(stretches: Sequence[Stretch], totals: Totals) -> Part:
    grades = [stretch.grade for stretch in stretches if not stretch.by_solver]
    has_solver = len(grades) < len(stretches)
    sums = stacked(
        _total("At the start", percent(totals.start)),
        _total("Play", _points(totals.play)),
        _total("Luck, solver" if has_solver else "Luck", _points(totals.luck)),
        _total("At the end", percent(totals.end)),
    )
    rate = "unknown" if totals.error_rate is None else f"{totals.error_rate:.3f}"
    counts = stacked(
        _total("Your decisions" if has_solver else "Decisions", str(len(grades))),
        *(_total(grade, str(grades.count(grade)), marker(grade, 7, 8)) for grade in MARKERS),
        _total("Error rate", rate),
    )
    divider = Part(rule(0, 0, TOTALS_WIDTH), TOTALS_WIDTH, 2)
    return stacked(Part("", 0, 2), sums, divider, counts, gap=4)


def _total(name: str, value: str, sign: str = "") -> Part:
    body = text_at(20 if sign else 0, 12, name) + text_at(
        TOTALS_WIDTH, 12, value, f"{BOLD} {RIGHT}"
    )
    return Part(sign + body, TOTALS_WIDTH, ROW_HEIGHT)


def _no_errors(stretches: Sequence[Stretch], totals: Totals) -> str:
    if not stretches:
        return "No move has been played, so there is nothing to judge."
    if all(stretch.by_solver for stretch in stretches):
        return "The solver played every move. It sees the hidden cards, so it is not judged."
    if totals.play is None:
        return "No choice could be judged."
    return "No choice " + "that was judged " * bool(totals.left_out) + "cost enough to be graded."


def _left_out(totals: Totals) -> str:
    decisions, moves = counted(totals.left_out, "decision"), counted(totals.undone, "undone move")
    unknown = f"For {decisions}, the cost or the luck is not known, and the totals leave it out. "
    undone = f"The report ends where the game stands, and leaves out {moves}."
    return unknown * bool(totals.left_out) + undone * bool(totals.undone)


def _bad_cards(stretches: Sequence[Stretch]) -> str:
    falls = [
        f"move {each.last} ({'a deal, ' * each.moves[-1].is_deal}"
        f"from {percent(each.kept)} to {percent(each.after)})"
        for each in stretches
        if each.met_a_bad_card
    ]
    return f"A good plan met a bad card at {listed(falls, most=4)}." if falls else ""
