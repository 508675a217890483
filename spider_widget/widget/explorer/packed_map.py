"""The map of a search, painted place by place. The page only picks each place's look by step."""

from __future__ import annotations

from collections.abc import Hashable, Mapping

from ...draw.maps.layout import MapLayout, Text
from ...draw.maps.map import GridMap
from ...draw.text import TEXT_SIZE
from ...draw.trees.map_painting import MAP_LAYERS, MapPainting, Shown
from ...draw.trees.map_view import MapView
from ...draw.trees.painting import LegendEntry, mark_entries
from ...draw.trees.styles import LEGIBLE_SCALE
from ..link.inbox import Json

# What a laptop's notebook leaves for one map, and for each of two. It decides on the figures.
BOXES = {1: (700, 400), 2: (460, 340)}
SHARED_BOXES, LEAST_TYPE = ((700, 225), (415, 460)), 10  # above a tree, and beside it


def has_room_for_tree(packed: Json) -> bool:
    """Whether a map can be read when it shares a laptop's explorer with its tree."""
    width, height = packed["size"]
    return any(TEXT_SIZE * min(x / width, y / height) >= LEAST_TYPE for x, y in SHARED_BOXES)


def packed_map(view: MapView, share: int) -> Json:
    """`share` is the number of searches that stand side by side."""
    layout = view.layout_in(BOXES[share], LEGIBLE_SCALE)
    tree, places = view.tree, view.occupants.places
    looks: dict[tuple[Hashable, Shown], int] = {}

    def changes_of(state: Hashable) -> list[tuple[int, int, int]]:
        changes = []
        for step, occupant in [(0, None), *view.occupants.changes.get(state, ())]:
            shown = view.shown(state, occupant, step)
            look = looks.setdefault((state, shown._replace(labels=(*shown.labels,))), len(looks))
            changes.append((step, occupant.node if occupant else -1, look))
        return changes

    packed = [(tuple(box), layout.outline(s), changes_of(s)) for s, box in layout.boxes.items()]
    numbers = {state: number for number, state in enumerate(layout.boxes)}
    line = [places[node] for node in tree.path_to(tree.line_end) if node in places]
    painting = MapPainting(layout, {}, line=line)
    return {
        "size": layout.size,
        "layers": list(MAP_LAYERS.items()),
        "focusLayer": "lit cell" if isinstance(view.map, GridMap) else "focus",
        "background": _packed(layout.paths, layout.texts),
        "line": [(name, painting.paths[name]) for name in ("line", "trail")],
        "places": packed,
        "looks": [_look(layout, state, shown) for state, shown in looks],
        "nodePlaces": [numbers[places[i]] if i in places else -1 for i in range(len(tree.nodes))],
        "legend": [tuple(entry) for entry in _legend(view, layout)],
    }


def _look(layout: MapLayout, state: Hashable, shown: Shown) -> tuple[object, object]:
    alone = layout._replace(boxes={state: layout.boxes[state]}, paths={}, texts=[])
    painting = MapPainting(alone, {state: shown._replace(parent=None)})
    if shown.parent is not None:
        layer = "arrows" if isinstance(layout.map, GridMap) else "ways back"
        painting.paths[layer] += layout.way_back(state, shown.parent)
    return _packed(painting.paths, painting.texts)


def _packed(paths: Mapping[str, str], texts: list[Text]) -> tuple[object, object]:
    return (
        [(layer, path) for layer, path in paths.items() if path],
        [((round(x, 1), round(y, 1)), text, " ".join(styles)) for x, y, text, styles in texts],
    )


def _legend(view: MapView, layout: MapLayout) -> list[LegendEntry]:
    changes = (change for each in view.occupants.changes.values() for change in each)
    entries = mark_entries(view.tree, [(step, shown.mark) for step, shown in changes if shown])
    if isinstance(view.map, GridMap):
        entries.append(LegendEntry("points to its parent", "arrows", "M4-3l-8 3 8 3z"))
    else:
        entries.append(LegendEntry("edge from its parent", "ways back", "M-7 0H8"))
    has_figures = any(room.height for room in layout.rooms.values())
    return [*entries, LegendEntry(view.note, "", "")] if view.note and has_figures else entries
