"""A state of the user's own in a node: its picture if it draws one, or else its text."""

from __future__ import annotations

import base64
import re
from dataclasses import fields, is_dataclass
from typing import Any, NamedTuple

from ..text import clipped, wrapped
from .boards import board_rows, is_plain_record
from .tree import state_svg, state_text

LONGEST_NAME = 16
WRAP_WIDTH = 66
MOST_ROWS, LONGEST_ROW = 7, 20
IMAGE_SIDE = 54

_ROOT = re.compile(r"<svg\b[^>]*")
_VIEW_BOX = re.compile(r"""viewBox=["'](?:[-\d.]+[ ,]+){2}(\d*\.?\d+)[ ,]+(\d*\.?\d+)""")
_SIDE = r"""\s{}=["'](\d*\.?\d+)[a-z]*["']"""


class Image(NamedTuple):
    """A picture as a `data:` address. A browser runs no script in it, and fetches nothing."""

    address: str
    size: tuple[float, float]


def state_image(state: object) -> Image | None:
    """The picture that a state draws of itself, at the size that it has in a node."""
    picture = state_svg(state)
    root = _ROOT.search(picture or "")
    if not (picture and root):
        return None
    box = _VIEW_BOX.search(root[0])
    sides = [re.search(_SIDE.format(side), root[0]) for side in ("width", "height")]
    sizes = [float(size) for size in (box.groups() if box else [s[1] for s in sides if s])]
    width, height = sizes if len(sizes) == 2 and min(sizes) > 0 else (IMAGE_SIDE, IMAGE_SIDE)
    # A notebook lets a picture do without these two. An image needs them.
    missing = "" if "xmlns=" in root[0] else ' xmlns="http://www.w3.org/2000/svg"'
    missing += "" if "viewBox=" in root[0] else f' viewBox="0 0 {width} {height}"'
    whole = "<svg" + missing + picture[root.start() + len("<svg") :]
    address = (
        "data:image/svg+xml;base64," + base64.b64encode(whole.encode(errors="replace")).decode()
    )
    scale = IMAGE_SIDE / max(width, height)
    return Image(address, (round(width * scale, 1), round(height * scale, 1)))


def state_lines(state: object) -> tuple[list[str], bool]:
    """A state's text, and whether it is a board, whose rows have to line up.

    >>> state_lines((1, 2, 3, 4, 5, 6, 7, 8))
    (['(1, 2, 3, 4,', '5, 6, 7, 8)'], False)
    """
    text = state_text(state).strip("\n")
    rows = board_rows(state) or text.expandtabs(4).splitlines()
    if len(rows) == 1 and len(text) > LONGEST_NAME and is_plain_record(state):
        return _field_lines(state), False
    if len(rows) <= 1:
        return rows if len(text) <= LONGEST_NAME else wrapped(text, WRAP_WIDTH, most_lines=4), False
    rows = _cut_to_size(rows)
    longest = max(map(len, rows))
    return [row.ljust(longest).replace(" ", "\N{NO-BREAK SPACE}") for row in rows], True


def _field_lines(record: Any) -> list[str]:
    names = [f.name for f in fields(record) if f.repr] if is_dataclass(record) else record._fields
    lines = [" ".join(f"{name}={getattr(record, name)}".split()) for name in names]
    return _cut_to_size(lines)


def _cut_to_size(rows: list[str]) -> list[str]:
    return [clipped(row, LONGEST_ROW) for row in rows[:MOST_ROWS]] + ["…"] * (len(rows) > MOST_ROWS)
