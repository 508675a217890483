"""Says in a sentence what a line of moves does, from the positions before and after it."""

from __future__ import annotations

from collections.abc import Sequence

from ...common.wording import counted, listed
from ...engine.cards import Card
from ...engine.columns import run_length
from ...engine.lines import turned_columns
from ...engine.moves import Move, column_letter
from ...engine.position import Position
from .facts import (
    MOST_NAMED,
    cards_in_columns,
    columns_named,
    finished_suits,
    in_suit,
    links,
    sets_named,
)


def reason_for(position: Position, moves: Sequence[Move]) -> str:
    """What a legal line does, up to the first card that it turns or deals. No moves give "".

    >>> position = Position.from_text("ranks: 3\\na: (3S) AS\\nb: 2S")
    >>> reason_for(position, [Move(0, 1, 1)])
    'Turns a card in column a and joins A♠ to 2♠.'
    """
    start = end = position.masked()
    sentence = ""
    for count, move in enumerate(moves, 1):
        if move.is_deal:
            sentence = _dealing(start, end) if count > 1 else "takes the next deal straight away"
            break
        before, end = end, end.after(move)
        if end.is_won:
            return f"Nothing is hidden any more, and this wins in {counted(count, 'move')}."
        if count == len(moves) or turned_columns(start, end):
            sentence = _playing(start, before, move, end)
            break
    return sentence and f"{sentence[0].upper()}{sentence[1:]}."


def _playing(start: Position, before: Position, last: Move, end: Position) -> str:
    """The gains, and the last move: it is what tells two ways to turn one card apart."""
    gains, column = _gains(start, end), f"column {column_letter(last.target)}"
    head, target = before.columns[last.source][-last.count], before.columns[last.target]
    if not target:
        how = f"{column} once it is empty" if start.columns[last.target] else f"the empty {column}"
        return f"{listed(gains)}, moving {head} to {how}" if gains else f"moves {head} to {how}"
    has_twin = [each[-1:] for each in before.columns].count(target[-1:]) > 1
    where = f" in {column}" if has_twin else ""
    build = f"{head} on {target[-1]}{where}"
    if not gains:
        return f"puts {build}"
    if gains[-1].removesuffix(" in suit") == f"joins {head} to {target[-1]}":
        return listed(gains) + where
    if target[-1].suit == head.suit:
        is_named = not has_twin and f"{head} to {target[-1]}" in gains[-1]
        return listed(gains) if is_named else f"{listed(gains)}, ending with {build}"
    if before == start and _is_highest_of_several(head, start):
        return f"{listed(gains)}, building on the higher card first ({build})"
    return f"{listed(gains)}, with a mixed build ({build})"


def _dealing(start: Position, end: Position) -> str:
    steps = _gains(start, end)
    builds = [*(links(end, in_suit=False) - links(start, in_suit=False)).elements()]
    if len(builds) > MOST_NAMED:
        steps.append(f"makes {len(builds)} mixed builds")
    elif builds:
        steps.append("puts " + listed(f"{lower} on {upper}" for upper, lower in builds))
    filled = [i for i, column in enumerate(end.columns) if column and not start.columns[i]]
    if filled:
        cards = listed(end.columns[index][0] for index in filled)
        which = (
            columns_named(filled) if len(filled) <= MOST_NAMED else f"{len(filled)} empty columns"
        )
        steps.append(f"fills {which} with {cards}")
    return f"{', '.join(steps) or 'rearranges the runs'}, then deals"


def _gains(start: Position, end: Position) -> list[str]:
    finished = finished_suits(start, end)
    turned = turned_columns(start, end)
    emptied = [i for i, column in enumerate(start.columns) if column and not end.columns[i]]
    has_more_room = end.columns.count(()) > start.columns.count(())
    gains = [
        f"finishes {sets_named(finished)}" if finished else "",
        f"turns {cards_in_columns(turned)}" if turned else "",
        f"empties {columns_named(emptied)}" if has_more_room else "",
        "" if finished else _joins(start, end),
    ]
    return [gain for gain in gains if gain]


def _joins(start: Position, end: Position) -> str:
    before, after = links(start, in_suit=True), links(end, in_suit=True)
    gained, made = after.total() - before.total(), after - before
    if gained <= 0:
        return ""
    if gained == len(made) == made.total() <= MOST_NAMED:
        return f"joins {listed(f'{lower} to {upper}' for upper, lower in made)}{in_suit(start)}"
    return f"gains {counted(gained, 'join')}{in_suit(start)}"


def _is_highest_of_several(head: Card, position: Position) -> bool:
    """Whether, of the whole runs that could move onto a card, others are lower and none higher."""
    columns = position.columns
    ranks = {
        columns[move.source][-move.count].rank
        for move in position.legal_moves()
        if move.count == run_length(columns[move.source]) > 0 and columns[move.target]
    }
    return len(ranks) > 1 and head.rank == max(ranks)
