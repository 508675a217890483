"""A line of moves in a few steps: "empty column c", then "turn a card in column f"."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import Final, NamedTuple

from ...common.wording import counted, listed
from ...engine.lines import positions_along, turned_columns
from ...engine.moves import Move, MoveList, column_letter
from ...engine.position import Position
from .facts import (
    cards_in_columns,
    columns_named,
    empty_columns,
    finished_suits,
    in_suit,
    links,
    sets_named,
)

MOST_STEPS: Final = 4  # and the deal


class PlanStep(NamedTuple):
    """Some moves of a plan.

    Attributes:
        words: What they do, such as "empty column c".
        moves: The moves.
    """

    words: str
    moves: list[Move]


def steps_of(start: Position, moves: Sequence[Move]) -> list[PlanStep]:
    """Legal moves, cut where they gain something. Only the last may be a deal."""
    deals = [PlanStep("deal", MoveList([move])) for move in moves[-1:] if move.is_deal]
    moves = moves[: len(moves) - len(deals)]
    tables = positions_along(start.masked(), moves)
    cuts = [0]
    for index, table in enumerate(tables):
        if _gains(tables[cuts[-1]], table):
            cuts.append(index)
    cuts = sorted({*cuts[:MOST_STEPS], len(moves)})
    return [
        PlanStep(
            _words(tables[first], tables[last], moves[first:last]), MoveList(moves[first:last])
        )
        for first, last in pairwise(cuts)
    ] + deals


def _gains(start: Position, end: Position) -> list[str]:
    finished, turned = finished_suits(start, end), turned_columns(start, end)
    was_empty, empty = empty_columns(start), empty_columns(end)
    emptied = [index for index in empty if index not in was_empty]
    gains = [
        f"finish {sets_named(finished)}" if finished else "",
        f"empty {columns_named(emptied)}" if len(empty) > len(was_empty) else "",
        f"turn {cards_in_columns(turned)}" if turned else "",
    ]
    return [gain for gain in gains if gain]


def _words(start: Position, end: Position, moves: Sequence[Move]) -> str:
    if gains := _gains(start, end):
        return listed(gains)
    if len(moves) == 1:
        head = start.columns[moves[0].source][-moves[0].count]
        return f"move {head} to column {column_letter(moves[0].target)}"
    joins = links(end, in_suit=True).total() - links(start, in_suit=True).total()
    return f"gain {counted(joins, 'join')}{in_suit(start)}" if joins > 0 else "rearrange the runs"
