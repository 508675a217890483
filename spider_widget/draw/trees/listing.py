"""A traced function beside its tree: its source with the running line lit, and its variables.

It is set in a fixed-width font, so its sizes are in columns and rows.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple
from unicodedata import east_asian_width

from ..looks import BLUE, BOLD, FIXED_FONT, QUIET
from ..parts import Part
from ..svg import number, text_at
from .tree import Code, Tree, Variable

COLUMN, ROW, FONT_SIZE, PADDING = 6.63, 14, 11, 6
FEWEST_SOURCE_ROWS, MOST_SOURCE_ROWS = 5, 24
GUTTER = 4
NO_SOURCE = "Python has not kept the source."

# The colour behind a piece of text, and the attributes of its letters.
_STYLES = {
    "plain": ("", ""),
    "title": ("", BOLD),
    "quiet": ("", QUIET),
    "lit": ("#ffe9a8", ""),
    "entry": ("#dde2e9", ""),
    "changed": ("#d6e7fa", f'fill="{BLUE}" {BOLD}'),
}


class Piece(NamedTuple):
    column: int
    text: str
    style: str = "plain"


Row = list[Piece]


def idle_code(tree: Tree) -> Code | None:
    """What a trace shows at a step without code: its first function, with no line lit."""
    steps = tree.steps if tree.has_own_labels else ()
    first = next((step.code for step in steps if step.code), None)
    return first and replace(first, running=None, variables=[], depth=1)


def title_of(code: Code) -> str:
    return code.function + f", {code.depth:,} calls deep" * (code.depth > 1)


def source_of(lines: Sequence[str]) -> list[str]:
    return [line.expandtabs(4).rstrip() for line in lines]


def variables_of(code: Code) -> list[Variable]:
    """The lists come last, so that the other variables stay in place as a list grows."""
    return sorted(code.variables, key=lambda variable: variable.entries is not None)


def listing(code: Code, width: float, most_height: float) -> Part:
    """A function in a box. Of a source that does not fit, it has what is near the running line."""
    columns = int((width - 2 * PADDING) / COLUMN)
    room = int((most_height - 2 * PADDING) / ROW - 1.5)  # but for the title and a gap
    lines = _source_rows(code, columns)
    fair = min(sum(map(len, lines)), room // 2)
    least = min(fair, FEWEST_SOURCE_ROWS)
    variables = _variable_rows(variables_of(code), columns, room - fair, room - least)
    most = min(room - len(variables), MOST_SOURCE_ROWS)
    shown = _lines_in_view(lines, code.running if code.lines and code.running else 0, most)
    source = [row for index in shown for row in lines[index]][:most]

    extent = f" lines {shown.start + 1}-{shown.stop} of {len(lines)}" * (len(shown) < len(lines))
    title = _cut(title_of(code), columns - len(extent))
    head = [Piece(0, title, "title"), Piece(columns - len(extent), extent, "quiet")]
    # A source that scrolls keeps all its rows, or the variables would move with it.
    rule = PADDING + (1 + min(sum(map(len, lines)), most) + 0.25) * ROW
    height = rule + (len(variables) + 0.25) * ROW + PADDING
    body = (
        f'<rect width="{number(width)}" height="{number(height)}" rx="6" fill="#f0f2f5"/>'
        + f'<path d="M0 {number(rule)}h{number(width)}" stroke="#d5d9df"/>' * bool(variables)
        + _drawn([head, *source], PADDING)
        + _drawn(variables, rule + ROW / 4)
    )
    return Part(f'<g {FIXED_FONT} font-size="{FONT_SIZE}">{body}</g>', width, height)


def _source_rows(code: Code, columns: int) -> list[list[Row]]:
    """The rows of each line. A long line goes on below, further in than it began."""
    if not code.lines:
        return [[[Piece(0, _cut(NO_SOURCE, columns), "quiet")]]]
    lines = []
    for index, line in enumerate(source_of(code.lines)):
        indent = min(len(line) - len(line.lstrip()), columns // 2)
        column, rest, rows = GUTTER + indent, line.lstrip(), list[Row]()
        while rest or not rows:
            text = _first_row(rest, columns - column)
            light = [Piece(0, " " * columns, "lit")] * (index == code.running)
            label = "" if rows else f"{index + 1:>{GUTTER - 1}}"
            rows.append([*light, Piece(0, label, "quiet"), Piece(column, text)])
            column, rest = GUTTER + indent + 2, rest[len(text) :].lstrip()
        lines.append(rows)
    return lines


def _lines_in_view(lines: Sequence[list[Row]], running: int, most_rows: int) -> range:
    """As many lines as fit, with the running one as near to their middle as it can be."""
    shown, rows = [running], len(lines[running])
    for index in sorted(range(len(lines)), key=lambda index: abs(index - running))[1:]:
        rows += len(lines[index])
        if rows > most_rows:
            break
        shown.append(index)
    return range(min(shown), max(shown) + 1)


def _variable_rows(
    variables: Sequence[Variable], columns: int, fair_rows: int, most_rows: int
) -> list[Row]:
    """To fit, the lists lose their middles, since a search takes from their ends.

    Once only the ends are left, the variables may have more than their fair share of the rows.
    """
    longest = max((len(each.entries or ()) for each in variables), default=0)
    scalars = [_assignment(each) for each in variables if each.entries is None]
    for ends in range((longest + 1) // 2, -1, -1):
        rows = _flowed(scalars, columns, gap=2)
        for each in variables:
            if each.entries is not None:
                items = [(entry.text, "entry") for entry in each.entries]
                if len(items) > 2 * ends:
                    items[ends : len(items) - ends] = [("…", "quiet")]
                rows += _flowed([_assignment(each), *items], columns, gap=1, indent=2)
        if len(rows) <= (fair_rows if ends > 1 else most_rows):
            return rows
    return [*rows[: most_rows - 1], [Piece(0, "… and more variables", "quiet")]]


def _assignment(variable: Variable) -> tuple[str, str]:
    return f"{variable.name} = {variable.text}", "changed" if variable.is_changed else "plain"


def _flowed(items: Iterable[tuple[str, str]], columns: int, gap: int, indent: int = 0) -> list[Row]:
    """Texts with their styles, as many to a row as fit. `indent` is for rows after the first."""
    rows, column = list[Row](), 0
    for whole, style in items:
        text = _cut(whole, columns - indent)
        if not rows or column + _columns(text) > columns:
            column = indent if rows else 0
            rows.append([])
        rows[-1].append(Piece(column, text, style))
        column += _columns(text) + gap
    return rows


def _drawn(rows: Sequence[Row], top: float) -> str:
    body = ""
    for index, row in enumerate(rows):
        y = top + index * ROW
        for column, text, style in row:
            x, (colour, attributes) = PADDING + column * COLUMN, _STYLES[style]
            if colour:
                height = ROW if style == "lit" else ROW - 1.5
                size = f'width="{number(_columns(text) * COLUMN + 3)}" height="{height}"'
                body += f'<rect x="{number(x - 1.5)}" y="{number(y)}" {size} fill="{colour}"/>'
            if text.strip():  # SVG would drop spaces that lead or repeat
                body += text_at(x, y + 10.3, text.replace(" ", "\N{NO-BREAK SPACE}"), attributes)
    return body


def _columns(text: str) -> int:
    return sum(1 + (east_asian_width(letter) in "WF") for letter in text)


def _start(text: str, columns: int) -> str:
    """As much of a text as fits."""
    return text[: sum(end <= columns for end in accumulate(map(_columns, text[:columns])))]


def _cut(text: str, columns: int) -> str:
    return text if _start(text, columns) == text else _start(text, columns - 1) + "…"


def _first_row(text: str, columns: int) -> str:
    """A line is broken at a space, if it has one in reach."""
    start = _start(text, columns)
    return start if start == text else start.rpartition(" ")[0] or start
