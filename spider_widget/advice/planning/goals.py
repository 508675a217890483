"""Goals for the cards in sight. Each is a count that has to end higher than it began."""

from __future__ import annotations

from collections.abc import Sequence
from enum import StrEnum

from ...engine.errors import IllegalMoveError
from ...engine.lines import straightened
from ...engine.moves import Move
from ...engine.position import Position


class Goal(StrEnum):
    """To turn a "card", to end with an empty "column" more, or to finish a "set"; a string."""

    CARD = "card"
    COLUMN = "column"
    SET = "set"


def is_reached(goal: Goal, start: Position, end: Position) -> bool:
    """Whether moves from `start` have reached the goal in `end`, without a deal."""
    return len(end.stock) == len(start.stock) and _count(goal, end) > _count(goal, start)


def _count(goal: Goal, position: Position) -> int:
    if goal == Goal.CARD:
        return -sum(position.face_down)
    return position.columns.count(()) if goal == Goal.COLUMN else len(position.done)


def up_to_goal(
    goal: Goal, start: Position, moves: Sequence[Move], position: Position | None = None
) -> list[Move] | None:
    """A line as far as it first reaches the goal. None if it ends, deals or is illegal before.

    The line begins at the start, or at a later `position`.
    """
    position = position or start
    for length, move in enumerate(moves, 1):
        try:
            position = position.after(move)
        except IllegalMoveError:
            return None
        if is_reached(goal, start, position):
            return list(moves[:length])
    return None


def without_detours(
    goal: Goal, start: Position, moves: Sequence[Move], position: Position | None = None
) -> list[Move]:
    """A line to the goal in which no move can be left out, and no run moves twice for nothing."""
    line, before = list(moves), None
    while line != before:
        before, line = line, straightened(position or start, line)[0]
        for index in reversed(range(len(line))):
            line = up_to_goal(goal, start, line[:index] + line[index + 1 :], position) or line
    return line
