"""The history of a game: a tree of every line that was tried."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from .errors import SpiderError
from .interrupts import uninterrupted
from .moves import Move
from .position import Position
from .rules import legal_move
from .wording import counted

if TYPE_CHECKING:
    from ..pictures.svg import Svg


class Node:
    """One position in a game's history, and the move that led to it."""

    __slots__ = (
        "_children",
        "_depth",
        "_history",
        "_index",
        "_joined",
        "_move",
        "_parent",
        "_position",
        "_redo",
    )

    def __init__(
        self, history: History, parent: Node | None, move: Move | None, position: Position
    ) -> None:
        self._history = history
        self._parent = parent
        self._move = move
        self._position = position
        self._children: tuple[Node, ...] = ()
        self._depth: int = parent._depth + 1 if parent else 0
        self._index = len(history._nodes)
        self._redo: Node | None = None  # the child that was visited last
        self._joined = False  # made by the same gesture as the parent's move

    @property
    def move(self) -> Move | None:
        """The move that led here; None at the root."""
        return self._move

    @property
    def position(self) -> Position:
        """The position after that move."""
        return self._position

    @property
    def parent(self) -> Node | None:
        """The node before that move; None at the root."""
        return self._parent

    @property
    def children(self) -> list[Node]:
        """One node for each move that was tried from here, oldest first."""
        return list(self._children)

    @property
    def depth(self) -> int:
        """How many moves lead here from the root."""
        return self._depth

    def __reduce__(self) -> tuple[Any, ...]:
        return _node_of, (self._history, self._index)

    def __repr__(self) -> str:
        return f"<Node {self._depth}: {self._move}>" if self._parent else "<Node 0: start>"


class History:
    """Every line of a game that was tried. Read it here; move about in it with `Game.goto`.

    `len(history)` counts its nodes, and a loop over it gives them oldest first.
    """

    def __init__(self, start: Position) -> None:
        self._nodes: list[Node] = []  # oldest first, so a parent comes before its children
        self._current = Node(self, None, None, start)
        self._nodes.append(self._current)
        # From the root through the current node, and on as far as redo would go.
        self._line = [self._current]

    @property
    def root(self) -> Node:
        """The node of the starting position."""
        return self._nodes[0]

    @property
    def current(self) -> Node:
        """The node where the game stands."""
        return self._current

    def svg(self, *, width: int | None = None, positions: bool | None = None) -> Svg:
        """Draw an outline of the tree near the current node, perhaps with each node's cards."""
        from ..pictures.history import history_tree
        from ..pictures.tree_svg import tree_svg

        return tree_svg(history_tree(self), width=width, positions=positions)

    def _grow(self, parent: Node, move: Move | str, joined: bool = False) -> Node:
        """The child for a move, made if it is new. The current node stays where it is."""
        move = legal_move(parent._position, move)
        child = next((child for child in parent._children if child._move is move), None)
        if child is None:
            child = Node(self, parent, move, parent._position.after(move))
            parent._children += (child,)
        if child._index == len(self._nodes):  # new, or left half made by an interrupt
            self._nodes.append(child)
        child._joined = joined
        return child

    def _goto(self, node: Node) -> None:
        """Make a node current, at a cost that depends only on how much of the line changes."""
        if not isinstance(node, Node) or not self._has(node):
            raise SpiderError(f"{node!r:.40} is not a node of this game's history")
        branch, fork = [], node
        while fork._parent and not self._is_on_line(fork):
            fork._parent._redo = fork
            branch.append(fork)
            fork = fork._parent
        if branch:
            self._line[fork._depth + 1 :] = [*reversed(branch), *_redone_after(node)]
        self._current = node

    def _replay_from(self, start: Position) -> None:
        """Play every line again from another start, in the same nodes.

        A line that the new cards make impossible is cut there. If that would be the way to the
        current node, raise and change nothing.
        """
        positions = {self.root: start}
        for node in self._nodes:
            if node._move and node._parent and node._parent in positions:
                try:
                    positions[node] = positions[node._parent].after(node._move)
                except SpiderError as error:
                    if self._is_on_line(node) and node._depth <= self._current._depth:
                        raise SpiderError(
                            f"move {node._depth} ({node._move}) would be illegal: {error}"
                        ) from None

        def take_positions() -> None:
            self._nodes = list(positions)
            for index, (node, position) in enumerate(positions.items()):
                node._index, node._position = index, position
                node._children = tuple(child for child in node._children if child in positions)
                if node._redo not in positions:
                    node._redo = next(iter(node._children), None)
            self._line = [self.root, *_redone_after(self.root)]

        uninterrupted(take_positions)

    def _has(self, node: Node) -> bool:
        return node._index < len(self._nodes) and self._nodes[node._index] is node

    def _is_on_line(self, node: Node) -> bool:
        return node._depth < len(self._line) and self._line[node._depth] is node

    def __len__(self) -> int:
        return len(self._nodes)

    def __iter__(self) -> Iterator[Node]:
        return iter(list(self._nodes))

    # Copies and pickles go through a flat list: a long line would overflow the stack.
    def __getstate__(self) -> tuple[Any, ...]:
        steps = [
            (node._parent._index, node._move, node._joined, node._parent._redo is node)
            for node in self._nodes
            if node._parent
        ]
        return self.root._position, steps, self._line[-1]._index, self._current._index

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        start, steps, tip, current = state
        History.__init__(self, start)
        for parent, move, joined, is_redo in steps:
            child = self._grow(self._nodes[parent], move, joined)
            if is_redo:
                self._nodes[parent]._redo = child
        self._goto(self._nodes[tip])
        self._goto(self._nodes[current])

    def __repr__(self) -> str:
        lines = sum(not node._children for node in self._nodes)
        size = f"{counted(len(self), 'position')} on {counted(lines, 'line')}"
        return f"<History: {size}, at move {self._current._depth}>"

    def _repr_svg_(self) -> str:
        return str(self.svg())


def _redone_after(node: Node) -> Iterator[Node]:
    while node._redo:
        node = node._redo
        yield node


def _node_of(history: History, index: int) -> Node:
    return history._nodes[index]
