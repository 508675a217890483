"""The middle of each node of a graph, so that its box has room round it."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from itertools import combinations, count, product
from math import inf, sqrt

from .geometry import Box, Point, bounds
from .lattice import lattice_spots
from .map import GraphMap

COLUMN_GAP, ROW_GAP = 44, 32
MARGIN = 6  # round a box that has a given place
LONGEST_SIDE = 190  # for each root of the number of nodes, however near two of them are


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
    """The places keep their proportions. Only one that all but hides another is moved aside."""
    whole = bounds([places[state] for state in map.names])
    side = max(whole.width, whole.height) or 1
    points = {s: ((places[s][0] - whole.x) / side, (whole.y - places[s][1]) / side) for s in sizes}
    joined = {frozenset(edge[:2]) for edge in map.edges}

    def gap_of(a: Hashable, b: Hashable) -> Point:
        return gap if frozenset((a, b)) in joined else (2 * MARGIN, 2 * MARGIN)

    def least_scale(a: Hashable, b: Hashable) -> float:
        axes = zip(points[a], points[b], sizes[a], sizes[b], gap_of(a, b), strict=True)
        return min(((m + n) / 2 + g) / abs(p - q) if p != q else inf for p, q, m, n, g in axes)

    needs = [least_scale(a, b) for a, b in combinations(points, 2)]
    longest = (LONGEST_SIDE + max(max(size) for size in sizes.values())) * sqrt(map.size)
    scale = max((min(need, longest) for need in needs if need < inf), default=0) * 1.001
    boxes: dict[Hashable, Box] = {}
    for state, (x, y) in points.items():
        rooms = [
            Box(box.x, box.y, box.width + 2 * across, box.height + 2 * down)
            for other, box in boxes.items()
            for across, down in [gap_of(state, other)]
        ]
        tried = (
            Box(x * scale + right * far, y * scale + down * far, *sizes[state])
            for far in count(0, 8)
            for right, down in product((0, 1, -1), repeat=2)
        )
        boxes[state] = next(box for box in tried if not any(r.overlaps(box) for r in rooms))
    return boxes
