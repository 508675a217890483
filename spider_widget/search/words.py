"""Counts, names and moves as they stand in a sentence."""

from collections.abc import Iterable, Iterator
from itertools import count, product
from string import ascii_uppercase
from typing import Final

from ..common.wording import counted, number_text

_SMALL: Final = "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"


def children_text(number: int, kind: str = "") -> str:
    """Such as "two children", or "one new child"."""
    many = _SMALL[number] if number < len(_SMALL) else f"{number:,}"
    return " ".join(filter(None, [many, kind, "child" if number == 1 else "children"]))


def length_text(moves: int, cost: float | None) -> str:
    """Such as "in 3 moves at a cost of 8". A cost of 1 for each move goes without saying."""
    return f"in {counted(moves, 'move')}" + f" at a cost of {number_text(cost)}" * (cost != moves)


def line_text(moves: Iterable[object]) -> str:
    return " ".join(map(str, moves))


def letter_names() -> Iterator[str]:
    """A to Z, and then AA, AB and so on."""
    return ("".join(word) for size in count(1) for word in product(ascii_uppercase, repeat=size))


def sentence(text: str) -> str:
    """Our own words with a capital and a full stop."""
    return f"{text[:1].upper()}{text[1:].removesuffix('.')}."
