"""The words on a node, cut into lines, and the room that they take."""

from __future__ import annotations

import textwrap
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from unicodedata import east_asian_width

from ..looks import TEXT_SIZE
from .tree import TreeNode

LONGEST_LABEL = 16
LABEL_WIDTH = 9
MOST_LABEL_LINES = 4

# Widths in ems, in DejaVu Sans. Other fonts are narrower.
_NARROW = dict.fromkeys(" .,:;'|!/()[]-fijlrtIJ", 0.37)
_WIDE = dict.fromkeys("=+<>≤≥∞\N{MINUS SIGN}#%&@mwMW♠♥♦♣→…", 0.88)
_EMS = _NARROW | _WIDE
FIXED_WIDTH = 0.61 * TEXT_SIZE


def value_text(value: object) -> str:
    """A label's value in few characters.

    >>> [value_text(v) for v in (3.0, 2 / 3, Fraction(1, 3), Fraction(1234, 4567), float("inf"))]
    ['3', '0.667', '1/3', '0.27', '∞']
    """
    if isinstance(value, Fraction) and value.denominator > 999:
        value = float(value)
    if isinstance(value, float):
        digits = f"{value:.3g}" if abs(value) < 100 else f"{value:.6g}"
        return digits.replace("inf", "∞")
    return str(value)


@lru_cache(maxsize=4096)
def text_width(text: str) -> float:
    """Enough pixels for a line of text at `TEXT_SIZE`."""
    return TEXT_SIZE * sum(map(_ems, text))


def _ems(letter: str) -> float:
    if east_asian_width(letter) in "WF":
        return 1.1
    return _EMS.get(letter, 0.72 if letter.isupper() else 0.64)


def clipped(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def wrapped(text: str, width: int, most_lines: int) -> list[str]:
    """Text in a few lines of `width` characters. What does not fit is left out, and "…" says so."""
    if len(text) <= width and text.isprintable():
        return [text] if text else []
    lines = textwrap.wrap(text[: 2 * width * most_lines], width)
    if len(lines) > most_lines:
        lines[most_lines - 1 :] = [clipped(lines[most_lines - 1] + "…", width)]
    return lines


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
        if lines and len(lines[-1]) + len(text) < (LONGEST_LABEL if name == "h" else LABEL_WIDTH):
            lines[-1] += " " + text
        else:
            lines.append(text)
    if unnamed in labels:
        lines.insert(0, value_text(labels[unnamed]))
    return [clipped(line, LONGEST_LABEL) for line in lines[:MOST_LABEL_LINES]]


def edge_text(node: TreeNode) -> str:
    """The move that leads to a node, with its probability if it has one."""
    odds = "" if node.probability is None else f" {value_text(node.probability)}"
    return f"{node.move}{odds}".strip()
