"""A sheet of paper: a heading, the instructions, a figure, and the boxes below it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Final, NamedTuple

from ..looks import BOLD
from ..parts import Part, in_a_row, paragraph, stacked
from ..svg import Svg, document, number
from ..text import text_width
from .boxes import (
    ANSWER_TYPE,
    BOX_HEIGHT,
    NOTHING,
    PEN,
    SMALLEST_TYPE,
    box_width,
    centred,
    framed,
    line_of,
    numbered_boxes,
    rows_for,
    text_box,
)

Size = tuple[float, float]

PAPERS: Final[dict[str, Size]] = {"A4": (595.3, 841.9), "Letter": (612, 792)}
MARGIN, GAP = 36, 10
MOST_SCALE = 1.5
MOST_ROWS = 3  # of a box for a list
ALL_LINES = 9_999  # no text is cut short
KEY_WIDTH, NAME_WIDTH, LABEL_WIDTH = 50, 230, 62
PIXELS_PER_POINT = 96 / 72
SCREEN = 920, 540  # pixels, of a notebook's output on a laptop


class Figure(NamedTuple):
    """One way to draw a question's tree or map."""

    size: Size
    """The least at which it can be read and written in."""
    paint: Callable[[Size, bool], Part]
    """Given the room that it may spread out in, and whether this is the key."""
    legend: str
    """How to read it."""
    merit: float = 1
    table: Sequence[str] = ()
    """Short lines that follow the legend, in columns."""


class Blank(NamedTuple):
    """A box below the figure."""

    label: str
    answer: str
    longest: str = ""
    """Of a list, the most that it could be. That sizes the box, and so its size says nothing."""


class NumberedBoxes(NamedTuple):
    """At least so many boxes, each wide enough for any of the choices."""

    label: str
    answers: Sequence[str]
    choices: Sequence[str]
    least: int


@dataclass(frozen=True)
class Form:
    """What is asked. The rules are in small print, and leave only one right answer."""

    task: str
    rules: str
    blanks: Sequence[Blank]
    order: NumberedBoxes | None = None


class Heading(NamedTuple):
    title: str
    student: str
    paper: str


class Printout(NamedTuple):
    question: Svg
    key: Svg
    preview: Svg
    """The question, arranged for a screen."""


def print_out(heading: Heading, form: Form, figures: Iterable[Figure]) -> Printout | None:
    """With the figure that comes out largest, upright or landscape. None if none of them fits."""
    paper, figures = PAPERS[heading.paper], list(figures)
    choices = []
    for size in paper, (paper[1], paper[0]):
        width = size[0] - 2 * MARGIN
        below = _blanks(form, width, is_key=False).height
        for figure in figures:
            above = _top(heading, form, figure, width, is_key=False).height
            height = size[1] - 2 * MARGIN - above - below - 2 * GAP
            fit = min(width / figure.size[0], height / figure.size[1])
            if fit >= 1:
                scale = min((1 + fit) / 2, MOST_SCALE)  # the other half lets the figure spread out
                merit = scale * figure.merit * (1 if size is paper else 0.9)
                choices.append((merit, size, figure, scale, (width / scale, height / scale)))
    if not choices:
        return None
    _, size, figure, scale, room = max(choices, key=lambda choice: choice[0])

    width = size[0] - 2 * MARGIN

    def parts(is_key: bool) -> tuple[Part, Part, Part]:
        top = _top(heading, form, figure, width, is_key)
        return top, figure.paint(room, is_key).scaled(scale), _blanks(form, width, is_key)

    question, key = parts(False), parts(True)
    return Printout(
        _paper(_in_order(*question), size, MARGIN, PIXELS_PER_POINT, heading.title),
        _paper(_in_order(*key), size, MARGIN, PIXELS_PER_POINT, f"Key: {heading.title}"),
        _preview(*question, heading.title),
    )


def _in_order(top: Part, figure: Part, below: Part) -> Part:
    return stacked(top, centred(figure, top.width, figure.height), below, gap=GAP)


