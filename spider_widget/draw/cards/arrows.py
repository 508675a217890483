"""Moves drawn as arrows."""

from __future__ import annotations

import math
from typing import NamedTuple

from ...engine.cards import UNKNOWN
from ...engine.errors import IllegalMoveError
from ...engine.moves import Move, parse_move
from ...engine.position import Position
from ...engine.rules import check_columns, legal_move
from ...formats.text import Moves, move_list
from ..svg import number, text_at

Point = tuple[float, float]

COLOUR, EDGE = "#ffb81f", "#4a3000"
HEAD = 24


class Arrow(NamedTuple):
    """A move, with the place of its top card in the column before and after it."""

    move: Move
    leaves_from: int
    lands_at: int
    number: int | None = None


def read_arrows(position: Position, moves: Moves, is_line: bool = False) -> list[Arrow]:
    """Moves that are all legal now are choices. Any others must be a line, and are numbered."""
    given = move_list(moves)
    if is_line and len(given) > 1:
        return _line(position, given)
    heights = [len(column) for column in position.columns]
    try:
        return [_arrow(legal_move(position, move), heights) for move in given]
    except IllegalMoveError:
        return _line(position, given)


def _arrow(move: Move, heights: list[int], place: int | None = None) -> Arrow:
    return Arrow(move, max(heights[move.source] - move.count, 0), heights[move.target], place)


def _line(position: Position, moves: list[Move | str]) -> list[Arrow]:
    arrows = []
    heights = [len(column) for column in position.columns]
    is_checked = True
    for place, given in enumerate(moves, start=1):
        if is_checked:
            try:
                move = legal_move(position, given)
            except IllegalMoveError:
                # A solver's line goes on with cards that the picture doesn't know. Trust it.
                is_checked = not any(UNKNOWN in column for column in position.columns)
                if is_checked:
                    raise
        if not is_checked:
            move = _unchecked(position, given)
        arrows.append(_arrow(move, heights, place))
        if is_checked:
            position = position.after(move)
            heights = [len(column) for column in position.columns]
        elif move.is_deal:
            heights = [height + 1 for height in heights]
        else:
            heights[move.source] = arrows[-1].leaves_from
            heights[move.target] += move.count
    return arrows


def _unchecked(position: Position, given: Move | str) -> Move:
    source, target, count = parse_move(str(given))
    move = Move(source, target, 1 if count is None else count)
    if not move.is_deal:
        check_columns(position.columns, source, target)
    return move


def arrow_svg(arrow: Arrow, start: Point, end: Point) -> str:
    """A bowed arrow, with its place in a line at the tail."""
    (x0, y0), (x1, y1), place = start, end, arrow.number
    sag = -1 if arrow.move.is_deal else 1
    bend = (x0 + x1) / 2, (y0 + y1) / 2 + sag * min(abs(x1 - x0) / 6, 110)
    angle = math.atan2(y1 - bend[1], x1 - bend[0])
    cos, sin = HEAD * math.cos(angle), HEAD * math.sin(angle)
    neck = x1 - cos, y1 - sin
    barbs = [(neck[0] + side * sin, neck[1] - side * cos) for side in (-0.55, 0.55)]

    def points(*pairs: Point) -> str:
        return " ".join(number(value) for pair in pairs for value in pair)

    shaft = f'<path fill="none" d="M{points(start)}Q{points(bend, neck)}"'
    tail = f'<circle cx="{number(x0)}" cy="{number(y0)}" r="{8 if place is None else 13}"/>'
    digits = f'fill="{EDGE}" stroke="none" font-size="19" font-weight="700" text-anchor="middle"'
    return (
        f'<g class="arrow" fill="{COLOUR}" stroke="{EDGE}" stroke-width="2" '
        'stroke-linecap="round" stroke-linejoin="round">'
        f'{shaft} stroke-width="11"/><path d="M{points(end, *barbs)}z"/>{tail}'
        f'{shaft} stroke="{COLOUR}" stroke-width="7"/>'
        f"{'' if place is None else text_at(x0, y0 + 7, str(place), digits)}</g>"
    )
