"""What a better plan has that the played one lacks, in a player's words.

Each sentence is a fact about the two tables that the plans end in. It does not claim that this
fact is what cost the chance, and it grants what the played moves gained instead.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import Final, NamedTuple

from ...common.wording import counted, listed
from ...engine.lines import positions_along, turned_columns
from ...engine.moves import Move
from ...engine.position import Position, Status
from ...engine.rules import a_rank, fewest_cards_to_deal
from ..planning.facts import (
    Links,
    cards_in_columns,
    columns_named,
    deals,
    emptied_columns,
    empty_columns,
    end_table,
    finished_suits,
    in_suit,
    join_count,
    joins,
    mixed_builds,
    sentence,
    sets_named,
)

__all__ = ["Difference", "Kind", "differences", "end_table"]


class Kind(StrEnum):
    """What sets a better plan apart from the played one, weightiest first. It is a string.

    - "dead end": the played moves leave no move, or too few cards ever to deal.
    - "missed set": the better plan finishes more sets.
    - "early deal": the played moves deal while a card can still be turned.
    - "missed card": the better plan turns more cards, or leaves a move that turns the next.
    - "empty column": the better plan ends with more empty columns, or leaves a move that empties
      one, or fills none with a king.
    - "missed join": the better plan ends with more cards on the next rank of their own suit.
    - "deep column": the better plan turns its card where fewer lie face down.
    - "mixed build": the played moves leave more cards on the next rank of another suit.
    - "extra moves": the better plan turns the same card sooner, and changes fewer columns.
    - "no plain difference": none of these.
    """

    DEAD_END = "dead end"
    MISSED_SET = "missed set"
    EARLY_DEAL = "early deal"
    MISSED_CARD = "missed card"
    EMPTY_COLUMN = "empty column"
    MISSED_JOIN = "missed join"
    DEEP_COLUMN = "deep column"
    MIXED_BUILD = "mixed build"
    EXTRA_MOVES = "extra moves"
    UNCLEAR = "no plain difference"


class Difference(NamedTuple):
    kind: Kind
    sentence: str


NO_PLAIN_DIFFERENCE: Final = Difference(
    Kind.UNCLEAR,
    "No plain fact, such as a set, a turned card or an empty column, speaks for the better plan.",
)
_LESS_THAN_A_JOIN: Final = {Kind.DEEP_COLUMN, Kind.MIXED_BUILD, Kind.EXTRA_MOVES}


class _Outcome:
    """A line of moves from a masked position, and the table that it ends in."""

    def __init__(self, start: Position, moves: Sequence[Move]) -> None:
        self.start, self.moves, self.deals = start, moves, deals(moves)
        self.table = table = end_table(start, moves)
        self.sets = finished_suits(start, table)
        self.turned = turned_columns(start, table)
        self.empty = empty_columns(table)
        self.changed = [i for i, cards in enumerate(table.columns) if cards != start.columns[i]]


Found = Iterator[tuple[Kind, str]]


def differences(
    start: Position, played: Sequence[Move], better: Sequence[Move]
) -> list[Difference]:
    """The facts that speak for the better plan, weightiest first, and then the lack of any.

    >>> start = Position.from_text("ranks: 3\\na: (3S) AS\\nb: AH 2S\\nstock: 3H 2H")
    >>> differences(start, start.legal_moves()[-1:], [Move(0, 1, 1)])[0].sentence
    'You dealt while a card could still be turned in column a.'
    """
    seen = start.masked()
    mine, best = _Outcome(seen, played), _Outcome(seen, better)
    found = [
        Difference(kind, sentence(words + _granted(kind, mine, best)))
        for look in (_dead_end, _sets, _cards, _columns, _next_move, _king, _joins, _details)
        for kind, words in look(mine, best)
    ]
    return [*found, NO_PLAIN_DIFFERENCE]


def _granted(kind: Kind, mine: _Outcome, best: _Outcome) -> str:
    """What the played moves have more of, so that one fact does not pass for the whole truth."""
    ahead = []
    if mine.sets.total() > best.sets.total():
        ahead.append("finished " + ("more sets" if best.sets else sets_named(mine.sets)))
    if len(mine.turned) > len(best.turned):
        ahead.append(f"turned {cards_in_columns(mine.turned)}")
    if len(mine.empty) > len(best.empty):
        ahead.append(f"left {columns_named(mine.empty)} empty")
    if not ahead and kind in _LESS_THAN_A_JOIN and join_count(mine.table) > join_count(best.table):
        ahead.append(f"ended with more joins{in_suit(mine.start)}")
    return f", although you {listed(ahead)}" if ahead else ""


def _dead_end(mine: _Outcome, best: _Outcome) -> Found:
    if (trouble := _trouble(mine.table)) and not _trouble(best.table):
        yield Kind.DEAD_END, f"you left {trouble}"


def _trouble(table: Position) -> str:
    if sum(map(len, table.columns)) < fewest_cards_to_deal(table):
        return "too few cards to fill the columns for the next deal"
    return "no legal move" if table.status is Status.STUCK else ""


def _sets(mine: _Outcome, best: _Outcome) -> Found:
    if best.sets.total() <= mine.sets.total():
        return
    sets = sets_named(best.sets)
    if best.table.is_won:
        words = "the game could be won with the cards in sight"
    elif mine.sets:
        words = f"the better plan finishes {sets}, and yours only {sets_named(mine.sets)}"
    else:
        words = f"{sets} {'was' if best.sets.total() == 1 else 'were'} there to finish"
    yield Kind.MISSED_SET, words


def _cards(mine: _Outcome, best: _Outcome) -> Found:
    if len(best.turned) <= len(mine.turned):
        return
    if mine.deals and not (mine.turned or best.deals):
        if mine.table in positions_along(best.start, best.moves):  # no move had spoilt it yet
            cards = "cards" if best.turned[1:] else "a card"
            words = f"you dealt while {cards} could still be turned in {columns_named(best.turned)}"
            yield Kind.EARLY_DEAL, words
        else:
            words = f"the better plan turns {cards_in_columns(best.turned)}"
            yield Kind.MISSED_CARD, f"{words}, where yours ends in a deal"
    else:
        yours = f"only {cards_in_columns(mine.turned)}" if mine.turned else "none"
        words = f"the better plan turns {cards_in_columns(best.turned)}, and yours {yours}"
        yield Kind.MISSED_CARD, words


def _columns(mine: _Outcome, best: _Outcome) -> Found:
    if len(best.empty) <= len(mine.empty):
        return
    kept = f"the better plan ends with {columns_named(best.empty)} empty"
    if mine.empty:
        words = f"{kept}, and yours with only {columns_named(mine.empty)}"
    elif had := len(empty_columns(mine.start)):
        words = f"you spent your {'only empty column' if had == 1 else 'empty columns'}, and {kept}"
    else:
        words = f"{kept}, and yours with no empty column"
    yield Kind.EMPTY_COLUMN, words


def _next_move(mine: _Outcome, best: _Outcome) -> Found:
    """A plan stops at its card, but part of its worth is what it has made ready."""
    if mine.deals or best.deals or len(mine.empty) > len(best.empty):
        return
    for kind, does, gained in (
        (Kind.MISSED_CARD, "turns a card in", turned_columns),
        (Kind.EMPTY_COLUMN, "empties", emptied_columns),
    ):
        mine_ready, ready = (
            [
                index
                for move in table.legal_moves()
                for index in gained(table, end_table(table, [move]))
            ]
            for table in (mine.table, best.table)
        )
        if ready and not mine_ready:
            words = f"the better plan leaves a move that {does} {columns_named(ready[:1])}"
            yield kind, f"{words}, and yours leaves no such move in sight"


def _king(mine: _Outcome, best: _Outcome) -> Found:
    before, after, otherwise = map(_columns_on_kings, (mine.start, mine.table, best.table))
    if len(after) > len(before) and otherwise <= before:
        column, king = columns_named([min(after - before)]), a_rank(mine.start.ranks)
        words = f"you filled {column} with {king}, which fits on no other card"
        yield Kind.EMPTY_COLUMN, f"{words}, and the better plan fills no column with one"


def _columns_on_kings(table: Position) -> set[int]:
    return {i for i, cards in enumerate(table.columns) if cards and cards[0].rank == table.ranks}


def _joins(mine: _Outcome, best: _Outcome) -> Found:
    """Only where the same sets have left, since their joins are no longer to be seen."""
    more = join_count(best.table) - join_count(mine.table)
    if more <= 0 or mine.sets != best.sets:
        return
    lacking, suit = joins(best.table) - joins(mine.table), in_suit(mine.start)
    words = f"the better plan ends with {counted(more, 'more join')}{suit}"
    if broken := lacking & (joins(mine.start) - joins(mine.table)):
        upper, lower = max(broken, key=lambda pair: pair[0].rank)
        yield Kind.MISSED_JOIN, f"you took {lower} off {upper}, and {words}"
    else:
        yield Kind.MISSED_JOIN, f"{words}{_example(more, lacking)}"


def _details(mine: _Outcome, best: _Outcome) -> Found:
    turn_one_each = len(mine.turned) == len(best.turned) == 1
    if turn_one_each:
        deep, shallow = (each.start.face_down[each.turned[0]] for each in (mine, best))
        if shallow < deep:
            yours = f"you turned {cards_in_columns(mine.turned)}, which had {deep} face down"
            words = f"the better plan turns one in {columns_named(best.turned)}"
            yield Kind.DEEP_COLUMN, f"{yours}, and {words}, which had only {shallow}"
    built, avoided = mixed_builds(mine.table), mixed_builds(best.table)
    if (more := built.total() - avoided.total()) > 0:
        words = f"you left {counted(more, 'more mixed build')} than the better plan"
        yield Kind.MIXED_BUILD, words + _example(more, built - avoided)
    is_sooner = len(best.moves) < len(mine.moves) and len(best.changed) < len(mine.changed)
    if turn_one_each and mine.turned == best.turned and is_sooner:
        spared = columns_named([index for index in mine.changed if index not in best.changed])
        words = f"the better plan turns the same card in {counted(len(best.moves), 'move')}"
        yield Kind.EXTRA_MOVES, f"{words}, not {len(mine.moves)}, and leaves {spared} unchanged"


def _example(more: int, links: Links) -> str:
    upper, lower = max(links, key=lambda pair: pair[0].rank)
    return f" ({'' if more == links.total() == 1 else 'such as '}{lower} on {upper})"
