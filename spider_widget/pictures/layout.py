"""A tree cut down to size, with its texts and places: what pictures and the explorer both draw."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from ..engine.errors import SpiderError, whole_number
from .looks import RADIUS, TEXT_LINE
from .tidy import tidy_places
from .tree import Kind, Link, Mark, Tree, TreeNode

LONGEST_TEXT = 16
LABEL_WIDTH = 9
MOST_LABEL_LINES = 4
CHARACTER_WIDTH, EQUALS_WIDTH = 6.2, 10.5
EDGE_HEIGHT = 26
AMPLE_ROOM = 1e5


class Place(NamedTuple):
    """Where a node goes, in slots."""

    across: float
    room: float
    """The least distance from it, or a sibling, to a neighbour. An overview spells out those with
    room, which are most often the top of the tree."""


@dataclass(slots=True)
class Spot:
    """A node as it is drawn. `parent` is an index into `Layout.spots`."""

    node: TreeNode
    index: int
    """In the whole tree."""
    parent: int | None
    depth: int
    edge: str
    lines: list[str]
    on_line: bool
    is_cut: bool = False
    """Whether some of its children are left out."""


def as_tree(source: object) -> Tree:
    """The tree of anything drawable."""
    if isinstance(source, Tree):
        return source
    make = getattr(source, "_repr_tree_", None)
    tree = make() if callable(make) else None
    if not isinstance(tree, Tree):
        raise SpiderError(
            f"{type(source).__name__} is not a tree: give the result or trace of a search, "
            "a state graph, a chance tree, a Game or its history"
        )
    return tree


def value_text(value: object) -> str:
    """A label's value in few characters.

    >>> [value_text(v) for v in (3.0, 2 / 3, Fraction(1, 3), Fraction(1234, 4567), float("inf"))]
    ['3', '0.667', '1/3', '0.27', '∞']
    """
    if isinstance(value, Fraction) and value.denominator > 999:
        value = float(value)
    if isinstance(value, float):
        digits = f"{value:.3g}" if abs(value) < 100 else f"{value:.6g}"
        return digits.replace("inf", "∞")
    return str(value)


def text_width(text: str) -> float:
    """Enough pixels for a label in a wide font, such as DejaVu Sans."""
    return len(text) * CHARACTER_WIDTH + text.count("=") * (EQUALS_WIDTH - CHARACTER_WIDTH)


def _clipped(text: str) -> str:
    return text if len(text) <= LONGEST_TEXT else text[: LONGEST_TEXT - 1] + "…"


def _label_lines(labels: Mapping[str, object], *, bare: bool) -> list[str]:
    lines: list[str] = []
    for name, value in labels.items():
        text = value_text(value) if bare else f"{name}={value_text(value)}"
        if lines and len(lines[-1]) + len(text) < LABEL_WIDTH:
            lines[-1] += " " + text
        else:
            lines.append(_clipped(text))
    return lines[:MOST_LABEL_LINES]


def edge_text(node: TreeNode) -> str:
    """The move that leads to a node, with its probability if it has one."""
    odds = "" if node.probability is None else f" {value_text(node.probability)}"
    return f"{node.move}{odds}".strip()


def first_step(node: TreeNode) -> int:
    """The step at which a node appears."""
    return node.changes[0][0] if node.changes else 0


def mark_at(node: TreeNode, step: int) -> Mark | None:
    """What is known about a node at a step."""
    done = bisect_right(node.changes, step, key=lambda change: change[0])
    return node.changes[done - 1][1] if done else None


def path_to(tree: Tree, end: int | None) -> list[int]:
    """The nodes from the root to `end`."""
    path = []
    while end is not None:
        path.append(end)
        end = tree.nodes[end].parent
    return path[::-1]


def _chosen(tree: Tree, line: Collection[int], max_nodes: int) -> list[int]:
    """The bold line, then what a search met first or, in a game tree, what is nearest the root."""
    if len(tree.nodes) <= max_nodes:
        return list(range(len(tree.nodes)))
    by_step = tree.nodes[0].kind is Kind.PLAIN
    ranks: list[tuple[int, int]] = []  # never lower than the parent's, which so is chosen first
    for node in tree.nodes:
        step, depth = (0, 0) if node.parent is None else ranks[node.parent]
        ranks.append((max(step, first_step(node)) if by_step else 0, depth + 1))
    order = sorted(range(len(ranks)), key=lambda index: (index not in line, ranks[index]))
    return sorted(order[:max_nodes])


class Layout:
    """At most `max_nodes` nodes of a tree, in rows of `row` pixels and slots of `slot`."""

    def __init__(self, tree: Tree, max_nodes: int) -> None:
        max_nodes = whole_number("max_nodes", max_nodes, 1)
        if not tree.nodes:
            raise SpiderError("there is nothing to draw: the tree has no nodes")
        self.tree = tree
        line = set(path_to(tree, tree.line_end))
        chosen = _chosen(tree, line, max_nodes)
        spot_of = {index: spot for spot, index in enumerate(chosen)}
        names = {name for index in chosen for name in tree.nodes[index].labels}
        # A single label needs no name on every node: the legend gives it.
        self.label_name = next(iter(names)) if len(names) == 1 else ""

        self.spots: list[Spot] = []
        links = list(tree.links)
        for index, node in enumerate(tree.nodes):
            parent = None if node.parent is None else spot_of.get(node.parent)
            if index in spot_of:
                depth = 0 if parent is None else self.spots[parent].depth + 1
                edge = _clipped(edge_text(node))
                lines = _label_lines(node.labels, bare=bool(self.label_name))
                self.spots.append(Spot(node, index, parent, depth, edge, lines, index in line))
                if node.same_as is not None:
                    links.append(Link(index, node.same_as))
            elif parent is not None:
                self.spots[parent].is_cut = True
        self.links = [
            Link(spot_of[link.source], spot_of[link.target], link.move)
            for link in links
            if link.source in spot_of and link.target in spot_of
        ]

        self.last_step = max((n.changes[-1][0] for n in tree.nodes if n.changes), default=0)
        longest = max(text_width(text) for spot in self.spots for text in (spot.edge, *spot.lines))
        self.slot = max(2 * RADIUS, round(longest)) + 8
        # A node is a stack: the edge's text, the shape, the labels. These are from its middle.
        self.above = RADIUS + TEXT_LINE
        self.below = RADIUS + TEXT_LINE * max(len(spot.lines) for spot in self.spots)
        self.row = self.above + self.below + EDGE_HEIGHT

    @property
    def omission(self) -> str:
        """What to say about the nodes that are left out, if any are."""
        total = len(self.tree.nodes) + self.tree.omitted
        shown = len(self.spots)
        if shown == total:
            return ""
        return f"Showing {shown:,} of {total:,} nodes; {total - shown:,} left out."

    @property
    def link_name(self) -> str:
        """What a cross link means here."""
        return "other moves" if self.tree.links else "same position"

    def places(self, folded: Collection[int] = ()) -> list[Place]:
        """Where each spot goes. Those below a folded spot take that spot's place."""
        parents: list[int | None] = []
        depths: list[int] = []
        stand_in: list[int] = []  # for each spot, an index into parents
        closed: set[int] = set()
        for index, spot in enumerate(self.spots):
            parent = None if spot.parent is None else stand_in[spot.parent]
            if parent is not None and parent in closed:
                stand_in.append(parent)
                continue
            if index in folded:
                closed.add(len(parents))
            stand_in.append(len(parents))
            parents.append(parent)
            depths.append(spot.depth)

        across = tidy_places(parents)
        room = dict.fromkeys(parents, AMPLE_ROOM)  # for each family, by its parent
        for a, b in pairwise(sorted(range(len(across)), key=lambda i: (depths[i], across[i]))):
            if depths[a] == depths[b]:
                for family in parents[a], parents[b]:
                    room[family] = min(room[family], across[b] - across[a])
        return [Place(across[index], room[parents[index]]) for index in stand_in]
