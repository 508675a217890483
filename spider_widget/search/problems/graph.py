"""Searches of the whole of a small problem."""

from heapq import heappop, heappush
from math import inf, isclose
from typing import Any, Final

from ...common.errors import SpiderError, whole_number
from ...engine.position import Position
from ..nodes import Node
from ..spider.problem import Problem
from ..states import state_key
from ..steps.graph import Edge, Overestimate, StateGraph, overestimate
from .problem import AnyProblem, Heuristic, check_cost, node_heuristic

MOST_POSITIONS: Final = 200_000


def state_graph(problem: Any, *, limit: int = MOST_POSITIONS) -> StateGraph:
    """Every state that a problem or a position can reach. More than `limit` of them is an error.

    >>> position = Position.from_text("ranks: 3\\na: (3S) 2S\\nb: AS")
    >>> graph = state_graph(position)
    >>> len(graph), graph.distance(position), graph.best_moves(position)
    (4, 3, [<Move ba1>])
    """
    problem = AnyProblem(Problem(problem) if isinstance(problem, Position) else problem)
    limit = whole_number("limit", limit, 1)
    noun = "position" if isinstance(problem.initial, Position) else "state"
    states, index = [problem.initial], {state_key(problem.initial): 0}
    edges: list[list[Edge]] = []
    for state in states:
        edges.append([])
        for move in problem.actions(state):
            check_cost(child := problem.child(Node(state), move))
            target = index.setdefault(state_key(child.state), len(states))
            if target == len(states):
                states.append(child.state)
            edges[-1].append(Edge(move, target, child.path_cost))
        if len(states) > limit:
            raise SpiderError(
                f"more than {limit:,} {noun}s can be reached: "
                "take a smaller game, or raise the limit"
            )
    goals = [number for number, state in enumerate(states) if problem.is_goal(state)]
    return StateGraph(noun, states, edges, _cheapest_wins(edges, goals))


def _cheapest_wins(edges: list[list[Edge]], goals: list[int]) -> list[tuple[float, float]]:
    """Each state's least cost and then fewest moves, by Dijkstra's algorithm from the goals."""
    sources: list[list[tuple[int, float]]] = [[] for _ in edges]
    for source, leaving in enumerate(edges):
        for edge in leaving:
            sources[edge.target].append((source, edge.cost))
    wins: dict[int, tuple[float, float]] = {}
    frontier: list[tuple[float, int, int]] = [(0, 0, goal) for goal in goals]
    while frontier:
        distance, length, index = heappop(frontier)
        if index not in wins:
            wins[index] = distance, length
            for source, cost in sources[index]:
                if source not in wins:
                    heappush(frontier, (distance + cost, length + 1, source))
    return [wins.get(index, (inf, inf)) for index in range(len(edges))]


def find_overestimate(h: Heuristic, game: Any) -> Overestimate | None:
    """The counterexample to admissibility that is nearest to a win; None if this game has none.

    `game` is a problem, a position or a state graph.

    >>> position = Position.from_text("ranks: 3\\na: 3S\\nb: 2S AS")
    >>> find_overestimate(lambda position: sum(map(len, position.columns)), position)
    h says 3, but a win takes 1 move: ba2
    """
    graph = game if isinstance(game, StateGraph) else state_graph(game)
    estimate = node_heuristic(h, next(iter(graph)))
    for state in sorted(graph, key=graph.distance):
        guess, distance = estimate(Node(state)), graph.distance(state)
        if guess > distance and not isclose(guess, distance):
            return overestimate(graph, state, guess)
    return None
