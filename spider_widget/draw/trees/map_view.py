"""A search on its map: the figures on each place, and the painting at a step."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from ...common.errors import SpiderError
from ...common.wording import number_text, sum_sign
from ..maps.geometry import Point
from ..maps.layout import LINE, MapLayout, lay_out_map
from ..maps.map import GraphMap, GridMap, Map
from ..parts import Part
from ..text import text_width
from .map_painting import MapPainting, Shown, estimate_lines, map_sample
from .on_map import Occupant, Occupants
from .styles import SIGNS
from .tree import Mark, Step, Tree, Waiting

_CELL, _RINGS = "M-6-6h12v12h-12z", "M-7-5h14v10h-14zM-4.5-2.5h9v5h-9z"


class MapView:
    """What the places of a search's map show. It holds for any layout of that map."""

    def __init__(self, tree: Tree, map: Map) -> None:
        self.tree, self.map = tree, map
        root = tree.nodes[tree.rounds[0] if tree.rounds else 0]
        self.figures = [] if tree.has_own_labels else [n for n in "ghf" if n in root.labels]
        self.room = self._room()

    @cached_property
    def occupants(self) -> Occupants:
        return Occupants(self.tree)

    @cached_property
    def layout(self) -> MapLayout:
        return lay_out_map(self.map, self.room)

    @cached_property
    def bare(self) -> MapLayout:
        try:
            return lay_out_map(self.map)
        except SpiderError:  # smaller boxes stand closer, and may leave the edges no room
            return self.layout

    def layout_in(self, box: Point, least_scale: float) -> MapLayout:
        """Without figures, if they could not be read."""
        return self.layout if self.layout.scale_in(*box) >= least_scale else self.bare

    @cached_property
    def refusal(self) -> str:
        """Why the map can't be laid out, if it can't."""
        try:
            _ = self.layout
        except SpiderError as error:
            return str(error)
        return ""

    def _room(self) -> Point:
        """For the figures of a place. It follows from the map, so it gives no later step away."""
        map, is_grid = self.map, isinstance(self.map, GridMap)
        costs = map.costs.values() if isinstance(map, GridMap) else [e.cost for e in map.edges]
        # Few ways are longer than this, and their figures only reach into the margin of the box.
        top, hs = max(costs, default=1), map.h.values()
        g = _longest([*costs, *(top + cost for cost in costs), 3 * top, 10 * is_grid])
        h = _longest([*hs, 10 * is_grid])
        f = max(g, h, _longest([0, *(top + each for each in hs)]), key=len)
        lines = self._lines({"g": g, "h": h, "f": f, "#": "00"})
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
        lines = self._lines({n: number_text(known[n]) for n in (*self.figures, "#") if n in known})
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

    def with_widest_row(self, step: Step) -> Step:
        """The step with a frontier as wide as one on this map is likely to get."""
        names = self.map.names.values() if isinstance(self.map, GraphMap) else ["(00, 00)"]
        name, rows = max(names, key=text_width), step.frontier
        widest = rows and [Waiting(0, name, dict.fromkeys(rows[0].labels, "000"))]
        return replace(step, frontier=widest)

    def legend(self, step: int | None) -> dict[str, Part]:
        """A sample for each meaning that the map has needed by a step. None is the outcome."""
        occupants, is_grid = self.occupants, isinstance(self.map, GridMap)
        if step is None:
            seen = list(occupants.at(self.tree.last_step).values())
        else:
            changes = (change for each in occupants.changes.values() for change in each)
            seen = [occupant for since, occupant in changes if occupant and since <= step]
        marks, samples = {occupant.mark for occupant in seen}, {}
        for mark in filter(marks.__contains__, Mark):
            paths = {f"{mark} cells": _CELL} if is_grid else {}
            if not (is_grid and mark is Mark.EXPANDED):
                paths[f"{mark} icons"] = f"M0 0{SIGNS[mark]}"
            is_traced = self.tree.has_own_labels and mark is Mark.UNVISITED
            samples["not expanded" if is_traced else mark.value] = paths
        if is_grid:
            samples["points to its parent"] = {"arrows": "M4-3l-8 3 8 3z"}
        else:
            samples["edge from its parent"] = {"ways back": "M-7 0H8"}
            samples |= {"start": {"start": "M-4-4l9 4-9 4z"}, "goal": {"goals": _RINGS}}
        return {meaning: map_sample(paths) for meaning, paths in samples.items()}

    @property
    def note(self) -> str:
        """What the figures are, where they have no names."""
        if "f" in self.figures:
            return "Figures: g+h=f"
        return "" if self.figures or self.tree.has_own_labels else "#: order of expansion"

    def _lines(self, known: dict[str, str]) -> list[str]:
        if "f" in self.figures and "f" in known:
            g, h, f = (known[name] for name in "ghf")
            parts = [f"{g}+{h}", sum_sign(g, h, f) + f]
            return parts if isinstance(self.map, GridMap) else ["".join(parts)]
        if self.figures:
            return [f"{name}={known[name]}" for name in self.figures if name in known]
        return [f"#{known['#']}"] if "#" in known else []


def map_views(trees: Sequence[Tree], show: str | None) -> list[MapView | None]:
    """None where no map is wanted. Maps that stand side by side get the same room."""
    views = [MapView(tree, tree.map) if tree.map and show != "tree" else None for tree in trees]
    rooms = [view.room for view in views if view]
    if show in ("map", "both") and not rooms:
        raise SpiderError(f'show="{show}" needs a map, which only a search of a Graph or Grid has')
    for view in filter(None, views):
        view.room = max(width for width, _ in rooms), max(height for _, height in rooms)
        if show and view.refusal:
            raise SpiderError(view.refusal)
    return views


def _longest(numbers: list[float]) -> str:
    return max(map(number_text, numbers), key=len)