def _preview(top: Part, figure: Part, below: Part, description: str) -> Svg:
    """A screen is wide, so a tall figure stands beside the rest."""
    body = top.body + figure.at(top.width + GAP, 0) + below.at(0, top.height + GAP)
    height = max(top.height + GAP + below.height, figure.height)

    def scale(part: Part) -> float:
        return min(SCREEN[0] / (part.width + MARGIN), SCREEN[1] / (part.height + MARGIN), 1.2)

    part = max(
        _in_order(top, figure, below), Part(body, top.width + GAP + figure.width, height), key=scale
    )
    size = part.width + MARGIN, part.height + MARGIN
    return _paper(part, size, MARGIN / 2, scale(part), description)


def _paper(content: Part, size: Size, margin: float, scale: float, description: str) -> Svg:
    white = f'<rect width="{number(size[0])}" height="{number(size[1])}" fill="#fff"/>'
    return document(white + content.at(margin, margin), size, size[0] * scale, description)


def _top(heading: Heading, form: Form, figure: Figure, width: float, is_key: bool) -> Part:
    title_width = width - NAME_WIDTH - KEY_WIDTH - 2 * GAP
    title = paragraph(
        heading.title, title_width, ALL_LINES, BOLD, 14 if len(heading.title) < 50 else 10
    )
    texts = [figure.legend, form.rules] if figure.table else [f"{figure.legend} {form.rules}"]
    legend, *rules = (paragraph(text, width, ALL_LINES, size=SMALLEST_TYPE) for text in texts)
    stamp = framed(line_of("Key", 14, bold=True), 2) if is_key else NOTHING
    return stacked(
        in_a_row(title, centred(stamp, KEY_WIDTH, 21), _name(heading.student), gap=GAP),
        paragraph(form.task, width, ALL_LINES, BOLD, 10),
        stacked(legend, _columns(figure.table, width)) if figure.table else legend,
        *rules,
        gap=4,
    )


def _columns(lines: Sequence[str], width: float) -> Part:
    longest = min(max(text_width(line, SMALLEST_TYPE) for line in lines), width)
    rows = ceil(len(lines) / ((width + GAP) // (longest + GAP)))
    parts = [paragraph(line, longest, ALL_LINES, size=SMALLEST_TYPE) for line in lines]
    return in_a_row(
        *(stacked(*parts[at : at + rows], gap=-2) for at in range(0, len(parts), rows)), gap=GAP
    )


def _name(student: str) -> Part:
    label, name = (
        paragraph("Name", 36, 1, size=10),
        paragraph(student, NAME_WIDTH - 36, ALL_LINES, size=10),
    )
    height = max(name.height, label.height) + 4
    rule = f'<path d="M34 {height}H{NAME_WIDTH}" {PEN}/>'
    return Part(in_a_row(label, name).at(0, 4) + rule, NAME_WIDTH, height + 4)


def _blanks(form: Form, width: float, is_key: bool) -> Part:
    """Lists have a row each. Single answers share the last row."""

    def labelled(text: str, boxes: Part, down: float = 0) -> Part:
        label = paragraph(text, LABEL_WIDTH, 1, BOLD, ANSWER_TYPE)
        return Part(
            label.at(0, down + 4) + boxes.at(LABEL_WIDTH, 0),
            LABEL_WIDTH + boxes.width,
            boxes.height,
        )

    def written(blank: Blank, room: float) -> Part:
        rows = max(min(rows_for(blank.longest, room), MOST_ROWS), rows_for(blank.answer, room))
        return labelled(blank.label, text_box(blank.answer * is_key, rows, room))

    room, parts = width - LABEL_WIDTH, []
    if order := form.order:
        answers = order.answers if is_key else []
        boxes = numbered_boxes(answers, order.least, box_width(order.choices), room)
        parts.append(labelled(order.label, boxes, down=BOX_HEIGHT / 2))
    parts += [written(blank, room) for blank in form.blanks if blank.longest]
    if single := [written(blank, 90) for blank in form.blanks if not blank.longest]:
        parts.append(in_a_row(*single, gap=2 * GAP))
    return stacked(*parts, gap=6) if parts else NOTHING
