"""Lower bounds on the number of moves to a win.

A card is *linked* when it lies on the face-up card of its suit that is one rank higher. A set
leaves the table only when all its cards but the highest are linked.
"""

from collections.abc import Iterator
from typing import Any

from ..engine.cards import Card, turned_up
from ..engine.columns import Column
from ..engine.position import Position, check_position


def missing_links(position: Any) -> int:
    """One move for each card on the table that still has to be linked, and one for each deal.

    Admissible, because a move makes at most one link: only the first card of the run that moves
    comes to lie on something new. A deal can make several, but only of the cards that it deals,
    which is why cards in the stock are not counted. It takes a position or a search node.

    >>> missing_links(Position.from_text("ranks: 3\\na: 2S AS\\nb: 3S"))
    1
    """
    position = _position_of(position)
    return len(position.stock) + sum(1 for _ in _unlinked(position))


def blocked_links(position: Any) -> int:
    """`missing_links`, and one more move for each card that buries every card it could link to.

    Admissible, because such a card has to move twice: out of the way, and then onto its link.

    >>> position = Position.from_text("ranks: 3\\na: 3S AS 2S\\nb:")
    >>> missing_links(position), blocked_links(position)
    (2, 3)
    """
    position = _position_of(position)
    moves = len(position.stock)
    for card, beneath in _unlinked(position):
        buried = sum(turned_up(other) == turned_up(card) + 1 for other in beneath)
        moves += 2 if buried == position.sets.count(card.suit) else 1
    return moves


def _unlinked(position: Position) -> Iterator[tuple[Card, Column]]:
    """Each known card on the table that needs a link and has none, with the cards beneath it."""
    ranks = position.ranks
    for column in position.columns:
        for index, card in enumerate(column):
            is_linked = index and column[index - 1] == card + 1 and card.face_up
            if not is_linked and 0 < card.rank < ranks:
                yield card, column[:index]


def _position_of(position_or_node: object) -> Position:
    return check_position(getattr(position_or_node, "state", position_or_node))
