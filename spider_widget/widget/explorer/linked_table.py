"""Takes a table to a node of an explorer's tree."""

from __future__ import annotations

from functools import reduce
from typing import TYPE_CHECKING

from ...common.errors import SpiderError
from ...draw.trees.tree import Tree, TreeNode
from ...engine.position import Position
from ...game import Game, session_of
from .pane import Pane

if TYPE_CHECKING:
    from ..table.widget import SpiderWidget


def send_table(table: SpiderWidget, pane: Pane, key: int) -> None:
    """Move the table's game to a node if its line leads there; otherwise begin another game."""
    if table.comm is None:
        raise SpiderError("it has been closed or replaced, so run the explorer's cell again")
    if pane.history and pane.history.view is table.game.history:
        table.game.goto(pane.history.nodes[key])
        return
    start, moves = _line_to(pane.excerpt.tree, pane.node(key))
    with session_of(table.game).lock:
        if all(node.position != start for node in session_of(table.game).line):
            table.game = Game(position=start)
        session = session_of(table.game)
        with session.demonstration():
            if moves:  # so that a win reached this way does not count as unaided
                session.count_help("solves")
            session.goto(next(node for node in session.line if node.position == start), then=moves)


def _line_to(tree: Tree, node: TreeNode) -> tuple[Position, list[str]]:
    """The earliest position from which moves alone lead to a node, and those moves."""
    if node.position is None:
        raise SpiderError("this node has no position of Spider to show")
    start, moves = node.position, list[str]()
    while node.parent is not None:
        before = tree.nodes[node.parent].position
        if before is None or not _leads(before, node.move, start):
            break
        moves[:0] = node.move.split()
        start, node = before, tree.nodes[node.parent]
    return start, moves


def _leads(before: Position, edge: str, after: Position) -> bool:
    """Whether an edge is moves. It may be a card that chance turns up, or a new round."""
    try:
        return reduce(Position.after, edge.split(), before) == after
    except SpiderError:
        return False
