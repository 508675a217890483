"""Freeing columns by moves that plainly tidy up, and that can be taken back.

Half-way through a manoeuvre with an empty column, such moves lead to where it began or to where it
ends. Hints are planned from there, so that the moves of a long plan share their searches.
"""

from __future__ import annotations

from ..engine.columns import run_length
from ..engine.moves import Move
from ..engine.position import Position


def tidied(position: Position) -> tuple[list[Move], Position]:
    """The moves that free as many columns as tidying can, and where they lead."""
    line: list[Move] = []
    needed, freest = 0, position
    while move := _tidying_move(position):
        line.append(move)
        position = position.after(move)
        if not position.columns[move.source]:
            needed, freest = len(line), position
    return line[:needed], freest


def _tidying_move(position: Position) -> Move | None:
    """A join in suit, or else a move that empties a column."""
    columns, emptying = position.columns, None
    for move in position.legal_moves():
        if move.is_deal or not (target := columns[move.target]):
            continue
        source = columns[move.source]
        head, is_alone = source[-move.count], move.count == len(source)
        beneath = None if is_alone else source[-move.count - 1]
        if beneath and (not beneath.face_up or beneath.rank != head.rank + 1):
            continue  # it could not go back
        if target[-1] == head + 1 and beneath != head + 1:
            if move.count + run_length(target) < position.ranks:  # nor does a set come back
                return move
        elif is_alone:
            emptying = emptying or move
    return emptying
