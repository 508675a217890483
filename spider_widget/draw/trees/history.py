"""A game's history as a drawable tree. However long it is, the part near the present is kept."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable

from ...common.wording import counted
from ...engine.history import HistoryNode, HistoryTree
from .tree import END_MARKS, Tree, TreeNode

OUTLINE_NODES = 60
OUTLINE_REACH = 7
SHORTEST_FOLD = 4


def history_tree(history: HistoryTree) -> Tree:
    """An outline for a small picture: a long stretch of moves without a fork is a single edge."""

    def is_landmark(node: HistoryNode) -> bool:
        is_end = node is history.current or node.parent is None
        return is_end or len(node.children) != 1 or bool(node.comment)

    def landmark_from(node: HistoryNode, *, upward: bool) -> HistoryNode:
        while not is_landmark(node):
            node = node.parent if upward and node.parent else node.children[0]
        return node

    def next_shown(node: HistoryNode, *, upward: bool) -> HistoryNode:
        top, bottom = landmark_from(node, upward=True), landmark_from(node, upward=False)
        if bottom.depth - top.depth < SHORTEST_FOLD:
            return node
        return top if upward else bottom

    def neighbours(node: HistoryNode) -> Iterable[HistoryNode]:
        if node.parent:
            yield next_shown(node.parent, upward=True)
        for child in node.children:
            yield next_shown(child, upward=False)

    return tree_of(history, _nearest(history, neighbours, OUTLINE_NODES, OUTLINE_REACH))


def nodes_near_present(history: HistoryTree, count: int) -> list[HistoryNode]:
    """The `count` nodes that are the fewest undos and redos away, oldest first."""

    def neighbours(node: HistoryNode) -> Iterable[HistoryNode]:
        return [node.parent, *node.children] if node.parent else node.children

    return _nearest(history, neighbours, count, reach=count)


def _nearest(
    history: HistoryTree,
    neighbours: Callable[[HistoryNode], Iterable[HistoryNode]],
    count: int,
    reach: int,
) -> list[HistoryNode]:
    distance = {history.current: 0}
    queue = deque(distance)
    while queue and distance[node := queue.popleft()] < reach:
        for other in neighbours(node):
            if other not in distance and len(distance) < count:
                distance[other] = distance[node] + 1
                queue.append(other)
    return sorted(distance, key=history.number)


def tree_of(history: HistoryTree, nodes: list[HistoryNode]) -> Tree:
    """The tree of some nodes, oldest first. Each hangs from its nearest ancestor among them."""
    index_of = {node: index for index, node in enumerate(nodes)}
    drawn, covered = [], 1
    for node in nodes:
        above = None if node is nodes[0] else node.parent
        while above and above not in index_of:
            above = above.parent
        moves = node.depth - above.depth if above else 0
        covered += moves
        mark = END_MARKS.get(node.position.status)
        drawn.append(
            TreeNode(
                parent=index_of[above] if above else None,
                move=counted(moves, "move") if moves > 1 else str(node.move or ""),
                state=node.position,
                labels={"moves played": node.depth},
                changes=[(0, mark)] if mark else [],
                comment=node.comment,
            )
        )
    return Tree(
        drawn,
        title="History",
        summary=f"{counted(len(history), 'position')}; now at move {history.current.depth:,}",
        line_end=index_of[history.current],
        omitted=0 if covered == len(history) else len(history) - len(nodes),
    )
