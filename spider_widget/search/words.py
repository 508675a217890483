"""Numbers and nodes as they stand in the sentence of a step."""

from collections.abc import Sequence
from fractions import Fraction
from math import inf
from typing import Any, Final

from ..draw.trees.tree import TreeNode, state_text
from ..engine.position import Position

LONGEST_NAME: Final = 24
_SMALL: Final = "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"


def number_text(value: Any) -> str:
    if value in (inf, -inf):
        return "∞" if value > 0 else "-∞"
    if isinstance(value, int) or (isinstance(value, Fraction) and value.denominator < 10_000):
        return str(value)
    return f"{float(value):.6g}" if abs(value) >= 1_000 else f"{float(value):.4g}"


def children_text(number: int, kind: str = "") -> str:
    """Such as "two children", or "one new child"."""
    many = _SMALL[number] if number < len(_SMALL) else f"{number:,}"
    return " ".join(filter(None, [many, kind, "child" if number == 1 else "children"]))


def name_of(nodes: Sequence[TreeNode], index: int, root_depth: int = 0) -> str:
    """A node's state if that is a short text, and else the last moves of its line."""
    node = nodes[index]
    text = "" if isinstance(node.state, Position) else state_text(node.state)
    if text.strip() and len(text) <= LONGEST_NAME and "\n" not in text:
        return text
    moves: list[str] = []
    while node.parent is not None and len(moves) < 4 + root_depth:
        moves.append(node.move)
        node = nodes[node.parent]
    if node.parent is None:
        moves = moves[: len(moves) - root_depth]
    line = " ".join(reversed(moves[:3]))
    if len(moves) > 3 or len(line) > LONGEST_NAME:
        return f"…{line[-LONGEST_NAME:]}"
    return line if moves else "the start"


def sentence(text: str) -> str:
    """Our own words with a capital and a full stop."""
    return f"{text[:1].upper()}{text[1:].removesuffix('.')}."
