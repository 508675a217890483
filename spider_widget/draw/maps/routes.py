"""The line of each edge of a graph, which passes through no node, and the place of its cost."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from ..text import TEXT_SIZE, text_width
from .geometry import Box, Point, arrowhead, between, bounds, distance

HEAD, CLEARANCE, SEGMENTS, LOOP = 8, 3, 16, 26
BENDS = 12, 24, 36, 50, 66, 84, 110, 140, 180
SHARES = [0.5 + side * step / 20 for step in range(9) for side in (-1, 1)][1:]
SIDES = (0, -1), (0, 1), (1, 0), (-1, 0)
CORNERS = (1, -1), (-1, -1), (1, 1), (-1, 1)


class Road(NamedTuple):
    """An edge as it is drawn. Two that are opposite and of equal cost are one, with no arrow."""

    source: Hashable
    target: Hashable
    cost: str
    has_arrow: bool


class Route(NamedTuple):
    road: Road
    line: list[Point]
    """From the border of one box to that of the other."""
    label: Box | None

    @property
    def head(self) -> list[Point]:
        return arrowhead(self.line[-2], self.line[-1], HEAD) if self.road.has_arrow else []


def routes_of(roads: Sequence[Road], boxes: Mapping[Hashable, Box]) -> list[Route] | None:
    """None if the boxes are too close for some line or label."""
    pairs, lines = {road[:2] for road in roads}, dict[Road, list[Point]]()
    obstacles = {state: box.grown(CLEARANCE) for state, box in boxes.items()}
    for road in sorted(roads, key=lambda road: road.source == road.target):
        source, target = boxes[road.source], boxes[road.target]
        if road.source == road.target:
            tried = iter(sorted(_loops(source), key=lambda loop: _cuts(bounds(loop), lines)))
        else:
            tried = _curves(source, target, has_opposite=(road.target, road.source) in pairs)
        others = [box for state, box in obstacles.items() if state not in road[:2]]
        if not (line := next((each for each in tried if _is_clear(each, others)), None)):
            return None
        lines[road] = line
    heads = (Route(road, line, None).head for road, line in lines.items())
    taken = [*(box.grown(1) for box in boxes.values()), *(bounds(head) for head in heads if head)]
    labels: dict[Road, Box] = {}
    for road in sorted(lines, key=lambda road: distance(lines[road][0], lines[road][-1])):
        if road.cost:
            size = text_width(road.cost) + 3, TEXT_SIZE + 1
            spots = (Box(*_along(lines[road], share), *size) for share in SHARES)
            free = [spot for spot in spots if not any(map(spot.overlaps, taken))]
            if not free:
                return None
            # A cost that stands on a second line could be taken for that line's.
            alone = (spot for spot in free if _cuts(spot.grown(1), lines) == 1)
            labels[road] = next(alone, free[0])
            taken.append(labels[road].grown(1))
    return [Route(road, lines[road], labels.get(road)) for road in roads]


def are_costs_clear(routes: Sequence[Route]) -> bool:
    """Whether each cost stands on its own line alone."""
    lines = {route.road: route.line for route in routes}
    return all(_cuts(route.label, lines) == 1 for route in routes if route.label)


def pointer_to(box: Box, routes: Sequence[Route]) -> list[Point]:
    """A triangle that points at a box, on a side where it is in the way of the fewest edges."""
    lines = {route.road: route.line for route in routes}
    tips = [(box.x + x * box.width / 2, box.y + y * box.height / 2) for x, y in SIDES[::-1]]
    tried = (arrowhead(between(box[:2], tip, 2), tip, 10) for tip in tips)
    return min(tried, key=lambda pointer: _cuts(bounds(pointer).grown(4), lines))


def _cuts(box: Box, lines: Mapping[Road, list[Point]]) -> int:
    return sum(map(box.is_cut_by, lines.values()))


def _is_clear(line: list[Point], boxes: Sequence[Box]) -> bool:
    whole = bounds(line)
    return not any(box.overlaps(whole) and box.is_cut_by(line) for box in boxes)


def _curves(source: Box, target: Box, has_opposite: bool) -> Iterator[list[Point]]:
    """The straightest first. Opposite edges each keep to their own left."""
    a, b = source[:2], target[:2]
    if not has_opposite:
        yield _trimmed([a, b], source, target)
    for bend in BENDS:
        for aside in (bend,) if has_opposite else (bend, -bend):
            handles = between(a, b, 0.25, aside * 4 / 3), between(a, b, 0.75, aside * 4 / 3)
            yield _trimmed(_bezier(a, *handles, b), source, target)


def _loops(box: Box) -> Iterator[list[Point]]:
    for x, y in *SIDES, *CORNERS:
        inset = 3 * abs(x * y)  # a corner is round
        side = box.x + x * (box.width / 2 - inset), box.y + y * (box.height / 2 - inset)
        reach = LOOP * 4 / 3 / distance((0, 0), (x, y))
        out = side[0] + x * reach, side[1] + y * reach
        ends = [
            between(side, out, share, aside)
            for share, aside in ((0, 6), (1, 24), (1, -24), (0, -6))
        ]
        yield _bezier(*ends)


def _bezier(*handles: Point) -> list[Point]:
    def at(share: float) -> Point:
        points = list(handles)
        while len(points) > 1:
            points = [between(a, b, share) for a, b in pairwise(points)]
        return points[0]

    return [at(step / SEGMENTS) for step in range(SEGMENTS + 1)]


def _trimmed(line: list[Point], source: Box, target: Box) -> list[Point]:
    """The part of a line from the middle of one box to that of another which lies between them."""
    for box in source, target:
        last = max(index for index, point in enumerate(line) if box.holds(point))
        inside, outside = line[last], line[last + 1]
        for _ in range(12):
            middle = between(inside, outside, 0.5)
            inside, outside = (middle, outside) if box.holds(middle) else (inside, middle)
        line = [inside, *line[last + 1 :]][::-1]
    return line


def _along(line: list[Point], share: float) -> Point:
    index, rest = divmod(share * (len(line) - 1), 1)
    return between(line[int(index)], line[int(index) + 1], rest)
