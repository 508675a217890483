"""The exact chance of winning with the best play, by expectimax, where that is cheap.

Unlike the textbook version in `search/`, it keeps no tree, works in slices and gives up quietly.
It tries the tidiest tables first, and stops at the first plan that is sure to win.
"""

from __future__ import annotations

import heapq
from collections import Counter
from collections.abc import Hashable, Sequence
from fractions import Fraction
from itertools import count, pairwise
from typing import Final, NamedTuple

from ..common.slices import Cached, Sliced
from ..engine.cards import RANK_BITS, UNKNOWN, Card
from ..engine.deck import unseen_cards
from ..engine.lines import positions_along
from ..engine.moves import Move
from ..engine.position import Position, cards_in, with_cards
from ..engine.rules import fewest_cards_to_deal

_FEW_CARDS: Final = 32
# Budgets, in positions. A small game gets the long one, since the networks judge it badly.
_SHORT: Final = 3_000
_LONG: Final = 30_000
# One of the cards that can come may use so many even shares of what is left of the budget.
# That ends a hopeless search early, and leaves room for the later cards being cheaper.
_SHARES: Final = 3
_IN_A_SLICE: Final = 1_000


class Exact(NamedTuple):
    chance: Fraction
    moves: tuple[Move, ...] = ()  # a best plan, if there is any chance and no card to name first


class _TooDearError(Exception):
    """The budget is spent."""


def can_never_deal(position: Position) -> bool:
    """Whether too few cards are left to fill the columns, which loses the game."""
    return sum(map(len, position.columns)) < fewest_cards_to_deal(position)


@Cached
def exactly(seen: Position) -> Sliced[Exact | None]:
    """The answer for a masked position, or None if it takes more than the budget."""
    budget = _LONG if _has_few_cards(seen) else _SHORT
    try:
        return (yield from _Expectimax(budget).solve(seen))
    except _TooDearError:
        return None


def better_plan(seen: Position, moves: Sequence[Move]) -> Sliced[tuple[Move, ...]]:
    """With few cards left, a plan that is proved better than `moves`. Otherwise no moves."""
    if seen.is_known or not _has_few_cards(seen):
        return ()
    after = yield from exactly(positions_along(seen, moves)[-1])
    if after is None or after.chance == 1:
        return ()
    best = yield from exactly(seen)
    return best.moves if best and best.chance > after.chance else ()


class _Expectimax:
    def __init__(self, budget: int) -> None:
        self._spent, self._limit = 0, budget
        self._known: dict[Hashable, Fraction] = {}

    def solve(self, position: Position) -> Sliced[Exact]:
        if position.is_won:
            return Exact(Fraction(1))
        if _is_turning(position):
            return Exact((yield from self._mean_over_cards(position)))
        return (yield from self._best_over_plans(position))

    def _chance(self, position: Position) -> Sliced[Fraction]:
        if (key := _key(position)) not in self._known:
            self._known[key] = (yield from self.solve(position)).chance
        return self._known[key]

    def _mean_over_cards(self, position: Position) -> Sliced[Fraction]:
        """Name the leftmost unknown card that is face up, in each way that the deck allows."""
        index = next(i for i, column in enumerate(position.columns) if UNKNOWN in column)
        column, columns = position.columns[index], list(position.columns)
        place = column.index(UNKNOWN)
        unseen, total, limit = _unseen(position), Fraction(0), self._limit
        for done, (card, copies) in enumerate(unseen.items()):
            share = (limit - self._spent) // (len(unseen) - done)
            self._limit = min(limit, self._spent + _SHARES * share)
            yield from self._spend()
            columns[index] = (*column[:place], card, *column[place + 1 :])
            named = with_cards(position, columns.copy(), position.stock, [index])
            total += copies * (yield from self._chance(named))
        self._limit = limit
        return total / unseen.total()

    def _best_over_plans(self, start: Position) -> Sliced[Exact]:
        """A best-first search through the moves that show no new card."""
        best, reached, order = Exact(Fraction(0)), {_key(start)}, count()
        frontier: list[tuple[int, int, Position, tuple[Move, ...]]] = [(0, 0, start, ())]
        while frontier and best.chance < 1:
            _, _, position, line = heapq.heappop(frontier)
            if position.is_won or _is_turning(position):
                if (chance := (yield from self._chance(position))) > best.chance:
                    best = Exact(chance, line)
            elif not can_never_deal(position):
                for move in _distinct_moves(position):
                    yield from self._spend()
                    if (key := _key(child := position.after(move))) not in reached:
                        reached.add(key)
                        entry = _untidiness(child), next(order), child, (*line, move)
                        heapq.heappush(frontier, entry)
        return best

    def _spend(self) -> Sliced[None]:
        self._spent += 1
        if self._spent > self._limit:
            raise _TooDearError
        if self._spent % _IN_A_SLICE == 0:
            yield


def _distinct_moves(position: Position) -> list[Move]:
    """The legal moves, but into the first empty column only: the others are no different."""
    spare = [index for index, column in enumerate(position.columns) if not column][1:]
    return [move for move in position.legal_moves() if move.target not in spare]


def _unseen(position: Position) -> Counter[Card]:
    return Counter(unseen_cards(cards_in(position), "".join(position.sets), position.ranks))


def _has_few_cards(position: Position) -> bool:
    return len(position.sets) * position.ranks <= _FEW_CARDS


def _is_turning(position: Position) -> bool:
    return any(UNKNOWN in column for column in position.columns)


def _key(position: Position) -> Hashable:
    """The order of the columns does not matter, since nobody knows what the stock holds."""
    return tuple(sorted(position.columns)), len(position.stock), position.sets


def _untidiness(position: Position) -> int:
    """Each run counts once, and twice more if it lies on a wrong rank or a face-down card."""
    total = 0
    for column in position.columns:
        total += bool(column)
        for beneath, card in pairwise(column):
            if beneath != card + 1:
                total += 1 if beneath & RANK_BITS == (card & RANK_BITS) + 1 else 3
    return total
