"""The frontier searches in words that leave a student no choice."""

from collections.abc import Callable
from typing import Final, NamedTuple

from ..problems.informed import astar, beam, greedy, ida_star, uniform_cost
from ..problems.uninformed import bfs, dfs, iterative_deepening
from ..steps.log import Setup
from ..steps.results import Result


class Method(NamedTuple):
    search: Callable[..., Result]
    name: str
    taking: str
    """Which node is next, and when it is tested."""
    dropping: str
    """What a graph search does with a repeated state."""


_TEST: Final = "Test a node for the goal when it is taken, and not before."
_STACK: Final = (
    "The frontier is a stack: generate all of a node's children at once, and put them on top so "
    f"that the first is taken first. {_TEST}"
)
_TIES: Final = f"of equals, take the one that was generated first. {_TEST}"
_ANY: Final = "Drop a child whose state has been generated before; the start counts as generated."
_CHEAPER: Final = (
    "Drop a child whose state has been generated before with the same or a lower g, the cost from "
    "the start. Otherwise it is a new node, even if its state has been expanded, and any waiting "
    "node of that state is removed."
)
_ROUNDS: Final = (
    "Each round starts afresh, and its expansions follow those of the last in one list."
)

# By the start of a log's title.
METHODS: Final = {
    "Breadth-first": Method(
        bfs, "breadth-first search", f"Take the node that has waited longest. {_TEST}", _ANY
    ),
    "Depth-first": Method(dfs, "depth-first search", _STACK, _ANY),
    "Uniform cost": Method(
        uniform_cost, "uniform-cost search", f"Take the node with the lowest g; {_TIES}", _CHEAPER
    ),
    "Greedy": Method(
        greedy, "greedy best-first search", f"Take the node with the lowest h; {_TIES}", _CHEAPER
    ),
    "A*": Method(
        astar,
        "A*",
        f"Take the node with the lowest f = g + h, and of those the lowest h; {_TIES}",
        _CHEAPER,
    ),
    "Iterative deepening": Method(
        iterative_deepening,
        "iterative deepening",
        f"The depth limit is 0, then 1, and so on. {_STACK} A node at the limit is tested but not "
        f"expanded, and a round without one is the last. {_ROUNDS}",
        "Drop a child whose state has been generated in this round at the same or a lower depth.",
    ),
    "IDA*": Method(
        ida_star,
        "IDA*",
        f"{_STACK} But if its f = g + h is above the bound, discard it untested. The first bound "
        f"is h of the start, and the next is the lowest f discarded, if there is one. {_ROUNDS} "
        "List the bound of each round.",
        "Drop a child whose state has been generated in this round with the same or a lower g; "
        "nothing that waits is removed.",
    ),
    "Beam": Method(
        beam,
        "beam search of width {width}",
        "Test all nodes of a layer for the goal, in order, and then expand them in order. The next "
        "layer is the {width} of all their children with the lowest h, the lowest first; of "
        "equals, the one that was generated first comes first.",
        _ANY,
    ),
}


def method_of(title: str) -> Method:
    return next(method for start, method in METHODS.items() if title.startswith(start))


def rules_text(method: Method, setup: Setup, limit: int | None) -> str:
    rules = [
        method.taking.format(width=setup.width),
        method.dropping if setup.graph else "This is a tree search: keep repeated states.",
        "The goal ends the search and is not expanded; a node without successors is.",
        "" if limit is None else f"Stop rather than begin expansion number {limit + 1}.",
        "If no goal is reached, write “none”. Boxes may be left over.",
    ]
    return " ".join(filter(None, rules))
