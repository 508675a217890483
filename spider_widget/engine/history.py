"""The history of a game: a tree of every line that was tried.

The package changes a `HistoryTree`. Users get a `History` of it, which only reads, though they may
comment on its nodes.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from ..common.display import ShownAsPicture
from ..common.errors import SpiderError
from ..common.files import FilePath
from ..common.interrupts import uninterrupted
from ..common.wording import counted
from .comments import checked_comment
from .moves import Move
from .position import Position
from .rules import legal_move

if TYPE_CHECKING:
    from ..draw.svg import Svg


class HistoryNode:
    """One position in a game's history, and the move that led to it."""

    __slots__ = (
        "_by_solver",
        "_children",
        "_comment",
        "_depth",
        "_move",
        "_number",
        "_parent",
        "_position",
        "_tree",
    )

    def __init__(
        self, tree: HistoryTree, parent: HistoryNode | None, move: Move | None, position: Position
    ) -> None:
        self._tree = tree
        self._parent = parent
        self._move = move
        self._position = position
        self._children: tuple[HistoryNode, ...] = ()
        self._depth: int = parent.depth + 1 if parent else 0
        self._number = len(tree)
        self._comment = ""
        self._by_solver = False

    @property
    def move(self) -> Move | None:
        """The move that led here; None at the root."""
        return self._move

    @property
    def by_solver(self) -> bool:
        """Whether the solver, which sees hidden cards, played that move before you did."""
        return self._by_solver

    @property
    def position(self) -> Position:
        """The position after that move."""
        return self._position

    @property
    def parent(self) -> HistoryNode | None:
        """The node before that move; None at the root."""
        return self._parent

    @property
    def children(self) -> list[HistoryNode]:
        """One node for each move that was tried from here, oldest first."""
        return list(self._children)

    @property
    def depth(self) -> int:
        """How many moves lead here from the root."""
        return self._depth

    @property
    def comment(self) -> str:
        """Your note on this position, of up to 10,000 characters. Assign "" to remove it.

        Saves and copies keep it. It is not a move, so it does not start the clock.
        """
        return self._comment

    @comment.setter
    def comment(self, text: str) -> None:
        (self._tree.on_comment or self._tree.set_comment)(self, text)

    def __reduce__(self) -> tuple[Any, ...]:
        return _node_of, (self._tree, self._number)

    def __repr__(self) -> str:
        return f"<Node {self._depth}: {self._move}>" if self._parent else "<Node 0: start>"


