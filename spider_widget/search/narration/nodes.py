"""The nodes of the tree that a log describes."""

from collections.abc import Callable
from functools import cached_property

from ...pictures.tree import Mark, Tree, TreeNode
from ..log import Log
from ..problem import Node
from .words import name_of


class Nodes:
    """Numbers the nodes of a log, and makes the `TreeNode` of each."""

    def __init__(self, log: Log, label: Callable[[Node, TreeNode], None]) -> None:
        self.log, self.label = log, label
        self.first = int(bool(log.rounds))  # rounds hang side by side from a copy of the start
        self.index: dict[Node, int] = {}
        self.goal: int | None = None
        for _, mark, node in log.events:
            if mark is Mark.FRONTIER:
                self.index[node] = self.first + len(self.index)
            elif mark is Mark.WINNING:
                self.goal = self.index[node]

    @cached_property
    def drawn(self) -> list[TreeNode]:
        log, index = self.log, self.index
        drawn = [TreeNode(state=log.events[0].node.state)] * self.first
        for step, mark, node in log.events:
            if mark is Mark.FRONTIER:
                if node.parent:
                    drawn.append(TreeNode(index[node.parent], str(node.action), state=node.state))
                else:
                    parent = 0 if self.first else None
                    drawn.append(TreeNode(parent, log.rounds.get(node, ""), state=node.state))
            drawn[index[node]].changes.append((step, mark))
        for node, twin in log.twins.items():
            drawn[index[node]].same_as = index[twin]
        for node, number in index.items():
            self.label(node, drawn[number])
        return drawn

    def name(self, node: Node) -> str:
        return name_of(self.drawn, self.index[node], self.first)

    def tree(self, summary: str) -> Tree:
        return Tree(self.drawn, self.log.title, summary, self.goal)
