"""Which node an entry holds, such as `(cost, state, line)` or a `Node` of the user's own."""

from collections.abc import Sequence, Set
from typing import Any

from ..states import key_if_any
from .record import SeenNode
from .tree import SeenTree
from .variables import attributes_of

DEEPEST = 2


class Entries:
    """An entry is tied to a node when it is first seen, and stands for that node from then on."""

    def __init__(self, tree: SeenTree) -> None:
        self.tree = tree
        self._tied: dict[int, tuple[object, SeenNode]] = {}

    def tied_to(self, value: object) -> SeenNode | None:
        return tie[1] if (tie := self._tied.get(id(value))) else None

    def node_of(
        self, entry: Any, besides: Set[SeenNode] = frozenset(), levels: int = DEEPEST
    ) -> SeenNode | None:
        """None if it holds no node, or if nothing shows which. It is none of `besides`."""
        if self.tree.is_state(entry):
            return self._choose([entry], besides)
        if node := self.tied_to(entry):
            return node
        parts = self._parts(entry) if levels else []
        # A node's parent is expanded, so an entry that is not lies inside another: (f, node).
        inner = (
            self.node_of(part, besides, levels - 1)
            for part in parts
            if not (self.tree.is_state(part) or isinstance(part, list | tuple))
        )
        node = next((node for node in inner if node and not node.is_expanded), None)
        if node := node or self._choose(parts, besides, entry):
            for value in entry, *(part for part in parts if _is_line_of(node, part)):
                if not (isinstance(value, tuple) and not value):  # there is only one empty tuple
                    self._tied[id(value)] = value, node
        return node

    def spelt_by(self, value: object) -> SeenNode | None:
        """The node to which a list of moves or of states leads."""
        if not isinstance(value, list | tuple) or not value or self.tree.is_state(value):
            return None
        root = self.tree.root
        for line in value[1:] if value[0] is root.state else (), value:
            node: SeenNode | None = root
            for part in line:
                children = node.children.values() if node else ()
                if not (
                    node := next((c for c in children if part is c.action or part is c.state), None)
                ):
                    break
            if node and node.parent:
                return node
        return None

    def note_new(self, value: object) -> None:
        """Tie an object that has just been made, while the node that it holds is the newest."""
        node = self.tree.last_made
        if node and not self.tied_to(value) and any(p is node.state for p in parts_of(value)):
            self.node_of(value)

    def is_only_the_start(self, entry: Any) -> bool:
        """Whether an entry holds the start's state, and nothing shows it to be a later node's."""
        tree, start = self.tree, self.tree.root.state
        parts = [entry] if tree.is_state(entry) else self._parts(entry)
        parts += [inner for part in parts if not tree.is_state(part) for inner in parts_of(part)]
        if self.tied_to(entry) or not any(part is start for part in parts):
            return False
        states = [part for part in parts if tree.is_state(part) and not isinstance(part, int)]
        later = (node for node in tree.unexpanded(start) if node.parent)
        return all(state is start for state in states) and not any(
            node in tree.kept or any(self._evidence(node, [entry, *parts])) for node in later
        )

    def _parts(self, entry: Any) -> list[Any]:
        """With those of the tuples in it, as in (priority, (state, line))."""
        parts = parts_of(entry)
        tuples = [
            part for part in parts if isinstance(part, tuple) and not self.tree.is_state(part)
        ]
        return parts + [inner for part in tuples for inner in part]

    def _choose(
        self, parts: list[Any], besides: Set[SeenNode], entry: object = None
    ) -> SeenNode | None:
        tree = self.tree
        states = (part for part in parts if tree.is_state(part))
        nodes = {node for state in states for node in self._at_hand(state) if node not in besides}
        if len(nodes) <= 1:
            return next(iter(nodes), None)
        ranks = {
            node: (
                *self._evidence(node, [entry, *parts]),
                not node.is_expanded,
                node is tree.last_made,
                tree.taken.get(id(node.state)) is node,
                node in tree.fresh,
            )
            for node in nodes
        }
        best, second, *_ = sorted(nodes, key=ranks.__getitem__, reverse=True)
        return None if ranks[best] == ranks[second] else best

    def _at_hand(self, state: object) -> list[SeenNode]:
        """A text or a number may be a move or a cost, so it stands for no node long gone."""
        tree = self.tree
        nodes = tree.nodes_of(state)
        if len(nodes) == 1 and not isinstance(state, str | int):
            return nodes
        held = [node for node in tree.unexpanded(state) if node in tree.fresh or node in tree.kept]
        others = tree.taken.get(id(state)), tree.listed(state), tree.root
        return held + [node for node in others if node and node.state is state]

    def _evidence(self, node: SeenNode, parts: list[Any]) -> tuple[bool, bool]:
        """Whether these hold the node's line, and whether they hold its parent."""
        parent = node.parent
        return (
            any(_is_line_of(node, part) for part in parts),
            bool(parent and any(self.tied_to(p) is parent for p in parts)),
        )


def parts_of(value: Any) -> list[Any]:
    if isinstance(value, list | tuple):
        return list(value)
    return list((value if isinstance(value, dict) else attributes_of(value)).values())


def _is_line_of(node: SeenNode, value: object) -> bool:
    """Whether a value lists the moves or the states on the way to a node."""
    if not isinstance(value, list | tuple) or not node.depth <= len(value) <= node.depth + 1:
        return False
    states = [each.state for each in node.path()]
    return any(_is_same(value, line) for line in (node.solution(), states, states[:-1]))


def _is_same(one: Sequence[Any], other: Sequence[Any]) -> bool:
    pairs = zip(one, other, strict=False)
    return len(one) == len(other) and all(
        a is b or key_if_any(a) == key_if_any(b) for a, b in pairs
    )
