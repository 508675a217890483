"""What the questions on games and on problems both hand to a worksheet."""

from collections.abc import Iterator
from itertools import count, product
from string import ascii_uppercase
from typing import Any, Final, NamedTuple

from ...draw.sheets.page import Figure, Form

LONGEST_MOVE: Final = 12


class SheetDraft(NamedTuple):
    """One way to set a question. A worksheet takes the first that fits its page."""

    form: Form
    figures: list[Figure]
    answers: dict[str, Any]


def letter_names() -> Iterator[str]:
    """A to Z, and then AA, AB and so on."""
    return ("".join(word) for size in count(1) for word in product(ascii_uppercase, repeat=size))
