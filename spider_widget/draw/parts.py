"""Pictures are put together from parts, each of which knows its size."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from .export import pixel_size
from .looks import BOLD, PAPER, RULE, TEXT
from .svg import SHRINK_TO_FIT, Svg, checked_width, document, number, text_at
from .text import fitted, wrapped

MARGIN = 14


class Part(NamedTuple):
    """A piece of a picture, drawn from its own top left corner."""

    body: str
    width: float
    height: float

    def at(self, x: float, y: float) -> str:
        return f'<g transform="translate({number(x)} {number(y)})">{self.body}</g>'

    def scaled(self, scale: float) -> Part:
        body = f'<g transform="scale({scale:.4g})">{self.body}</g>'
        return Part(body, self.width * scale, self.height * scale)


def as_part(picture: Svg) -> Part:
    return Part(picture.replace(SHRINK_TO_FIT, "", 1), *pixel_size(picture))


def heading(text: str, width: float) -> Part:
    line = fitted(text, width, 15, bold=True)
    return Part(text_at(0, 13, line, f'font-size="15" {BOLD}') if line else "", width, 20)


def paragraph(text: str, width: float, most_lines: int, style: str = "", size: int = 12) -> Part:
    """Text broken into lines, and cut short if it needs too many."""
    lines, height = wrapped(text, width, size, most_lines, bold=BOLD in style), size + 4
    rows = (text_at(0, size + row * height, line, style) for row, line in enumerate(lines))
    return Part(f'<g font-size="{size}">{"".join(rows)}</g>', width, len(lines) * height)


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
    return Part(body, left - gap, max((part.height for part in parts), default=0))


def sheet(content: Part, width: int | None, description: str, *, has_border: bool = True) -> Svg:
    """A whole picture. It brings its own paper, so that it reads in light and dark themes."""
    across, down = content.width + 2 * MARGIN, content.height + 2 * MARGIN
    border = f'rx="8" stroke="{RULE}"' if has_border else f'stroke="{PAPER}"'
    body = (
        f'<rect x=".5" y=".5" width="{number(across - 1)}" height="{number(down - 1)}" '
        f'fill="{PAPER}" {border}/>'
        f'<g fill="{TEXT}" font-size="12">{content.at(MARGIN, MARGIN)}</g>'
    )
    return document(body, (across, down), checked_width(width) or across, description)


def side_by_side(pictures: Sequence[Svg], gap: float, description: str) -> Svg:
    """Whole pictures in a row."""
    if len(pictures) == 1:
        return pictures[0]
    body, width, height = in_a_row(*map(as_part, pictures), gap=gap)
    return document(body, (width, height), width, description)
