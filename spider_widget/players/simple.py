"""The weakest players, to measure others against, and the strongest."""

from random import Random
from typing import Final

from ..advice.analysis import best_moves
from ..engine.columns import face_down_count
from ..engine.moves import Move
from ..engine.position import Position, check_position
from .move_order import fill_and_deal, gain

_LONGEST_WALK: Final = 200


def random(position: Position) -> list[Move] | None:
    """Legal moves drawn by lot, until a card turns, a set is finished or it deals.

    The lots follow from what is seen, so a deal always goes the same way. It resigns when 200
    moves in a row get nowhere.
    """
    position = check_position(position).masked()
    lots, before = Random(position.to_text()), _work_left(position)
    line: list[Move] = []
    while len(line) < _LONGEST_WALK and (moves := position.legal_moves()):
        line.append(moves[int(lots.random() * len(moves))])  # `choice` may change with Python
        position = position.after(line[-1])
        if _work_left(position) != before:
            return line
    return None


def greedy(position: Position) -> list[Move] | None:
    """The one move that tidies the table most, with no look ahead. It deals when none does.

    >>> greedy(Position.from_text("ranks: 3\\na: AH 3H\\nb: 2H AS 3S\\nc: 2S"))
    [<Move cb1>]
    """
    position = check_position(position).masked()
    moves = [move for move in position.legal_moves() if not move.is_deal]
    best = max(moves, key=lambda move: gain(position, move), default=None)
    return [best] if best and gain(position, best) > 0 else fill_and_deal(position)


def hint(position: Position) -> list[Move] | None:
    """The whole plan of each hint."""
    return best_moves(check_position(position))


def _work_left(position: Position) -> tuple[int, int, int]:
    return sum(map(face_down_count, position.columns)), len(position.stock), len(position.sets)
