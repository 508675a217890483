"""A search on its map: the figures on each place, and the painting at a step."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any

from ..maps.geometry import Point
from ..maps.layout import LINE, MapLayout, cost_text
from ..maps.map import GridMap, Map
from ..text import text_width
from .map_painting import MapPainting, Shown, estimate_lines
from .on_map import Occupant, Occupants
from .tree import Tree


class MapView:
    """What the places of a search's map show. It holds for any layout of that map."""

    def __init__(self, tree: Tree, map: Map) -> None:
        self.tree, self.map, self.occupants = tree, map, Occupants(tree)
        root = tree.nodes[tree.rounds[0] if tree.rounds else 0]
        self.figures = [] if tree.has_own_labels else [n for n in "ghf" if n in root.labels]

    @property
    def room(self) -> Point:
        """For the figures of a place. It follows from the map, so it gives no later step away."""
        map, is_grid = self.map, isinstance(self.map, GridMap)
        costs = map.costs.values() if isinstance(map, GridMap) else [e.cost for e in map.edges]
        # Few ways are longer than this, and their figures only reach into the margin of the box.
        g = _longest([*costs, 3 * max(costs, default=1), 10 * is_grid])
        h = _longest([*map.h.values(), 10 * is_grid])
        lines = self._lines({"g": g, "h": h, "f": max(g, h, key=len), "#": "00"})
        return max(text_width(line) for line in lines), len(lines) * LINE

    def shown(self, place: Hashable, occupant: Occupant | None, step: int) -> Shown:
        """A place that was not reached has only its h, and on a grid not even that."""
        if occupant is None:
            is_bare = isinstance(self.map, GridMap)
            return Shown(labels=[] if is_bare else estimate_lines(self.map, place))
        node = self.tree.nodes[occupant.node]
        known: dict[str, Any] = dict(node.labels_at(step))
        if "order" in known and not self.tree.has_own_labels:
            known["#"] = known["order"]
        lines = self._lines({n: cost_text(known[n]) for n in (*self.figures, "#") if n in known})
        parent = None if node.parent is None else self.occupants.places.get(node.parent)
        return Shown(occupant.mark, lines, parent)

    def painting(
        self, layout: MapLayout, step: int, focus: int | None, line: list[int]
    ) -> MapPainting:
        """The `focus` and the `line` are nodes of the tree."""
        occupants, places = self.occupants.at(step), self.occupants.places
        shown = {place: self.shown(place, occupants.get(place), step) for place in layout.boxes}
        lit = None if focus is None else places.get(focus)
        return MapPainting(layout, shown, lit, [places[node] for node in line if node in places])

    def _lines(self, known: dict[str, str]) -> list[str]:
        if "f" in self.figures and "f" in known:
            parts = ["{g}+{h}".format_map(known), "={f}".format_map(known)]
            return parts if isinstance(self.map, GridMap) else ["".join(parts)]
        if self.figures:
            return [f"{name}={known[name]}" for name in self.figures if name in known]
        return [f"#{known['#']}"] if "#" in known else []


def _longest(numbers: list[float]) -> str:
    return max(map(cost_text, numbers), key=len)
