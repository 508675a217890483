"""What a move does, as far as a player can tell before making it."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum
from typing import TYPE_CHECKING

from .cards import Card
from .columns import Column, face_down_count, masked_column, settled
from .moves import Move

if TYPE_CHECKING:
    from .position import Position


@dataclass(frozen=True, slots=True)
class Effect:
    """What a move does. For a deal all five are false, since nobody can see what it will bring.

    Attributes:
        turns_card: A face-down card is turned up.
        empties_column: There are more empty columns than before.
        joins_suit: The cards land on the next higher card of their suit.
        breaks_run: The cards leave the next higher card of their suit.
        finishes_set: A whole set leaves the table.
    """

    turns_card: bool = False
    empties_column: bool = False
    joins_suit: bool = False
    breaks_run: bool = False
    finishes_set: bool = False


class LiesOn(IntEnum):
    """What a card lies on, from worst to best.

    A move changes what one card lies on: the highest that moves. If that card always comes to lie
    on something better, the sum of these grades rises with each move, so no position comes twice.
    """

    FACE_DOWN = 0
    MISFIT = 1  # a card that is not one rank higher
    TABLE = 2
    OTHER_SUIT = 3
    SAME_SUIT = 4


def effect_of(position: Position, move: Move) -> Effect:
    """The effect of a legal move."""
    if move.is_deal:
        return Effect()
    before = [masked_column(position.columns[index]) for index in (move.source, move.target)]
    source, target = before
    left, finished_there = settled(source[: -move.count], position.ranks)
    joined, finished_here = settled(target + source[-move.count :], position.ranks)
    after = [left, joined]
    leaves, lands = before_and_after(position, move)
    return Effect(
        turns_card=sum(map(face_down_count, after)) < sum(map(face_down_count, before)),
        empties_column=after.count(()) > before.count(()),
        joins_suit=lands is LiesOn.SAME_SUIT,
        breaks_run=leaves is LiesOn.SAME_SUIT,
        finishes_set=bool(finished_there or finished_here),
    )


def before_and_after(position: Position, move: Move) -> tuple[LiesOn, LiesOn]:
    """What the highest card of a run or a pile lies on, before and after it moves."""
    source = position.columns[move.source]
    head = source[-move.count]
    return _lies_on(head, source[: -move.count]), _lies_on(head, position.columns[move.target])


def gain(position: Position, move: Move) -> int:
    before, after = before_and_after(position, move)
    return after - before


def _lies_on(card: Card, beneath: Column) -> LiesOn:
    if not beneath:
        return LiesOn.TABLE
    if not beneath[-1].face_up:
        return LiesOn.FACE_DOWN
    if beneath[-1].rank != card.rank + 1:
        return LiesOn.MISFIT
    return LiesOn.SAME_SUIT if beneath[-1].suit == card.suit else LiesOn.OTHER_SUIT
