"""Orders moves by what a card lies on before and after, which also keeps a player from circling.

A move changes what one card lies on: the highest that moves. If that card always comes to lie
on something better, the sum of these grades rises with each move, and so no position comes twice.
"""

from enum import IntEnum

from ..engine.cards import Card
from ..engine.columns import Column
from ..engine.moves import DEAL, Move
from ..engine.position import Position


class LiesOn(IntEnum):
    """What a card lies on, from worst to best."""

    FACE_DOWN = 0
    MISFIT = 1  # a card that is not one rank higher
    TABLE = 2
    OTHER_SUIT = 3
    SAME_SUIT = 4


def lies_on(card: Card, beneath: Column) -> LiesOn:
    if not beneath:
        return LiesOn.TABLE
    if not beneath[-1].face_up:
        return LiesOn.FACE_DOWN
    if beneath[-1].rank != card.rank + 1:
        return LiesOn.MISFIT
    return LiesOn.SAME_SUIT if beneath[-1].suit == card.suit else LiesOn.OTHER_SUIT


def before_and_after(position: Position, move: Move) -> tuple[LiesOn, LiesOn]:
    """What the highest card that moves lies on, before and after."""
    source = position.columns[move.source]
    head = source[-move.count]
    return lies_on(head, source[: -move.count]), lies_on(head, position.columns[move.target])


def gain(position: Position, move: Move) -> int:
    before, after = before_and_after(position, move)
    return after - before


def fill_and_deal(position: Position) -> list[Move] | None:
    """Deal, after filling any column that the rules want filled. None if that can't be done.

    Filling may leave a card worse off, so it comes in one answer with the deal.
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
