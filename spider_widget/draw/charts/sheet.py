"""What the pictures of an analysis and of a report share: cards in a box, and a rule."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from typing import Final

from ...engine.moves import Move
from ...engine.position import Position
from ..cards.position import PIXELS_PER_UNIT, position_svg
from ..looks import RULE
from ..parts import Part
from ..svg import number

_BOX: Final = re.compile(r'viewBox="0 0 ([\d.]+) ([\d.]+)"')


def plan_on_cards(position: Position, plan: Sequence[Move], width: float, height: float) -> Part:
    """A position with the arrows of a plan, made small enough for a box."""
    return _boxed(position_svg(position, arrows=plan, is_line=True), width, height)


def table_part(position: Position, width: float, height: float, lit: Collection[int]) -> Part:
    """A position with some columns lit. It takes the whole width, to stand in line with others."""
    cards = _boxed(position_svg(position, lit=lit), width, height)
    return cards._replace(width=width)


def _boxed(picture: str, width: float, height: float) -> Part:
    across, down = map(float, _BOX.findall(picture)[0])
    scale = min(width / across, height / down, PIXELS_PER_UNIT)
    # The card art is left out, since the sheet will hold one copy for all of its positions.
    cards = picture.partition("</defs>")[2].removesuffix("</svg>")
    return Part(cards, across, down).scaled(scale)


def rule(x: float, y: float, width: float) -> str:
    return f'<path d="M{number(x)} {number(y)}h{number(width)}" stroke="{RULE}"/>'


def written(moves: Sequence[Move]) -> str:
    return " ".join(map(str, moves))
