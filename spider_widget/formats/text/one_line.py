"""A position on one line: `[ranks: 3 / a: (3S) AS / b: 2S / c:]`.

Logs put words before it, tables cut it short and mail wraps it. The brackets show that it is whole.
Between them a line end is a space, and nothing is passed over as a comment or a title.
"""

import re
from collections.abc import Iterator
from typing import Final

from ...engine.errors import NotationError
from .draft import SETTINGS, Place, at_place
from .titles import lists_cards
from .words import quoted, without_comment

_EXAMPLE: Final = "'[ranks: 3 / a: 3S AS / b: 2S]'"
_LABEL: Final = re.compile(rf"\b({'|'.join(SETTINGS)}|stock|[a-j])\s?:", re.IGNORECASE)
_OPENING: Final = re.compile(rf"\[(?=(?:[^][]*/)?\s*+{_LABEL.pattern})", re.IGNORECASE)
# A label, but not as in C:\logs, or one of the other ways to state what has a default.
_STRAY: Final = re.compile(
    rf"{_LABEL.pattern}(?!\\)|\bfinished ?:|\bdeal[-_ ]?on(?:to)?[-_ ]?empty", re.IGNORECASE
)
# A slash before a column, or after a setting. Any other may be a slip between two cards.
_SLASHED: Final = re.compile(
    rf":[^:/]*+/\s*+(?:[a-j]|stock):|\b(?:{'|'.join(SETTINGS)}):[^:/\n]* /", re.IGNORECASE
)


def is_one_line(lines: list[str]) -> bool:
    """Whether a text was meant as one line, even if it has lost a bracket."""
    bare = "\n".join(map(without_comment, lines))
    # A comment beside cards is no position, but a log's "game #5" may come before one.
    text = bare if lists_cards(bare) else "\n".join(lines)
    return bool(_OPENING.search(text) or _SLASHED.search(bare))


def parts_of(lines: list[str]) -> Iterator[tuple[str, Place]]:
    """What stands between the slashes."""
    for number, text in enumerate(_in_brackets(" ".join(lines)).split("/"), start=1):
        part = " ".join(text.split())
        label = _LABEL.match(part)
        place = Place(number, label[1] if label else "")
        with at_place(place):
            if not part:
                raise NotationError("it is empty: put one slash between two parts")
            if not label:
                raise NotationError(f"{quoted(part)} needs a label, such as 'a:' or 'stock:'")
            if "#" in part.replace("##", ""):
                raise NotationError("put a comment after the ], and write ## for a face-down card")
            if "?" in part.replace("??", ""):  # half of one that was wrapped would count twice
                raise NotationError("write ?? for an unknown card")
        yield part, place


def _in_brackets(text: str) -> str:
    if not (opening := _OPENING.search(text)):
        raise NotationError(f"a position on one line stands in square brackets, as in {_EXAMPLE}")
    if _OPENING.search(text, opening.end()):
        raise NotationError("there is more than one position in brackets: give one at a time")
    inside, closing, after = text[opening.end() :].partition("]")
    if not closing or "..." in inside:
        sign = "'...' stands for some of it" if closing else "its closing ] is missing"
        raise NotationError(f"the position was cut short: {sign}")
    outside = f"{text[: opening.start()]} {after}"
    if label := _STRAY.search(outside):
        raise NotationError(
            f"{quoted(outside[label.start() :])} is outside the brackets: "
            "put it inside if it is part of the position, or else remove it"
        )
    return inside
