"""The line of each edge of a graph, which passes through no node, and the place of its cost."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import pairwise, product
from math import inf
from typing import NamedTuple

from ..text import TEXT_SIZE, text_width
from .geometry import Box, Point, arrowhead, between, bounds, distance

HEAD, CLEARANCE, SEGMENTS, LOOP = 8, 3, 16, 26
BENDS = 12, 24, 36, 50, 66, 84, 110, 140, 180
# A line's fault is the number of small squares in which it is near another, and more if it bends.
SQUARE, END_WEIGHT, BEND_FAULT, MERGED_HEADS = 4, 4, 6, 100
COST_GAPS = 8, 5, 2  # between a cost and the other lines: the widest that can be had
SHARES = [0.5 + side * step / 20 for step in range(9) for side in (-1, 1)][1:]
SIDES = (0, -1), (0, 1), (1, 0), (-1, 0)
CORNERS = (1, -1), (-1, -1), (1, 1), (-1, 1)

Square = tuple[int, int]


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
    """None if the boxes are too close for some line or label. Short edges choose first."""
    pairs, lines, crowd = {road[:2] for road in roads}, dict[Road, list[Point]](), Counter[Square]()
    obstacles = {state: box.grown(CLEARANCE) for state, box in boxes.items()}
    for road in sorted(roads, key=lambda r: distance(*(boxes[s][:2] for s in r[:2])) or inf):
        source, target = boxes[road.source], boxes[road.target]
        tried = _curves(source, target, has_opposite=(road.target, road.source) in pairs)
        others = [box for state, box in obstacles.items() if state not in road[:2]]
        least, tips = inf, [lines[r][-1] for r in lines if r.has_arrow and road.has_arrow]
        for fault, line in _loops(source) if source is target else tried:
            if fault >= least:
                break
            fault += sum(crowd[square] * weight for square, weight in _squares(line).items())
            fault += MERGED_HEADS * any(distance(line[-1], tip) <= HEAD / 2 for tip in tips)
            if fault < least and _is_clear(line, others):
                least, lines[road] = fault, line
        if road not in lines:
            return None
        near = product(_squares(lines[road]), (-1, 0, 1), (-1, 0, 1))
        crowd.update({(x + across, y + down) for (x, y), across, down in near})
    heads = (Route(road, line, None).head for road, line in lines.items())
    taken = [*(box.grown(1) for box in boxes.values()), *(bounds(head) for head in heads if head)]
    labels: dict[Road, Box] = {}
    for road in lines:
        if road.cost:
            size = text_width(road.cost) + 3, TEXT_SIZE + 1
            spots = (Box(*_along(lines[road], share), *size) for share in SHARES)
            free = [spot for spot in spots if not any(map(spot.overlaps, taken))]
            # A cost that stands by a second line could be taken for that line's.
            alone = (s for gap in COST_GAPS for s in free if _cuts(s.grown(gap), lines) == 1)
            if not (label := next(alone, None)):
                return None
            labels[road] = label
            taken.append(label.grown(1))
    return [Route(road, lines[road], labels.get(road)) for road in roads]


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


def _squares(line: list[Point]) -> dict[Square, int]:
    """Those that a line passes through. Its ends weigh more, as they say where it leads."""
    count = int(sum(distance(*pair) for pair in pairwise(line)) / SQUARE) + 1
    points = (_along(line, step / count) for step in range(count))
    squares = [(int(x // SQUARE), int(y // SQUARE)) for x, y in points]
    return dict.fromkeys(squares, 1) | dict.fromkeys(squares[:2] + squares[-2:], END_WEIGHT)


def _curves(source: Box, target: Box, has_opposite: bool) -> Iterator[tuple[float, list[Point]]]:
    """The straightest first, each with its fault. Opposite edges both bend, by choice leftwards."""
    a, b = source[:2], target[:2]
    if not has_opposite:
        yield 0, _trimmed([a, b], source, target)
    for bend, side in product(BENDS, (4 / 3, -4 / 3)):
        handles = between(a, b, 0.25, bend * side), between(a, b, 0.75, bend * side)
        yield BEND_FAULT + bend / SQUARE, _trimmed(_bezier(a, *handles, b), source, target)


def _loops(box: Box) -> Iterator[tuple[float, list[Point]]]:
    for x, y in *SIDES, *CORNERS:
        inset = 3 * abs(x * y)  # a corner is round
        side = box.x + x * (box.width / 2 - inset), box.y + y * (box.height / 2 - inset)
        reach = LOOP * 4 / 3 / distance((0, 0), (x, y))
        out = side[0] + x * reach, side[1] + y * reach
        ends = [
            between(side, out, share, aside)
            for share, aside in ((0, 6), (1, 24), (1, -24), (0, -6))
        ]
        yield 0, _bezier(*ends)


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
