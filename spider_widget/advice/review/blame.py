"""The move at which a decision lost its chance, and what is to be said against it."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate

from ...engine.moves import Move
from ...engine.position import Position
from ..odds.prospects import Prospect
from .differences import Difference, Kind, differences


def costliest(found: Sequence[Prospect], before: float, kept: float) -> int | None:
    """The index of the prospect whose move cost most. None if each move is proved harmless.

    The chance fell from `before` at the first prospect to `kept` at the last.
    """
    suspects = [index for index, each in enumerate(found) if index and each.given_up is not None]
    if not suspects:
        return None
    # Where a figure is not known, the move that led to it has no known cost.
    levels = [before]
    for index in suspects[:-1]:
        chance = found[index].odds.chance
        levels.append(levels[-1] if chance is None else min(chance, before))
    # A plan that was found later could have been played from every earlier position too.
    levels = [*accumulate(reversed([*levels, kept]), max)][::-1]
    return suspects[max(range(len(suspects)), key=lambda i: levels[i] - levels[i + 1])]


def reason(
    start: Position, moves: Sequence[Move], best: Sequence[Move], at_the_move: list[Difference]
) -> Difference:
    """Of the differences from the blamed move on, one that holds of the whole decision too."""
    kinds = {each.kind for each in differences(start, moves, best)} - {Kind.UNCLEAR}
    return next((each for each in at_the_move if each.kind in kinds), at_the_move[0])
