"""Spider with hidden cards, as a game of two: the player carries out a plan, then a card is turned.

A *plan* is a line of moves that ends as soon as it wins or exposes an unknown card. The moves
before that teach the player nothing, so the way there does not matter, and nor do its cycles.
Each turn leaves one unknown card fewer. A tree of plans and turns is therefore finite.
"""

from collections import Counter, deque
from collections.abc import Callable
from fractions import Fraction

from ..engine.cards import UNKNOWN, Card
from ..engine.deck import unseen_cards
from ..engine.moves import Move
from ..engine.position import Position, cards_in, with_cards


def is_turning(position: Position) -> bool:
    """Whether a card has come face up that nobody has named yet."""
    return any(UNKNOWN in column for column in position.columns)


def list_plans(
    start: Position, moves_of: Callable[[Position], list[Move]]
) -> list[tuple[list[Move], Position]]:
    """The shortest line to each position where a plan can end, shortest first."""
    plans = []
    frontier: deque[tuple[list[Move], Position]] = deque([([], start)])
    reached = {start}
    while frontier:
        line, position = frontier.popleft()
        for move in moves_of(position):
            end = position.after(move)
            if end.is_won:  # then nothing was hidden, so there is no other plan
                return [([*line, move], end)]
            if end not in reached:
                reached.add(end)
                if is_turning(end):
                    plans.append(([*line, move], end))
                else:
                    frontier.append(([*line, move], end))
    return plans


def list_turns(position: Position) -> list[tuple[Card, Fraction, Position]]:
    """Each card that the leftmost unnamed one may be, how likely it is, and the position then."""
    index = next(i for i, column in enumerate(position.columns) if UNKNOWN in column)
    column = position.columns[index]
    place = column.index(UNKNOWN)
    unseen = Counter(unseen_cards(cards_in(position), "".join(position.sets), position.ranks))
    turns = []
    for card, copies in unseen.items():
        columns = list(position.columns)
        columns[index] = (*column[:place], card, *column[place + 1 :])
        turned = with_cards(position, columns, position.stock, [index])
        turns.append((card, Fraction(copies, unseen.total()), turned))
    return turns
