"""Where each node goes, and which form of a tree suits the room that there is."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from itertools import pairwise

from ..looks import SMALL_TREE
from .figures import Form, figure_of
from .layout import Spot
from .tidy import tidy_places

WITH_CARDS = Form(merit=1.3, is_roomy=True, has_cards=True)
ROOMY = Form(merit=1, is_roomy=True)
TIGHT = Form(merit=0.88)
SIDEWAYS = Form(merit=0.72, is_sideways=True)
WITHOUT_STATES = Form(0.6, has_states=False), Form(0.5, is_sideways=True, has_states=False)

# No screen has the room to label more nodes than this, so one form will do.
MOST_LABELLED = 200


def forms_for(spots: Sequence[Spot]) -> list[Form]:
    """The forms that are worth a try. The first is the one to zoom into if none fits."""
    if len(spots) > MOST_LABELLED:
        return [TIGHT]
    if len(spots) > SMALL_TREE:
        return [TIGHT, ROOMY]
    # A board can be left out if the moves tell the nodes apart. A town's name can't.
    can_spare = all(
        (spot.image or len(spot.lines) > 2) and any(line.style == "edge" for line in spot.lines)
        for spot in spots[1:]
    )
    return [TIGHT, ROOMY, SIDEWAYS, *(WITHOUT_STATES if can_spare else ())]


class Arrangement:
    """Spots in one form, packed as closely as they can be. Whoever has more room stretches them.

    A spot below a `folded` one takes that one's place.
    """

    def __init__(self, every: Sequence[Spot], form: Form, folded: Collection[int] = ()) -> None:
        self.form = form
        self.figures = [figure_of(spot, form) for spot in every]
        shown, stand_in = _unfolded(every, folded)
        spots, figures = [every[i] for i in shown], [self.figures[i] for i in shown]
        wide, tall = [(f.left, f.right) for f in figures], [(f.top, f.bottom) for f in figures]
        breadths, lengths = (tall, wide) if form.is_sideways else (wide, tall)
        beside, between = (10, 20) if form.is_roomy else (4, 18) if form.is_sideways else (5, 9)

        parents = [None if spot.parent is None else stand_in[spot.parent] for spot in spots]
        depths = [spot.depth for spot in spots]
        across = tidy_places(parents, [(a + beside / 2, b + beside / 2) for a, b in breadths])
        levels, length = _levels(depths, lengths, between)
        breadth = (
            max(x + after for x, (_, after) in zip(across, breadths, strict=True)) + beside / 2
        )

        points = [(across[i], levels[depths[i]]) for i in stand_in]
        self.points = [(y, x) for x, y in points] if form.is_sideways else points
        self.size = (length, breadth) if form.is_sideways else (breadth, length)
        crowding = _crowding(parents, depths, across, breadths)
        self.crowding = [crowding[parents[i]] for i in stand_in]
        """How far a node's row can be squeezed, from 0 to 1, before its family touches a neighbour.

        An overview spells out the nodes that have room, which are most often the top of the tree.
        """

    def scale_for(self, width: float, height: float) -> float:
        """The scale at which all of it fits into a box."""
        return min(width / self.size[0], height / self.size[1])


def best_for(
    arrangements: Sequence[Arrangement], width: float, height: float, least_scale: float
) -> Arrangement | None:
    """The one that looks best in a box, if any can be read there. The explorer chooses alike."""
    legible = [each for each in arrangements if each.scale_for(width, height) >= least_scale]
    return max(
        legible,
        key=lambda each: each.form.merit * min(each.scale_for(width, height), 1),
        default=None,
    )


def _unfolded(spots: Sequence[Spot], folded: Collection[int]) -> tuple[list[int], list[int]]:
    """The spots that are in sight and, for every spot, which of those stands for it."""
    shown: list[int] = []
    stand_in: list[int] = []
    for index, spot in enumerate(spots):
        if spot.parent is not None and shown[stand_in[spot.parent]] in folded:
            stand_in.append(stand_in[spot.parent])
        else:
            stand_in.append(len(shown))
            shown.append(index)
    return shown, stand_in


def _levels(
    depths: list[int], lengths: list[tuple[float, float]], gap: float
) -> tuple[list[float], float]:
    """The middle line of each level of the tree, and where the last level ends."""
    reach = [(0.0, 0.0)] * (max(depths) + 1)
    for depth, (before, after) in zip(depths, lengths, strict=True):
        reach[depth] = max(reach[depth][0], before), max(reach[depth][1], after)
    middles, end = [], -gap / 2
    for before, after in reach:
        middles.append(end + gap + before)
        end = middles[-1] + after
    return middles, end + gap / 2


def _crowding(
    parents: list[int | None],
    depths: list[int],
    across: list[float],
    breadths: list[tuple[float, float]],
) -> dict[int | None, float]:
    crowding = dict.fromkeys(parents, 0.0)  # of each family, by its parent
    for a, b in pairwise(sorted(range(len(across)), key=lambda i: (depths[i], across[i]))):
        if depths[a] == depths[b]:
            share = (breadths[a][1] + breadths[b][0] + 2) / (across[b] - across[a])
            for family in parents[a], parents[b]:
                crowding[family] = max(crowding[family], share)
    return crowding
