"""How nodes look, in static pictures and in the explorer.

Path data is relative to the middle of a node, so that one path can hold thousands of them. The
colours stand out from both white and black, and each mark has an icon for those who can't tell
colours apart.
"""

from typing import NamedTuple

from .tree import Kind, Mark


class Look(NamedTuple):
    """A mark's colour and icon."""

    colour: str
    icon: str
    filled: bool


_RING = "m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0"
_STAR = "m0-5.5l1.4 3.7 4 .2-3.1 2.5 1 3.8-3.3-2.2-3.3 2.2 1-3.8-3.1-2.5 4-.2z"

MARKS: dict[Mark | None, Look] = {
    None: Look("#7b8494", "m-1.5-1.5h3v3h-3z", filled=True),
    Mark.EXPANDED: Look("#7b8494", "m-2.5-2.5h5v5h-5z", filled=True),
    Mark.REPEATED: Look("#9a62d6", "m-3.5-2h7m-7 4h7", filled=False),
    Mark.PRUNED: Look("#b9770e", "m-4 3.5l4-7m0 7l4-7", filled=False),
    Mark.FRONTIER: Look("#1f7fd6", _RING, filled=False),
    Mark.DEAD: Look("#e0453f", "m-3.5-3.5l7 7m0-7l-7 7", filled=False),
    Mark.WINNING: Look("#1f9d55", _STAR, filled=True),
}

# The textbook's shapes: a maximiser points up, a minimiser down, and chance is round.
SHAPES = {
    Kind.PLAIN: "m-7-11h14q4 0 4 4v14q0 4-4 4h-14q-4 0-4-4v-14q0-4 4-4z",
    Kind.MAX: "m0-15l15 24h-30z",
    Kind.MIN: "m0 15l15-24h-30z",
    Kind.CHANCE: "m-12 0a12 12 0 1 0 24 0a12 12 0 1 0-24 0",
}

LINE_COLOUR = "#e08a00"
RADIUS = 15
TEXT_SIZE = 11
TEXT_LINE = 13
# Below this scale text can't be read, so nodes shrink to their icons.
LEGIBLE_SCALE = 0.62
# More cross links than this would hide the tree.
MOST_LINKS = 120

INK = {"S": "#1b1d26", "H": "#c81e2e", "D": "#c81e2e", "C": "#1b1d26"}
FELT = "#1c6b45"
