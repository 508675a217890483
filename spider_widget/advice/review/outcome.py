"""The table that a line of moves ends in, and what is sure to follow with the cards in sight."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Final

from ...common.slices import Cached, Sliced
from ...engine.lines import turned_columns
from ...engine.moves import Move
from ...engine.position import Position
from ..planning.facts import deals, empty_columns, end_table, finished_suits
from ..planning.goal_search import Way, way_to
from ..planning.goals import Goal, is_reached

_WIDTHS: Final = (50,)  # a search that is over in a moment


class Outcome:
    """A line of moves from a masked position, and the table that it ends in."""

    def __init__(self, start: Position, moves: Sequence[Move]) -> None:
        self.start, self.moves, self.deals = start, moves, deals(moves)
        self.table = table = end_table(start, moves)
        self.sets = finished_suits(start, table)
        self.turned = turned_columns(start, table)
        self.empty = empty_columns(table)
        self.changed = [i for i, cards in enumerate(table.columns) if cards != start.columns[i]]

    def is_ahead(self, other: Outcome, goal: Goal) -> bool:
        return is_reached(goal, other.table, self.table)

    def way_on(self, goal: Goal) -> Sliced[Way]:
        """A way from the end table to one more card, column or set."""
        return _searched((goal, self.table))

    def can_match(self, other: Outcome, goal: Goal) -> Sliced[bool]:
        """Whether a way is found on to the other's sets, or to as many cards or columns."""
        if self.deals:
            return False
        if not (other.sets - self.sets if goal == Goal.SET else other.is_ahead(self, goal)):
            return True
        if not (way := (yield from self.way_on(goal)).moves):
            return False
        return (yield from Outcome(self.start, [*self.moves, *way]).can_match(other, goal))


@Cached
def _searched(question: tuple[Goal, Position]) -> Sliced[Way]:
    goal, table = question
    in_sight = {card for column in table.columns for card in column if card.is_known}
    if goal == Goal.SET and table.ranks not in Counter(card.suit for card in in_sight).values():
        return Way(None, True)  # each suit lacks a rank
    return (yield from way_to(goal, table, table, _WIDTHS))