class HistoryTree:
    """The nodes, and where the game stands among them. Each change is safe to repeat."""

    def __init__(self, start: Position) -> None:
        self.nodes: list[HistoryNode] = []  # oldest first, so a parent comes before its children
        self.root = self.current = HistoryNode(self, None, None, start)
        self.nodes.append(self.root)
        self.line = [self.root]  # through the current node, and on as far as redo would go
        self.redo: dict[HistoryNode, HistoryNode] = {}  # each node's child that was visited last
        self.joined: set[HistoryNode] = set()  # made by the same gesture as the parent's move
        self.regroupings = 0  # how often that has changed for a node that was there already
        self.win = self.root if start.is_won else None  # the oldest node that is won
        # The end of the line that a review holds on to, while the player tries others.
        self.reviewed: HistoryNode | None = None
        # Every comment that was ever set, oldest first: the autosave reads on from where it was.
        self.comment_log: list[tuple[HistoryNode, str]] = []
        # A session takes over `node.comment = ...`, so as to lock, save and tell its listeners.
        self.on_comment: Callable[[HistoryNode, str], None] | None = None
        self.view = History(self)

    @property
    def own_end(self) -> HistoryNode:
        """The end of the game's own line: the reviewed one while the player tries others.

        A try takes its place only by playing out a game that was reviewed in its middle.
        """
        last, end = self.line[-1], self.reviewed
        if end is None or self.is_on_line(end):
            return last
        was_in_mid_game = bool(end.position.stock) and end.position.status == "playing"
        return last if was_in_mid_game and last.position.status != "playing" else end

    def number(self, node: HistoryNode) -> int:
        """A node's place in `nodes`."""
        return node._number

    def is_on_line(self, node: HistoryNode) -> bool:
        return node.depth < len(self.line) and self.line[node.depth] is node

    def line_from(self, node: HistoryNode) -> list[HistoryNode]:
        """A node, and all that redo would go through from there."""
        line = [node]
        while line[-1] in self.redo:
            line.append(self.redo[line[-1]])
        return line

    def grow(
        self, parent: HistoryNode, move: Move | str, joined: bool = False, by_solver: bool = False
    ) -> HistoryNode:
        """The child for a move, made if it is new. The current node stays where it is.

        A move belongs for good to whoever played it first.
        """
        move = legal_move(parent.position, move)
        child = next((child for child in parent._children if child.move is move), None)
        if child is None:
            child = HistoryNode(self, parent, move, parent.position.after(move))
            child._by_solver = by_solver
            parent._children += (child,)
        if child._number == len(self.nodes):  # new, or left half made by an interrupt
            self.nodes.append(child)
        elif joined != (child in self.joined):
            self.regroupings += 1
        if not self.win and child.position.is_won:
            self.win = child
        if joined:
            self.joined.add(child)
        else:
            self.joined.discard(child)
        return child

    def goto(self, node: HistoryNode) -> None:
        """Make a node current, at a cost that depends only on how much of the line changes."""
        self._check_is_here(node)
        fork = node
        while fork.parent and not self.is_on_line(fork):
            self.redo[fork.parent] = fork
            fork = fork.parent
        if fork is not node:
            self.line[fork.depth :] = self.line_from(fork)
        self.current = node

    def comments(self) -> dict[int, str]:
        """The comments, by the numbers of their nodes."""
        nodes = {node for node, _ in self.comment_log if node.comment and node in self}
        return dict(sorted((node._number, node.comment) for node in nodes))

    def set_comment(self, node: HistoryNode, text: str) -> None:
        self._check_is_here(node)
        text = checked_comment(text)

        def note() -> None:
            self.comment_log.append((node, text))
            node._comment = text

        if text != node.comment:
            uninterrupted(note)

    def replay_from(self, start: Position) -> None:
        """Play every line again from another start, in the same nodes.

        A line that the new cards make impossible is cut there. If that would be the way to the
        current node, raise and change nothing.
        """
        positions = {self.root: start}
        for node in self.nodes:
            if node.move and node.parent and node.parent in positions:
                try:
                    positions[node] = positions[node.parent].after(node.move)
                except SpiderError as error:
                    if self.is_on_line(node) and node.depth <= self.current.depth:
                        raise SpiderError(
                            f"move {node.depth} ({node.move}) would be illegal: {error}"
                        ) from None
        uninterrupted(lambda: self._keep_only(positions))

    def _check_is_here(self, node: HistoryNode) -> None:
        if node not in self:
            raise SpiderError(f"{node!r:.40} is not a node of this game's history")

    def _keep_only(self, positions: dict[HistoryNode, Position]) -> None:
        redo = {node: child for node, child in self.redo.items() if child in positions}
        for number, (node, position) in enumerate(positions.items()):
            node._number, node._position = number, position
            node._children = tuple(child for child in node._children if child in positions)
            if node._children:
                redo.setdefault(node, node._children[0])
        self.nodes, self.redo = list(positions), redo
        self.line = self.line_from(self.root)
        self.win = next((node for node in self.nodes if node.position.is_won), None)
        self.reviewed = self.reviewed if self.reviewed in positions else None

    def __contains__(self, node: object) -> bool:
        return isinstance(node, HistoryNode) and node in self.nodes[node._number : node._number + 1]

    def __len__(self) -> int:
        return len(self.nodes)

    def __iter__(self) -> Iterator[HistoryNode]:
        return iter(list(self.nodes))

    # Copies and pickles go through a flat list: a long line would overflow the stack.
    def __getstate__(self) -> tuple[Any, ...]:
        steps = [
            (
                *(parent._number, node.move, node in self.joined, node.by_solver),
                self.redo.get(parent) is node,
            )
            for node in self.nodes
            if (parent := node.parent)
        ]
        tip, current = self.line[-1]._number, self.current._number
        reviewed = self.reviewed and self.reviewed._number
        return self.root.position, steps, tip, current, reviewed, self.comments()

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        start, steps, tip, current, reviewed, comments = state
        HistoryTree.__init__(self, start)
        for parent, move, joined, by_solver, is_redo in steps:
            child = self.grow(self.nodes[parent], move, joined, by_solver)
            if is_redo:
                self.redo[self.nodes[parent]] = child
        self.goto(self.nodes[tip])
        self.goto(self.nodes[current])
        self.reviewed = None if reviewed is None else self.nodes[reviewed]
        for number, text in comments.items():
            self.set_comment(self.nodes[number], text)


class History(ShownAsPicture):
    """Every line of a game that was tried. Read it here; move about in it with `Game.goto`.

    `len(history)` counts its nodes, and a loop over it gives them oldest first.
    """

    def __init__(self, tree: HistoryTree) -> None:
        self._tree = tree

    @property
    def root(self) -> HistoryNode:
        """The node of the starting position."""
        return self._tree.root

    @property
    def current(self) -> HistoryNode:
        """The node where the game stands."""
        return self._tree.current

    def svg(
        self, *, width: int | None = None, positions: bool | None = None, slide: bool = False
    ) -> Svg:
        """Draw an outline of the tree near the current node, with its cards if `positions`.

        Four or more moves without a fork or a comment are one edge. `slide` makes it 16:9.
        """
        from ..draw.trees.history import history_tree
        from ..draw.trees.page import Options
        from ..draw.trees.pictures import tree_svg

        return tree_svg(
            history_tree(self._tree), Options(width=width, positions=positions, slide=slide)
        )

    def save(
        self,
        path: FilePath,
        *,
        steps: Sequence[int] | None = None,
        seconds: float = 1,
        width: int | None = None,
        slide: bool = False,
    ) -> None:
        """Save the moves played as an animated .gif, or the outline as .svg or .png.

        `steps` chooses positions by their depth, and `seconds` is the time that each is shown.
        """
        from ..draw.trees.page import Options
        from ..draw.trees.pictures import save_history

        save_history(path, self._tree, Options(width=width, slide=slide), steps, seconds)

    def __len__(self) -> int:
        return len(self._tree)

    def __iter__(self) -> Iterator[HistoryNode]:
        return iter(self._tree)

    def __reduce__(self) -> tuple[Any, ...]:
        return getattr, (self._tree, "view")

    def __repr__(self) -> str:
        lines = sum(not node.children for node in self)
        size = f"{counted(len(self), 'position')} on {counted(lines, 'line')}"
        return f"<History: {size}, at move {self.current.depth}>"


def tree_behind(history: History) -> HistoryTree:
    return history._tree


def _node_of(tree: HistoryTree, number: int) -> HistoryNode:
    return tree.nodes[number]
