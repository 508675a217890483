"""What a drill says: its task, a nudge, and what is wrong with a line."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from ...common.errors import SpiderError
from ...common.wording import counted
from ...engine.errors import IllegalMoveError
from ...engine.lines import positions_along, turned_columns
from ...engine.moves import DEAL, Move, parts_of
from ...engine.position import Position
from ...engine.revealing import unnamed_columns
from ...engine.rules import legal_move
from ...formats.text import Moves, line_to_play
from ..planning.facts import cards_in_columns, columns_named, sets_named
from ..planning.goals import Goal, is_reached


def task_of(goal: Goal, start: Position) -> str:
    if goal == Goal.CARD:
        return "Turn a face-down card, without dealing."
    if goal == Goal.SET:
        return "Finish a set, without dealing."
    if empty := start.columns.count(()):
        return f"End with {empty + 1} empty columns, without dealing."
    return "Empty a column, without dealing."


def nudge_for(goal: Goal, position: Position, moves: Sequence[Move]) -> str:
    """Where a line to the goal leads, how long it is, and its trick. It names none of the moves."""
    if len(moves) == 1:
        return "One move is enough."
    passed = positions_along(position, moves)
    before, end = passed[-2:]
    if goal == Goal.CARD:
        aim = f"turns {cards_in_columns(turned_columns(position, end))}"
    elif goal == Goal.SET:
        last = moves[-1]  # it may also uncover a set that a deal had fallen on
        grew = len(end.columns[last.target]) > len(before.columns[last.target])
        a_set = sets_named(Counter(end.done[len(before.done)]))
        aim = f"finishes {a_set} in {columns_named([last.source if grew else last.target])}"
    else:
        aim = f"empties {columns_named(_emptied(position, end))}"
    return f"One way {aim}, in {len(moves)} moves.{_trick(passed, moves)}"


def _trick(passed: Sequence[Position], moves: Sequence[Move]) -> str:
    for position in passed:
        if borrowed := [i for i in _emptied(passed[0], position) if passed[-1].columns[i]]:
            return f" On the way it empties {columns_named(borrowed)}, to use the room."
    splits = (
        position.effect(move).breaks_run for position, move in zip(passed, moves, strict=False)
    )
    return " On the way it splits a run." if any(splits) else ""


def _emptied(start: Position, end: Position) -> list[int]:
    return [
        index for index, column in enumerate(end.columns) if start.columns[index] and not column
    ]


def fault_in(goal: Goal, start: Position, line: Moves) -> str | None:
    """What is wrong with a line, or None if it ends at the goal."""
    try:
        moves = line_to_play(line)
    except SpiderError as error:
        return f"The moves can't be read: {error}."
    position, last_reached = start, 0
    for number, move in enumerate(moves, 1):
        try:
            position = position.after(_allowed(position, move))
        except SpiderError as error:
            return f"Move {number} ({move!s:.30}): {error}."
        if is_reached(goal, start, position):
            last_reached = number
    if not last_reached:
        return _shortfall(goal, start, position)
    if last_reached < len(moves):  # only a column can be lost again
        return f"You had it after move {last_reached}, but the next move fills a column again."
    return None


def _allowed(position: Position, move: Move | str) -> Move:
    source, target, _ = parts_of(move)
    if (source, target) == (DEAL.source, DEAL.target):
        raise IllegalMoveError("a drill is solved without a deal")
    for index in unnamed_columns(position):
        if index in (source, target):
            raise IllegalMoveError(
                f"nobody has seen the card that turned in {columns_named([index])}, "
                "so it neither moves nor takes a card"
            )
    return legal_move(position, move)


def _shortfall(goal: Goal, start: Position, end: Position) -> str:
    """How near a legal line came."""
    if goal == Goal.COLUMN:
        empty, wanted = end.columns.count(()), start.columns.count(()) + 1
        return f"That ends with {counted(empty, 'empty column')}, and the goal is {wanted}."
    if goal == Goal.SET:
        longest = max(len(run) for column in end.runs for run in column)
        return f"No set is finished yet: the longest run has {longest} of {end.ranks} cards."
    covers = {i: len(end.columns[i]) - hidden for i, hidden in enumerate(end.face_down) if hidden}
    nearest = min(covers, key=covers.__getitem__)
    return (
        f"No card is turned yet: the least covered one lies under "
        f"{counted(covers[nearest], 'card')}, in {columns_named([nearest])}."
    )
