"""The nodes of the tree that a log describes."""

from collections import defaultdict
from collections.abc import Callable

from ...draw.trees.tree import Lazy, Mark, Tree, TreeNode
from ..problems.problem import Node
from ..words import name_of
from .log import Log


class Nodes:
    """Numbers the nodes of a log, and makes the `TreeNode` of each that is asked for."""

    def __init__(self, log: Log, label: Callable[[Node, TreeNode], None]) -> None:
        self.log, self.label = log, label
        self.first = int(bool(log.rounds))  # rounds hang side by side from a copy of the start
        self.nodes = [log.events[0].node] * self.first
        self.came = [0] * self.first  # the step at which each was generated
        self.later: dict[Node, list[tuple[int, Mark]]] = defaultdict(list)
        for step, mark, node in log.events:
            if mark is Mark.FRONTIER:
                self.nodes.append(node)
                self.came.append(step)
            else:
                self.later[node].append((step, mark))
        self.index = dict(zip(self.nodes, range(len(self.nodes)), strict=True))
        wins = (node for _, mark, node in reversed(log.events) if mark is Mark.WINNING)
        self.goal = next((self.index[node] for node in wins), None)
        self._made = {0: TreeNode(state=self.nodes[0].state)} if self.first else {}
        self.drawn = Lazy(len(self.nodes), self._drawn)

    def name(self, node: Node) -> str:
        return name_of(self.drawn, self.index[node], self.first)

    def tree(self, summary: str) -> Tree:
        rounds = [self.index[root] for root in self.log.rounds if root in self.index]
        return Tree(self.drawn, self.log.title, summary, self.goal, rounds=rounds)

    def _drawn(self, index: int) -> TreeNode:
        if index not in self._made:
            node = self.nodes[index]
            drawn = TreeNode(state=node.state)
            if node.parent:
                drawn.parent, drawn.move = self.index[node.parent], str(node.action)
            elif self.first:
                drawn.parent, drawn.move = 0, self.log.rounds[node]
            drawn.changes = [(self.came[index], Mark.FRONTIER), *self.later.get(node, ())]
            if twin := self.log.twins.get(node):
                drawn.same_as = self.index[twin]
            self.label(node, drawn)
            self._made[index] = drawn
        return self._made[index]
