"""Takes a table to a node of an explorer's tree."""

from __future__ import annotations

from functools import reduce

from ...common.errors import SpiderError
from ...draw.trees.tree import Tree, TreeNode
from ...engine.position import Position
from ...game import Game, session_of
from ...session import Session
from ..table.widget import SpiderWidget, preview_on
from .pane import Pane


def send_table(table: SpiderWidget, pane: Pane, key: int) -> None:
    """Move the table's game to a node if its line leads there.

    Otherwise begin another game or, if that would take a player's game away, only show the node.
    """
    if table.comm is None:
        raise SpiderError("it has been closed or replaced, so run the explorer's cell again")
    preview_on(table, None)
    if pane.history and pane.history.view is table.game.history:
        table.game.goto(pane.history.nodes[key])
        return
    tree, session = pane.excerpt.tree, session_of(table.game)
    start, moves = _line_to(tree, pane.node(key))
    with session.lock:
        if all(node.position != start for node in session.line):
            if _is_a_players(session, tree):
                preview_on(table, pane.node(key).position)
                return
            table.game = Game(position=start)
            session = session_of(table.game)
            session.is_begun_by_explorer = True
        with session.demonstration():
            if moves:  # so that a win reached this way does not count as unaided
                session.count_help("solves")
            session.goto(next(node for node in session.line if node.position == start), then=moves)


def _is_a_players(session: Session, tree: Tree) -> bool:
    """Whether someone has played or written in a game, or has asked for this tree of it."""
    history = session.record.history
    if any(node.comment or (node.parent and not node.by_solver) for node in history):
        return True
    root = tree.nodes[0].position
    if root is None or session.is_begun_by_explorer:
        return False
    return root.masked() in (node.position.masked() for node in history)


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
