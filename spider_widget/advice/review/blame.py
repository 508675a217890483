"""The move at which a decision lost its chance, and what is to be said against it."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate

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


def reason(start: Position, played: Line, instead: Line, sequel: Line) -> Difference:
    """The weightiest thing that `instead` has and the played moves lack.

    Unfinished moves are not charged with what their `sequel`, the best that can follow, makes good.
    """
    facts = differences(start, played, instead)
    lasting = {each.kind for each in differences(start, played + sequel, instead)} - {Kind.UNCLEAR}
    return next((each for each in facts if each.kind in lasting), facts[0])
