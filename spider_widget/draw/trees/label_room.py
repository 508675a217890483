"""The room that nodes keep for labels to come, so that nothing moves as a search plays.

A node that kept only what it will need would show by its size whether it is going to be searched.
So all nodes that look alike beforehand keep the same room.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from itertools import product
from numbers import Real

from ...common.wording import number_text
from ..text import text_width
from .labels import is_bold, label_lines
from .tree import NodeKind, TreeNode

LABEL_SAMPLES = 12
# Numbers that there is always room for, so that a short search looks like a longer one.
USUAL_COUNT, USUAL_MEAN = "00", "0.000"

Room = tuple[float, int]  # a width, and a number of lines
Nodes = Mapping[int, TreeNode]


def label_rooms(
    nodes: Nodes, leaves: set[int], lines_at: Callable[[int, int], list[str]], *, are_own: bool
) -> dict[int, Room]:
    """`leaves` are the nodes that can be seen from the start to have no children."""
    groups: dict[tuple[bool, bool], list[int]] = {}
    for index, node in nodes.items():
        is_leaf = index in leaves
        groups.setdefault((is_leaf, is_leaf and isinstance(node.state, Real)), []).append(index)
    rooms = {}
    for (is_leaf, _), members in groups.items():
        later = [lines_at(i, step) for i in members for step in _later_steps(nodes[i], are_own)]
        if any(later) and "value" in nodes[0].labels and not are_own:
            later += _game_labels(nodes, is_leaf)
        elif any(later):
            later.append([USUAL_COUNT])
        width, rows = _room_for(later, are_own)
        for index in members:
            own = _room_for([lines_at(index, nodes[index].first_step)], are_own)
            rooms[index] = max(width, own[0]), max(rows, own[1])
    return rooms


def _later_steps(node: TreeNode, are_own: bool) -> list[int]:
    """Our labels grow steadily, so a few steps will do. A user's may be widest at any step."""
    changes = node.label_changes
    samples = [*changes[:: 1 if are_own else len(changes) // LABEL_SAMPLES + 1], *changes[-1:]]
    steps = (node.labelled_at, *(step for step, _ in samples))
    return [step for step in steps if step > node.first_step]


def _game_labels(nodes: Nodes, is_leaf: bool) -> list[list[str]]:
    """The widest labels that the numbers of a game's tree could make, wherever they end up."""
    numbers = [number_text(node.state) for node in nodes.values() if isinstance(node.state, Real)]
    values = (node.labels["value"] for node in nodes.values() if "value" in node.labels)
    numbers += [number_text(value).lstrip("≤≥ ") for value in values]
    numbers += [USUAL_MEAN] * any(node.kind is NodeKind.CHANCE for node in nodes.values())
    widest = {len(text): text for text in sorted(numbers, key=text_width)}.values()
    if is_leaf or "α" not in nodes[0].labels:
        return [[text] for text in widest]
    return [
        label_lines({"α": alpha, "β": beta, "value": f"≥ {value}"}, "value")
        for alpha, beta, value in product(["-∞", *widest], ["∞", *widest], widest)
    ]


def _room_for(labels: Iterable[list[str]], are_own: bool) -> Room:
    width, rows = 0.0, 0
    for lines in labels:
        widths = [text_width(line, bold=are_own and is_bold(line)) for line in lines]
        width, rows = max([width, *widths]), max(rows, len(lines))
    return width, rows
