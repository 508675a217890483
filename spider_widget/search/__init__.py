"""Textbook search on Spider: short algorithms that count, trace and draw what they do.

>>> result = astar(Problem(puzzles["trap"]))
>>> result.stopped, len(result.moves) == state_graph(puzzles["trap"]).distance(puzzles["trap"])
(<Stop.WON: 'won'>, True)
"""

from .catalogue import puzzles
from .chance_tree import ChanceTree
from .checking import check
from .generator import random_puzzle
from .graph import StateGraph, find_overestimate, state_graph
from .heuristics import blocked_links, missing_links
from .hidden import expectimax, minimax
from .informed import astar, beam, greedy, ida_star
from .monte_carlo import mcts
from .problem import Node, Problem
from .results import Result, Stop, Trace
from .uninformed import bfs, dfs, iterative_deepening
from .watching import traced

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
    "traced",
]
