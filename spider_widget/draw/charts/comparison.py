"""A comparison as a picture: each player's win rate, and each difference, with their intervals."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Final, TypeAlias

from ..looks import BLUE, CENTRED, FAINT, PAPER, QUIET, RULE
from ..parts import Part, heading, paragraph, sheet, stacked
from ..svg import Svg, number, text_at
from ..text import text_width

Estimate: TypeAlias = tuple[float, float, float]  # a share, and the ends of its interval

PLOT_WIDTH, FIGURE_WIDTH, GAP = 300, 170, 22
WIDTH: Final = PLOT_WIDTH + FIGURE_WIDTH + 2 * GAP  # without the names
ROW_HEIGHT, AXIS_HEIGHT = 24, 18
MINUS: Final = "\N{MINUS SIGN}"

_NOTE: Final = "Lines are 95% intervals. A hollow dot marks a lead that may be luck."


def comparison_svg(
    title: str,
    rates: Mapping[str, Estimate],
    gaps: Mapping[tuple[str, str], Estimate],
    notes: list[str],
    width: int | None,
) -> Svg:
    reach = math.ceil(10 * max(abs(share) for gap in gaps.values() for share in gap)) / 10
    pairs = [(f"{first} {MINUS} {second}", gap) for (first, second), gap in gaps.items()]
    indent = max(text_width(name, 12) for name, _ in pairs)
    content = stacked(
        heading(title, WIDTH),
        _Plot(indent, 0, 1).drawn(list(rates.items())),
        heading("Differences in points, paired by deal", WIDTH),
        _Plot(indent, -reach, reach).drawn(pairs),
        paragraph(_NOTE, indent + WIDTH, 2, QUIET),
        *(paragraph(note, indent + WIDTH, 3) for note in notes),
        gap=8,
    )
    return sheet(content, width, f"{title}: {', '.join(rates)}")


class _Plot:
    def __init__(self, indent: float, lowest: float, highest: float) -> None:
        self.indent, self.width = indent, indent + WIDTH
        self.lowest, self.span, self.is_signed = lowest, highest - lowest, lowest < 0

    def drawn(self, rows: list[tuple[str, Estimate]]) -> Part:
        lines = stacked(*(self.row(*row) for row in rows))
        return Part(self.axis(lines.height) + lines.body, self.width, lines.height + AXIS_HEIGHT)

    def x(self, share: float) -> float:
        return self.indent + GAP + PLOT_WIDTH * (share - self.lowest) / self.span

    def written(self, share: float, decimals: int) -> str:
        if not self.is_signed:
            return f"{share:.{decimals}%}"
        return f"{100 * share:+.{decimals}f}".replace("-", MINUS) if share else "0"

    def axis(self, height: float) -> str:
        body = ""
        for quarter in range(5):
            share = round(self.lowest + self.span * quarter / 4, 6)
            x, colour = self.x(share), RULE if share else FAINT
            body += f'<path d="M{number(x)} 0v{number(height)}" stroke="{colour}"/>'
            body += text_at(
                x, height + 13, self.written(share, 0), f'font-size="11" {QUIET} {CENTRED}'
            )
        return body

    def row(self, name: str, estimate: Estimate) -> Part:
        share, low, high = estimate
        middle, fill = ROW_HEIGHT / 2, PAPER if self.is_signed and low <= 0 <= high else BLUE
        marks = (
            f'<g stroke="{BLUE}" stroke-width="2">'
            f'<path d="M{number(self.x(low))} {middle}H{number(self.x(high))}"/>'
            f'<circle cx="{number(self.x(share))}" cy="{middle}" r="4" fill="{fill}"/></g>'
        )
        figures = "{} ({} to {})".format(*(self.written(each, 1) for each in estimate))
        words = text_at(0, middle + 4, name)
        words += text_at(self.width - FIGURE_WIDTH, middle + 4, figures)
        return Part(words + marks, self.width, ROW_HEIGHT)
