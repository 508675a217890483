"""An analysis as a picture: the position with a plan's arrows, beside a table of the plans."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from ...common.wording import percent
from ...engine.position import Position
from ...engine.revealing import unnamed_columns
from ..cards.arrows import COLOUR as ARROW_COLOUR
from ..svg import Svg, number, text_at
from .sheet import (
    BLUE,
    BOLD,
    QUIET,
    RULE,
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
    from ...advice.analysis import Analysis
    from ...advice.hint import Hint

CARDS_BOX: Final = 528, 490
TABLE_WIDTH, CHANCE_WIDTH, BAR_WIDTH = 356, 102, 80
MOST_ROWS: Final = 6
MOST_ARROWS: Final = 6  # more would hide the cards

_BASES: Final = {
    "exact": "Exact, with the best play.",
    "played out": "Played out on samples of the hidden cards.",
    "estimated": "Estimated from the cards in sight.",
}


def analysis_svg(analysis: Analysis, *, width: int | None = None) -> Svg:
    """Draw the plans in their order, and the one with the best chance on the cards."""
    listed = analysis.plans[:MOST_ROWS]
    are_comparable = all(plan.chance is not None for plan in listed)
    drawn = max(listed, key=lambda plan: (plan.chance or 0) * are_comparable, default=None)
    cards = plan_on_cards(analysis.position, drawn.moves[:MOST_ARROWS] if drawn else [], *CARDS_BOX)
    rows = [_row(plan, analysis.basis, is_drawn=plan is drawn) for plan in listed]
    table = stacked(
        heading(f"Chance of winning: {percent(analysis.chance)}", TABLE_WIDTH),
        paragraph(_basis(analysis), TABLE_WIDTH, 3, QUIET),
        stacked(*rows),
        paragraph(_footnote(analysis, drawn), TABLE_WIDTH, 3, QUIET),
        gap=5,
    )
    return sheet(in_a_row(cards, table, gap=16), width, str(analysis))


def why_unknown(position: Position) -> str:
    """Why a position has no chance, and how to get one."""
    if unnamed_columns(position):
        return "No proof was found, and there is no estimate until each exposed ?? is named."
    return (
        "No proof was found, and no estimate was measured in positions like this one. "
        "To count the chance, pass playouts=30."
    )


def _basis(analysis: Analysis) -> str:
    if analysis.chance is None:
        return why_unknown(analysis.position)
    interval = _interval(analysis.interval)
    return _BASES[analysis.basis] + (f" The 95% interval is {interval}." if interval else "")


def _interval(interval: tuple[float, float] | None) -> str:
    """Empty without playouts, and for a figure that was proved."""
    if interval is None or interval[0] == interval[1]:
        return ""
    return " to ".join(map(percent, interval))


def _row(plan: Hint, usual_basis: str, is_drawn: bool) -> Part:
    room = TABLE_WIDTH - CHANCE_WIDTH
    words = stacked(
        paragraph(written(plan.moves), room * 0.9, 2, BOLD), paragraph(plan.reason, room, 3, QUIET)
    )
    figure, note = text_at(0, 13, percent(plan.chance), f'font-size="14" {BOLD}'), ""
    if plan.chance is not None:
        for length, colour in (BAR_WIDTH, RULE), (BAR_WIDTH * plan.chance, BLUE):
            figure += f'<path d="M0 22h{number(length)}" stroke="{colour}" stroke-width="5"/>'
        note = _interval(plan.interval) or plan.basis * (plan.basis != usual_basis)
    if note:
        figure += text_at(0, 39, note, f'font-size="11" {QUIET}')
    cells = in_a_row(Part(figure, CHANCE_WIDTH - 8, 42 if note else 26), words)
    height = cells.height + 14
    shade = f'<rect width="{TABLE_WIDTH}" height="{height}" fill="{ARROW_COLOUR}" opacity=".2"/>'
    return Part(shade * is_drawn + rule(0, 0, TABLE_WIDTH) + cells.at(8, 7), TABLE_WIDTH, height)


def _footnote(analysis: Analysis, drawn: Hint | None) -> str:
    if drawn is None:
        return "The game is won." if analysis.position.is_won else "No plan was found."
    part = f"the first {MOST_ARROWS} moves of " if len(drawn.moves) > MOST_ARROWS else ""
    unlisted = len(analysis.plans) - MOST_ROWS
    more = f" Print the analysis for {unlisted} more." if unlisted > 0 else ""
    return f"The arrows show {part}the shaded plan.{more}"
