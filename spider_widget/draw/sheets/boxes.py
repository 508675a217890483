"""Lines of text, and boxes to write in. A box has the same size whether it is empty or filled."""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil
from unicodedata import category

from ..looks import BOLD, CENTRED
from ..parts import Part, in_a_row, stacked
from ..svg import number, text_at
from ..text import text_width, wrapped

SMALLEST_TYPE, ANSWER_TYPE = 8, 9
BOX_WIDTH, BOX_HEIGHT = 26, 17  # 9 by 6 mm
PEN = 'fill="none" stroke="#000" stroke-width=".7"'
NOTHING = Part("", 0, 0)


def visible(text: str) -> str:
    """Without controls and invisible marks, except the two joiners that some scripts spell with."""
    spaced = (" " if sign.isspace() else sign for sign in text)
    return "".join(s for s in spaced if category(s) not in ("Cc", "Cf") or s in "\u200c\u200d")


def line_of(text: str, size: float = SMALLEST_TYPE, *, bold: bool = False) -> Part:
    width = text_width(text, size, bold=bold)
    style = f'font-size="{size}" {CENTRED} {BOLD * bold}'
    return Part(text_at(width / 2, size * 0.95, text, style), width, size * 1.2)


def frame(width: float, height: float, x: float = 0, y: float = 0) -> str:
    place = f'x="{number(x)}" y="{number(y)}"'
    return f'<rect {place} width="{number(width)}" height="{number(height)}" {PEN}/>'


def framed(part: Part, padding: float) -> Part:
    width, height = part.width + 2 * padding, part.height + 2 * padding
    return Part(frame(width, height) + part.at(padding, padding), width, height)


def centred(part: Part, width: float, height: float) -> Part:
    return Part(part.at((width - part.width) / 2, (height - part.height) / 2), width, height)


def in_line(parts: Sequence[Part], *, is_row: bool = False, gap: float = 0) -> Part:
    """Parts in a column or a row, with their middles in line."""
    parts = [part for part in parts if part.body]
    width = max((part.width for part in parts), default=0)
    height = max((part.height for part in parts), default=0)
    if is_row:
        return in_a_row(*(centred(part, part.width, height) for part in parts), gap=gap)
    return stacked(*(centred(part, width, part.height) for part in parts), gap=gap)


def box_width(texts: Sequence[str], least: float = BOX_WIDTH) -> float:
    """Of boxes that can hold any of these."""
    return max([least, *(text_width(text, ANSWER_TYPE, bold=True) + 3 for text in texts)])


def box(answer: str, width: float, height: float = BOX_HEIGHT) -> Part:
    filling = centred(line_of(answer, ANSWER_TYPE, bold=True), width, height).body if answer else ""
    return Part(frame(width, height) + filling, width, height)


def numbered_boxes(answers: Sequence[str], count: int, least_width: float, width: float) -> Part:
    """Whole rows of boxes, `count` or more, each with its number above it."""
    in_row = max(int(width / least_width), 1)

    def numbered(place: int) -> Part:
        answer = answers[place] if place < len(answers) else ""
        return in_line([line_of(str(place + 1)), box(answer, width / in_row)])

    starts = range(0, ceil(count / in_row) * in_row, in_row)
    return stacked(*(in_a_row(*map(numbered, range(at, at + in_row))) for at in starts), gap=2)


def text_box(answer: str, rows: int, width: float) -> Part:
    """A box with room for so many rows of handwriting."""
    lines = wrapped(answer, width - 10, ANSWER_TYPE, rows, bold=True)
    style = f'font-size="{ANSWER_TYPE}" {BOLD}'
    filling = (text_at(5, 13 + row * BOX_HEIGHT, line, style) for row, line in enumerate(lines))
    height = rows * BOX_HEIGHT + 3
    return Part(frame(width, height) + "".join(filling), width, height)


def rows_for(text: str, width: float) -> int:
    """How many rows of a `text_box` a text takes."""
    return len(wrapped(text, width - 10, ANSWER_TYPE, len(text), bold=True))
