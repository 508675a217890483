"""Moves that plainly tidy up: they join a suit or empty a column, and can be taken back."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ...engine.columns import run_length
from ...engine.lines import positions_along, straightened, turned_columns
from ...engine.moves import Move
from ...engine.position import Position


def tidied(position: Position) -> tuple[list[Move], Position]:
    """The moves that free as many columns as tidying can, and where they lead.

    Half-way through a manoeuvre with an empty column, that is where it began or where it ends.
    Hints are planned from there, so that the moves of a long plan share their searches.
    """
    line: list[Move] = []
    needed, freest = 0, position
    while move := next(_tidying_moves(position), None):
        line.append(move)
        position = position.after(move)
        if not position.columns[move.source]:
            needed, freest = len(line), position
    return line[:needed], freest


def polished(start: Position, plan: Sequence[Move]) -> list[Move]:
    """The plan without detours, and with each run sent straight to where it would be tidied.

    Two ends that are one such move apart are equally likely to win, so the networks have learnt
    no preference between them. A player has one: the end that saves the move.
    """
    moves, end = straightened(start, plan)
    for tidying in [] if moves[-1].is_deal else _tidying_moves(end):
        line, _ = straightened(start, [*moves, tidying])
        if len(line) <= len(moves) and not turned_columns(start, positions_along(start, line)[-2]):
            return polished(start, line)
    return moves


def _tidying_moves(position: Position) -> Iterator[Move]:
    """Joins in suit, and then the other moves that empty a column."""
    columns, emptying = position.columns, []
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
                yield move
        elif is_alone:
            emptying.append(move)
    yield from emptying
