"""One mistake: what was played beside what was better, and the table that each ends in."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final, NamedTuple

from ...common.wording import counted
from ...engine.moves import Move
from ...engine.position import Position
from ..looks import BOLD, QUIET
from ..parts import Part, in_a_row, paragraph, stacked
from .chance_graph import Stretch, marker
from .sheet import rule, table_part, written

GAP: Final = 12
TABLE_HEIGHT: Final = 380  # with its words, a mistake fits the window of a laptop
MOST_WRITTEN: Final = 6  # a step of more moves only counts them


class DrawnWay(NamedTuple):
    """A line of moves in its steps, and the table that it ends in, before any deal."""

    opening: str  # its first move, in words
    steps: Sequence[tuple[str, Sequence[Move]]]
    table: Position


class DrawnMistake(NamedTuple):
    stretch: Stretch
    title: str
    why: str
    played: DrawnWay
    better: DrawnWay | None


def mistake_part(letter: str, mistake: DrawnMistake, width: float) -> Part:
    half = (width - GAP) / 2
    ways = {"Played": mistake.played} | ({"Better": mistake.better} if mistake.better else {})
    tables = [way.table for way in ways.values()]
    alongside = zip(*(table.columns for table in tables), strict=True)
    unlike = [index for index, columns in enumerate(alongside) if len(set(columns)) > 1]
    sign = Part(marker(mistake.stretch.grade, 7, 10) if mistake.stretch.grade else "", 20, 18)
    return stacked(
        Part(rule(0, 0, width), width, 2),
        in_a_row(sign, paragraph(f"{letter}. {mistake.title}", width - sign.width, 1, BOLD, 14)),
        paragraph(mistake.why, width, 3, size=13),
        in_a_row(*(_steps(name, way, half) for name, way in ways.items()), gap=GAP),
        in_a_row(*(table_part(table, half, TABLE_HEIGHT, unlike) for table in tables), gap=GAP),
        paragraph(_caption(list(ways.values()), bool(unlike)), width, 1, QUIET, 11),
        gap=4,
    )


def _steps(name: str, way: DrawnWay, width: float) -> Part:
    steps = ", then ".join(words + _moves(moves) for words, moves in way.steps)
    opening = paragraph(f"{name}: {way.opening}", width, 1, BOLD)
    return stacked(opening, paragraph(f"{steps[0].upper()}{steps[1:]}.", width, 8))


def _moves(moves: Sequence[Move]) -> str:
    if moves[0].is_deal:
        return ""
    return f" ({written(moves) if len(moves) <= MOST_WRITTEN else counted(len(moves), 'move')})"


def _caption(ways: Sequence[DrawnWay], are_unlike: bool) -> str:
    deals = any(moves[0].is_deal for way in ways for _, moves in way.steps)
    tables = "The tables that the moves end in" + ", before the deal" * deals
    return f"{tables}.{' The lighter columns differ.' * are_unlike}"
