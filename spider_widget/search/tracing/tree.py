"""The tree of the states that a function has asked about.

Where `result` makes a new object each time, a state is one node. But "Sibiu" or 7 is one object
on every way to it, and then only the function's calls and variables can show which node is meant.
"""

from collections import defaultdict
from collections.abc import Collection, Hashable
from typing import Any

from ..states import Action, State, key_if_any
from .record import Call, SeenNode
from .variables import attributes_of


class SeenTree:
    """The nodes, in the order in which they were made, and which of them a state stands for."""

    def __init__(self, start: State) -> None:
        self.step = self.expanded = self.generated = 0
        self.nodes: list[SeenNode] = []
        self.rounds: list[SeenNode] = []  # the root of each
        self.last_made: SeenNode | None = None
        self.fresh: set[SeenNode] = set()  # the children of the last line that expanded anything
        self.taken: dict[int, SeenNode] = {}  # by state, what has just come out of a collection
        self.kept: dict[SeenNode, int] = {}  # in how many lists and deques a node is now
        self.is_followed = True  # whether `taken` and `kept` are still brought up to date
        self.first_asked: SeenNode | None = None
        self.last_listed: SeenNode | None = None
        self._objects: dict[int, State] = {}  # keeps them alive, so that ids are not reused
        self._by_object: dict[int, list[SeenNode]] = defaultdict(list)
        self._earlier: dict[int, list[SeenNode]] = {}  # the same for the rounds before
        self._by_value: dict[Hashable, list[SeenNode]] = defaultdict(list)
        self._open: dict[int, dict[SeenNode, None]] = defaultdict(dict)  # by state, unexpanded
        self._listed: dict[int, SeenNode] = {}  # by state, the last
        self.root = self.add(start)
        self.rounds.append(self.root)

    def add(self, state: State, parent: SeenNode | None = None, move: Action = None) -> SeenNode:
        """A new node. One without a parent has a state that `result` did not give."""
        node = SeenNode(state, parent, move, made_at=self.step)
        if parent:
            node.depth, parent.children[key_if_any(move)] = parent.depth + 1, node
        self.nodes.append(node)
        self._by_value[_likeness(state)].append(node)
        self._open[id(state)][node] = None
        self._name(node, state)
        return node

    def make(self, parent: SeenNode, move: Action, state: State) -> None:
        """A move that is made twice gives one child."""
        self.generated += 1
        if child := parent.children.get(key_if_any(move)):
            if state is not child.state:
                self._name(child, state)
        else:
            child = self.add(state, parent, move)
        self.fresh.add(child)
        self.last_made = child
        self.taken.pop(id(child.state), None)

    def list_moves(self, node: SeenNode) -> None:
        """To list a node's moves twice is one expansion."""
        if not node.is_expanded:
            node.expanded_at = self.step
            self.expanded += 1
            self._open[id(node.state)].pop(node, None)
        self.last_listed = self._listed[id(node.state)] = node
        self.taken.clear()

    def start_again(self) -> SeenNode:
        self._earlier |= self._by_object
        for index in self._by_object, self._by_value, self._open, self._listed, self.taken:
            index.clear()
        self.fresh, self.last_made, self.last_listed = set(), None, None
        self.root = self.add(self.root.state)
        self.rounds.append(self.root)
        return self.root

    def is_state(self, value: object) -> bool:
        return id(value) in self._by_object

    def nodes_of(self, state: State) -> list[SeenNode]:
        """The nodes with this very object, or else with one like it."""
        nodes = self._by_object.get(id(state)) or self._by_value.get(_likeness(state))
        return nodes or self._earlier.get(id(state), [])

    def listed(self, state: State) -> SeenNode | None:
        return self._listed.get(id(state))

    def node_of(self, state: State, call: Call | None, *, to_expand: bool = False) -> SeenNode:
        """The node that is meant when the problem is asked about a state."""
        nodes: Collection[SeenNode] = self.nodes_of(state)
        if len(nodes) <= 1:
            return next(iter(nodes), None) or self.add(state)
        about = subject.node if call and (subject := call.subject()) else None
        if not self.is_state(state):  # a copy, which is as much one node's as another's
            if known := next((node for node in (about, self.last_listed) if node in nodes), None):
                return known
            return self._first([node for node in nodes if not node.is_expanded] or nodes)
        if about and about.state is state:
            return about
        if node := self.taken.get(id(state)):
            node.rivals *= node.is_expanded  # a doubt from before is settled
            return node
        listed = self.listed(state)
        if listed and listed is self.last_listed:
            return listed
        if not to_expand and self.last_made in self.fresh and self.last_made.state is state:
            return self.last_made
        nodes = self.unexpanded(state) or [listed or next(iter(nodes))]
        if self.is_followed and (kept := [node for node in nodes if node in self.kept]):
            nodes = kept
        elif self.is_followed:
            nodes = sorted(nodes, key=lambda node: node not in self.fresh)
        return self._first(nodes)

    def unexpanded(self, state: State) -> Collection[SeenNode]:
        return self._open.get(id(state), ())

    def _first(self, nodes: Collection[SeenNode]) -> SeenNode:
        """If nothing shows which is meant, one stands for all, and the result says so."""
        node = next(iter(nodes))
        if not node.is_expanded:
            node.rivals = len(nodes) - 1
        return node

    def _name(self, node: SeenNode, state: State) -> None:
        self._objects[id(state)] = state
        self._by_object[id(state)].append(node)


def _likeness(state: State, levels: int = 3) -> Hashable:
    """The same for a state and its copy, also where a list has become a tuple."""
    if hasattr(type(state), "tolist"):
        state = state.tolist()
    if levels and isinstance(state, list | tuple):
        return tuple(_likeness(part, levels - 1) for part in state)
    kind: Any = type(state)
    if levels and kind.__eq__ is object.__eq__ and (parts := attributes_of(state)):
        return kind, _likeness(list(parts.values()), levels - 1)
    return key_if_any(state)
