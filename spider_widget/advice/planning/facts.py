"""What can be counted on a masked table, and its names. Reasons, steps and reviews speak of it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, takewhile

from ...common.wording import counted, listed, named
from ...engine.cards import RANK_BITS, Card
from ...engine.lines import positions_along
from ...engine.moves import Move, column_letter
from ...engine.position import Position

_SUIT_NAMES = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
MOST_NAMED = 2  # more joins, builds or filled columns than this are only counted

Links = Counter[tuple[Card, Card]]  # the upper card, and the one that lies on it


def end_table(start: Position, moves: Sequence[Move]) -> Position:
    """The masked table that legal moves lead to, before the cards of a deal fall."""
    return positions_along(start.masked(), takewhile(lambda move: not move.is_deal, moves))[-1]


def links(position: Position, *, in_suit: bool) -> Links:
    """The cards that lie on the next rank up: of their own suit, or else of another."""
    return Counter(
        (upper, lower)
        for column in position.columns
        for upper, lower in pairwise(column)
        if upper & RANK_BITS == (lower & RANK_BITS) + 1 and lower.is_known
        if (upper == lower + 1) == in_suit
    )


def empty_columns(position: Position) -> list[int]:
    return [index for index, column in enumerate(position.columns) if not column]


def finished_suits(start: Position, end: Position) -> Counter[str]:
    return Counter(end.done[len(start.done) :])


def sets_named(suits: Counter[str]) -> str:
    return listed(
        f"{'a set' if sets == 1 else counted(sets, 'set')} of {_SUIT_NAMES[suit]}"
        for suit, sets in suits.items()
    )


def columns_named(indices: Sequence[int]) -> str:
    return named("column", [column_letter(index) for index in indices])


def cards_in_columns(indices: Sequence[int]) -> str:
    return f"{'cards' if indices[1:] else 'a card'} in {columns_named(indices)}"


def in_suit(position: Position) -> str:
    """Words for a join that are needless where only one suit is in play."""
    return " in suit" if len({*position.sets}) > 1 else ""
