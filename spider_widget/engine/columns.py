"""One column of cards, buried card first: its runs, and what happens to it by itself."""

from .cards import FACE_DOWN_BIT, HIDDEN, RANK_BITS, UNKNOWN, UNKNOWN_BIT, Card, turned_up

Column = tuple[Card, ...]


def run_length(column: Column) -> int:
    """How many cards at the exposed end form a run: one suit, each a rank below the last."""
    if not column or column[-1] & UNKNOWN_BIT:
        return 0
    length, exposed = 1, column[-1]
    while length < len(column) and column[-1 - length] == exposed + length:
        length += 1
    return length


def pile_length(column: Column) -> int:
    """How many cards at the exposed end descend in rank, whatever their suits."""
    length = run_length(column)
    while 0 < length < len(column):
        beneath = column[-1 - length]
        if not beneath.face_up or beneath.rank != column[-length].rank + 1:
            break
        length += 1
    return length


def face_down_count(column: Column) -> int:
    return sum(card >= FACE_DOWN_BIT for card in column)


def runs_in(column: Column) -> tuple[Column, ...]:
    """The face-up cards cut into runs, buried run first. An unknown card stands alone."""
    runs = []
    while column and column[-1].face_up:
        length = max(run_length(column), 1)
        runs.append(column[-length:])
        column = column[:-length]
    return tuple(reversed(runs))


def masked_column(column: Column) -> Column:
    hidden = face_down_count(column)
    return (HIDDEN,) * hidden + column[hidden:]


def settled(column: Column, ranks: int) -> tuple[Column, str]:
    """Turn up an exposed card and lift off finished sets. Also returns those sets' suits."""
    finished = ""
    while column:
        exposed = column[-1]
        if exposed & FACE_DOWN_BIT:
            return (*column[:-1], turned_up(exposed)), finished
        if exposed & RANK_BITS != 1 or run_length(column) < ranks:
            break
        finished += exposed.suit
        column = column[:-ranks]
    return column, finished


def covered(column: Column, card: Card) -> Column:
    """Lay a dealt card on a column.

    An unknown card that is covered before anyone names it was never seen, so where only
    face-down cards lie beneath, it joins them. A bare `??` in a text then has one meaning.
    """
    if column and column[-1] == UNKNOWN and face_down_count(column) == len(column) - 1:
        column = (*column[:-1], HIDDEN)
    return (*column, card)
