"""A comparison as a picture: each player's win rate, and each difference, with their intervals."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Final, TypeAlias

from ...common.wording import signed
from ..looks import BLUE, CENTRED, FAINT, PAPER, QUIET, RULE
from ..parts import Part, heading, paragraph, sheet, stacked
from ..svg import Svg, number, text_at
from ..text import text_width

Estimate: TypeAlias = tuple[float, float, float]  # a figure, and the ends of its interval

PLOT_WIDTH, FIGURE_WIDTH, GAP = 300, 196, 22
WIDTH: Final = PLOT_WIDTH + FIGURE_WIDTH + 2 * GAP  # without the names
ROW_HEIGHT, AXIS_HEIGHT = 24, 18
MINUS: Final = "\N{MINUS SIGN}"

_NOTE: Final = "Lines are 95% intervals. A hollow dot marks a lead that may be luck."
# For each kind of difference: its heading, what it is multiplied by, and its decimals.
_KINDS: Final = {
    "won": ("Differences in win rate, in points", 100, 1),
    "sets": ("Differences in mean sets", 1, 2),
    "score": ("Differences in mean score", 1, 1),
}


def comparison_svg(
    title: str,
    rates: Mapping[str, Estimate],
    gaps: Mapping[str, Mapping[tuple[str, str], Estimate]],
    notes: list[str],
    width: int | None,
) -> Svg:
    """`gaps` holds the pairs of players to show for "won", "sets" or "score"."""
    indent = max(text_width(_name(pair), 12) for pairs in gaps.values() for pair in pairs)
    plots = [heading(title, WIDTH), _Plot(indent, 0, 1).drawn(list(rates.items()))]
    for kind, pairs in gaps.items():
        words, scale, decimals = _KINDS[kind]
        reach = _round_up(max(abs(figure) for gap in pairs.values() for figure in gap))
        plot = _Plot(indent, -reach, reach, scale, decimals)
        plots.append(heading(f"{words}, paired by deal", WIDTH))
        plots.append(plot.drawn([(_name(pair), gap) for pair, gap in pairs.items()]))
    content = stacked(
        *plots,
        paragraph(_NOTE, indent + WIDTH, 2, QUIET),
        *(paragraph(note, indent + WIDTH, 3) for note in notes),
        gap=8,
    )
    return sheet(content, width, f"{title}: {', '.join(rates)}")


def _name(pair: tuple[str, str]) -> str:
    return f" {MINUS} ".join(pair)


def _round_up(figure: float) -> float:
    """The next number that has one digit before its zeros."""
    step = 10.0 ** math.floor(math.log10(figure))
    return math.ceil(figure / step) * step


class _Plot:
    def __init__(
        self, indent: float, lowest: float, highest: float, scale: int = 100, decimals: int = 1
    ) -> None:
        self.indent, self.width = indent, indent + WIDTH
        self.lowest, self.span, self.is_signed = lowest, highest - lowest, lowest < 0
        self.scale, self.decimals = scale, decimals

    def drawn(self, rows: list[tuple[str, Estimate]]) -> Part:
        lines = stacked(*(self.row(*row) for row in rows))
        return Part(self.axis(lines.height) + lines.body, self.width, lines.height + AXIS_HEIGHT)

    def x(self, figure: float) -> float:
        return self.indent + GAP + PLOT_WIDTH * (figure - self.lowest) / self.span

    def written(self, figure: float) -> str:
        if not self.is_signed:
            return f"{figure:.{self.decimals}%}"
        return signed(self.scale * figure, self.decimals).replace("-", MINUS)

    def tick(self, figure: float) -> str:
        if not self.is_signed:
            return f"{figure:.0%}"
        return f"{self.scale * figure:+g}".replace("-", MINUS) if figure else "0"

    def axis(self, height: float) -> str:
        body = ""
        for quarter in range(5):
            figure = round(self.lowest + self.span * quarter / 4, 6)
            x, colour = self.x(figure), RULE if figure else FAINT
            body += f'<path d="M{number(x)} 0v{number(height)}" stroke="{colour}"/>'
            body += text_at(x, height + 13, self.tick(figure), f'font-size="11" {QUIET} {CENTRED}')
        return body

    def row(self, name: str, estimate: Estimate) -> Part:
        figure, low, high = estimate
        middle, fill = ROW_HEIGHT / 2, PAPER if self.is_signed and low <= 0 <= high else BLUE
        marks = (
            f'<g stroke="{BLUE}" stroke-width="2">'
            f'<path d="M{number(self.x(low))} {middle}H{number(self.x(high))}"/>'
            f'<circle cx="{number(self.x(figure))}" cy="{middle}" r="4" fill="{fill}"/></g>'
        )
        figures = "{} ({} to {})".format(*map(self.written, estimate))
        words = text_at(0, middle + 4, name)
        words += text_at(self.width - FIGURE_WIDTH, middle + 4, figures)
        return Part(words + marks, self.width, ROW_HEIGHT)
