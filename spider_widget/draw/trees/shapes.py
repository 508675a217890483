"""The outline of a node, and where its contents go.

A node has two forms. The roomy one is the textbook's: the move stands above it, and it is a
triangle or a circle if it holds no more than a letter. The compact one is a box round everything.
"""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from ...engine.position import Position
from ..cards.thumbnail import thumbnail_size
from .contents import Contents, Line
from .styles import LINE_HEIGHT
from .tree import NodeKind

Point = tuple[float, float]

BASELINE = 9.8  # from the top of a line of text
RADIUS, ROOF, SMALLEST_BOX = 16, 6, 16
MOST_BESIDE = 4  # more rows of labels would part a symbol from its edges
# The outline, how far down its letter stands, and the corner for its icon.
SYMBOLS = {
    NodeKind.MAX: ("m0-15l16 28h-32z", 4, (-15, 13)),
    NodeKind.MIN: ("m0 15l16-28h-32z", -4, (-15, -13)),
    NodeKind.CHANCE: ("m-13 0a13 13 0 1 0 26 0a13 13 0 1 0-26 0", 0, (-9, -9)),
}


class Shape(NamedTuple):
    """All in pixels from the middle of the node."""

    outline: str
    wide: Point
    """How far it reaches to the left and to the right."""
    tall: Point
    """How far it reaches up and down."""
    icon: Point
    baselines: tuple[float, ...]
    """Of its lines. Any further ones are left out."""
    labels: Point
    """The first line of the labels: its middle or, if that is not at 0, its start."""
    picture: float | None = None
    """The top of its picture."""


def roomy_shape(kind: NodeKind, contents: Contents, is_leaf: bool) -> Shape:
    move = [line for line in contents.lines if line.style == "move"]
    inside = replace(contents, lines=contents.lines[len(move) :])
    letters = sum(len(line.text) for line in inside.lines)
    if kind in SYMBOLS and letters <= 1 and not inside.picture and inside.label_rows <= MOST_BESIDE:
        return _below(move, _symbol(kind, inside, is_leaf))
    return _below(move, _box(kind, inside, padding=4))


def compact_shape(kind: NodeKind, contents: Contents) -> Shape:
    return _box(kind, contents, padding=1.5)


def flat_shape(kind: NodeKind, contents: Contents) -> Shape:
    """A compact box with its labels beside its lines, for a deep tree of boards on a slide."""
    box = compact_shape(kind, replace(contents, label_width=0, label_rows=0))
    (x, _), (y, _), height = box.wide, box.tall, contents.label_rows * LINE_HEIGHT
    if not height or height > 2 * y or kind is not NodeKind.PLAIN:
        return compact_shape(kind, contents)
    half = round(contents.label_width / 2) + 4
    return box._replace(
        outline=f"m{half} 0{_outline(kind, round(x) + half, round(y))}",
        wide=(x, x + 2 * half),
        icon=(x + 2 * half - 1, -y),
        labels=(x + 5, BASELINE - height / 2),
    )


def _below(lines: list[Line], shape: Shape) -> Shape:
    """A shape with some lines above it."""
    top = shape.tall[0] + len(lines) * LINE_HEIGHT + 2 * bool(lines)
    half = max((line.width / 2 for line in lines), default=0)
    baselines = (round(BASELINE + row * LINE_HEIGHT - top, 1) for row in range(len(lines)))
    return shape._replace(
        wide=(max(shape.wide[0], half), max(shape.wide[1], half)),
        tall=(top, shape.tall[1]),
        baselines=(*baselines, *shape.baselines),
    )


def _symbol(kind: NodeKind, contents: Contents, is_leaf: bool) -> Shape:
    """Labels go beside it, or below a leaf."""
    outline, middle, corner = SYMBOLS[kind]
    icon, baselines = (corner, (middle + 4,)) if contents.lines else ((0, middle), ())
    width, height = contents.label_width, contents.label_rows * LINE_HEIGHT
    if is_leaf:
        side, below = max(RADIUS, width / 2), (0, RADIUS + BASELINE)
        return Shape(outline, (side, side), (RADIUS, RADIUS + height), icon, baselines, below)
    reach, beside = max(RADIUS, height / 2), (RADIUS + 3, BASELINE - height / 2)
    return Shape(outline, (RADIUS, beside[0] + width), (reach, reach), icon, baselines, beside)


def _box(kind: NodeKind, contents: Contents, padding: float) -> Shape:
    """From the top, it holds the move, the picture, the other lines and the labels."""
    lines, picture = contents.lines, contents.picture
    size = thumbnail_size(picture) if isinstance(picture, Position) else picture and picture.size
    picture_width, picture_height = (size[0], size[1] + 2) if size else (0, 0)
    width = max(contents.label_width, picture_width, *(line.width for line in lines))
    height = (len(lines) + contents.label_rows) * LINE_HEIGHT + picture_height
    moves = sum(line.style == "move" for line in lines)
    *baselines, labels = (
        round(BASELINE + row * LINE_HEIGHT + picture_height * (row >= moves) - height / 2, 1)
        for row in range(len(lines) + 1)
    )
    x = round(max(width + 4, SMALLEST_BOX) / 2 + padding)
    y = round(max(height + 2 * padding, SMALLEST_BOX) / 2)
    return Shape(
        _outline(kind, x, y),
        wide=(x, x),
        tall=(y + ROOF * (kind is NodeKind.MAX), y + ROOF * (kind is NodeKind.MIN)),
        icon=(x - 1, -y) if height else (0, 0),
        baselines=tuple(baselines),
        labels=(0, labels),
        picture=moves * LINE_HEIGHT + 1 - height / 2 if picture else None,
    )


def _outline(kind: NodeKind, x: int, y: int) -> str:
    """A maximiser's box points up, a minimiser's down, and that of chance is round."""
    if kind is NodeKind.MAX:
        return f"m{-x} {-y}l{x} {-ROOF} {x} {ROOF}v{2 * y}h{-2 * x}z"
    if kind is NodeKind.MIN:
        return f"m{-x} {y}l{x} {ROOF} {x} {-ROOF}v{-2 * y}h{-2 * x}z"
    r = min(x, y, 11 if kind is NodeKind.CHANCE else 3)
    wide, tall, corner = 2 * (x - r), 2 * (y - r), f"a{r} {r} 0 0 1"
    return (
        f"m{r - x} {-y}h{wide}{corner} {r} {r}v{tall}{corner} {-r} {r}"
        f"h{-wide}{corner} {-r} {-r}v{-tall}{corner} {r} {-r}z"
    )
