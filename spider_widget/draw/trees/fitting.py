"""Chooses the layout and the scale of a tree, and of a map, for the room that a page has."""

from __future__ import annotations

from typing import NamedTuple

from ..cards.thumbnail import thumbnail_size
from ..maps.geometry import Point
from ..maps.layout import MapLayout
from ..maps.map import GridMap
from .excerpt import Excerpt
from .layout import Layout, best_layout, lay_out, layouts_of
from .map_view import MapView
from .styles import MOST_STRETCH

MOST_THUMBNAILS, TALLEST_THUMBNAIL = 24, 110
BARE_GRID_SCALE = 1.75
BOARD_SCALE = 0.78  # on a slide, the least at which the tiles of a board can be compared


class Space(NamedTuple):
    """A picture should be `height` tall, but may grow to `tallest` rather than have small type."""

    width: float
    height: float
    tallest: float
    least_scale: float
    most_scale: float

    def scale_for(self, layout: Layout | MapLayout) -> float:
        wanted = min(max(layout.scale_in(self.width, self.height), 0.9), self.most_scale)
        return min(layout.scale_in(self.width, self.tallest), wanted)


class FittedTree(NamedTuple):
    layout: Layout
    scale: float
    stretch: Point
    """Of the places of its nodes, which keep their size."""
    size: Point
    has_lost_states: bool
    is_whole: bool
    """Whether every node has room for what it holds."""


class FittedMap(NamedTuple):
    layout: MapLayout
    scale: float

    @property
    def size(self) -> Point:
        return self.layout.size[0] * self.scale, self.layout.size[1] * self.scale

    @property
    def has_figures(self) -> bool:
        return any(room.height for room in self.layout.rooms.values())


def fit_tree(
    excerpt: Excerpt, space: Space, states: bool | None, *, is_slide: bool, is_small: bool
) -> FittedTree:
    width, height, tallest, least_scale, _ = space
    layouts, box = _layouts(excerpt, states), (width, tallest)
    if states or (is_slide and is_small):
        # Here small type is better than nodes that are only icons.
        least_scale = min(least_scale, max(each.scale_in(*box) for each in layouts))
    # On a page, it is worth smaller type to keep the tree upright and its states in sight.
    full = [each for each in layouts if each.has_states and not (each.is_sideways or is_slide)]
    best = best_layout(full, box, least_scale) or best_layout(layouts, box, least_scale)
    if is_slide and states is not False and has_boards(excerpt):
        flat = lay_out(excerpt, list(excerpt.nodes), flat=True)
        with_boards = [flat, *(each for each in layouts if each.has_states)]
        best = best_layout(with_boards, box, BOARD_SCALE) or best
    layout, scale = (best, space.scale_for(best)) if best else (layouts[0], least_scale * 1.2)
    across, down = (side * scale for side in layout.size)
    height = max(height, down) if round(down) <= tallest else height
    most_down = MOST_STRETCH + (across > width)  # a squeezed tree needs longer edges
    stretch = min(width / across, MOST_STRETCH), min(height / down, most_down)
    size = across * stretch[0], down * stretch[1]
    has_lost_states = layouts[0].has_states and not layout.has_states
    return FittedTree(layout, scale, stretch, size, has_lost_states, is_whole=bool(best))


def has_boards(excerpt: Excerpt) -> bool:
    """Whether it is a search of a puzzle or a game, whose moves say little without its boards."""
    is_board = any(line.style == "board" for line in excerpt.contents[0].lines)
    return is_board and bool(excerpt.tree.steps)


def fit_map(view: MapView, space: Space) -> FittedMap:
    """A grid does without its figures rather than grow tall, and its bare cells may be large."""
    is_grid = isinstance(view.map, GridMap)
    box = space.width, space.height if is_grid else space.tallest
    layout = view.layout_in(box, space.least_scale)
    if is_grid and layout is not view.layout:
        space = space._replace(most_scale=BARE_GRID_SCALE)
    return FittedMap(layout, space.scale_for(layout))


def _layouts(excerpt: Excerpt, states: bool | None) -> list[Layout]:
    """Unless they are asked for, Spider's cards are tried only in a few small nodes."""
    layouts = layouts_of(excerpt, list(excerpt.nodes), states)
    sizes = [thumbnail_size(node.position) for node in excerpt.nodes.values() if node.position]
    are_few = 0 < len(sizes) <= MOST_THUMBNAILS
    if states is None and are_few and all(height < TALLEST_THUMBNAIL for _, height in sizes):
        layouts += layouts_of(excerpt, list(excerpt.nodes), states=True)
    return layouts
