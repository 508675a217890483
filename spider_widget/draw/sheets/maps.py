"""The figure of a map. A key has the same one, so it can't give anything away."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from math import ceil

from ..looks import BOLD, CENTRED
from ..maps.layout import BASELINE, LINE, lay_out_map
from ..maps.map import GridMap, Map
from ..parts import Part
from ..svg import text_at
from ..text import TEXT_SIZE, text_width
from .boxes import PEN, SMALLEST_TYPE
from .page import Figure

_BLACK = 'fill="#000"'
_PENS = {"walls": 'fill="#666"', "arrows": _BLACK, "start": _BLACK, "costs": 'fill="#fff"'}


def map_figure(map: Map, estimates: Mapping[Hashable, str]) -> Figure:
    """With a line of text for each state, or for none."""
    width = max((text_width(text) for text in estimates.values()), default=0)
    layout = lay_out_map(map, (width, LINE) if estimates or isinstance(map, GridMap) else (0, 0))
    body = "".join(
        f'<path d="{path}" {_PENS.get(layer, PEN)}/>'
        for layer, path in layout.paths.items()
        if path
    )
    if isinstance(map, GridMap):
        legend = (
            "A cell is named (row, column). Go from S to G; dark cells are walls. To enter a cell "
            "costs the number in its corner, or else 1."
        )
    else:
        body += f'<path d="{"".join(layout.outline(state) for state in map.states)}" {PEN}/>'
        legend = (
            f"Start at {map.names[map.start]}; a goal has a double border. An edge without an "
            "arrow goes both ways, and one without a number costs 1."
        )
    texts = [text_at(x, y, text, BOLD * ("bold" in styles)) for x, y, text, styles in layout.texts]
    for state, text in estimates.items():
        room = layout.rooms[state]
        texts.append(text_at(room.x, room.y - room.height / 2 + BASELINE, text))
    body += f'<g font-size="{TEXT_SIZE}" {CENTRED}>{"".join(texts)}</g>'
    whole = Part(body, *layout.size).scaled(ceil(100 * SMALLEST_TYPE / TEXT_SIZE) / 100)
    return Figure((whole.width, whole.height), lambda room, is_key: whole, legend)
