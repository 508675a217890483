"""What the pictures of an analysis and of a report share: paper, text, and a plan on its cards."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Sequence
from typing import Final, NamedTuple

from ...engine.moves import Move
from ...engine.position import Position
from ..cards.position import PIXELS_PER_UNIT, position_svg
from ..looks import FAINT, PAPER, TEXT
from ..svg import Svg, checked_width, document, number, text_at

MARGIN: Final = 14
LINE_HEIGHT: Final = 16
RULE: Final = "#d5d9df"
BLUE: Final = "#1f6fc4"

HEADING: Final = 'font-size="15" font-weight="700"'
BOLD: Final = 'font-weight="700"'
QUIET: Final = f'fill="{FAINT}"'
CENTRED: Final = 'text-anchor="middle"'
RIGHT: Final = 'text-anchor="end"'

_CHARACTER_WIDTH: Final = 6.8  # enough for a wide font, such as DejaVu Sans
_BOX: Final = re.compile(r'viewBox="0 0 ([\d.]+) ([\d.]+)"')


class Part(NamedTuple):
    """A piece of a picture, drawn from its own top left corner."""

    body: str
    width: float
    height: float

    def at(self, x: float, y: float) -> str:
        return f'<g transform="translate({number(x)} {number(y)})">{self.body}</g>'


def sheet(content: Part, width: int | None, description: str) -> Svg:
    """A whole picture. It brings its own paper, so that it reads in light and dark themes."""
    across, down = content.width + 2 * MARGIN, content.height + 2 * MARGIN
    body = (
        f'<rect x=".5" y=".5" width="{number(across - 1)}" height="{number(down - 1)}" rx="8" '
        f'fill="{PAPER}" stroke="{RULE}"/>'
        f'<g fill="{TEXT}" font-size="12">{content.at(MARGIN, MARGIN)}</g>'
    )
    return document(body, (across, down), checked_width(width) or across, description)


def plan_on_cards(position: Position, plan: Sequence[Move], width: float, height: float) -> Part:
    """A position with the arrows of a plan, made small enough for a box."""
    picture = position_svg(position, arrows=plan, is_line=True)
    across, down = map(float, _BOX.findall(picture)[0])
    scale = min(width / across, height / down, PIXELS_PER_UNIT)
    # The card art is left out, since the sheet will hold one copy for all of its positions.
    cards = picture.partition("</defs>")[2].removesuffix("</svg>")
    return Part(f'<g transform="scale({scale:.4f})">{cards}</g>', across * scale, down * scale)


def paragraph(text: str, width: float, most_lines: int, style: str = "") -> Part:
    """Text broken into lines, and cut short if it needs too many."""
    characters = int(width / _CHARACTER_WIDTH)
    lines = textwrap.wrap(text, characters, max_lines=most_lines, placeholder=" …")
    rows = (text_at(0, 12 + row * LINE_HEIGHT, line, style) for row, line in enumerate(lines))
    return Part("".join(rows), width, len(lines) * LINE_HEIGHT)


def stacked(*parts: Part, gap: float = 0) -> Part:
    """Parts one below another."""
    body, top = "", 0.0
    for part in parts:
        body, top = body + part.at(0, top), top + part.height + gap
    return Part(body, max((part.width for part in parts), default=0), top - gap)


def in_a_row(*parts: Part, gap: float = 0) -> Part:
    """Parts side by side, with their tops level."""
    body, left = "", 0.0
    for part in parts:
        body, left = body + part.at(left, 0), left + part.width + gap
    return Part(body, left - gap, max(part.height for part in parts))


def heading(text: str, width: float) -> Part:
    return Part(text_at(0, 13, text, HEADING), width, 20)


def rule(x: float, y: float, width: float) -> str:
    return f'<path d="M{number(x)} {number(y)}h{number(width)}" stroke="{RULE}"/>'


def written(moves: Sequence[Move]) -> str:
    return " ".join(map(str, moves))
