"""How nodes look, in static pictures and in the explorer.

Path data is relative to the middle of a node, so that one path can hold thousands of them. The
colours stand out from both white and black, and each mark has an icon for those who can't tell
colours apart.
"""

from typing import NamedTuple

from .trees.tree import Kind, Mark


class Look(NamedTuple):
    """A mark's colour and icon."""

    colour: str
    icon: str
    filled: bool


_RING = "m-2.8 0a2.8 2.8 0 1 0 5.6 0a2.8 2.8 0 1 0-5.6 0"
_STAR = "m0-5.5l1.4 3.7 4 .2-3.1 2.5 1 3.8-3.3-2.2-3.3 2.2 1-3.8-3.1-2.5 4-.2z"

MARKS: dict[Mark | None, Look] = {
    None: Look("#7b8494", "m-1.5-1.5h3v3h-3z", filled=True),
    Mark.EXPANDED: Look("#7b8494", "m-2-2h4v4h-4z", filled=True),
    Mark.REPEATED: Look("#9a62d6", "m-3-1.7h6m-6 3.4h6", filled=False),
    Mark.PRUNED: Look("#8d939d", "m-3.5 3l3-6m1 6l3-6", filled=False),
    Mark.FRONTIER: Look("#1f7fd6", _RING, filled=False),
    Mark.UNVISITED: Look("#1f7fd6", "m-3.5 0l3.5-3.5 3.5 3.5-3.5 3.5z", filled=False),
    Mark.DEAD: Look("#e0453f", "m-3-3l6 6m0-6l-6 6", filled=False),
    Mark.WINNING: Look("#1f9d55", _STAR, filled=True),
}

# The textbook's shapes: a maximiser points up, a minimiser down, and chance is round.
SHAPES = {
    Kind.MAX: "m0-15l16 28h-32z",
    Kind.MIN: "m0 15l16-28h-32z",
    Kind.CHANCE: "m-13 0a13 13 0 1 0 26 0a13 13 0 1 0-26 0",
}
DOT = "m-6 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0"
# A rollout leaves its node as a wavy arrow: downwards, or to the right in a tree on its side.
WAVES = (
    "v3q5 2 0 4t0 4t0 4v5m-3-3l3 4 3-4",
    "h3q2 5 4 0t4 0t4 0h5m-3-3l4 3-4 3",
)

LINE_COLOUR = "#e08a00"
FOCUS_COLOUR = "#0b63c4"
PAPER, TEXT, FAINT, EDGE = "#fdfdfb", "#22262e", "#565e6b", "#9aa2ae"
RADIUS = 16
TEXT_SIZE = 11
TEXT_LINE = 12
# Below this scale text can't be read, so nodes shrink to their icons.
LEGIBLE_SCALE = 0.64
# A tree that has room to spare spreads out, up to this many times.
MOST_STRETCH = 1.6
# A tree of up to this many nodes opens with every label, even if it then has to be panned.
SMALL_TREE = 80
# More cross links than this would hide the tree.
MOST_LINKS = 120

INK = {"S": "#1b1d26", "H": "#c81e2e", "D": "#c81e2e", "C": "#1b1d26"}
FELT = "#1c6b45"
