"""What can be counted on a masked table, and its names. Reasons, steps and reviews speak of it.

A join is a card that lies on the next rank of its own suit. On that of another suit, it is a
mixed build.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, takewhile
from typing import Final

from ...common.wording import counted, listed, named
from ...engine.cards import RANK_BITS, Card
from ...engine.lines import positions_along, turned_columns
from ...engine.moves import Move, column_letter
from ...engine.position import Position

MOST_NAMED: Final = 2  # more joins, builds or filled columns than this are only counted
_SUIT_NAMES: Final = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}

Links = Counter[tuple[Card, Card]]  # the higher card, and the one that lies on it


def end_table(start: Position, moves: Sequence[Move]) -> Position:
    """The masked table that legal moves lead to, before the cards of a deal fall."""
    return positions_along(start.masked(), takewhile(lambda move: not move.is_deal, moves))[-1]


def deals(moves: Sequence[Move]) -> bool:
    return any(move.is_deal for move in moves)


def joins(position: Position) -> Links:
    return _links(position, in_suit=True)


def mixed_builds(position: Position) -> Links:
    return _links(position, in_suit=False)


def _links(position: Position, *, in_suit: bool) -> Links:
    return Counter(
        (upper, lower)
        for column in position.columns
        for upper, lower in pairwise(column)
        if upper & RANK_BITS == (lower & RANK_BITS) + 1 and lower.is_known
        if (upper == lower + 1) == in_suit
    )


def join_count(position: Position) -> int:
    """The joins of finished sets count too, so that finishing one loses none."""
    return joins(position).total() + len(position.done) * (position.ranks - 1)


def empty_columns(position: Position) -> list[int]:
    return [index for index, column in enumerate(position.columns) if not column]


def emptied_columns(start: Position, end: Position) -> list[int]:
    """A column counts only if there are more empty ones than before."""
    empty = empty_columns(end)
    is_gain = len(empty) > len(empty_columns(start))
    return [index for index in empty if start.columns[index]] if is_gain else []


def finished_suits(start: Position, end: Position) -> Counter[str]:
    return Counter(end.done[len(start.done) :])


def gains(start: Position, end: Position) -> list[tuple[str, str]]:
    """What one table has gained on another, weightiest first: each a verb and its object."""
    found = []
    if finished := finished_suits(start, end):
        found.append(("finish", sets_named(finished)))
    if turned := turned_columns(start, end):
        found.append(("turn", cards_in_columns(turned)))
    if emptied := emptied_columns(start, end):
        found.append(("empty", columns_named(emptied)))
    if not finished and (gained := join_count(end) - join_count(start)) > 0:
        made = joins(end) - joins(start)
        if gained == len(made) == made.total() <= MOST_NAMED:
            pairs = listed(f"{lower} to {upper}" for upper, lower in made)
            found.append(("join", pairs + in_suit(start)))
        else:
            found.append(("gain", counted(gained, "join") + in_suit(start)))
    return found


def filling(start: Position, end: Position) -> str:
    """The empty columns that were filled, and with what: "column b with 3♠". Or else nothing."""
    if not (filled := [index for index in empty_columns(start) if end.columns[index]]):
        return ""
    which = columns_named(filled) if len(filled) <= MOST_NAMED else f"{len(filled)} empty columns"
    return f"{which} with {listed(end.columns[index][0] for index in filled)}"


def sets_named(suits: Counter[str]) -> str:
    return listed(
        f"{'a set' if sets == 1 else counted(sets, 'set')} of {_SUIT_NAMES[suit]}"
        for suit, sets in suits.items()
    )


def columns_named(indices: Sequence[int]) -> str:
    return named("column", [column_letter(index) for index in indices])


def cards_in_columns(indices: Sequence[int]) -> str:
    return f"{'cards' if indices[1:] else 'a card'} in {columns_named(indices)}"


def in_suit(position: Position) -> str:
    """Words for a join that are needless where only one suit is in play."""
    return " in suit" if len({*position.sets}) > 1 else ""


def sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."


def in_words(position: Position, move: Move) -> str:
    """A move by the card that heads it: "7♥ from c to f"."""
    if move.is_deal:
        return "the deal"
    source, target = column_letter(move.source), column_letter(move.target)
    return f"{position.columns[move.source][-move.count]} from {source} to {target}"
