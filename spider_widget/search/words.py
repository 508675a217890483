"""Numbers and moves as they stand in a sentence."""

from collections.abc import Iterable
from fractions import Fraction
from math import inf
from typing import Any, Final

from ..common.wording import counted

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


def length_text(moves: int, cost: float | None) -> str:
    """Such as "in 3 moves at a cost of 8". A cost of 1 for each move goes without saying."""
    return f"in {counted(moves, 'move')}" + f" at a cost of {number_text(cost)}" * (cost != moves)


def line_text(moves: Iterable[object]) -> str:
    return " ".join(map(str, moves))


def sentence(text: str) -> str:
    """Our own words with a capital and a full stop."""
    return f"{text[:1].upper()}{text[1:].removesuffix('.')}."
