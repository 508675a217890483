"""Points, boxes and lines, in pixels from the top left."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from math import sqrt
from typing import NamedTuple

from ..svg import number

Point = tuple[float, float]


class Box(NamedTuple):
    """A rectangle, by its middle and its size."""

    x: float
    y: float
    width: float
    height: float

    def grown(self, margin: float) -> Box:
        return Box(self.x, self.y, self.width + 2 * margin, self.height + 2 * margin)

    def holds(self, point: Point) -> bool:
        return self.overlaps(Box(*point, 0, 0))

    def overlaps(self, other: Box) -> bool:
        return (
            2 * abs(self.x - other.x) < self.width + other.width
            and 2 * abs(self.y - other.y) < self.height + other.height
        )

    def is_cut_by(self, line: Sequence[Point]) -> bool:
        x, y, width, height = self
        return any(
            abs(x0 + x1 - 2 * x) < width + abs(x1 - x0)
            and abs(y0 + y1 - 2 * y) < height + abs(y1 - y0)
            and 2 * abs((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0))
            < width * abs(y1 - y0) + height * abs(x1 - x0)
            for (x0, y0), (x1, y1) in pairwise(line)
        )

    def outline(self, radius: float = 0) -> str:
        """Its path, with corners of this radius."""
        r, start = radius, (self.x - self.width / 2 + radius, self.y - self.height / 2)
        wide, tall = number(self.width - 2 * r), number(self.height - 2 * r)
        if not r:
            return f"{path_of([start])}h{wide}v{tall}h-{wide}z"
        arc = f"a{r} {r} 0 0 1"
        return (
            f"{path_of([start])}h{wide}{arc} {r} {r}v{tall}{arc} {-r} {r}"
            f"h-{wide}{arc} {-r} {-r}v-{tall}{arc} {r} {-r}z"
        )


def bounds(points: Sequence[Point]) -> Box:
    (left, right), (top, bottom) = ((min(each), max(each)) for each in zip(*points, strict=True))
    return Box((left + right) / 2, (top + bottom) / 2, right - left, bottom - top)


def distance(a: Point, b: Point) -> float:
    """Unlike `math.dist`, a square root is rounded alike on every machine."""
    return sqrt((a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]))


def between(a: Point, b: Point, share: float, aside: float = 0) -> Point:
    """The point at a share of the way from a to b, and so many pixels to the left of it."""
    across, down = b[0] - a[0], b[1] - a[1]
    turn = aside and aside / distance(a, b)
    return a[0] + across * share + down * turn, a[1] + down * share - across * turn


def arrowhead(behind: Point, tip: Point, length: float) -> list[Point]:
    share = length / distance(behind, tip)
    return [
        between(tip, behind, share, length * 0.4),
        tip,
        between(tip, behind, share, -length * 0.4),
    ]


def path_of(line: Sequence[Point]) -> str:
    return "M" + " ".join(f"{number(x)} {number(y)}" for x, y in line)
