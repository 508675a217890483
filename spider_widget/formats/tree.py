"""A history tree as flat lines of moves, so that no length of game needs nesting.

Nodes are numbered in the order they were made, from 0 for the start. A line names the node that
it grows from, and each of its moves makes the next node.
"""

import re
from collections.abc import Iterator
from typing import Final

from ..common.errors import SpiderError
from ..engine.errors import NotationError
from ..engine.history import HistoryNode, HistoryTree
from .text import MOST_MOVES

_MOVES_A_LINE: Final = 14  # keeps a record's lines short enough to read
_JOIN: Final = "+"  # before a move that one gesture made together with the last
_BY_SOLVER: Final = "*"  # after a move that the solver played
_MOVE: Final = re.compile(r"(\+?)([^\s+]+|\+)")


def lines_of(history: HistoryTree, first: int = 1) -> Iterator[tuple[int, str]]:
    """The lines that make the nodes from number `first` on."""
    origin, words = 0, list[str]()
    for number, node in enumerate(history.nodes[first:], start=first):
        parent = history.number(node.parent or node)
        if words and (parent != number - 1 or len(words) == _MOVES_A_LINE):
            yield origin, "".join(words).lstrip()
            words = []
        if not words:
            origin = parent
        before = _JOIN if node in history.joined else " "
        words.append(f"{before}{node.move}{_BY_SOLVER * node.by_solver}")
    if words:
        yield origin, "".join(words).lstrip()


def grow_line(history: HistoryTree, node: HistoryNode, moves: str) -> list[HistoryNode]:
    """Replay a line through the engine, and return the node for each of its moves.

    Records may hold a move twice from one node. Both numbers then stand for the same node.
    """
    nodes = []
    for found in _MOVE.finditer(moves):
        joined, word = found.groups()
        move = word.removesuffix(_BY_SOLVER)
        try:
            child = history.grow(
                node, move, bool(joined) and node is not history.root, move != word
            )
        except SpiderError as error:
            raise NotationError(
                f"move {node.depth + 1} ({move!a:.30}) is illegal: {error}"
            ) from None
        history.redo.setdefault(node, child)
        nodes.append(node := child)
    return nodes


def count_moves(moves: str) -> int:
    """How many moves a line has, counted no further than one past the limit."""
    return len(moves.replace(_JOIN, " ").split(maxsplit=MOST_MOVES))


def redo_choices(history: HistoryTree) -> list[int]:
    """The nodes that redo goes to where it does not go to the oldest child."""
    choices = ((node, history.redo[node]) for node in history if node in history.redo)
    return [history.number(child) for node, child in choices if child is not node.children[0]]


def settle(history: HistoryTree, choices: list[HistoryNode], current: HistoryNode) -> None:
    """Finish a history that was grown from lines."""
    for node in choices:
        if node.parent:
            history.redo[node.parent] = node
    history.goto(history.redo.get(history.root, history.root))
    history.goto(current)
