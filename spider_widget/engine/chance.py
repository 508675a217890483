"""Spider as a game against chance: the player carries out a plan, and then a card is turned.

Everything here takes a masked position. Each turn leaves one unknown card fewer, so a tree of
plans and turns is finite.
"""

from collections.abc import Callable, Container, Hashable, Iterator
from fractions import Fraction
from functools import lru_cache
from heapq import heappop, heappush
from itertools import count, pairwise
from typing import NamedTuple

from .cards import RANK_BITS, UNKNOWN, Card
from .columns import Column
from .moves import Move
from .plans import Plan
from .position import Position, with_cards


class Turn(NamedTuple):
    """One way in which a card can come up, and the position then."""

    card: Card
    probability: Fraction
    end: Position

    def __str__(self) -> str:
        return repr(self.card)


def is_turning(position: Position) -> bool:
    """Whether this is a chance node: a card has come face up that nobody has named yet."""
    return any(UNKNOWN in column for column in position.columns)


def list_turns(position: Position) -> list[Turn]:
    """Each card that the leftmost exposed `??` may be, or else one that a deal has covered."""
    _, index, place = min(
        (len(column) - place, index, place)
        for index, column in enumerate(position.columns)
        for place, card in enumerate(column)
        if card == UNKNOWN
    )
    return turns_at(position, index, place)


def turns_at(position: Position, index: int, place: int) -> list[Turn]:
    """Each card that the `??` at this place in this column may be."""
    column, unseen = position.columns[index], position.unseen
    turns = []
    for card, copies in unseen.items():
        columns = list(position.columns)
        columns[index] = (*column[:place], card, *column[place + 1 :])
        turned = with_cards(position, columns, position.stock, [index])
        turns.append(Turn(card, Fraction(copies, unseen.total()), turned))
    return turns


def without_column_order(position: Position) -> Hashable:
    """Equal for positions of one game that must have the same chance of winning.

    Nobody knows what the stock holds, so even a deal does not tell one column from another.
    """
    return tuple(sorted(position.columns)), len(position.stock), position.sets


def distinct_moves(position: Position) -> list[Move]:
    """The legal moves, but into the first empty column only: the others are no different."""
    spare = [index for index, column in enumerate(position.columns) if not column][1:]
    return [move for move in position.legal_moves() if move.target not in spare]


def is_complete(plan: Plan) -> bool:
    """Whether a line has come to a win or to a chance node."""
    return plan.end.is_won or is_turning(plan.end)


def tidiest_first(
    start: Position, moves_of: Callable[[Position], list[Move]], lost: Container[Hashable] = ()
) -> Iterator[Plan]:
    """A line to each position that can be reached before a card is turned, complete or not.

    Columns may be in any order, and the positions in `lost` are left out. The tidiest come first,
    which changes when a good plan is found, and not whether.
    """
    reached, age = {without_column_order(start)}, count()
    frontier = [(0, next(age), list[Move](), start)]
    while frontier:
        _, _, line, position = heappop(frontier)
        yield (plan := Plan(line, position))
        for move in [] if is_complete(plan) else moves_of(position):
            end = position.after(move)
            key = without_column_order(end)
            if key not in reached and key not in lost:
                reached.add(key)
                untidiness = sum(map(_untidiness, end.columns))
                heappush(frontier, (untidiness, next(age), [*line, move], end))


@lru_cache(maxsize=1 << 14)
def _untidiness(column: Column) -> int:
    """Each run counts once, and twice more if it lies on a wrong rank or a face-down card."""
    total = int(bool(column))
    for beneath, card in pairwise(column):
        if beneath != card + 1:
            total += 1 if beneath & RANK_BITS == (card & RANK_BITS) + 1 else 3
    return total
