"""The choices in Spider with hidden cards: the player's plans, and the cards that may be turned.

Each turn leaves one unknown card fewer, so a tree of plans and turns is finite.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from heapq import heappop, heappush
from itertools import chain, count, pairwise
from math import comb, factorial
from typing import Final, NamedTuple

from ...engine.cards import ACE, UNKNOWN, Card
from ...engine.columns import Column, run_length
from ...engine.moves import Move
from ...engine.plans import Plan, shortest_plans
from ...engine.position import Position, with_cards

# An exact search lists every plan until it has made this many moves, and then turns thrifty.
THRIFTY_AFTER: Final = 60_000
# A search that only estimates takes the plans that start from this many of the nearest positions.
NEAREST: Final = 500


class Turn(NamedTuple):
    card: Card
    probability: Fraction
    end: Position

    def __str__(self) -> str:
        return repr(self.card)


def is_turning(position: Position) -> bool:
    """Whether a card has come face up that nobody has named yet."""
    return any(UNKNOWN in column for column in position.columns)


def list_turns(position: Position) -> list[Turn]:
    """Each card that the leftmost unnamed one may be, how likely it is, and the position then."""
    index = next(i for i, column in enumerate(position.columns) if UNKNOWN in column)
    column = position.columns[index]
    place = column.index(UNKNOWN)
    unseen = position.unseen
    turns = []
    for card, copies in unseen.items():
        columns = list(position.columns)
        columns[index] = (*column[:place], card, *column[place + 1 :])
        turned = with_cards(position, columns, position.stock, [index])
        turns.append(Turn(card, Fraction(copies, unseen.total()), turned))
    return turns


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


def without_column_order(position: Position) -> Hashable:
    """Equal for positions of one game that must have the same value.

    Only a deal tells one column from another. After the last, any line of moves can be played
    with the columns renamed, and it turns the same cards with the same odds.
    """
    return position if position.stock else (tuple(sorted(position.columns)), position.sets)


class Planner:
    """Lists the plans of the positions of one search.

    Empty columns allow millions of rearrangements, and each is the start of more plans. A *thrifty*
    search has the same value as a full one, for it leaves out only these:

    - the plans after one that is sure to win, since no chance is more than 1;
    - a position that differs from another only in the order of its columns;
    - a position that was met in a listing which found no plan: it leads to nothing but the other
      positions of that listing, so it is lost too.

    It tries the tidiest positions first, which changes when a plan is found, and not whether.
    """

    def __init__(self, count_expansion: Callable[[], None], is_exact: bool) -> None:
        self.count_expansion = count_expansion
        self.is_exact = is_exact
        self.moves_made = 0
        self.lost: set[Hashable] = set()
        self.unfinished: set[Position] = set()

    @property
    def is_thrifty(self) -> bool:
        return self.is_exact and self.moves_made >= THRIFTY_AFTER

    def plans(self, start: Position) -> Iterable[Plan]:
        """A list, shortest first; or in a thrifty search an iterator, unless there is no plan."""
        if (plans := self._shortest_first(start)) is not None:
            return plans
        rest = self._tidiest_first(start)
        return chain([first], rest) if (first := next(rest, None)) else []

    def _shortest_first(self, start: Position) -> list[Plan] | None:
        """The shortest line to each position where a plan can end. None if that takes too long."""
        listed, is_cut_short = 0, False

        def moves_of(position: Position) -> list[Move]:
            nonlocal listed, is_cut_short
            is_cut_short = self.is_thrifty or (listed == NEAREST and not self.is_exact)
            if is_cut_short:
                return []
            listed += 1
            return self._moves(position)

        plans = list(shortest_plans(start, moves_of))
        if is_cut_short:
            if self.is_exact:
                return None
            self.unfinished.add(start)
        return plans

    def _tidiest_first(self, start: Position) -> Iterator[Plan]:
        reached, age, has_plan = {without_column_order(start)}, count(), False
        frontier = [(0, next(age), list[Move](), start)]
        while frontier:
            *_, line, position = heappop(frontier)
            if position.is_won or is_turning(position):
                has_plan = True
                yield Plan(line, position)
                continue
            for move in self._distinct_moves(position):
                end = position.after(move)
                key = without_column_order(end)
                if key not in reached and key not in self.lost:
                    reached.add(key)
                    disorder = sum(map(_disorder, end.columns)) + len(line)
                    heappush(frontier, (disorder, next(age), [*line, move], end))
        if not has_plan:
            self.lost |= reached

    def _moves(self, position: Position) -> list[Move]:
        self.count_expansion()
        moves = position.legal_moves()
        self.moves_made += len(moves)
        return moves

    def _distinct_moves(self, position: Position) -> list[Move]:
        """After the last deal, one empty column is as good as another."""
        empty = [index for index, column in enumerate(position.columns) if not column]
        spare = [] if position.stock else empty[1:]
        return [move for move in self._moves(position) if move.target not in spare]


@lru_cache(maxsize=1 << 14)
def _disorder(column: Column) -> int:
    """Roughly the work that a column still needs, where a move counts 1."""
    work = 8 * bool(column)
    for beneath, card in pairwise(column):
        if not beneath.face_up:
            work += 12
        elif beneath != card + 1:
            work += 6 if beneath.rank == card.rank + 1 else 12
    return work
