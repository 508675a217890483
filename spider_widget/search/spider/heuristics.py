"""Admissible heuristics for Spider, which count the links that are still to be made."""

from collections.abc import Iterator
from typing import Any

from ...engine.cards import HIDDEN, UNKNOWN, Card, turned_up
from ...engine.columns import Column
from ...engine.position import Position, cards_in, check_position


def missing_links(position: Any) -> int:
    """One move for each card on the table that still has to be linked, and one for each deal.

    A card is linked when it lies on the face-up card of its suit that is one rank higher. The
    count is admissible and consistent, because a move makes at most one link. A deal can make
    several, but only of the cards that it deals, which is why the stock's cards are not counted.

    It takes a position or a search node. Unknown cards count as few moves as they might.

    >>> missing_links(Position.from_text("ranks: 3\\na: 2S AS\\nb: 3S"))
    1
    """
    position = _position_of(position)
    return len(position.stock) + _unknown_links(position) + sum(1 for _ in _unlinked(position))


def blocked_links(position: Any) -> int:
    """`missing_links`, and one more move for each card that buries every card it could link to.

    Admissible and consistent, because such a card has to move twice: away, and onto its link.

    >>> position = Position.from_text("ranks: 3\\na: 3S AS 2S\\nb:")
    >>> missing_links(position), blocked_links(position)
    (2, 3)
    """
    position = _position_of(position)
    moves = len(position.stock) + _unknown_links(position)
    for card, beneath in _unlinked(position):
        buried = sum(turned_up(other) == turned_up(card) + 1 for other in beneath)
        moves += 2 if buried == position.sets.count(card.suit) else 1
    return moves


def _unlinked(position: Position) -> Iterator[tuple[Card, Column]]:
    """Each known card on the table that surely lacks its link, with the cards beneath it."""
    ranks = position.ranks
    for column in position.columns:
        for index, card in enumerate(column):
            is_linked = index and column[index - 1] in (card + 1, UNKNOWN) and card.face_up
            if not is_linked and 0 < card.rank < ranks:
                yield card, column[:index]


def _unknown_links(position: Position) -> int:
    """The fewest links that the unknown cards on the table need."""
    unlinked = sum(
        not card.is_known and not (index and column[index - 1].face_up)  # or it may be linked
        for column in position.columns
        if HIDDEN in column or UNKNOWN in column
        for index, card in enumerate(column)
    )
    if not unlinked:
        return 0
    known_highest = sum(card.rank == position.ranks for card in cards_in(position))
    return max(unlinked - (len(position.sets) - known_highest), 0)


def _position_of(position_or_node: object) -> Position:
    return check_position(getattr(position_or_node, "state", position_or_node))
