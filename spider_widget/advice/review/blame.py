"""The move at which a decision lost its chance, and what is to be said against it."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate

from ...engine.lines import positions_along
from ...engine.position import Position
from ..odds.chances import Line
from ..odds.prospects import Prospect
from .differences import Difference, Kind, differences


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


def reason(
    start: Position, moves: Line, best: Line, at: int, instead: Line, sequel: Line
) -> Difference:
    """What `instead` has that the moves from the one at index `at` on lack.

    It is the weightiest fact that also tells all the moves from the best plan, and that the
    `sequel`, the best that can follow unfinished moves, would not make good.
    """
    there = positions_along(start, moves[:at])[-1]
    facts = differences(there, moves[at:], instead)
    lasting = {each.kind for each in differences(start, moves + sequel, best)} - {Kind.UNCLEAR}
    if sequel and Kind.EARLY_DEAL in lasting:
        lasting.add(Kind.MISSED_CARD)  # the deal is still to come
    return next((each for each in facts if each.kind in lasting), facts[0])
