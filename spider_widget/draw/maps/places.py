"""The middle of each node of a graph, so that its box has room round it."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from itertools import combinations, count
from math import copysign, inf, sqrt

from .geometry import Box, Point, bounds
from .lattice import lattice_spots
from .map import GraphMap

COLUMN_GAP, ROW_GAP = 36, 30
APART = 10  # boxes that no edge joins
# Given places spread over at most this width, or what their boxes need with this gap.
WIDEST, USUAL_GAP = 480, 32
ASPECT, MOST_SQUEEZE = 1.9, 2  # of the room on a slide, and of crowded places to fit it
PUSHES = 20

Needs = dict[tuple[Hashable, Hashable], list[float]]  # between two middles, across or down


def placed(map: GraphMap, sizes: Mapping[Hashable, Point], gap: Point) -> dict[Hashable, Box]:
    """`gap` is the room that an edge needs between two boxes, across or down."""
    if map.places is not None:
        return _at_given_places(map, map.places, sizes, gap)
    index = {state: number for number, state in enumerate(map.names)}
    edges = tuple((index[source], index[target]) for source, target, _ in map.edges)
    spots = lattice_spots(map.size, edges, index[map.start], tuple(index[g] for g in map.goals))
    down = (max(height for _, height in sizes.values()) + max(gap[1], ROW_GAP)) / 2
    spot_of, boxes, left = dict(zip(map.names, spots, strict=True)), dict[Hashable, Box](), 0.0
    for column in sorted({column for column, _ in spots}):
        rows = {state: row for state, (own, row) in spot_of.items() if own == column}
        width = max(sizes[state][0] for state in rows)
        boxes |= {s: Box(left + width / 2, row * down, *sizes[s]) for s, row in rows.items()}
        left += width + max(gap[0], COLUMN_GAP)
    return {state: boxes[state] for state in map.names}


def _at_given_places(
    map: GraphMap, places: Mapping[Hashable, Point], sizes: Mapping[Hashable, Point], gap: Point
) -> dict[Hashable, Box]:
    """The places keep their proportions, unless that would make the map large and empty."""
    whole = bounds([places[state] for state in map.names])
    side = max(whole.width, whole.height) or 1
    points = {s: [(places[s][0] - whole.x) / side, (whole.y - places[s][1]) / side] for s in sizes}
    joined = {frozenset(edge[:2]) for edge in map.edges}
    needs: Needs = {}
    for a, b in combinations(sizes, 2):
        gaps = gap if frozenset((a, b)) in joined else (APART, APART)
        needs[a, b] = [(sizes[a][axis] + sizes[b][axis]) / 2 + gaps[axis] for axis in (0, 1)]

    def least_scale(a: Hashable, b: Hashable) -> float:
        axes = zip(points[a], points[b], needs[a, b], strict=True)
        return min(need / abs(p - q) if p != q else inf for p, q, need in axes)

    usual = sum(round(width) for width, _ in sizes.values()) / map.size + USUAL_GAP
    widest = max(usual * sqrt(map.size), WIDEST)
    wanted = max((least_scale(*pair) for pair in needs), default=0)
    across = min(wanted, widest * side / (whole.width or side))
    down = min(wanted, widest / ASPECT * side / (whole.height or side))
    across, down = min(across, down * MOST_SQUEEZE), min(down, across)
    points = {state: [x * across, y * down] for state, (x, y) in points.items()}
    _push_apart(points, needs)
    return {state: Box(x, y, *sizes[state]) for state, (x, y) in points.items()}


def _push_apart(points: dict[Hashable, list[float]], needs: Needs) -> None:
    """Move each two that are too near, across or down, whichever is less."""
    for turn in count(1):
        is_settled = True
        for (a, b), need in needs.items():
            one, other = points[a], points[b]
            lack, axis = min((need[axis] - abs(one[axis] - other[axis]), axis) for axis in (0, 1))
            if lack > 0.5:
                is_settled, push = False, copysign(lack / 2, other[axis] - one[axis])
                one[axis], other[axis] = one[axis] - push, other[axis] + push
        if is_settled:
            return
        if turn % PUSHES == 0:  # they are hemmed in
            for point in points.values():
                point[:] = point[0] * 1.1, point[1] * 1.1
