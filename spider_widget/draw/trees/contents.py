"""What a node holds at every step: its move, its comment, and its state as a picture or as text."""

from __future__ import annotations

import base64
import re
from dataclasses import dataclass, fields, is_dataclass, replace
from typing import Any, NamedTuple

from ...engine.position import Position
from ..text import clipped, text_width, wrapped
from .boards import board_rows, is_plain_record
from .labels import edge_text
from .tree import TreeNode, state_text

LONGEST_NAME = 16
WRAP_WIDTH, WORD_WIDTH, COMMENT_WIDTH = 66, 100, 125
MOST_ROWS, LONGEST_ROW = 7, 20
IMAGE_SIDE = 54

_ROOT = re.compile(r"<svg\b[^>]*")
_VIEW_BOX = re.compile(r"""viewBox=["'](?:[-\d.]+[ ,]+){2}(\d*\.?\d+)[ ,]+(\d*\.?\d+)""")
_SIDE = r"""\s{}=["'](\d*\.?\d+)[a-z]*["']"""


class Image(NamedTuple):
    """A picture as a `data:` address. A browser runs no script in it, and fetches nothing."""

    address: str
    size: tuple[float, float]


class Line(NamedTuple):
    """Text that a node has at every step. Its style is "move", "comment", "state" or "board"."""

    text: str
    style: str

    @property
    def width(self) -> float:
        return text_width(self.text, monospace=self.style == "board")


@dataclass(slots=True)
class Contents:
    lines: list[Line]
    picture: Image | Position | None
    label_width: float = 0
    label_rows: int = 0
    """The room that its labels need at any step, so that nothing moves as a search plays."""

    def make_room(self, width: float, rows: int) -> None:
        self.label_width, self.label_rows = max(self.label_width, width), max(self.label_rows, rows)

    def without_state(self) -> Contents:
        """A node that has no move to name it keeps its state, unless that is Spider's cards."""
        lines = [line for line in self.lines if line.style in ("move", "comment")]
        has_name = bool(lines) or isinstance(self.picture, Position)
        return replace(self, lines=lines, picture=None) if has_name else self


def contents_of(node: TreeNode, with_image: bool) -> Contents:
    picture = node.position or (state_image(node.state) if with_image else None)
    state, is_board = ([], False) if picture else state_lines(node.state)
    move = edge_text(node)
    if state and move == state_text(node.state):  # on a road map, the move is the name of the town
        move = ""
    width = WRAP_WIDTH if " " in move else WORD_WIDTH
    most_lines = MOST_ROWS if node.out_of else 2  # a group of cards is named in full
    lines = [Line(text, "move") for text in wrapped(move, width, most_lines=most_lines)]
    lines += [Line(text, "comment") for text in wrapped(node.comment, COMMENT_WIDTH, most_lines=3)]
    lines += [Line(text, "board" if is_board else "state") for text in state]
    return Contents(lines, picture)


def state_svg(state: object) -> str | None:
    """The picture that a state draws of itself in a notebook, if it has one in SVG."""
    draw = None if isinstance(state, type) else getattr(state, "_repr_svg_", None)
    picture = draw() if callable(draw) else None
    return picture if isinstance(picture, str) else None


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
