"""Which moves are legal, and the reason why any other is not."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..common.wording import counted, named
from .cards import ACE, RANK_BITS, Card, rank_name
from .columns import Column, run_length
from .errors import IllegalMoveError
from .moves import DEAL, MOVES, Move, MoveList, column_letter, parts_of

if TYPE_CHECKING:
    from .position import Position


def card_moves(columns: tuple[Column, ...]) -> list[Move]:
    """Every legal move but the deal, ordered by source, then count, then target."""
    empty = []
    takers: dict[int, list[int]] = {}  # for each rank, the columns that would take it
    for index, column in enumerate(columns):
        if column:
            takers.setdefault((column[-1] & RANK_BITS) - 1, []).append(index)
        else:
            empty.append(index)

    moves = MoveList()
    for source, column in enumerate(columns):
        for count in range(1, run_length(column) + 1):
            targets = takers.get(column[-count] & RANK_BITS)
            if empty:
                targets = sorted(targets + empty) if targets else empty
            if targets:
                to = MOVES[source][count]
                for target in targets:
                    moves.append(to[target])
    return moves


def legal_move(position: Position, move: Move | str) -> Move:
    """Return the Move that is meant, or raise an error that names the rule it breaks."""
    source, target, count = parts_of(move)
    if count is None:
        count = _cards_that_fit(position, source, target)
    if count == 0 and source == target == -1:
        _check_deal(position)
        return DEAL
    columns = position.columns
    check_columns(columns, source, target)
    column = columns[source]
    if not 1 <= count <= run_length(column):
        raise IllegalMoveError(why_no_run(column, source, count))
    check_fit(column[-count], columns[target], position.ranks)
    return MOVES[source][count][target]


def fewest_cards_to_deal(position: Position) -> int:
    """With fewer cards than this on the table, the stock can never be dealt."""
    return len(position.columns) if position.stock and not position.deal_on_empty else 0


def check_columns(columns: tuple[Column, ...], source: int, target: int) -> None:
    for index in source, target:
        if not 0 <= index < len(columns):
            last = column_letter(len(columns) - 1)
            raise IllegalMoveError(f"there is no column {column_letter(index)}: use a to {last}")
    if source == target:
        raise IllegalMoveError(f"the cards are on column {column_letter(source)} already")


def check_fit(card: Card, target: Column, ranks: int) -> None:
    """Raise unless a run headed by `card` may go on the target column."""
    if not target or target[-1] & RANK_BITS == (card & RANK_BITS) + 1:
        return
    exposed = target[-1]
    if not exposed.is_known:
        reason = "fill in the unknown card first"
    elif card.rank == ranks:
        reason = f"{a_rank(ranks)} goes only into an empty column"
    else:
        reason = f"it needs {a_rank(card.rank + 1)}"
        if exposed.rank == ACE:
            reason = f"nothing goes on an ace, and {reason}"
    raise IllegalMoveError(f"{card} can't go on {exposed}: {reason}")


def why_no_run(column: Column, index: int, count: int) -> str:
    """Why the last `count` cards of a column can't move as one."""
    letter, run = column_letter(index), run_length(column)
    face_up = sum(card.face_up for card in column)
    if not column:
        return f"column {letter} is empty"
    if count < 1:
        return "a move takes at least one card"
    if count > face_up:
        return f"column {letter} has only {counted(face_up, 'face-up card')}, not {count}"
    if not column[-1 - run].is_known:
        return f"an unknown card can't move: fill in the ?? on column {letter} first"
    upper, lower = column[-1 - run], column[-run]
    rule = "is all of one suit" if upper.rank == lower.rank + 1 else "goes down one rank at a time"
    return f"{upper} and {lower} can't move together: a run {rule}"


def _check_deal(position: Position) -> None:
    if not position.stock:
        raise IllegalMoveError("the stock is empty: there is nothing left to deal")
    if position.deal_on_empty or all(position.columns):
        return
    empty = [column_letter(i) for i, column in enumerate(position.columns) if not column]
    raise IllegalMoveError(f"fill {named('column', empty)} before dealing")


def _cards_that_fit(position: Position, source: int, target: int) -> int:
    """The count for a move that gave none. If none fits, the whole run, to be refused by name."""
    check_columns(position.columns, source, target)
    origin, destination = position.columns[source], position.columns[target]
    run = run_length(origin)
    if run and destination and 1 <= (needed := destination[-1].rank - origin[-1].rank) <= run:
        return needed
    return max(run, 1)


def a_rank(rank: int) -> str:
    name = {1: "ace", 11: "jack", 12: "queen", 13: "king"}.get(rank, rank_name(rank))
    return f"an {name}" if rank in (1, 8) else f"a {name}"
