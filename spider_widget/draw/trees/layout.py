"""Where each node goes, and which layout suits the room that there is."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from .excerpt import Excerpt
from .lanes import lanes_of, rows_of
from .shapes import Point, Shape, compact_shape, flat_shape, roomy_shape
from .tidy import tidy_places

MOST_LABELLED = 200  # no screen has the room to label more nodes, so one layout will do


class Layout(NamedTuple):
    """Nodes packed as closely as they can be. Whoever has more room stretches the places."""

    shapes: dict[int, Shape]
    places: dict[int, Point]
    size: Point
    crowding: dict[int, float]
    """How far a node's row can be squeezed, from 0 to 1, before it or a sibling touches another."""
    is_sideways: bool
    has_states: bool
    merit: float
    """How good it looks beside others of the same scale."""

    def scale_in(self, width: float, height: float) -> float:
        """The scale at which all of it fits into a box."""
        return min(width / self.size[0], height / self.size[1])


def layouts_of(
    excerpt: Excerpt, indices: Sequence[int], states: bool | None = None
) -> list[Layout]:
    """The layouts of some nodes that are worth a try. The first serves if none can be read.

    By default Spider's cards are left out, and other states are tried both ways if they are big.
    """
    if states is not None or excerpt.nodes[0].position:
        choices = [bool(states)]
    else:
        contents = (excerpt.contents[index] for index in indices)
        are_big = any(each.picture or len(each.lines) > 2 for each in contents)
        choices = [True, False] if are_big else [True]
    if len(indices) > MOST_LABELLED:
        return [lay_out(excerpt, indices, states=choices[0])]
    return [
        lay_out(excerpt, indices, roomy=roomy, sideways=sideways, states=choice)
        for choice in choices
        for roomy, sideways in ((False, False), (True, False), (False, True))
    ]


def best_layout(layouts: Sequence[Layout], box: Point, least_scale: float) -> Layout | None:
    """The one that looks best in a box, if any can be read there."""
    legible = [each for each in layouts if each.scale_in(*box) >= least_scale]
    return max(legible, key=lambda each: each.merit * min(each.scale_in(*box), 1), default=None)


def lay_out(
    excerpt: Excerpt,
    indices: Sequence[int],
    *,
    roomy: bool = False,
    sideways: bool = False,
    flat: bool = False,
    states: bool = True,
) -> Layout:
    """Lay out some nodes of an excerpt. A parent must be among them, before its children."""
    parents = {index: excerpt.nodes[index].parent for index in indices}
    shapes, depths, inner = {}, dict[int, int](), set(parents.values())
    for index in indices:
        node, contents = excerpt.nodes[index], excerpt.contents[index]
        contents = contents if states else contents.without_state()
        shapes[index] = (
            roomy_shape(node.kind, contents, is_leaf=index not in inner)
            if roomy
            else (flat_shape if flat else compact_shape)(node.kind, contents)
        )
        depths[index] = 0 if node.parent is None else depths[node.parent] + 1

    # "Across" is from one sibling to the next, and "along" is from a parent to its child.
    across = {index: shape.tall if sideways else shape.wide for index, shape in shapes.items()}
    along = {index: shape.wide if sideways else shape.tall for index, shape in shapes.items()}
    margin, gap = (5, 20) if roomy else (2, 18) if sideways else (2.5, 9)
    reaches = {index: (a + margin, b + margin) for index, (a, b) in across.items()}
    if excerpt.tree.is_layered:
        depths, gap = rows_of({index: excerpt.nodes[index] for index in indices}), 20
        lanes = lanes_of(parents, depths, set(excerpt.tree.path_to(excerpt.tree.line_end)))
        half = max(map(max, reaches.values()))
        offsets = {index: (2 * lane + 1) * half for index, lane in lanes.items()}
    else:
        offsets = tidy_places(parents, reaches)
    breadth = max(offsets[index] + across[index][1] for index in indices) + margin
    levels, length = _levels(depths, along, gap)

    def turned(x: float, y: float) -> Point:
        return (y, x) if sideways else (x, y)

    places = {index: turned(offsets[index], levels[depths[index]]) for index in indices}
    crowding = dict.fromkeys(parents.values(), 0.0)  # of each node's children
    for a, b in pairwise(sorted(indices, key=lambda index: (depths[index], offsets[index]))):
        if depths[a] == depths[b]:
            share = (across[a][1] + across[b][0] + 2) / (offsets[b] - offsets[a])
            for parent in parents[a], parents[b]:
                crowding[parent] = max(crowding[parent], share)
    return Layout(
        shapes,
        places,
        turned(breadth, length),
        {index: crowding[parent] for index, parent in parents.items()},
        sideways,
        states,
        merit=(1 if roomy else 0.72 if sideways else 0.88) * (1 if states else 0.7),
    )


def _levels(
    depths: Mapping[int, int], reaches: Mapping[int, Point], gap: float
) -> tuple[list[float], float]:
    """The middle line of each level of the tree, and where the last level ends."""
    levels = [(0.0, 0.0)] * (max(depths.values()) + 1)
    for index, (before, after) in reaches.items():
        depth = depths[index]
        levels[depth] = max(levels[depth][0], before), max(levels[depth][1], after)
    middles, end = [], -gap / 2
    for before, after in levels:
        middles.append(end + gap + before)
        end = middles[-1] + after
    return middles, end + gap / 2
