"""The paths and texts of a map, with a tree's own marks and colours."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from ...common.errors import SpiderError, switch
from ...common.wording import number_text
from ..looks import FAINT, PAPER, QUIET, TEXT
from ..maps.geometry import path_of
from ..maps.layout import BASELINE, LINE, MapLayout, lay_out_map
from ..maps.map import GridMap, Map
from ..parts import MARGIN, Part, paragraph, sheet, stacked
from ..svg import Svg, text_at
from ..text import TEXT_SIZE, text_width
from .styles import LAYERS, LEGIBLE_SCALE, SIGNS, SLIDE_PIXELS, SLIDE_SIZE, TEXT_STYLES
from .tree import Mark

BARE_BOX = 850, 520
# In grey, the frontier is the darkest band of a map.
_SHADES = dict.fromkeys(Mark, ".2") | {
    Mark.FRONTIER: ".45",
    Mark.WINNING: ".45",
    Mark.PRUNED: ".07",
}

# The attributes of each path, from the bottom up.
MAP_LAYERS: dict[str, dict[str, str]] = {
    **{
        f"{mark} cells": {"fill": LAYERS[f"{mark} icons"]["color"], "fill-opacity": _SHADES[mark]}
        for mark in Mark
    },
    "grid": {"fill": "none", "stroke": "#b9bfc8", "stroke-width": ".6"},
    "walls": {"fill": "#454c59", "stroke": "#454c59"},
    "roads": {"fill": "none", "stroke": "#868e9b"},
    "ways back": {"fill": "none", "stroke": FAINT, "stroke-width": "2.2"},
    "line": LAYERS["line"] | {"stroke-width": "4"},
    "trail": LAYERS["line"] | {"stroke": "#b84a00", "stroke-width": "4.5"},  # dark in grey too
    "arrows": {"fill": FAINT},
    "costs": {"fill": PAPER},
    "start": {"fill": TEXT},
    "focus": LAYERS["focus"],
    "lit cell": LAYERS["focus"] | {"stroke-width": "3"},
    "goals": {"fill": "none", "stroke": TEXT, "stroke-width": "1.2"},
    "places": {"fill": PAPER, "stroke": "#868e9b"},
    **{name: pen for name, pen in LAYERS.items() if name.endswith((" shapes", " icons"))},
    "frontier shapes": LAYERS["frontier shapes"] | {"fill": "#b1d2f0"},
}


class Shown(NamedTuple):
    """What a place shows."""

    mark: Mark | None = None
    labels: Sequence[str] = ()
    """Lines of text, for the room that the layout has kept."""
    parent: Hashable = None
    """The place that it was reached from."""


class MapPainting:
    """`line` is drawn bold, and the `focus` is lit. Both are given by their states."""

    def __init__(
        self,
        layout: MapLayout,
        shown: Mapping[Hashable, Shown],
        focus: Hashable = None,
        line: Sequence[Hashable] = (),
    ) -> None:
        self.layout, self._is_grid = layout, isinstance(layout.map, GridMap)
        self.paths: dict[str, str] = defaultdict(str, layout.paths)  # by layer
        self.texts = list(layout.texts)
        for state in layout.boxes:
            self._add_place(state, shown.get(state, Shown()))
        if self._is_grid:
            self.paths["trail"] = layout.trail(line)
        else:
            self.paths["line"] = "".join(layout.way(*move) for move in pairwise(line))
        if focus is not None:
            self.paths["lit cell" if self._is_grid else "focus"] = layout.outline(focus)

    def part(self) -> Part:
        paths = _paths_svg(self.paths)
        texts = "".join(
            text_at(x, y, text, _attributes(*(TEXT_STYLES[style] for style in styles)))
            for x, y, text, styles in self.texts
        )
        body = (
            f'<g stroke-linecap="round" stroke-linejoin="round">{paths}</g>'
            f'<g text-anchor="middle" font-size="{TEXT_SIZE}">{texts}</g>'
        )
        return Part(body, *self.layout.size)

    def _add_place(self, state: Hashable, shown: Shown) -> None:
        layout, (mark, labels, parent) = self.layout, shown
        if mark:
            self.paths[f"{mark} {'cells' if self._is_grid else 'shapes'}"] += layout.outline(state)
            if not (self._is_grid and mark is Mark.EXPANDED):  # its shade and its arrow say so
                self.paths[f"{mark} icons"] += path_of([layout.icons[state]]) + SIGNS[mark]
        elif not self._is_grid:
            self.paths["places"] += layout.outline(state)
        if parent is not None:
            self.paths["arrows" if self._is_grid else "ways back"] += layout.way_back(state, parent)
        x, y, _, height = layout.rooms[state]
        first = y - len(labels) * LINE / 2 + BASELINE
        self.texts += [
            (x, first + row * LINE, text, []) for row, text in enumerate(labels) if height
        ]


def estimate_lines(map: Map, state: Hashable) -> list[str]:
    return [f"h={number_text(map.h[state])}"] if state in map.h else []


def map_svg(map: Map, caption: str = "", width: int | None = None, slide: bool = False) -> Svg:
    """A map that nobody has searched, or the reason why it is not drawn."""
    shown = {state: Shown(labels=estimate_lines(map, state)) for state in map.h}
    widest = max((text_width(each.labels[0]) for each in shown.values()), default=0)
    room = widest, LINE if shown or isinstance(map, GridMap) else 0
    across, down = (side - 2 * MARGIN for side in SLIDE_SIZE)
    below = paragraph(caption, across, 3, QUIET)
    box = (across, down - below.height) if switch("slide", slide) else BARE_BOX
    try:
        layout = lay_out_map(map, room)
        if isinstance(map, GridMap) and layout.scale_in(*box) < LEGIBLE_SCALE:
            layout = lay_out_map(map)
    except SpiderError as error:
        return sheet(paragraph(f"Not drawn: {error}.", 480, 2), width, "No map")
    scale, description = layout.scale_in(*box), f"Map. {caption}".strip()
    scale = min(scale, 2) if slide else min(max(scale, 0.9), box[0] / layout.size[0], 1.2)
    drawn = MapPainting(layout, shown).part().scaled(scale)
    if slide:
        centred = Part(drawn.at((box[0] - drawn.width) / 2, (box[1] - drawn.height) / 2), *box)
        pixels = SLIDE_PIXELS if width is None else width
        return sheet(stacked(centred, below), pixels, description, has_border=False)
    below = paragraph(caption, max(drawn.width, min(text_width(caption, 12) + 1, 320)), 3, QUIET)
    return sheet(stacked(drawn, below), width, description)


def map_sample(paths: Mapping[str, str]) -> Part:
    """The sample of an entry of the legend, from paths round its middle."""
    return Part(f'<g transform="translate(7 10)">{_paths_svg(paths)}</g>', 19, 15)


def _paths_svg(paths: Mapping[str, str]) -> str:
    pens = ((paths.get(name), pen) for name, pen in MAP_LAYERS.items())
    return "".join(f'<path {_attributes(pen)} d="{path}"/>' for path, pen in pens if path)


def _attributes(*styles: Mapping[str, str]) -> str:
    return " ".join(f'{name}="{value}"' for style in styles for name, value in style.items())
