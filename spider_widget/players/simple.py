"""The weakest players, to measure others against, and the strongest."""

from random import Random
from typing import Final

from ..advice.planning.choice import best_moves
from ..engine.effects import gain
from ..engine.moves import Move
from ..engine.plans import fill_and_deal
from ..engine.position import Position, check_position

_LONGEST_WALK: Final = 200


def random(position: Position) -> list[Move] | None:
    """Legal moves drawn by lot, until a card turns, a set is finished or it deals.

    The lots follow from what is seen, so a deal always goes the same way. It resigns when 200
    moves in a row get nowhere.
    """
    position = check_position(position).masked()
    lots = Random(position.to_text())
    line: list[Move] = []
    while len(line) < _LONGEST_WALK and (moves := position.legal_moves()):
        move = moves[int(lots.random() * len(moves))]  # `choice` may change with Python
        line.append(move)
        effect = position.effect(move)
        if move.is_deal or effect.turns_card or effect.finishes_set:
            return line
        position = position.after(move)
    return None


def greedy(position: Position) -> list[Move] | None:
    """The one move that tidies the table most, with no look ahead. It deals when none does.

    A card moves only to lie on something better. From worst to best, that is a face-down card, the
    wrong rank, the bare table, the right rank, and the right rank and suit.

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
