"""Cut a text into what is read at a time: its lines, or the parts of a position on one line."""

import re
from collections.abc import Iterator
from typing import Final

from ...engine.errors import NotationError
from .draft import Place, at_place
from .words import without_comment

LONGEST_LINE: Final = 5_000

# Any other slash may belong to a title, as in a date.
_SLASH_BETWEEN_LABELS: Final = re.compile(r":[^:/]*+/ *+(?:[a-z]|stock) ?:", re.IGNORECASE)
_LABEL: Final = re.compile(r" *+(\w{1,13}) ?:")
_SURROUNDINGS: Final = " \t,;.|`*\"'\u2018\u2019\u201c\u201d\xab\xbb"  # in a cell or a message


def parts_of(lines: list[str]) -> Iterator[tuple[str, Place]]:
    """Each line or part, without its comment."""
    for number, line in enumerate(lines, start=1):
        if not line.strip(" \t,;"):
            continue
        if len(line) > LONGEST_LINE:
            with at_place(Place(number)):
                raise NotationError(f"too long: the limit is {LONGEST_LINE:,} characters")
        parts = list(_between_slashes(line))
        if _SLASH_BETWEEN_LABELS.search("/".join(parts)):
            for index, part in enumerate(parts, start=1):
                label = _LABEL.match(part)
                yield part.strip(), Place(number, index, label[1] if label else "")
        else:
            yield without_comment(line).rstrip(), Place(number)


def _between_slashes(line: str) -> Iterator[str]:
    bare = line.partition("//")[0].lstrip(_SURROUNDINGS + ">").rstrip(_SURROUNDINGS)
    for part in bare.split("/"):
        yield (kept := without_comment(part))
        if "#" in part[len(kept) :]:
            return  # a comment takes the rest of the line
