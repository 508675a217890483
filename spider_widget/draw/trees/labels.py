"""The numbers on a node and the text on its edge, in few letters."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction

from ..text import clipped
from .tree import TreeNode

SHORT_LINE, LONGEST_LINE = 9, 16
MOST_LINES = 4


def value_text(value: object) -> str:
    """A label's value.

    >>> [value_text(v) for v in (3.0, 2 / 3, Fraction(1, 3), Fraction(1234, 4567), float("inf"))]
    ['3', '0.667', '1/3', '0.27', '∞']
    """
    if isinstance(value, Fraction) and value.denominator > 999:
        value = float(value)
    if isinstance(value, float):
        digits = f"{value:.3g}" if abs(value) < 100 else f"{value:.6g}"
        return digits.replace("inf", "∞")
    return str(value)


def label_lines(labels: Mapping[str, object], unnamed: str) -> list[str]:
    """Labels in short lines. The one called `unnamed` comes first, and the legend names it.

    >>> label_lines({"g": 1, "h": 4, "f": 5, "value": 0.5}, "value")
    ['0.5', 'g=1 h=4', 'f=5']
    """
    lines: list[str] = []
    for name, value in labels.items():
        if name == unnamed:
            continue
        text = f"{name}={value_text(value)}"
        # g and h share a line, or the levels of a road map's tree would touch.
        if lines and len(lines[-1]) + len(text) < (LONGEST_LINE if name == "h" else SHORT_LINE):
            lines[-1] += " " + text
        else:
            lines.append(text)
    if unnamed in labels:
        lines.insert(0, value_text(labels[unnamed]))
    return [clipped(line, LONGEST_LINE) for line in lines[:MOST_LINES]]


def edge_text(node: TreeNode) -> str:
    """The move that leads to a node, with its probability if it has one."""
    odds = "" if node.probability is None else f" {value_text(node.probability)}"
    return f"{node.move}{odds}".strip()
