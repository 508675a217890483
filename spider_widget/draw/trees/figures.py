"""The figure of one node: its outline, and where its icon, picture and texts go."""

from __future__ import annotations

from typing import NamedTuple

from ..cards.thumbnail import thumbnail_size
from ..looks import RADIUS, SHAPES, TEXT_LINE
from .layout import Line, Spot
from .tree import Kind

BASELINE = 9.8  # from the top of a line of text
ROOF = 6
SMALLEST_BOX = 16


class Form(NamedTuple):
    """One way to draw a tree. Of those that can be read, the one with the most merit is used."""

    merit: float
    is_roomy: bool = False
    is_sideways: bool = False
    has_states: bool = True
    has_cards: bool = False


class Figure(NamedTuple):
    """All in pixels from the middle of the node."""

    outline: str
    left: float
    right: float
    top: float
    bottom: float
    icon: tuple[float, float]
    baselines: tuple[float | None, ...]
    """For each of the spot's lines; None for one that this form leaves out."""
    labels: tuple[float, float]
    """The first line of the labels: its middle or, if that is not at 0, its start."""
    picture: float | None = None
    """The top of its image or its cards."""


def figure_of(spot: Spot, form: Form) -> Figure:
    inside = [line.text for line in spot.lines if line.style != "edge"]
    is_bare = not spot.image and not (form.has_cards and spot.node.position)
    if form.is_roomy and spot.node.kind is not Kind.PLAIN and is_bare and len("".join(inside)) <= 1:
        return _symbol(spot, has_letter=bool(inside))
    return _box(spot, form)


def _above(lines: list[Line], top: float) -> tuple[list[float | None], float]:
    """The baselines of an edge's text that stands over a node, and the new top."""
    top += len(lines) * TEXT_LINE + 2 * bool(lines)
    return [round(BASELINE + row * TEXT_LINE - top, 1) for row in range(len(lines))], top


def _symbol(spot: Spot, has_letter: bool) -> Figure:
    """The textbook's triangle or circle. Labels go beside it, unless it is a leaf."""
    kind = spot.node.kind
    edge = [line for line in spot.lines if line.style == "edge"]
    height = spot.label_rows * TEXT_LINE
    reach = RADIUS if spot.is_leaf else max(RADIUS, height / 2)
    baselines, top = _above(edge, reach)
    middle = {Kind.MAX: 4, Kind.MIN: -4}.get(kind, 0)
    left = right = max([RADIUS, *(line.width / 2 for line in edge)])
    if spot.is_leaf:
        left = right = max(left, spot.label_width / 2)
        labels, bottom = (0.0, RADIUS + BASELINE), float(RADIUS + height)
    else:
        right = max(right, RADIUS + 3 + spot.label_width)
        labels, bottom = (RADIUS + 3, BASELINE - height / 2), reach
    corner = {Kind.MAX: (-15, 13), Kind.MIN: (-15, -13)}.get(kind, (-9, -9))
    icon = corner if has_letter else (0, middle)
    baselines += [middle + 4] * has_letter
    return Figure(SHAPES[kind], left, right, top, bottom, icon, tuple(baselines), labels)


def _box(spot: Spot, form: Form) -> Figure:
    """A box round the texts. A maximiser's points up, a minimiser's down, and chance is round."""
    kind, padding = spot.node.kind, 4 if form.is_roomy else 1.5
    outside = [line for line in spot.lines if form.is_roomy and line.style == "edge"]
    picture = _picture_size(spot, form)
    hidden = () if form.has_states or spot.parent is None else ("state", "board")
    width, y = max(spot.label_width, picture[0]), 0.0
    rows: list[float | None] = []
    picture_top = None
    for line in [*spot.lines[len(outside) :], None]:
        if picture[1] and picture_top is None and not (line and line.style == "edge"):
            picture_top, y = y + 1, y + picture[1] + 2
        if line and line.style in hidden:
            rows.append(None)
        elif line:
            rows.append(y + BASELINE)
            width, y = max(width, line.width), y + TEXT_LINE
    height = y + spot.label_rows * TEXT_LINE
    start = -height / 2

    across = round(max(width + 2 * padding + 4, SMALLEST_BOX + 2 * padding) / 2)
    down = round(max(height + 2 * padding, SMALLEST_BOX) / 2)
    baselines, top = _above(outside, down + ROOF * (kind is Kind.MAX))
    baselines += [None if row is None else round(start + row, 1) for row in rows]
    side = max([across, *(line.width / 2 for line in outside)])
    return Figure(
        _outline(kind, across, down),
        left=round(side),
        right=round(side),
        top=top,
        bottom=down + ROOF * (kind is Kind.MIN),
        icon=(across - 1, -down) if height else (0, 0),
        baselines=tuple(baselines),
        labels=(0, round(start + y + BASELINE, 1)),
        picture=None if picture_top is None else start + picture_top,
    )


def _picture_size(spot: Spot, form: Form) -> tuple[float, float]:
    if spot.image and form.has_states:
        return spot.image.width, spot.image.height
    if spot.node.position and form.has_cards:
        return thumbnail_size(spot.node.position)
    return 0, 0


def _outline(kind: Kind, x: int, y: int) -> str:
    if kind is Kind.MAX:
        return f"m{-x} {-y}l{x} {-ROOF} {x} {ROOF}v{2 * y}h{-2 * x}z"
    if kind is Kind.MIN:
        return f"m{-x} {y}l{x} {ROOF} {x} {-ROOF}v{-2 * y}h{-2 * x}z"
    r = min(x, y, 11 if kind is Kind.CHANCE else 3)
    wide, tall, corner = 2 * (x - r), 2 * (y - r), f"a{r} {r} 0 0 1"
    return (
        f"m{r - x} {-y}h{wide}{corner} {r} {r}v{tall}{corner} {-r} {r}"
        f"h{-wide}{corner} {-r} {-r}v{-tall}{corner} {r} {-r}z"
    )
