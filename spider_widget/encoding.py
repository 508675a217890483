"""A position as one array, for machine learning. Trained models rely on it, so it never changes."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from .engine.cards import FACE_DOWN_BIT, HIDDEN, SUITS
from .engine.deck import MOST_CARDS
from .engine.moves import MOST_COLUMNS
from .engine.position import Position, check_position

SHAPE: Final = MOST_COLUMNS + 1, MOST_CARDS

_AS_SEEN: Final = bytes(HIDDEN if number & FACE_DOWN_BIT else number for number in range(256))


def encode(position: Position) -> NDArray[np.uint8]:
    """What a player sees, as 11 rows of 104 bytes. Places that are not used hold 0.

    Rows 0 to 9 are the columns, exposed card first. A face-up card is its number, `int(card)`,
    and every face-down card is 192. Row 10 begins with the deals left, the number of columns,
    the ranks, `deal_on_empty`, and the sets in play of spades, hearts, diamonds and clubs. The
    layout never changes.

    >>> array = encode(Position.from_text("ranks: 3\\na: (3H) AH\\nb: 2H"))
    >>> array[:2, :3].tolist(), array[10, :8].tolist()
    ([[17, 192, 0], [18, 0, 0]], [0, 2, 3, 0, 0, 1, 0, 0])
    """
    columns, sets = check_position(position).columns, position.sets
    rules = len(columns), position.ranks, position.deal_on_empty
    summary = bytes([len(position.stock), *rules, *map(sets.count, SUITS)])
    # Joining bytes is several times faster than filling an array row by row.
    rows = [bytes(column)[::-1].translate(_AS_SEEN) for column in columns]
    rows += [b""] * (MOST_COLUMNS - len(columns)) + [summary]
    cells = bytearray().join([row.ljust(MOST_CARDS, b"\0") for row in rows])
    return np.ndarray(SHAPE, np.uint8, cells)
