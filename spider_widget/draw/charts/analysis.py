"""An analysis as a picture: the position with a plan's arrows, beside a table of the plans."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final, NamedTuple

from ...common.wording import percent
from ...engine.moves import Move
from ...engine.position import Position
from ..cards.arrows import COLOUR as ARROW_COLOUR
from ..looks import BLUE, BOLD, QUIET, RULE
from ..parts import Part, heading, in_a_row, paragraph, sheet, stacked
from ..svg import Svg, number, text_at
from .sheet import plan_on_cards, rule, written

CARDS_BOX: Final = 528, 490
TABLE_WIDTH, CHANCE_WIDTH, BAR_WIDTH = 356, 102, 80
MOST_ROWS: Final = 6
MOST_ARROWS: Final = 6  # more would hide the cards


class PlanRow(NamedTuple):
    moves: Sequence[Move]
    reason: str
    chance: float | None
    note: str  # under the chance


def analysis_svg(
    position: Position,
    title: str,
    subtitle: str,
    plans: Sequence[PlanRow],
    description: str,
    width: int | None,
) -> Svg:
    """Draw the plans in their order, and the one with the best chance on the cards."""
    listed = plans[:MOST_ROWS]
    are_comparable = all(plan.chance is not None for plan in listed)
    drawn = max(listed, key=lambda plan: (plan.chance or 0) * are_comparable, default=None)
    cards = plan_on_cards(position, drawn.moves[:MOST_ARROWS] if drawn else [], *CARDS_BOX)
    table = stacked(
        heading(title, TABLE_WIDTH),
        paragraph(subtitle, TABLE_WIDTH, 3, QUIET),
        stacked(*(_row(plan, is_drawn=plan is drawn) for plan in listed)),
        paragraph(_footnote(position, drawn, len(plans) - MOST_ROWS), TABLE_WIDTH, 3, QUIET),
        gap=5,
    )
    return sheet(in_a_row(cards, table, gap=16), width, description)


def _row(plan: PlanRow, is_drawn: bool) -> Part:
    room = TABLE_WIDTH - CHANCE_WIDTH
    words = stacked(
        paragraph(written(plan.moves), room, 2, BOLD), paragraph(plan.reason, room, 6, QUIET)
    )
    figure = text_at(0, 13, percent(plan.chance), f'font-size="14" {BOLD}')
    if plan.chance is not None:
        for length, colour in (BAR_WIDTH, RULE), (BAR_WIDTH * plan.chance, BLUE):
            figure += f'<path d="M0 22h{number(length)}" stroke="{colour}" stroke-width="5"/>'
    if plan.note:
        figure += text_at(0, 39, plan.note, f'font-size="11" {QUIET}')
    cells = in_a_row(Part(figure, CHANCE_WIDTH - 8, 42 if plan.note else 26), words)
    height = cells.height + 14
    shade = f'<rect width="{TABLE_WIDTH}" height="{height}" fill="{ARROW_COLOUR}" opacity=".2"/>'
    return Part(shade * is_drawn + rule(0, 0, TABLE_WIDTH) + cells.at(8, 7), TABLE_WIDTH, height)


def _footnote(position: Position, drawn: PlanRow | None, unlisted: int) -> str:
    if drawn is None:
        return "The game is won." if position.is_won else "No plan was found."
    part = f"the first {MOST_ARROWS} moves of " if len(drawn.moves) > MOST_ARROWS else ""
    more = f" Print the analysis for {unlisted} more." if unlisted > 0 else ""
    return f"The arrows show {part}the shaded plan.{more}"
