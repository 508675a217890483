"""Turns the log of any search into a tree that can be drawn, once somebody wants to see it."""

from abc import ABC, abstractmethod
from collections import defaultdict
from functools import cached_property
from numbers import Integral, Real
from typing import Any, Final

from ...draw.trees.tree import Lazy, Mark, NodeKind, Step, Tree, TreeNode, state_text
from ..nodes import Node
from ..words import line_text
from .log import Log, MarkName

LONGEST_NAME: Final = 24

Row = dict[str, Any]


class Steps(ABC):
    """Numbers the nodes of a log. A subclass labels them, and says what each step does."""

    labels_by_line = False  # rather than by state, which two nodes may share

    def __init__(self, log: Log) -> None:
        self.log = log
        self.letters: dict[Node, str] = {}  # of the inner nodes of nested lists
        self._drawn: dict[int, TreeNode] = {}

    @abstractmethod
    def last_step(self) -> int: ...

    @abstractmethod
    def step(self, number: int) -> Step: ...

    @abstractmethod
    def label(self, node: Any, drawn: TreeNode) -> None: ...

    def rows(self) -> list[Row]:
        return [self.row(number) for number in range(self.last_step() + 1)]

    def row(self, number: int) -> Row:
        """A step as plain data. A subclass adds the figures of its search."""
        step = self.step(number)
        node = None if step.focus is None else self.nodes[step.focus]
        return self.row_about(number, node, step.sentence) | step.counts

    def row_about(self, number: int, node: Node | None, sentence: str) -> Row:
        name = self.label_of(node) if node else None
        path = [plain(move) for move in node.solution()] if node else None
        return {"step": number, "node": name, "sentence": sentence, "path": path}

    def label_of(self, node: Node) -> str:
        """What data calls a node: its letter, its state, or its line of moves.

        The leaf B2 is B's second child. Unlike a `name`, this is never shortened.
        """
        if node in self.letters:
            return self.letters[node]
        if node.parent in self.letters:
            return f"{self.letters[node.parent]}{node.action + 1}"
        state = "" if self.labels_by_line else state_text(node.state)
        return state or line_text(node.solution()) or "the start"

    def tree(self) -> Tree:
        log, index = self.log, self.index
        tree = Tree(Lazy(len(self.nodes), self._tree_node), log.title, log.summary, map=log.map)
        tree.line_end = index[log.line_end] if log.line_end else None
        tree.rounds = [index[root] for root in log.rounds if root in index]
        tree.steps = Lazy(self.last_step() + 1, self.step)
        return tree

    @cached_property
    def marks(self) -> dict[Node, list[tuple[int, MarkName]]]:
        """Each node's steps and marks. The first is its coming."""
        marks = defaultdict(list)
        for step, mark, node in self.log.events:
            marks[node].append((step, mark))
        return dict(marks)

    @cached_property
    def nodes(self) -> list[Node]:
        """In the order of their coming. Rounds hang side by side from a copy of the start."""
        top = [Node(self.log.events[0].node.state)] if self.log.rounds else []
        return [*top, *self.marks]

    @cached_property
    def index(self) -> dict[Node, int]:
        return {node: number for number, node in enumerate(self.nodes)}

    def name(self, node: Node) -> str:
        """What a sentence calls a node: its letter, a short state, or its last moves."""
        if not self.letters:
            return self._short_name(node)
        return self.letters.get(node) or f"the leaf {self._short_name(node)}"

    def _short_name(self, node: Node) -> str:
        text = state_text(node.state)
        if text.strip() and len(text) <= LONGEST_NAME and "\n" not in text:
            return f"“{text}”" if text.endswith(".") else text  # or it runs into a full stop
        line = line_text(node.solution()[-3:])
        if node.depth > 3 or len(line) > LONGEST_NAME:
            return f"…{line[-LONGEST_NAME:]}"
        return line if node.parent else "the start"

    def _tree_node(self, number: int) -> TreeNode:
        if number not in self._drawn:
            node = self.nodes[number]
            drawn = TreeNode(state=node.state, probability=node.probability)
            drawn.kind = NodeKind(node.side or "plain")
            if node.parent:
                drawn.parent, drawn.move = self.index[node.parent], str(node.action)
            elif node in self.log.rounds:
                drawn.parent, drawn.move = 0, self.log.rounds[node]
            if twin := self.log.twins.get(node):
                drawn.same_as = self.index.get(twin)
            if node in self.marks:
                drawn.changes = [(step, Mark(mark)) for step, mark in self.marks[node]]
                self.label(node, drawn)
            self._drawn[number] = drawn
        return self._drawn[number]


def plain(value: object) -> int | float | str | None:
    """A number or a move as a type that `json` and `csv` can write."""
    if isinstance(value, Real):
        return int(value) if isinstance(value, Integral) else float(value)
    return None if value is None else str(value)
