"""A tree cut down to size, with its texts: what pictures and the explorer both draw."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from heapq import nsmallest
from itertools import chain, islice
from typing import NamedTuple

from ...common.errors import SpiderError, whole_number
from .labels import FIXED_WIDTH, edge_text, label_lines, text_width, wrapped
from .states import Image, state_image, state_lines
from .tree import Kind, Lazy, Link, Mark, Tree, TreeNode

MOST_IMAGES = 200
LABEL_SAMPLES = 12


class Line(NamedTuple):
    """Text that a node has at every step. Its style is "edge", "state", "board" or "comment"."""

    text: str
    style: str

    @property
    def width(self) -> float:
        return len(self.text) * FIXED_WIDTH if self.style == "board" else text_width(self.text)


@dataclass(slots=True)
class Spot:
    """A node as it is drawn. `parent` is an index into `Layout.spots`."""

    node: TreeNode
    index: int
    """In the whole tree."""
    parent: int | None
    depth: int
    lines: list[Line]
    image: Image | None
    on_line: bool
    label_width: float = 0
    label_rows: int = 0
    """The room that its labels need at any step, so that nothing moves as a search plays."""
    is_leaf: bool = True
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


def last_step_of(tree: Tree) -> int:
    if tree.steps:
        return len(tree.steps) - 1
    return max((node.changes[-1][0] for node in tree.nodes if node.changes), default=0)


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


class Layout:
    """At most `max_nodes` nodes of a tree; with `until`, only those that are there at that step.

    With `one_round`, earlier rounds of the search show only their first node, and later ones none.
    """

    def __init__(
        self, tree: Tree, max_nodes: int, until: int | None = None, *, one_round: bool = False
    ) -> None:
        max_nodes = whole_number("max_nodes", max_nodes, 1)
        if not tree.nodes:
            raise SpiderError("there is nothing to draw: the tree has no nodes")
        self.tree = tree
        self.last_step = last_step_of(tree)
        is_whole = until is None or until >= self.last_step
        line = set(path_to(tree, tree.line_end)) if is_whole else set()
        until = self.last_step if until is None else until
        is_in_order = isinstance(tree.nodes, Lazy) and tree.nodes[0].kind is Kind.PLAIN
        choose = _one_round if one_round and tree.rounds else _earliest if is_in_order else _best
        chosen, cut, count = choose(tree, line, until, max_nodes)
        self.total = count + tree.omitted
        self.spot_of = {index: spot for spot, index in enumerate(chosen)}

        self.spots: list[Spot] = []
        for index in chosen:
            self._add(index, index in line, with_image=len(chosen) <= MOST_IMAGES)
            self.spots[-1].is_cut = index in cut

        names = {name for spot in self.spots for name in spot.node.labels}
        # A game's value, or a tree's only label, needs no name on every node: the legend gives it.
        self.label_name = "value" if "value" in names else names.pop() if len(names) == 1 else ""
        for spot in self.spots:
            self._reserve_labels(spot)

        repeats = [Link(s.index, s.node.same_as) for s in self.spots if s.node.same_as is not None]
        self.links = [
            Link(self.spot_of[link.source], self.spot_of[link.target], link.move)
            for link in (*tree.links, *repeats)
            if link.source in self.spot_of and link.target in self.spot_of
        ]

    def labels(self, spot: Spot, step: int) -> list[str]:
        """The lines of a node's labels at a step."""
        lines = label_lines(spot.node.labels_at(step), self.label_name)
        is_repeat = lines and Line(lines[0], "state") in spot.lines  # a leaf that is its number
        return [] if is_repeat and len(lines) == 1 else lines

    def match(self, other: Layout) -> None:
        """If two trees have one shape, give each node the same room in both."""
        is_alike = self.tree.shape is not None and self.tree.shape == other.tree.shape
        if is_alike and self.spot_of == other.spot_of:
            for a, b in zip(self.spots, other.spots, strict=True):
                a.label_width = b.label_width = max(a.label_width, b.label_width)
                a.label_rows = b.label_rows = max(a.label_rows, b.label_rows)

    @property
    def omission(self) -> str:
        """What to say about the nodes that are left out, if any are."""
        shown = len(self.spots)
        if shown == self.total:
            return ""
        return f"Showing {shown:,} of {self.total:,} nodes; {self.total - shown:,} left out."

    @property
    def link_name(self) -> str:
        """What a cross link means here."""
        if self.tree.links:
            return "other moves"
        return "same position" if self.spots[0].node.position else "same state"

    def _add(self, index: int, on_line: bool, with_image: bool) -> None:
        node = self.tree.nodes[index]
        image = state_image(node.state) if with_image and not node.position else None
        state, is_board = ([], False) if image or node.position else state_lines(node.state)
        edge = edge_text(node)
        # On a road map the move is the name of the town.
        lines = [Line(text, "edge") for text in wrapped(edge, 9, 2) if [edge] != state]
        lines += [Line(text, "board" if is_board else "state") for text in state]
        lines += [Line(text, "comment") for text in wrapped(node.comment, 20, 3)]
        parent = None if node.parent is None else self.spot_of[node.parent]
        depth = 0 if parent is None else self.spots[parent].depth + 1
        self.spots.append(Spot(node, index, parent, depth, lines, image, on_line))
        if parent is not None:
            self.spots[parent].is_leaf = False

    def _reserve_labels(self, spot: Spot) -> None:
        changes = spot.node.label_changes
        samples = changes[:: len(changes) // LABEL_SAMPLES + 1]
        for step in self.last_step, *(step for step, _ in samples):
            lines = self.labels(spot, max(step, spot.node.labelled_at))
            spot.label_rows = max(spot.label_rows, len(lines))
            spot.label_width = max([spot.label_width, *map(text_width, lines)])


class _Choice(NamedTuple):
    """The nodes to show, those that lose children, and the number that there was to choose from."""

    chosen: list[int]
    cut: set[int | None]
    total: int


def _earliest(tree: Tree, line: set[int], until: int, most: int) -> _Choice:
    """The bold line and the first nodes of a search, without a look at any of the others."""
    nodes = tree.nodes
    total = max(bisect_right(nodes, until, key=first_step), 1)
    others = (index for index in range(total) if index not in line)
    chosen = list(islice(chain(sorted(line), others), most))
    lost = next(others, None)
    if lost is None:
        return _Choice(sorted(chosen), set(), total)
    # Whatever was expanded once the room had run out has lost its children.
    full = first_step(nodes[lost])
    cut: set[int | None] = {
        index
        for index in chosen
        if mark_at(nodes[index], until) is Mark.EXPANDED and nodes[index].changes[-1][0] >= full
    }
    return _Choice(sorted(chosen), cut, total)


def _one_round(tree: Tree, line: set[int], until: int, most: int) -> _Choice:
    *earlier, first = (start for start in tree.rounds if first_step(tree.nodes[start]) <= until)
    end = next((start for start in tree.rounds if start > first), len(tree.nodes))
    chosen = [0, *earlier, *range(first, end)][:most]
    cut = {tree.nodes[index].parent for index in set(range(end)) - set(chosen)}
    return _Choice(chosen, cut, end)


def _best(tree: Tree, line: set[int], until: int, most: int) -> _Choice:
    ranks = list(_ranks(tree, line, until))
    chosen = {rank[-1] for rank in nsmallest(most, ranks)}
    cut = {tree.nodes[index].parent for *_, index in ranks if index not in chosen}
    return _Choice(sorted(chosen), cut, len(ranks))


def _ranks(tree: Tree, line: set[int], until: int) -> Iterator[tuple[bool, int, int, int]]:
    """The right of each node to be shown, least first, ending in its index.

    The bold line comes first, then what a search met first or, in a game tree, what is nearest the
    root. A node never ranks before its parent.
    """
    by_step = tree.nodes[0].kind is Kind.PLAIN
    keeps_line = tree.shape is None  # trees of one shape must keep the same nodes
    ages: list[tuple[int, int]] = []
    for index, node in enumerate(tree.nodes):
        step, depth = (0, -1) if node.parent is None else ages[node.parent]
        step, depth = max(step, first_step(node)), depth + 1
        ages.append((step, depth))
        if step <= until or index == 0:
            yield not (keeps_line and index in line), step if by_step else 0, depth, index
