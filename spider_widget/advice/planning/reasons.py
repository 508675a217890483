"""Says in a sentence what a line of moves does, from the positions before and after it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from ...common.wording import counted, listed
from ...engine.cards import Card
from ...engine.columns import run_length
from ...engine.lines import turned_columns
from ...engine.moves import Move, column_letter
from ...engine.position import Position
from .facts import (
    MOST_NAMED,
    columns_named,
    deals,
    empty_columns,
    end_table,
    filling,
    gains,
    in_suit,
    join_count,
    mixed_builds,
    sentence,
)

_IT_DOES: Final = {"finish": "finishes", "empty": "empties"}


def reason_for(position: Position, moves: Sequence[Move]) -> str:
    """What a legal line does, up to the first card that it turns or deals. No moves give "".

    >>> position = Position.from_text("ranks: 3\\na: (3S) AS\\nb: 2S")
    >>> reason_for(position, [Move(0, 1, 1)])
    'Turns a card in column a and joins A♠ to 2♠.'
    """
    start = end = position.masked()
    for count, move in enumerate(moves, 1):
        if move.is_deal:
            return sentence(
                _dealing(start, end) if count > 1 else "takes the next deal straight away"
            )
        before, end = end, end.after(move)
        if end.is_won:
            return f"Nothing is hidden any more, and this wins in {counted(count, 'move')}."
        if count == len(moves) or turned_columns(start, end):
            return sentence(_playing(start, before, move, end)) + _costs(start, before, move, end)
    return ""


def reasons_for(position: Position, plans: Sequence[Sequence[Move]]) -> list[str]:
    """A reason for each plan. One that would repeat an earlier one says how the plans differ."""
    reasons: list[str] = []
    for plan in plans:
        reason = reason_for(position, plan)
        for number, (other, its_reason) in enumerate(zip(plans, reasons, strict=False), 1):
            if reason == its_reason and (contrast := _contrast(position, plan, other)):
                reason += f" Compared with plan {number}, it {contrast}."
        reasons.append(reason)
    return reasons


def _contrast(start: Position, plan: Sequence[Move], other: Sequence[Move]) -> str:
    if deals(plan) != deals(other):
        return "goes on to deal" if deals(plan) else "does not deal"
    ends = end_table(start, plan), end_table(start, other)
    mine, theirs = map(_tallies, ends)
    for noun in mine:
        if more := mine[noun] - theirs[noun]:
            return f"ends with {counted(abs(more), ('more ' if more > 0 else 'fewer ') + noun)}"
    pairs = enumerate(zip(*(end.columns for end in ends), strict=True))
    unlike = [index for index, (one, another) in pairs if one != another]
    return f"leaves other cards in {columns_named(unlike)}" if unlike else ""


def _tallies(table: Position) -> dict[str, int]:
    return {
        "finished set": len(table.done),
        "face-down card": sum(table.face_down),
        "empty column": len(empty_columns(table)),
        "join": join_count(table),
        "mixed build": mixed_builds(table).total(),
    }


def _costs(start: Position, before: Position, last: Move, end: Position) -> str:
    """What the line gives up on balance, unless its last move, which is named, says it all."""
    head, target = before.columns[last.source][-last.count], before.columns[last.target]
    columns = len(empty_columns(start)) - len(empty_columns(end))
    lost = join_count(start) - join_count(end)
    mixed = mixed_builds(end).total() - mixed_builds(start).total()
    is_mixed = bool(target) and target[-1].suit != head.suit
    costs = [
        f"spends {counted(columns, 'empty column')}" if columns > (not target) else "",
        f"gives up {counted(lost, 'join')}{in_suit(start)}" if lost > 0 else "",
        f"adds {counted(mixed, 'mixed build')}" if mixed > is_mixed else "",
    ]
    return f" In all it {listed(filter(None, costs))}." if any(costs) else ""


def _playing(start: Position, before: Position, last: Move, end: Position) -> str:
    """The gains, and the last move: it is what tells two ways to turn one card apart."""
    gained, column = _gains(start, end), f"column {column_letter(last.target)}"
    head, target = before.columns[last.source][-last.count], before.columns[last.target]
    if not target:
        how = f"{column} once it is empty" if start.columns[last.target] else f"the empty {column}"
        return f"{listed(gained)}, moving {head} to {how}" if gained else f"moves {head} to {how}"
    has_twin = [each[-1:] for each in before.columns].count(target[-1:]) > 1
    where = f" in {column}" if has_twin else ""
    build = f"{head} on {target[-1]}{where}"
    if not gained:
        return f"puts {build}"
    if gained[-1].removesuffix(" in suit") == f"joins {head} to {target[-1]}":
        return listed(gained) + where
    if target[-1].suit == head.suit:
        is_named = not has_twin and f"{head} to {target[-1]}" in gained[-1]
        return listed(gained) if is_named else f"{listed(gained)}, ending with {build}"
    if before == start and _is_highest_of_several(head, start):
        return f"{listed(gained)}, building on the higher card first ({build})"
    return f"{listed(gained)}, with a mixed build ({build})"


def _dealing(start: Position, end: Position) -> str:
    steps = _gains(start, end)
    builds = [*(mixed_builds(end) - mixed_builds(start)).elements()]
    if len(builds) > MOST_NAMED:
        steps.append(f"makes {len(builds)} mixed builds")
    elif builds:
        steps.append("puts " + listed(f"{lower} on {upper}" for upper, lower in builds))
    if filled := filling(start, end):
        steps.append(f"fills {filled}")
    return f"{', '.join(steps) or 'rearranges the runs'}, then deals"


def _gains(start: Position, end: Position) -> list[str]:
    return [f"{_IT_DOES.get(verb, verb + 's')} {what}" for verb, what in gains(start, end)]


def _is_highest_of_several(head: Card, position: Position) -> bool:
    """Whether, of the whole runs that could move onto a card, others are lower and none higher."""
    columns = position.columns
    ranks = {
        columns[move.source][-move.count].rank
        for move in position.legal_moves()
        if move.count == run_length(columns[move.source]) > 0 and columns[move.target]
    }
    return len(ranks) > 1 and head.rank == max(ranks)
