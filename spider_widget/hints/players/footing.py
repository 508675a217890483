"""What a card lies on, and why a player that always betters it can't go round in circles.

A move changes what one card lies on: the highest that moves. If that card always gets a better
footing, the sum of all footings rises with each move, and so no position comes twice.
"""

from enum import IntEnum

from ...engine.cards import Card
from ...engine.columns import Column
from ...engine.moves import DEAL, Move
from ...engine.position import Position


class Footing(IntEnum):
    """What a card lies on, from worst to best."""

    FACE_DOWN = 0
    MISFIT = 1  # a card that is not one rank higher
    TABLE = 2
    OTHER_SUIT = 3
    SAME_SUIT = 4


def footing(card: Card, beneath: Column) -> Footing:
    if not beneath:
        return Footing.TABLE
    if not beneath[-1].face_up:
        return Footing.FACE_DOWN
    if beneath[-1].rank != card.rank + 1:
        return Footing.MISFIT
    return Footing.SAME_SUIT if beneath[-1].suit == card.suit else Footing.OTHER_SUIT


def footings(position: Position, move: Move) -> tuple[Footing, Footing]:
    """The footing of the highest card that moves, before and after."""
    source = position.columns[move.source]
    head = source[-move.count]
    return footing(head, source[: -move.count]), footing(head, position.columns[move.target])


def gain(position: Position, move: Move) -> int:
    before, after = footings(position, move)
    return after - before


def fill_and_deal(position: Position) -> list[Move] | None:
    """Deal, after filling any column that the rules want filled. None if that can't be done.

    Filling may worsen a footing, so it comes in one answer with the deal.
    """
    line: list[Move] = []
    while position.stock:
        moves = position.legal_moves()
        if moves and moves[-1] is DEAL:
            return [*line, DEAL]
        columns = position.columns
        fills = [m for m in moves if not columns[m.target] and m.count < len(columns[m.source])]
        if not fills:
            break
        line.append(max(fills, key=lambda move: gain(position, move)))
        position = position.after(line[-1])
    return None
