"""The exact chance of winning with the best play, by expectimax, where that is cheap.

Unlike the textbook version in `search/`, it keeps no tree, works in slices and gives up quietly.
It tries the tidiest tables first, and stops at the first plan that is sure to win.
"""

from collections.abc import Hashable, Sequence
from fractions import Fraction
from typing import Final, NamedTuple

from ..common.slices import Cached, Sliced
from ..engine.chance import (
    distinct_moves,
    is_complete,
    is_turning,
    list_turns,
    tidiest_first,
    without_column_order,
)
from ..engine.lines import positions_along
from ..engine.moves import Move
from ..engine.position import Position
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
        self._slices = 0
        self._known: dict[Hashable, Fraction] = {}

    def solve(self, position: Position) -> Sliced[Exact]:
        if position.is_won:
            return Exact(Fraction(1))
        if is_turning(position):
            return Exact((yield from self._mean_over_cards(position)))
        return (yield from self._best_over_plans(position))

    def _chance(self, position: Position) -> Sliced[Fraction]:
        if (key := without_column_order(position)) not in self._known:
            self._known[key] = (yield from self.solve(position)).chance
        return self._known[key]

    def _mean_over_cards(self, position: Position) -> Sliced[Fraction]:
        turns, mean, limit = list_turns(position), Fraction(0), self._limit
        for done, turn in enumerate(turns):
            share = (limit - self._spent) // (len(turns) - done)
            self._limit = min(limit, self._spent + _SHARES * share)
            self._spend(1)
            yield from self._pause()
            mean += turn.probability * (yield from self._chance(turn.end))
        self._limit = limit
        return mean

    def _best_over_plans(self, start: Position) -> Sliced[Exact]:
        best = Exact(Fraction(0))
        for plan in tidiest_first(start, self._moves):
            yield from self._pause()
            if is_complete(plan) and (chance := (yield from self._chance(plan.end))) > best.chance:
                best = Exact(chance, tuple(plan))
                if chance == 1:
                    break
        return best

    def _moves(self, position: Position) -> list[Move]:
        moves = [] if can_never_deal(position) else distinct_moves(position)
        self._spend(len(moves))
        return moves

    def _spend(self, positions: int) -> None:
        self._spent += positions
        if self._spent > self._limit:
            raise _TooDearError

    def _pause(self) -> Sliced[None]:
        if self._spent // _IN_A_SLICE > self._slices:
            self._slices += 1
            yield


def _has_few_cards(position: Position) -> bool:
    return len(position.sets) * position.ranks <= _FEW_CARDS
