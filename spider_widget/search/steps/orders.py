"""The orders in which the searches take nodes from their frontiers."""

from typing import Final, NamedTuple


class Order(NamedTuple):
    """How to show a frontier. Of nodes that tie, the oldest is taken first."""

    shown: tuple[str, ...]  # the labels of a waiting node
    reason: str  # why a node is first, with its labels to be filled in
    by: tuple[str, ...] = ()  # the labels that are compared, and of which the lowest is first
    is_stack: bool = False  # whether the newest children are first
    replaces: bool = False  # whether a waiting node gives way to a cheaper one with the same state
    pruning: str = ""  # what prunes a node


_IS_NEWEST: Final = "of the newest children it is the first that still waits"

OLDEST: Final = Order(("depth",), "it has waited longest")
NEWEST: Final = Order(
    ("depth",), _IS_NEWEST, is_stack=True, pruning="the bound on the depth prunes"
)
NEWEST_WITH_F: Final = Order(
    ("g", "h", "f"),
    _IS_NEWEST + ", and f = {f} is in bounds",
    is_stack=True,
    pruning="the bound on f prunes",
)
LOWEST_G: Final = Order(("g",), "it has the lowest g, {g}", by=("g",), replaces=True)
LOWEST_H: Final = Order(("h",), "it has the lowest h, {h}", by=("h",), replaces=True)
LOWEST_F: Final = Order(
    ("g", "h", "f"), "it has the lowest f, {g} + {h} {sign} {f}", by=("f", "h"), replaces=True
)
BY_LAYER: Final = Order(
    ("depth", "h"),
    "it has the lowest h left in its layer, {h}",
    by=("depth", "h"),
    pruning="the beam has no room for",
)
