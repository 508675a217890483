"""What one gesture means: where a click sends cards, and how a mixed pile gets there.

A *pile* is face-up cards that descend in rank whatever their suits: several runs, one on the
next. To move it, the lower runs are parked in empty columns or on spare cards, the highest run
moves, and the parking is played backwards. Nothing here looks at a hidden card.
"""

from __future__ import annotations

from collections import deque
from functools import lru_cache

from .cards import ACE
from .columns import Column, pile_length, run_length, runs_in
from .errors import IllegalMoveError
from .moves import Move, column_letter, parts_of
from .position import Position
from .rules import check_columns, check_fit, legal_move, why_no_run


def targets(position: Position, source: int, count: int) -> list[int]:
    """The columns that the last `count` cards can reach in one gesture, best first.

    Best is the same suit (the longer run first), then another suit, then an empty column. Ties
    go to the right of the source and round, so that clicking again tries the next place.
    """
    columns = position.columns
    if not 1 <= count <= pile_length(columns[source]):
        return []
    head = columns[source][-count]

    def preference(target: int) -> tuple[bool, int, int]:
        column = columns[target]
        joined = run_length(column) if column and column[-1].suit == head.suit else 0
        return not column, -joined, (target - source) % len(columns)

    reachable = [
        target
        for target, column in enumerate(columns)
        if (not column or column[-1].rank == head.rank + 1)
        and _carrying_moves(position, source, target, count)
    ]
    return sorted(reachable, key=preference)


def pile_moves(position: Position, move: Move | str) -> list[Move]:
    """The moves of the gesture that a script writes as one move."""
    source, target, count = parts_of(move)
    if count == 0:  # the deal
        return [legal_move(position, move)]
    if count is None:
        count = cards_that_fit(position, source, target)
    return gesture_moves(position, source, target, count)


def cards_that_fit(position: Position, source: int, target: int) -> int:
    """The count for a gesture that gave none: the pile that fits the target, or else the run."""
    check_columns(position.columns, source, target)
    column, destination = position.columns[source], position.columns[target]
    if column and destination:
        needed = destination[-1].rank - column[-1].rank
        if 1 <= needed <= pile_length(column):
            return needed
    return legal_move(position, column_letter(source) + column_letter(target)).count


def gesture_moves(position: Position, source: int, target: int, count: int) -> list[Move]:
    """The fewest legal moves that carry a run or a pile to the target and disturb nothing else."""
    check_columns(position.columns, source, target)
    column = position.columns[source]
    if count <= run_length(column):
        return [legal_move(position, Move(source, target, count))]
    pile = pile_length(column)
    if count > pile:
        # Name the place where the ranks break off, not an earlier change of suit.
        cut = max(pile - 1, 0) if count <= sum(card.face_up for card in column) else 0
        raise IllegalMoveError(why_no_run(column[: len(column) - cut], source, count - cut))
    check_fit(column[-count], position.columns[target], position.ranks)
    moves = _carrying_moves(position, source, target, count)
    if not moves:
        raise IllegalMoveError(
            f"{why_no_run(column, source, count)}, and there is no room to move them one by one"
        )
    return moves


def _carrying_moves(position: Position, source: int, target: int, count: int) -> list[Move]:
    """The moves of a gesture whose head fits the target; none if there is too little room."""
    runs = runs_in(position.columns[source][-count:])[::-1]  # lowest first
    if len(runs) == 1:
        return [Move(source, target, count)]
    empty = [i for i, column in enumerate(position.columns) if not column and i != target]
    spares = [_spare_for(run, position) for run in runs[:-1]]
    order = _parking_order(tuple(spare is not None for spare in spares), len(empty))
    if not order:
        return []

    parked: dict[int, int] = {}

    def place_of(run: int, home: int) -> int:
        return next((parked[higher] for higher in range(run, len(runs)) if higher in parked), home)

    def shift(run: int, home: int) -> Move:
        """Park a run, or put a parked one back on the run above it."""
        origin, spare = place_of(run, home), spares[run]
        if run in parked:
            del parked[run]
        elif spare is None:
            parked[run] = next(index for index in empty if index not in parked.values())
        else:
            parked[run] = spare
        return Move(origin, place_of(run, home), len(runs[run]))

    clearing = [shift(run, source) for run in order]
    rebuilding = [shift(run, target) for run in reversed(order)]
    return [*clearing, Move(source, target, len(runs[-1])), *rebuilding]


def _spare_for(run: Column, position: Position) -> int | None:
    """A column where the run can wait. One where it would finish a set, and leave, won't do."""
    for index, column in enumerate(position.columns):
        fits = column and column[-1].rank == run[0].rank + 1
        if fits and (run[-1].rank != ACE or run_length(column + run) < position.ranks):
            return index
    return None


@lru_cache(maxsize=4096)
def _parking_order(has_spare: tuple[bool, ...], empty_columns: int) -> tuple[int, ...]:
    """The shortest way to uncover the highest run, as the runs to park or put back in turn.

    A breadth-first search over which runs are parked. A run can shift only while the run below
    it is parked, and each parked run that has no spare card takes up an empty column.
    """
    nothing_parked: frozenset[int] = frozenset()
    orders: dict[frozenset[int], tuple[int, ...]] = {nothing_parked: ()}
    queue = deque([nothing_parked])
    while queue:
        parked = queue.popleft()
        if len(has_spare) - 1 in parked:
            return orders[parked]
        for run in 0, *(lower + 1 for lower in sorted(parked)):
            shifted = parked ^ {run}
            if shifted not in orders and sum(not has_spare[i] for i in shifted) <= empty_columns:
                orders[shifted] = (*orders[parked], run)
                queue.append(shifted)
    return ()
