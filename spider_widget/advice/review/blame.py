"""The move at which a decision lost its chance, and what is to be said against it."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate
from typing import Final

from ...common.slices import Sliced
from ...engine.lines import positions_along
from ...engine.position import Position
from ..odds.chances import Line
from ..odds.prospects import Prospect
from ..planning.facts import columns_named, end_table
from .differences import Kind, differences

MOST_LETTERS: Final = 170  # a narrow panel has room for no more


def costliest(found: Sequence[Prospect], before: float, kept: float) -> int | None:
    """The index of the move that cost most, among those between prospects.

    None if no move gave up a plan. The chance fell from `before` at the first to `kept`.
    """
    suspects = [index for index, each in enumerate(found) if index and each.given_up]
    if not suspects:
        return None
    # Where a figure is not known, the move that led to it has no known cost.
    levels = [before]
    for index in suspects[:-1]:
        chance = found[index].odds.chance
        levels.append(levels[-1] if chance is None else min(chance, before))
    # A plan that was found later could have been played from every earlier position too.
    levels = [*accumulate(reversed([*levels, kept]), max)][::-1]
    return suspects[max(range(len(suspects)), key=lambda i: levels[i] - levels[i + 1])] - 1


def reason(start: Position, played: Line, instead: Line, sequel: Line) -> Sliced[tuple[Kind, str]]:
    """The weightiest thing that `instead` has and the played moves lack, and more if there is room.

    Unfinished moves are not charged with what their `sequel`, the best that can follow, makes good.
    """
    facts = yield from differences(start, played, instead)
    lasting = {each.kind for each in (yield from differences(start, played + sequel, instead))}
    first, *others = [each for each in facts[:-1] if each.kind in lasting] or facts[:1]
    why, more = first.sentence, [_taken(start, played, instead)]
    if first.is_matched:  # so the fault lies elsewhere
        lost = [each.sentence for each in others if not each.is_matched][:1]
        more = [each.replace("The better plan", "It also") for each in lost] + more
        more = more if any(more) else ["No plain fact shows what was lost."]
    for each in more:
        if each and len(longer := f"{why} {each}") <= MOST_LETTERS:
            why = longer
    return first.kind, why


def _taken(start: Position, played: Line, instead: Line) -> str:
    """Words for a first move that takes, and keeps, the one place for a card of the better plan."""
    move, at = played[0], played[0].target
    if move.is_deal:
        return ""
    place = start.columns[at]
    taken = place + start.columns[move.source][-move.count :]
    if end_table(start, played).columns[at][: len(taken)] != taken:
        return ""
    for table, its in zip(positions_along(start, instead), instead, strict=False):
        if its.is_deal or at == its.source:
            break
        if at == its.target:
            tops = [cards[-1].rank if cards else None for cards in table.columns]
            if its.source == move.source or tops.count(tops[at]) > 1:
                break
            took = f"covered the {place[-1]}" if place else "filled the empty column"
            card = f"{table.columns[its.source][-its.count]} from {columns_named([its.source])}"
            return f"Your move {took} that the better plan uses for the {card}."
    return ""
