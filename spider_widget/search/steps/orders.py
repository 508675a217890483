"""The orders in which the searches take nodes from their frontiers."""

from collections.abc import Callable
from typing import Any, Final, NamedTuple

from ..problems.problem import Node


class Order(NamedTuple):
    """How to show a frontier. Of nodes with equal keys, the oldest is taken first."""

    key: Callable[[Node, int], tuple[Any, ...]]
    """Of a node, and the step at which it was generated."""
    columns: tuple[str, ...]
    reason: str
    """Why a node is first, with its labels to be filled in."""
    replaces: bool = False
    """Whether a waiting node gives way to a cheaper one with the same state."""


# These are named functions, so that a result can be pickled.
def _oldest(node: Node, step: int) -> tuple[Any, ...]:
    return ()


def _newest(node: Node, step: int) -> tuple[Any, ...]:
    return (-step,)


def _lowest_g(node: Node, step: int) -> tuple[Any, ...]:
    return (node.path_cost,)


def _lowest_h(node: Node, step: int) -> tuple[Any, ...]:
    return (node.h,)


def _lowest_f(node: Node, step: int) -> tuple[Any, ...]:
    return node.path_cost + (node.h or 0), node.h


def _by_layer(node: Node, step: int) -> tuple[Any, ...]:
    return node.depth, node.h


_IS_NEWEST: Final = "of the newest children it is the first that still waits"

OLDEST: Final = Order(_oldest, ("depth",), "it has waited longest")
NEWEST: Final = Order(_newest, ("depth",), _IS_NEWEST)
NEWEST_WITH_F: Final = Order(_newest, ("g", "h", "f"), _IS_NEWEST + ", and f = {f} is in bounds")
LOWEST_G: Final = Order(_lowest_g, ("g",), "it has the lowest g, {g}", replaces=True)
LOWEST_H: Final = Order(_lowest_h, ("h",), "it has the lowest h, {h}", replaces=True)
LOWEST_F: Final = Order(
    _lowest_f, ("g", "h", "f"), "it has the lowest f, {g} + {h} = {f}", replaces=True
)
BY_LAYER: Final = Order(_by_layer, ("depth", "h"), "it has the lowest h left in its layer, {h}")
