"""Textbook search, on Spider or any problem or game: it counts, traces and draws itself.

>>> from spider_widget.search import puzzles
>>> result = astar(Problem(puzzles["trap"]))
>>> result.stopped, len(result.moves) == state_graph(puzzles["trap"]).distance(puzzles["trap"])
(<Stop.WON: 'won'>, True)
"""

from importlib import import_module
from typing import TYPE_CHECKING

from .adversarial import expectimax, minimax
from .graph import StateGraph, find_overestimate, state_graph
from .informed import astar, beam, greedy, ida_star, uniform_cost
from .monte_carlo import mcts
from .problem import Node
from .results import ChanceTree, Result, Stop, Trace
from .spider import Problem, blocked_links, missing_links
from .tracing import traced
from .uninformed import bfs, dfs, iterative_deepening

if TYPE_CHECKING:
    from .course.catalogue import puzzles
    from .course.generator import random_puzzle
    from .course.marking import check, supervised

__all__ = [
    "ChanceTree",
    "Node",
    "Problem",
    "Result",
    "StateGraph",
    "Stop",
    "Trace",
    "astar",
    "beam",
    "bfs",
    "blocked_links",
    "check",
    "dfs",
    "expectimax",
    "find_overestimate",
    "greedy",
    "ida_star",
    "iterative_deepening",
    "mcts",
    "minimax",
    "missing_links",
    "puzzles",
    "random_puzzle",
    "state_graph",
    "supervised",
    "traced",
    "uniform_cost",
]

# The course imports this package, so its names are fetched on first use.
_IN_THE_COURSE = {
    "check": "marking",
    "puzzles": "catalogue",
    "random_puzzle": "generator",
    "supervised": "marking",
}


def __getattr__(name: str) -> object:
    if name not in _IN_THE_COURSE:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".course.{_IN_THE_COURSE[name]}", __name__), name)


def __dir__() -> list[str]:
    return list(__all__)
