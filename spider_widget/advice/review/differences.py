"""What a better plan has that the played one lacks, in a player's words.

Each sentence is a fact about the two tables that the plans end in. It does not claim that this
fact is what cost the chance, and it grants what the played moves gained instead.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from typing import Final, NamedTuple

from ...common.slices import Sliced
from ...common.wording import counted, listed
from ...engine.lines import positions_along
from ...engine.moves import Move
from ...engine.position import Position, Status
from ...engine.rules import a_rank
from ..exact import can_never_deal
from ..planning.facts import (
    Links,
    cards_in_columns,
    columns_named,
    empty_columns,
    end_table,
    gains,
    in_suit,
    join_count,
    joins,
    mixed_builds,
    sentence,
    sets_named,
)
from ..planning.goals import Goal
from .outcome import Outcome


class Kind(StrEnum):
    """What sets a better plan apart from the played one, weightiest first. It is a string.

    - "dead end": the played moves leave no move, or too few cards ever to deal.
    - "missed set": the better plan finishes more sets.
    - "early deal": the played moves deal while a card can still be turned.
    - "missed card": the better plan turns more cards.
    - "empty column": the better plan ends with more empty columns, or fills none with a king.
    - "poor follow-up": the better plan leaves a sure way to the next set, card or empty column.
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
    POOR_FOLLOW_UP = "poor follow-up"
    MISSED_JOIN = "missed join"
    DEEP_COLUMN = "deep column"
    MIXED_BUILD = "mixed build"
    EXTRA_MOVES = "extra moves"
    UNCLEAR = "no plain difference"


class Difference(NamedTuple):
    kind: Kind
    sentence: str
    is_matched: bool = False  # the played moves can still get this gain too


NO_PLAIN_DIFFERENCE: Final = Difference(
    Kind.UNCLEAR, "No plain fact about the two end tables speaks for the better plan."
)
_KINDS: Final = {
    Goal.SET: Kind.MISSED_SET,
    Goal.CARD: Kind.MISSED_CARD,
    Goal.COLUMN: Kind.EMPTY_COLUMN,
}
_LESS_THAN_A_JOIN: Final = {Kind.DEEP_COLUMN, Kind.MIXED_BUILD, Kind.EXTRA_MOVES}


Found = Iterator[tuple[Kind, str]]


def differences(
    start: Position, played: Sequence[Move], better: Sequence[Move]
) -> Sliced[list[Difference]]:
    """The facts that speak for the better plan, weightiest first, and then the lack of any.

    >>> from spider_widget.common.slices import finish
    >>> start = Position.from_text("ranks: 3\\na: (3S) AS\\nb: AH 2S\\nstock: 3H 2H")
    >>> finish(differences(start, start.legal_moves()[-1:], [Move(0, 1, 1)]))[0].sentence
    'You dealt while a card could still be turned in column a.'
    """
    seen = start.masked()
    mine, best = Outcome(seen, played), Outcome(seen, better)

    def charges(facts: Iterable[tuple[Kind, str]]) -> list[Difference]:
        return [Difference(k, sentence(words + _granted(k, mine, best))) for k, words in facts]

    found = charges(_dead_end(mine, best))
    for goal, look in (Goal.SET, _sets), (Goal.CARD, _cards), (Goal.COLUMN, _columns):
        if best.is_ahead(mine, goal) and (yield from mine.can_match(best, goal)):
            found.append(Difference(_KINDS[goal], sentence(_matched(goal, best)), is_matched=True))
        else:
            found += charges(look(mine, best))
    if all(each.is_matched for each in found):  # else the searches could add only a lesser fact
        found += charges((yield from _sure_to_follow(mine, best)))
    found += charges(fact for look in (_king, _joins, _details) for fact in look(mine, best))
    return [*found, NO_PLAIN_DIFFERENCE]


def _granted(kind: Kind, mine: Outcome, best: Outcome) -> str:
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


def _dead_end(mine: Outcome, best: Outcome) -> Found:
    if (trouble := _trouble(mine.table)) and not _trouble(best.table):
        yield Kind.DEAD_END, f"you left {trouble}"


def _trouble(table: Position) -> str:
    if can_never_deal(table):
        return "too few cards to fill the columns for the next deal"
    return "no legal move" if table.status is Status.STUCK else ""


def _sets(mine: Outcome, best: Outcome) -> Found:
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


def _cards(mine: Outcome, best: Outcome) -> Found:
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


def _columns(mine: Outcome, best: Outcome) -> Found:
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


def _matched(goal: Goal, best: Outcome) -> str:
    if goal == Goal.SET:
        return f"the better plan finishes {sets_named(best.sets)}, as you still can"
    if goal == Goal.CARD:
        words = f"the better plan turns {cards_in_columns(best.turned)}"
        return f"{words}, and you can still turn as many"
    words = f"the better plan ends with {columns_named(best.empty)} empty"
    return f"{words}, and you can still have as many empty"


def _sure_to_follow(mine: Outcome, best: Outcome) -> Sliced[list[tuple[Kind, str]]]:
    """A plan stops at its card, but part of its worth is what it has made sure of."""
    for goal, verb in (Goal.SET, "finish"), (Goal.CARD, "turn"), (Goal.COLUMN, "empty"):
        if mine.deals or best.deals or mine.is_ahead(best, goal) or best.is_ahead(mine, goal):
            continue
        way = (yield from best.way_on(goal)).moves
        if way and not (yours := (yield from mine.way_on(goal))).moves:
            gain = dict(gains(best.table, end_table(best.table, way)))[verb]
            words = f"the better plan leaves a way to {verb} {gain} ({counted(len(way), 'move')})"
            none = "yours has none in sight" if yours.is_proved else "none was found after yours"
            return [(Kind.POOR_FOLLOW_UP, f"{words}, and {none}")]
    return []


def _king(mine: Outcome, best: Outcome) -> Found:
    before, after, otherwise = map(_columns_on_kings, (mine.start, mine.table, best.table))
    if len(after) > len(before) and otherwise <= before:
        column, king = columns_named([min(after - before)]), a_rank(mine.start.ranks)
        words = f"you filled {column} with {king}, which fits on no other card"
        yield Kind.EMPTY_COLUMN, f"{words}, and the better plan fills no column with one"


def _columns_on_kings(table: Position) -> set[int]:
    return {i for i, cards in enumerate(table.columns) if cards and cards[0].rank == table.ranks}


def _joins(mine: Outcome, best: Outcome) -> Found:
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


def _details(mine: Outcome, best: Outcome) -> Found:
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
