"""Which nodes of a tree are shown, and what their labels say at a step."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, dropwhile, islice
from math import inf

from ...common.errors import SpiderError, whole_number
from ...common.wording import counted
from .contents import contents_of
from .label_room import label_rooms
from .labels import label_lines, own_label_lines
from .tree import Lazy, Link, Mark, NodeKind, Tree

MOST_IMAGES = 200
LAYERS_IN_A_PICTURE = 5


class Excerpt:
    """At most `max_nodes` nodes of a tree, by their indices in it.

    With `until`, it has only nodes that are there at that step. With `one_round`, it has the round
    that is going on then, and the first node of each earlier one. With `around`, the way to that
    node, its children and, in a game, its siblings are the last to be left out. Of a layered
    tree, `until` also leaves out all but the last few layers.
    """

    def __init__(
        self,
        tree: Tree,
        max_nodes: int,
        until: int | None = None,
        *,
        one_round: bool = False,
        around: int | None = None,
    ) -> None:
        max_nodes = whole_number("max_nodes", max_nodes, 1)
        if not tree.nodes:
            raise SpiderError("there is nothing to draw: the tree has no nodes")
        self.tree, self.last_step = tree, tree.last_step
        is_recent = tree.is_layered and until is not None
        until = self.last_step if until is None else until
        self.line = set(tree.path_to(tree.line_end) if until >= self.last_step else ())

        if one_round and tree.rounds:
            present, wanted = _one_round(tree, until)
        else:
            present = wanted = _by_importance(tree, until)
        first = sorted(self.line) if tree.structure is None else []  # like trees keep like nodes
        if is_recent:
            since = until - LAYERS_IN_A_PICTURE
            first, wanted = [0], [i for i in present if tree.nodes[i].first_step > since]
        if around is not None:
            is_game = tree.nodes[0].kind is not NodeKind.PLAIN
            parents = [around, tree.nodes[around].parent] if is_game else [around]
            first += tree.path_to(around)
            first += [i for parent in parents for i in wanted if tree.nodes[i].parent == parent]
        kept = dict.fromkeys(first)
        chosen = islice(chain(kept, (i for i in wanted if i not in kept)), max_nodes)
        self.nodes = {index: tree.nodes[index] for index in sorted(chosen)}
        self._put_off_line(wanted)
        self._join_to_root()
        self.grows = tree.nodes[-1].first_step > 0
        self.total = len(tree.nodes if is_recent else present) + tree.omitted
        is_lazy = _is_in_order(tree) and not one_round and around is None
        self.incomplete = self._incomplete(present, until, is_lazy)
        self.incomplete |= {index for index, node in self.nodes.items() if node.unfolding}

        repeats = [Link(i, n.same_as) for i, n in self.nodes.items() if n.same_as is not None]
        self.links = [
            link
            for link in (*tree.links, *repeats)
            if link.source in self.nodes and link.target in self.nodes
        ]
        self.label_name = self._label_for_legend()
        with_images = len(self.nodes) <= MOST_IMAGES
        self.contents = {i: contents_of(node, with_images) for i, node in self.nodes.items()}
        self._make_room_for_labels()

    def labels(self, index: int, step: int) -> list[str]:
        """The lines of a node's labels at a step."""
        labels = self.nodes[index].labels_at(step)
        if self.tree.has_own_labels:
            return own_label_lines(labels)
        return label_lines(labels, self.label_name)

    def incomplete_from(self, index: int) -> float:
        """The step from which a node is known to have children that are left out."""
        if index not in self.incomplete:
            return inf
        waiting = (Mark.FRONTIER, Mark.UNVISITED) if self.grows else ()
        return next((step for step, mark in self.nodes[index].changes if mark not in waiting), 0)

    def match(self, other: Excerpt) -> None:
        """If two trees have one shape, give each node the same room in both."""
        is_alike = self.tree.structure is not None and self.tree.structure == other.tree.structure
        if is_alike and self.nodes.keys() == other.nodes.keys():
            for one, another in zip(self.contents.values(), other.contents.values(), strict=True):
                one.make_room(another.label_width, another.label_rows)
                another.make_room(one.label_width, one.label_rows)

    @property
    def may_cut(self) -> bool:
        """Whether it is a search of a game that could cut, whether or not it does."""
        root = self.nodes[0]
        return "α" in root.labels or (self.tree.has_own_labels and root.kind is not NodeKind.PLAIN)

    @property
    def omission(self) -> str:
        """What to say about the nodes that are left out, if any are."""
        shown, total = len(self.nodes), self.total
        words = f"Showing {shown:,} of {total:,} nodes; {total - shown:,} left out."
        return words if shown < total else ""

    def _put_off_line(self, wanted: Sequence[int]) -> None:
        """A node that is kept only because it is on the line comes with the line, at the end."""
        last = self.last_step
        late = dropwhile(self.nodes.__contains__, wanted) if self.tree.steps else ()
        for index in self.line.intersection(late):
            if (node := self.nodes.get(index)) and (mark := node.mark_at(last)):
                self.nodes[index] = replace(node, changes=[(last, mark)])

    def _join_to_root(self) -> None:
        """Where earlier layers are left out, one edge stands for all the moves through them."""
        for index, node in self.nodes.items():
            if node.parent is not None and node.parent not in self.nodes:
                moves = counted(len(self.tree.path_to(node.parent)), "move")
                self.nodes[index] = replace(node, parent=0, move=moves)

    def _label_for_legend(self) -> str:
        """A game's value, or a tree's only label, needs no name on every node."""
        if self.tree.has_own_labels:
            is_ordered = any("#" in node.labels_at(self.last_step) for node in self.nodes.values())
            return "order of expansion" if is_ordered else ""
        names = {name for node in self.nodes.values() for name in node.labels}
        return "value" if "value" in names else names.pop() if len(names) == 1 else ""

    def _incomplete(self, present: Sequence[int], until: int, is_lazy: bool) -> set[int | None]:
        """The nodes that have children which are left out."""
        left_out = (self.tree.nodes[index] for index in present if index not in self.nodes)
        if not is_lazy:
            return {node.parent for node in left_out}
        # Without making the rest: these were expanded after the room had run out.
        full = next((node.first_step for node in left_out), inf)
        return {
            index
            for index, node in self.nodes.items()
            if node.mark_at(until) is Mark.EXPANDED and node.changes[-1][0] >= full
        }

    def _make_room_for_labels(self) -> None:
        parents = {node.parent for node in self.nodes.values()} | self.incomplete
        leaves = set() if self.grows else self.nodes.keys() - parents
        rooms = label_rooms(self.nodes, leaves, self.labels, are_own=self.tree.has_own_labels)
        for index, room in rooms.items():
            self.contents[index].make_room(*room)


def _is_in_order(tree: Tree) -> bool:
    return isinstance(tree.nodes, Lazy) and tree.nodes[0].kind is NodeKind.PLAIN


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
    is_game = tree.nodes[0].kind is not NodeKind.PLAIN
    return sorted(present, key=lambda index: (0 if is_game else steps[index], depths[index]))


def _one_round(tree: Tree, until: int) -> tuple[Sequence[int], Sequence[int]]:
    """The nodes up to the end of the round that is going on at a step, and those to show."""
    *earlier, first = (start for start in tree.rounds if tree.nodes[start].first_step <= until)
    end = next((start for start in tree.rounds if start > first), len(tree.nodes))
    return range(end), [0, *earlier, *range(first, end)]
