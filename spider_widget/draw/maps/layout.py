"""Where everything on a map goes. It depends on the map alone, and never on a search of it."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from ...common.errors import SpiderError
from ...common.wording import number_text
from ..text import text_width, wrapped
from .geometry import Box, Point, arrowhead, between, bounds, path_of
from .map import Cell, GraphMap, GridMap, Map
from .places import placed
from .routes import HEAD, Road, Route, pointer_to, routes_of

MOST_NODES, MOST_EDGES, MOST_CELLS = 60, 150, 10_000
LINE, BASELINE, PADDING = 12, 9.8, 3
NAME_WIDTH, SMALLEST_NODE, SMALLEST_CELL = 100, 24, 16
SPREADS = 1, 1.15, 1.3, 1.5, 1.8, 2.2, 2.7, 3.3

Text = tuple[float, float, str, list[str]]  # its middle, its baseline, and its styles


class MapLayout(NamedTuple):
    """All in pixels from the top left."""

    map: Map
    size: Point
    boxes: dict[Hashable, Box]
    """The node or the cell of each state."""
    rooms: dict[Hashable, Box]
    """The part of each box that is kept for the caller."""
    icons: dict[Hashable, Point]
    """Where the icon of a mark goes."""
    paths: dict[str, str]
    """What never changes, by layer."""
    texts: list[Text]
    """The names and the costs, and the numbers of the rows and columns."""
    routes: dict[tuple[Hashable, Hashable], Route]
    """Of a graph, by the states before and after each move."""

    def scale_in(self, width: float, height: float) -> float:
        return min(width / self.size[0], height / self.size[1])

    def outline(self, state: Hashable) -> str:
        return self.boxes[state].outline(0 if isinstance(self.map, GridMap) else 8)

    def way(self, source: Hashable, target: Hashable) -> str:
        """The path of an edge."""
        route = self.routes.get((source, target))
        return path_of(route.line) if route else ""

    def trail(self, cells: Sequence[Hashable]) -> str:
        """A line through cells, which strikes out no text: if they have figures, its two sides."""
        boxes = [self.boxes[cell] for cell in cells]
        points = [box[:2] for box in boxes]
        if len(points) < 2:
            return ""
        if boxes[0].width == SMALLEST_CELL:
            first, last = between(points[0], points[1], 0.6), between(points[-1], points[-2], 0.6)
            return path_of([first, *points[1:-1], last])
        return "".join(
            path_of([between((x, y), beside, 0.5, aside) for aside in (side / 2, -side / 2)])
            for index, (x, y, side, _) in enumerate(boxes)
            for beside in ((x - side, y), (x + side, y), (x, y - side), (x, y + side))
            if beside not in points[max(index - 1, 0) : index + 2]
        )

    def way_back(self, state: Hashable, parent: Hashable) -> str:
        """The path that shows where a search came from: the edge, or on a grid a small arrow."""
        if isinstance(self.map, GraphMap) or state == parent:
            return self.way(parent, state)
        here, there = self.boxes[state], self.boxes[parent]
        length = 4 if here.width == SMALLEST_CELL else 7
        tip = between(here[:2], there[:2], 0.5 + length / 2 / here.width)
        return path_of(arrowhead(here[:2], tip, length)) + "z"


def lay_out_map(map: Map, room: Point = (0, 0)) -> MapLayout:
    """Keep `room` free below each name, for labels. A map that is too large is an error."""
    return _grid(map, room) if isinstance(map, GridMap) else _graph(map, room)


def _check_size(count: int, most: int, noun: str) -> None:
    if count > most:
        raise SpiderError(f"a map has at most {most:,} {noun}, and this one has {count:,}")


def _grid(map: GridMap, room: Point) -> MapLayout:
    _check_size(map.size, MOST_CELLS, "cells")
    has_room = any(room)
    side = 2 * round(max(room[0] + 14, room[1] + LINE + 8) / 2) if has_room else SMALLEST_CELL
    edge = 18 if has_room else 2  # for the numbers, by which the sentences name a cell
    width, height = side * map.columns, side * map.rows

    def box_of(cell: Cell) -> Box:
        return Box(edge + (cell[1] + 0.5) * side, edge + (cell[0] + 0.5) * side, side, side)

    boxes = {cell: box_of(cell) for cell in map.states}  # type: ignore[arg-type]
    names = {cell: (number_text(cost), ["move"]) for cell, cost in map.costs.items() if cost != 1}
    names |= dict.fromkeys(map.goals, ("G", ["bold"])) | {map.start: ("S", ["bold"])}
    corner = side / 2 - 7 if has_room else 0
    texts: list[Text] = [
        (boxes[cell].x - corner, boxes[cell].y - corner + 4, *name) for cell, name in names.items()
    ]
    if has_room:
        texts += [(box_of((0, n)).x, edge - 5, str(n), ["move"]) for n in range(map.columns)]
        texts += [(edge - 10, box_of((n, 0)).y + 4, str(n), ["move"]) for n in range(map.rows)]
    icons = {}
    for cell, (x, y, _, _) in boxes.items():
        shift = corner or (5 if cell in names else 0)
        icons[cell] = x + shift, y - shift
    lines = [f"M{edge} {edge + row * side}h{width}" for row in range(map.rows + 1)]
    lines += [f"M{edge + column * side} {edge}v{height}" for column in range(map.columns + 1)]
    walls = "".join(box_of(cell).outline() for cell in sorted(map.walls))
    rooms = {cell: Box(x, y + LINE / 2 - 1, *room) for cell, (x, y, _, _) in boxes.items()}
    paths, size = {"grid": "".join(lines), "walls": walls}, (edge + width + 2, edge + height + 2)
    return MapLayout(map, size, boxes, rooms, icons, paths, texts, {})


def _graph(map: GraphMap, room: Point) -> MapLayout:
    _check_size(map.size, MOST_NODES, "nodes")
    roads = _roads(map)
    _check_size(len(roads), MOST_EDGES, "edges")
    names = {state: wrapped(name, NAME_WIDTH, most_lines=3) for state, name in map.names.items()}
    sizes = {
        state: (
            max(room[0], 14, *(text_width(line, bold=True) for line in lines)) + 2 * PADDING + 4,
            max(room[1] + len(lines) * LINE + 2 * PADDING, SMALLEST_NODE),
        )
        for state, lines in names.items()
    }
    boxes, routes = _routed(map, roads, sizes)
    pointer = pointer_to(_outer(map, boxes)[map.start], routes)
    labels = [route.label for route in routes if route.label]
    points = [*pointer, *(point for route in routes for point in route.line)]
    for x, y, width, height in [*boxes.values(), *labels]:
        points += [(x - width / 2, y - height / 2), (x + width / 2, y + height / 2)]
    whole = bounds(points).grown(7)
    left, top = whole.x - whole.width / 2, whole.y - whole.height / 2

    def moved(box: Box) -> Box:
        return box._replace(x=box.x - left, y=box.y - top)

    def shifted(line: list[Point]) -> list[Point]:
        return [(x - left, y - top) for x, y in line]

    boxes = {state: moved(box) for state, box in boxes.items()}
    routes = [Route(road, shifted(line), label and moved(label)) for road, line, label in routes]
    texts: list[Text] = [(at.x, at.y + 4, road.cost, []) for road, _, at in routes if at]
    rooms = {}
    for state, (x, y, _, _) in boxes.items():
        lines = names[state]
        first = y - (len(lines) * LINE + room[1]) / 2 + BASELINE
        texts += [(x, first + row * LINE, line, ["bold"]) for row, line in enumerate(lines)]
        rooms[state] = Box(x, y + len(lines) * LINE / 2, *room)
    paths = {
        "roads": "".join(path_of(route.line) for route in routes),
        "arrows": "".join(path_of(route.head) + "z" for route in routes if route.head),
        "costs": "".join(route.label.outline() for route in routes if route.label),
        "start": path_of(shifted(pointer)) + "z",
        "goals": "".join(boxes[goal].grown(3).outline(11) for goal in map.goals),
    }
    icons = {
        s: (x + width / 2 - 2, y - height / 2 + 1) for s, (x, y, width, height) in boxes.items()
    }
    by_move = {(r.road.target, r.road.source): r for r in routes if not r.road.has_arrow}
    by_move |= {(r.road.source, r.road.target): r for r in routes}
    return MapLayout(map, whole[2:], boxes, rooms, icons, paths, texts, by_move)


def _roads(map: GraphMap) -> list[Road]:
    """Where every move costs 1, that goes without saying."""
    costs = {(source, target): cost for source, target, cost in map.edges}
    has_costs = any(cost != 1 for cost in costs.values())
    roads: dict[tuple[Hashable, Hashable], Road] = {}
    for (source, target), cost in costs.items():
        is_two_way = source != target and costs.get((target, source)) == cost
        if not (is_two_way and (target, source) in roads):
            roads[source, target] = Road(
                source, target, number_text(cost) * has_costs, not is_two_way
            )
    return list(roads.values())


def _routed(
    map: GraphMap, roads: list[Road], sizes: dict[Hashable, Point]
) -> tuple[dict[Hashable, Box], list[Route]]:
    """Spread the nodes until every edge and its cost has room."""
    ends = 12 + HEAD * any(road.has_arrow for road in roads)
    widest = max((text_width(road.cost) for road in roads), default=0)
    close = placed(map, sizes, (widest + ends + 6, LINE + ends))
    for spread in SPREADS:
        boxes = {s: box._replace(x=box.x * spread, y=box.y * spread) for s, box in close.items()}
        if (routes := routes_of(roads, _outer(map, boxes))) is not None:
            return boxes, routes
    raise SpiderError("the edges of this graph are too crowded for a map")


def _outer(map: GraphMap, boxes: dict[Hashable, Box]) -> dict[Hashable, Box]:
    """A goal has a second border."""
    return boxes | {goal: boxes[goal].grown(3) for goal in map.goals}
