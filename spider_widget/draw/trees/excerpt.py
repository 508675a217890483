"""Which nodes of a tree are shown, and what is written on them."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from itertools import chain, islice
from math import inf
from typing import NamedTuple

from ...common.errors import SpiderError, whole_number
from ...engine.position import Position
from ..text import text_width, wrapped
from .labels import edge_text, label_lines
from .states import Image, state_image, state_lines
from .tree import Kind, Lazy, Link, Mark, Tree, TreeNode

MOST_IMAGES = 200
LABEL_SAMPLES = 12
MOVE_WIDTH, WORD_WIDTH, COMMENT_WIDTH = 66, 100, 125


class Line(NamedTuple):
    """Text that a node has at every step. Its style is "move", "comment", "state" or "board"."""

    text: str
    style: str

    @property
    def width(self) -> float:
        return text_width(self.text, monospace=self.style == "board")


class Contents(NamedTuple):
    """What a node's shape has to hold."""

    lines: list[Line]
    picture: Image | Position | None
    label_room: tuple[float, int] = (0, 0)
    """The width and the rows that its labels need at any step, so that nothing has to move."""

    def without_state(self) -> Contents:
        """A node that has no move to name it keeps its state, unless that is Spider's cards."""
        lines = [line for line in self.lines if line.style in ("move", "comment")]
        has_name = bool(lines) or isinstance(self.picture, Position)
        return Contents(lines, None, self.label_room) if has_name else self


class Excerpt:
    """At most `max_nodes` nodes of a tree, by their indices in it.

    With `until`, it has only nodes that are there at that step. With `one_round`, it has the round
    that is going on then, and the first node of each earlier one.
    """

    def __init__(
        self, tree: Tree, max_nodes: int, until: int | None = None, *, one_round: bool = False
    ) -> None:
        max_nodes = whole_number("max_nodes", max_nodes, 1)
        if not tree.nodes:
            raise SpiderError("there is nothing to draw: the tree has no nodes")
        self.tree, self.last_step = tree, tree.last_step
        until = self.last_step if until is None else until
        self.line = set(tree.path_to(tree.line_end) if until >= self.last_step else ())

        if one_round and tree.rounds:
            present, wanted = _one_round(tree, until)
        else:
            present = wanted = _by_importance(tree, until)
        first = self.line if tree.shape is None else set()  # like trees must keep the same nodes
        chosen = islice(chain(sorted(first), (i for i in wanted if i not in first)), max_nodes)
        self.nodes = {index: tree.nodes[index] for index in sorted(chosen)}
        self.total = len(present) + tree.omitted
        self.parents = {node.parent for node in self.nodes.values()}
        left_out = (tree.nodes[index] for index in present if index not in self.nodes)
        if _is_in_order(tree) and not one_round:
            # The rest are not made: whatever was expanded after the first of them lacks children.
            full = next((node.first_step for node in left_out), inf)
            self.incomplete: set[int | None] = {
                index
                for index, node in self.nodes.items()
                if node.mark_at(until) is Mark.EXPANDED and node.changes[-1][0] >= full
            }
        else:
            self.incomplete = {node.parent for node in left_out}

        repeats = [Link(i, n.same_as) for i, n in self.nodes.items() if n.same_as is not None]
        self.links = [
            link
            for link in (*tree.links, *repeats)
            if link.source in self.nodes and link.target in self.nodes
        ]
        names = {name for node in self.nodes.values() for name in node.labels}
        # A game's value, or a tree's only label, needs no name on every node: the legend gives it.
        self.label_name = "value" if "value" in names else names.pop() if len(names) == 1 else ""
        with_images = len(self.nodes) <= MOST_IMAGES
        self.contents = {i: _contents_of(node, with_images) for i, node in self.nodes.items()}
        for index in self.nodes:
            self._make_room(index, self._label_room(index))

    def labels(self, index: int, step: int) -> list[str]:
        """The lines of a node's labels at a step."""
        lines = label_lines(self.nodes[index].labels_at(step), self.label_name)
        is_own_value = len(lines) == 1 and Line(lines[0], "state") in self.contents[index].lines
        return [] if is_own_value else lines

    def match(self, other: Excerpt) -> None:
        """If two trees have one shape, give each node the same room in both."""
        is_alike = self.tree.shape is not None and self.tree.shape == other.tree.shape
        if is_alike and self.nodes.keys() == other.nodes.keys():
            for index in self.nodes:
                self._make_room(index, other.contents[index].label_room)
                other.contents[index] = self.contents[index]

    @property
    def omission(self) -> str:
        """What to say about the nodes that are left out, if any are."""
        shown, total = len(self.nodes), self.total
        words = f"Showing {shown:,} of {total:,} nodes; {total - shown:,} left out."
        return words if shown < total else ""

    def _label_room(self, index: int) -> tuple[float, int]:
        node = self.nodes[index]
        samples = node.label_changes[:: len(node.label_changes) // LABEL_SAMPLES + 1]
        steps = max(self.last_step, node.labelled_at), *(step for step, _ in samples)
        labels = [self.labels(index, step) for step in steps]
        return max(map(text_width, chain(*labels)), default=0), max(map(len, labels))

    def _make_room(self, index: int, room: tuple[float, int]) -> None:
        lines, picture, (width, rows) = self.contents[index]
        self.contents[index] = Contents(lines, picture, (max(width, room[0]), max(rows, room[1])))


def _contents_of(node: TreeNode, with_image: bool) -> Contents:
    picture = node.position or (state_image(node.state) if with_image else None)
    state, is_board = ([], False) if picture else state_lines(node.state)
    move = edge_text(node)
    if [move] == state:  # on a road map, the move is the name of the town
        move = ""
    width = MOVE_WIDTH if " " in move else WORD_WIDTH
    lines = [Line(text, "move") for text in wrapped(move, width, most_lines=2)]
    lines += [Line(text, "comment") for text in wrapped(node.comment, COMMENT_WIDTH, most_lines=3)]
    lines += [Line(text, "board" if is_board else "state") for text in state]
    return Contents(lines, picture)


def _is_in_order(tree: Tree) -> bool:
    return isinstance(tree.nodes, Lazy) and tree.nodes[0].kind is Kind.PLAIN


def _by_importance(tree: Tree, until: int) -> Sequence[int]:
    """The nodes that are there at a step: those met first or, in a game, the highest, first."""
    if _is_in_order(tree):
        return range(max(bisect_right(tree.nodes, until, key=lambda node: node.first_step), 1))
    steps: list[int] = []  # a node is not there before its parent
    depths: list[int] = []
    for node in tree.nodes:
        steps.append(0 if node.parent is None else max(steps[node.parent], node.first_step))
        depths.append(0 if node.parent is None else depths[node.parent] + 1)
    present = [index for index, step in enumerate(steps) if step <= until]
    is_game = tree.nodes[0].kind is not Kind.PLAIN
    return sorted(present, key=lambda index: (0 if is_game else steps[index], depths[index]))


def _one_round(tree: Tree, until: int) -> tuple[Sequence[int], Sequence[int]]:
    """The nodes up to the end of the round that is going on at a step, and those to show."""
    *earlier, first = (start for start in tree.rounds if tree.nodes[start].first_step <= until)
    end = next((start for start in tree.rounds if start > first), len(tree.nodes))
    return range(end), [0, *earlier, *range(first, end)]
