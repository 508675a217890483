"""Turns a click, a drag or a pair of keys into moves, and plays them or takes them back."""

from __future__ import annotations

from ...common.errors import whole_number
from ...common.wording import counted
from ...engine.columns import pile_length, run_length
from ...engine.errors import IllegalMoveError
from ...engine.moves import Move, column_letter
from ...engine.piles import gesture_moves, targets
from ...engine.position import Position
from ...engine.rules import a_rank, legal_move, why_no_run
from ...session import Session
from ..link.inbox import Json
from .view import face


def play_gesture(session: Session, gesture: Json) -> Json:
    """Move cards, or go along the line. This is the same in a game and in a drill."""
    match gesture["type"]:
        case "move":
            moves = moves_meant(session.position, gesture)
            session.play(moves, as_one_gesture=True)
            if len(moves) > 1:
                return {"said": f"That took {counted(len(moves), 'move')}."}
        case "undo":
            session.undo(whole_gesture=True)
        case "redo":
            session.redo(whole_gesture=True)
        case "restart":
            session.goto(session.line[0])
        case "goto":
            depth = whole_number("move", gesture.get("depth"), 0, len(session.line) - 1)
            session.goto(session.line[depth], continues=gesture.get("continues") is True)
    return {}


def moves_meant(position: Position, gesture: Json) -> list[Move]:
    """With no index, as many cards as fit are meant; with no target, their best place."""
    last = len(position.columns) - 1
    source = whole_number("column", gesture.get("column"), 0, last)
    column, target = position.columns[source], gesture.get("target")
    if target is not None:
        target = whole_number("target", target, 0, last)

    if gesture.get("index") is None:
        count = _cards_that_fit(position, source, target)
    else:
        index = whole_number("index", gesture["index"], 0)
        if index >= len(column) or face(column[index]) != gesture.get("face"):
            raise IllegalMoveError("that card is no longer there")
        if not column[index].face_up:
            raise IllegalMoveError("a face-down card turns up when the cards on it have gone")
        count = len(column) - index

    if target is None:
        target = _best_target(position, source, count)
    return gesture_moves(position, source, target, count)


def _cards_that_fit(position: Position, source: int, target: int | None) -> int:
    column = position.columns[source]
    if target is None:
        return max(run_length(column), 1)
    if column and (destination := position.columns[target]):
        needed = destination[-1].rank - column[-1].rank
        if 1 <= needed <= pile_length(column):
            return needed
    return legal_move(position, column_letter(source) + column_letter(target)).count


def _best_target(position: Position, source: int, count: int) -> int:
    if places := targets(position, source, count):
        return places[0]
    column = position.columns[source]
    if count > run_length(column):
        raise IllegalMoveError(why_no_run(column, source, count))
    head = column[-count]
    higher = "" if head.rank == position.ranks else f"{a_rank(head.rank + 1)} or "
    raise IllegalMoveError(f"{head} has nowhere to go: it needs {higher}an empty column")
