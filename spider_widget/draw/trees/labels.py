"""The numbers on a node and the text on its edge, in few letters."""

from __future__ import annotations

from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction

from ...common.wording import number_text
from ..text import clipped
from .tree import TreeNode

SHORT_LINE, LONGEST_LINE = 9, 16
MOST_LINES = 4
LONGEST_NUMBER, LONGEST_OWN_NAME = 9, 24


def label_lines(labels: Mapping[str, object], unnamed: str) -> list[str]:
    """Labels in short lines. The one called `unnamed` comes first, and the legend names it.

    >>> label_lines({"g": 1, "h": 4, "f": 5, "value": 0.5}, "value")
    ['0.5', 'g=1 h=4', 'f=5']
    """
    lines: list[str] = []
    for name, value in labels.items():
        if name == unnamed:
            continue
        text = f"{name}={number_text(value)}"
        # g and h share a line, or the levels of a road map's tree would touch.
        if lines and len(lines[-1]) + len(text) < (LONGEST_LINE if name == "h" else SHORT_LINE):
            lines[-1] += " " + text
        else:
            lines.append(text)
    if unnamed in labels:
        lines[:0] = number_text(labels[unnamed]).split("\n")
    return [clipped(line, LONGEST_LINE) for line in lines[:MOST_LINES]]


def own_text(value: object) -> str:
    """A user's value. It says so if it is rounded or cut short.

    >>> [own_text(v) for v in (3.0, 0.9999, 2 / 3, 10**20 + 1, float("-inf"), True)]
    ['3', '0.9999', '≈0.6667', '≈1.00e+20', '-∞', 'True']
    """
    if isinstance(value, int) and abs(value) >= 10**LONGEST_NUMBER:
        return f"≈{Decimal(value):.3g}"  # it may be too large for a float, or for `str`
    if not isinstance(value, float | Fraction):
        return clipped(" ".join(str(value).split()), LONGEST_LINE)
    exact = str(value).removesuffix(".0").replace("inf", "∞")
    return exact if len(exact) <= LONGEST_NUMBER else f"≈{number_text(float(value))}"


def own_label_lines(labels: Mapping[str, object]) -> list[str]:
    """A user's variables, each with its name. Our own two labels have no "=", and so are bold.

    >>> own_label_lines({"returns": 3, "value": 1 / 3, "g": 1, "h": 4, "order": 7, "#": 2})
    ['#2', 'value≈0.3333', 'g=1 h=4', 'order=7', 'returns 3']
    """
    lines: list[str] = []
    for name, value in labels.items():
        if name in ("#", "returns"):
            continue
        text = f"{clipped(name, LONGEST_OWN_NAME)}={own_text(value)}".replace("=≈", "≈", 1)
        if lines and len(lines[-1]) + len(text) < SHORT_LINE:
            lines[-1] += " " + text
        else:
            lines.append(text)
    if "#" in labels:
        lines.insert(0, f"#{labels['#']}")
    if "returns" in labels:
        lines.append(f"returns {own_text(labels['returns'])}")
    return lines


def is_bold(line: str) -> bool:
    """Whether a line of labels gives no variable a value. js/src/explorer/painting.ts agrees."""
    return line.startswith("returns ") or not ("=" in line or "≈" in line)


def edge_text(node: TreeNode) -> str:
    """The move that leads to a node, with its probability if it has one.

    >>> [edge_text(TreeNode(0, move, probability=Fraction(2, 3))) for move in ("", "4♠", "2")]
    ['2/3', '4♠ 2/3', '2 (2/3)']
    """
    if node.probability and node.out_of:
        return f"{node.move} ({node.probability * node.out_of}/{node.out_of})"
    odds = "" if node.probability is None else number_text(node.probability)
    could_be_mixed_number = odds and node.move[-1:].isdigit()
    return f"{node.move} ({odds})" if could_be_mixed_number else f"{node.move} {odds}".strip()
