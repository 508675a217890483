"""Lines of moves, replayed through the engine and rid of detours."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import accumulate

from ..common.errors import SpiderError
from .errors import IllegalMoveError
from .moves import DEAL, Move
from .position import Position
from .revealing import check_nothing_is_buried, unnamed_columns
from .rules import legal_move


def positions_along(start: Position, moves: Iterable[Move]) -> list[Position]:
    """The start and the position after each move. An illegal move raises an error."""
    return list(accumulate(moves, Position.after, initial=start))


def turned_columns(start: Position, end: Position) -> list[int]:
    """Where moves from a masked position have brought an unknown card to light."""
    return [index for index in unnamed_columns(end) if end.columns[index] != start.columns[index]]


def straightened(start: Position, moves: Sequence[Move]) -> tuple[list[Move], Position]:
    """A line to the same end without loops or runs moved twice for nothing; and that end."""
    moves, positions = list(moves), positions_along(start, moves)
    before = None
    while len(moves) != before:
        before = len(moves)
        _cut_loops(moves, positions)
        for first in reversed(range(len(moves))):
            _merge_with_next_move_of_run(moves, positions, first)
    return moves, positions[-1]


def _cut_loops(moves: list[Move], positions: list[Position]) -> None:
    last_visit = {position: index for index, position in enumerate(positions)}
    kept, index = [], last_visit[positions[0]]
    while index < len(moves):
        kept.append(index)
        index = last_visit[positions[index + 1]]
    moves[:] = [moves[index] for index in kept]
    positions[:] = [*(positions[index] for index in kept), positions[-1]]


def _merge_with_next_move_of_run(moves: list[Move], positions: list[Position], first: int) -> None:
    """Where a run is parked and later moved on or back, try going straight there or staying."""
    if first >= len(moves) or (out := moves[first]).is_deal:
        return
    for last in range(first + 1, len(moves)):
        onward = moves[last]
        if onward.is_deal or out.target in (onward.source, onward.target):
            break
    else:
        return
    if (onward.source, onward.count) != (out.target, out.count):
        return
    between = moves[first + 1 : last]
    direct = [] if onward.target == out.source else [Move(out.source, onward.target, out.count)]
    for shorter in direct + between, between + direct:
        try:
            passed = positions_along(positions[first], shorter)
        except IllegalMoveError:
            continue
        if passed[-1] == positions[last + 1]:
            moves[first : last + 1], positions[first : last + 2] = shorter, passed
            return


def playable_move(position: Position, move: Move | str) -> Move:
    """A legal move, unless it is a deal onto a card that has yet to be named."""
    move = legal_move(position, move)
    if move is DEAL:
        check_nothing_is_buried(position)
    return move


def playable_line(position: Position, moves: Iterable[Move | str]) -> list[Move]:
    line = []
    for number, move in enumerate(moves, start=1):
        try:
            line.append(playable_move(position, move))
        except SpiderError as error:
            raise type(error)(f"move {number} ({move!s:.30}): {error}; none was played") from None
        position = position.after(line[-1])
    return line
