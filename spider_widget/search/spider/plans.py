"""Lists the player's plans for a search of Spider with hidden cards, without listing millions."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import chain
from math import comb, factorial
from typing import Final

from ...engine.cards import ACE, UNKNOWN
from ...engine.chance import distinct_moves, is_complete, tidiest_first, without_column_order
from ...engine.columns import run_length
from ...engine.moves import Move
from ...engine.plans import Plan, shortest_plans
from ...engine.position import Position

# An exact search lists every plan until it has made this many moves, and then takes shortcuts.
MOST_MOVES_IN_FULL: Final = 60_000
# A search that only estimates takes the plans that start from this many of the nearest positions.
NEAREST: Final = 500


def fewest_outcomes(dealt: Position, cards: int) -> int:
    """A lower bound on the positions that turning so many cards of a fresh deal leads to.

    Two orders of cards give two positions, unless they finish a set or differ only in which of
    some equal columns got which card. It is 0 for a position that is not a fresh deal.
    """
    columns = dealt.columns
    if cards < 0 or any(column[-1:] != (UNKNOWN,) or UNKNOWN in column[:-1] for column in columns):
        return 0
    may_finish = any(run_length(column[:-1]) >= dealt.ranks - 1 for column in columns)
    orders = [1] + [0] * cards  # of each length, made of the kinds of card so far
    for card, copies in dealt.unseen.items():
        if not (may_finish and card.rank == ACE):
            orders = [
                sum(comb(length, n) * orders[length - n] for n in range(min(copies, length) + 1))
                for length in range(cards + 1)
            ]
    return orders[cards] // factorial(len(columns) - len(set(columns)) + 1)


class Planner:
    """Lists the plans of the positions of one search.

    Empty columns allow millions of rearrangements, and each is the start of more plans. So a long
    search takes shortcuts. It keeps its value, for it leaves out only these:

    - the plans after one that is sure to win, since no chance is more than 1;
    - a position that differs from another only in the order of its columns;
    - a position that was met in a listing which found no plan: it leads to nothing but the other
      positions of that listing, so it is lost too.
    """

    def __init__(self, count_expansion: Callable[[], None], is_exact: bool) -> None:
        self.count_expansion = count_expansion
        self.is_exact = is_exact
        self.moves_made = 0
        self.lost: set[Hashable] = set()
        self.unfinished: set[Position] = set()

    @property
    def takes_shortcuts(self) -> bool:
        return self.is_exact and self.moves_made >= MOST_MOVES_IN_FULL

    def plans(self, start: Position) -> Iterable[Plan]:
        """A list, shortest first; or with shortcuts an iterator, unless there is no plan."""
        if (plans := self._shortest_first(start)) is not None:
            return plans
        rest = self._tidiest_first(start)
        return chain([first], rest) if (first := next(rest, None)) else []

    def _shortest_first(self, start: Position) -> list[Plan] | None:
        """The shortest line to each position where a plan can end. None if that takes too long."""
        listed, is_cut_short = 0, False

        def moves_of(position: Position) -> list[Move]:
            nonlocal listed, is_cut_short
            is_cut_short = self.takes_shortcuts or (listed == NEAREST and not self.is_exact)
            if is_cut_short:
                return []
            listed += 1
            self.count_expansion()
            moves = position.legal_moves()
            self.moves_made += len(moves)
            return moves

        plans = list(shortest_plans(start, moves_of))
        if is_cut_short:
            if self.is_exact:
                return None
            self.unfinished.add(start)
        return plans

    def _tidiest_first(self, start: Position) -> Iterator[Plan]:
        def moves_of(position: Position) -> list[Move]:
            self.count_expansion()
            reached.append(position)
            return distinct_moves(position)

        plan, reached = None, list[Position]()
        for plan in filter(is_complete, tidiest_first(start, moves_of, self.lost)):
            yield plan
        if plan is None:
            self.lost.update(map(without_column_order, reached))
