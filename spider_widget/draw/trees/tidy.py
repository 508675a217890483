"""Where the nodes of a tree go, after Reingold and Tilford's "Tidier Drawings of Trees"."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

SLACK = 3


@dataclass(slots=True)
class _Outline:
    """The left and right edge of each row of a subtree, deepest row first.

    Places are stored less `shift`, so that moving the subtree is one addition.
    """

    left: list[float]
    right: list[float]
    shift: float = 0.0


def _join(first: _Outline, second: _Outline) -> tuple[_Outline, float]:
    """Push `second` up against the right of `first`: their outline, and how far it was moved."""
    shared = min(len(first.left), len(second.left))
    overlap = max(a - b for a, b in zip(first.right[-shared:], second.left[-shared:], strict=True))
    distance = overlap + first.shift - second.shift
    second.shift += distance
    # The taller outline is kept, so a join costs only as much as the shorter one.
    if len(first.left) >= len(second.left):
        first.right[-shared:] = [x + second.shift - first.shift for x in second.right]
        return first, distance
    second.left[-shared:] = [x + first.shift - second.shift for x in first.left]
    return second, distance


def tidy_places(
    parents: Mapping[int, int | None], reaches: Mapping[int, tuple[float, float]]
) -> dict[int, float]:
    """For each node, its place across the page, given how far it reaches to its left and right.

    A parent is centred over its children to within `SLACK`, and must come before them.

    >>> tidy_places({0: None, 1: 0, 2: 0, 3: 2, 4: 2}, dict.fromkeys(range(5), (10, 10)))
    {0: 20.0, 1: 10.0, 2: 30.0, 3: 20.0, 4: 40.0}
    """
    children = defaultdict(list)
    for node, parent in parents.items():
        children[parent].append(node)

    places = dict.fromkeys(parents, 0.0)  # from the parent, until the last pass
    outlines: dict[int, _Outline] = {}
    for node in reversed(places):
        outline = _Outline([], [])
        if family := children[node]:
            outline = outlines.pop(family[0])
            for child in family[1:]:
                outline, places[child] = _join(outline, outlines.pop(child))
            middle = places[family[-1]] / 2
            # An edge that is nearly upright looks like a mistake, so it is made upright.
            middle = next((places[c] for c in family if abs(places[c] - middle) < SLACK), middle)
            outline.shift -= middle
            for child in family:
                places[child] -= middle
        outline.left.append(-reaches[node][0] - outline.shift)
        outline.right.append(reaches[node][1] - outline.shift)
        outlines[node] = outline

    for node, parent in parents.items():
        if parent is not None:
            places[node] += places[parent]
    leftmost = min(place - reaches[node][0] for node, place in places.items())
    return {node: place - leftmost for node, place in places.items()}
