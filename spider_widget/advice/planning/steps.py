"""A line of moves in a few steps: "empty column c", then "turn a card in column f"."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import Final, NamedTuple

from ...common.wording import listed
from ...engine.lines import positions_along
from ...engine.moves import Move, MoveList, column_letter
from ...engine.position import Position
from .facts import filling, gains, join_count

MOST_STEPS: Final = 4  # before the deal
_LONG: Final = 6  # a step of more moves is cut where it has made its joins
_MILESTONES: Final = {"finish", "turn", "empty"}


class PlanStep(NamedTuple):
    """Some moves of a plan.

    Attributes:
        words: What they have done once all are made, such as "empty column c".
        moves: The moves.
    """

    words: str
    moves: list[Move]


def steps_of(start: Position, moves: Sequence[Move]) -> list[PlanStep]:
    """Legal moves, cut where they gain something. Only the last of them may be a deal.

    >>> start = Position.from_text("ranks: 3\\na: (AS) 3H\\nb: 2S\\nc: AH 2H 3S")
    >>> [step.words for step in steps_of(start, [Move(1, 2, 1), Move(0, 1, 1)])]
    ['empty column b', 'turn a card in column a']
    """
    if moves and moves[-1].is_deal:
        return [*steps_of(start, moves[:-1]), PlanStep("deal", MoveList(moves[-1:]))]
    tables = positions_along(start.masked(), moves)
    return [
        PlanStep(
            _words(tables[first], tables[last], moves[first:last]), MoveList(moves[first:last])
        )
        for first, last in pairwise(_cuts(tables))
    ]


def _cuts(tables: Sequence[Position]) -> list[int]:
    """How many moves are made before each step, and in all."""
    cuts = [0]
    for made, table in enumerate(tables[1:], 1):
        if _MILESTONES & dict(gains(tables[cuts[-1]], table)).keys():
            # The first table with most joins is the start itself if none were gained.
            tidiest = max(range(cuts[-1], made), key=lambda index: join_count(tables[index]))
            is_long = made - cuts[-1] > _LONG and tidiest > cuts[-1]
            cuts += [tidiest, made] if is_long else [made]
    cuts = sorted({*cuts, len(tables) - 1})
    while len(cuts) > MOST_STEPS + 1:  # the two neighbours with fewest moves become one step
        del cuts[min(range(1, len(cuts) - 1), key=lambda index: cuts[index + 1] - cuts[index - 1])]
    return cuts


def _words(start: Position, end: Position, moves: Sequence[Move]) -> str:
    if gained := gains(start, end):
        milestones = [gain for gain in gained if gain[0] in _MILESTONES]
        return listed(map(" ".join, milestones or gained))
    if filled := filling(start, end):
        return f"fill {filled}"
    if len(moves) > 1:
        return "rearrange the runs"
    head = start.columns[moves[0].source][-moves[0].count]
    return f"move {head} to column {column_letter(moves[0].target)}"
