"""How a tree is painted. The explorer is sent the layers and the signs, and paints with them too.

Path data is relative to the middle of a node, so that one path can hold thousands of nodes. The
colours stand out from both white and black, and each mark has an icon for those who can't tell
colours apart.
"""

from ..looks import FAINT, PAPER
from .tree import Mark

LINE_HEIGHT = 12
LEGIBLE_SCALE = 0.64  # below this, text can't be read
# A slide is drawn small and shown large, which makes all its type large.
SLIDE_SIZE, SLIDE_PIXELS = (720, 405), 1280
MOST_STRETCH = 1.6  # how far a tree with room to spare spreads out
SMALL_TREE = 80  # up to this many nodes, a tree is always labelled in full if it can be
MOST_LINKS = 120  # more cross links would hide the tree

_GREY, _BLUE, _PURPLE, _FOCUS = "#7b8494", "#1f7fd6", "#9a62d6", "#0b63c4"
_STAR = "m0-5.5l1.4 3.7 4 .2-3.1 2.5 1 3.8-3.3-2.2-3.3 2.2 1-3.8-3.1-2.5 4-.2z"

# A mark's colour, the tint of its nodes, its icon, and whether that is filled.
_MARKS = {
    "unmarked": (_GREY, "#ecedee", "m-1.5-1.5h3v3h-3z", True),
    Mark.EXPANDED: (_GREY, "#ecedee", "m-2-2h4v4h-4z", True),
    Mark.REPEATED: (_PURPLE, "#f0e9f6", "m-3-1.7h6m-6 3.4h6", False),
    Mark.PRUNED: ("#8d939d", PAPER, "m-3.5 3l3-6m1 6l3-6", False),
    Mark.FRONTIER: (_BLUE, "#e0edf6", "m-2.8 0a2.8 2.8 0 1 0 5.6 0a2.8 2.8 0 1 0-5.6 0", False),
    Mark.UNVISITED: (_BLUE, "#e0edf6", "m-3.5 0l3.5-3.5 3.5 3.5-3.5 3.5z", False),
    Mark.DEAD: ("#e0453f", "#f9e5e3", "m-3-3l6 6m0-6l-6 6", False),
    Mark.WINNING: ("#1f9d55", "#e0f1e5", _STAR, True),
}

SIGNS = {str(mark): icon for mark, (_, _, icon, _) in _MARKS.items()} | {
    "dot": "m-6 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0",
    "rollout down": "v3q5 2 0 4t0 4t0 4v5m-3-3l3 4 3-4",
    "rollout right": "h3q2 5 4 0t4 0t4 0h5m-3-3l4 3-4 3",
}


def _pen(colour: str, width: float, fill: str = "none", dashes: str = "none") -> dict[str, str]:
    stroke = {"stroke": colour, "stroke-width": str(width), "stroke-dasharray": dashes}
    return {"color": colour, "fill": fill, **stroke}


# The attributes of each path, from the bottom up.
LAYERS = {
    "links": _pen(_PURPLE, 1, dashes="3 4") | {"stroke-opacity": ".45"},
    "pruned edges": _pen("#9aa2ae", 1, dashes="2 3") | {"stroke-opacity": ".6"},
    "edges": _pen("#9aa2ae", 1),
    "path": _pen(_FOCUS, 2.5),
    "line": _pen("#e08a00", 3),
    "rollout": _pen(_FOCUS, 1.8),
    "focus": _pen(_FOCUS, 6),
    **{
        f"{mark} shapes": _pen(colour, 1.2, tint, "2 3" if mark is Mark.PRUNED else "none")
        for mark, (colour, tint, _, _) in _MARKS.items()
    },
    **{
        f"{mark} icons": _pen(colour, 1, colour) if is_filled else _pen(colour, 1.6)
        for mark, (colour, _, _, is_filled) in _MARKS.items()
    },
}

TEXT_STYLES = {
    "move": {"fill": FAINT},
    "state": {},
    "board": {"font-family": "DejaVu Sans Mono,Menlo,Consolas,monospace"},
    "comment": {"font-style": "italic"},
    "bold": {"font-weight": "700"},
    "beside": {"text-anchor": "start"},
    "new": {"fill": _FOCUS},
    "pruned": {"fill-opacity": ".5"},
    "halo": {"stroke": PAPER, "stroke-width": "3"},
}
