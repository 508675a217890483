"""Where the nodes of a layered tree go: a row for each layer, and a lane for each branch.

A tidy drawing of a deep tree drifts sideways, and parts the nodes of a layer by several screens.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Mapping
from itertools import count

from .tree import TreeNode


def rows_of(nodes: Mapping[int, TreeNode]) -> dict[int, int]:
    """Each step starts a row. A node without labels is in no layer, and follows its parent."""
    rows: dict[int, int] = {}
    starts: dict[int, int] = {}  # by step
    free = 0
    for index, node in nodes.items():
        rows[index] = 0 if node.parent is None else rows[node.parent] + 1
        if node.labels:
            rows[index] = max(rows[index], starts.setdefault(node.first_step, free))
            free = max(free, rows[index] + 1)
    return rows


def lanes_of(
    parents: Mapping[int, int | None], rows: Mapping[int, int], line: Collection[int]
) -> dict[int, int]:
    """The line, or else the longest branch, goes straight on. Others take the nearest free lane.

    >>> lanes_of({0: None, 1: 0, 2: 0, 3: 0, 4: 3}, {0: 0, 1: 1, 2: 1, 3: 1, 4: 2}, line=())
    {0: 1, 1: 2, 2: 0, 3: 1, 4: 1}
    """
    ends, heirs = dict(rows), dict[int | None, int]()  # the last row of a node's lane; by parent
    for node, parent in reversed(list(parents.items())):
        ends[node] = ends[heirs.get(node, node)]
        rivals = heirs.get(parent, node), node
        heirs[parent] = max(rivals, key=lambda each: (each in line, ends[each]))

    lanes: dict[int, int] = {}
    taken_until = defaultdict[int, int](lambda: -1)
    for node in sorted(parents, key=rows.__getitem__):
        parent = parents[node]
        lane = 0 if parent is None else lanes[parent]
        if heirs[parent] != node:
            side = -1 if lane < 0 else 1
            near = (lane + far * sign for far in count(1) for sign in (side, -side))
            lane = next(each for each in near if taken_until[each] < rows[node])
        lanes[node], taken_until[lane] = lane, ends[node]
    leftmost = min(lanes.values())
    return {node: lanes[node] - leftmost for node in parents}
