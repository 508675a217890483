"""The exercises in which the student writes a search. Each checks the line, and then the order."""

from collections.abc import Callable, Iterator
from itertools import chain
from math import inf
from random import Random
from typing import Any, Final

from ....common.errors import SpiderError
from ....engine.position import Position
from ...problems.graph import state_graph
from ...spider.heuristics import blocked_links
from ...spider.problem import Problem
from ...states import State
from ...steps.graph import StateGraph
from ..catalogue import puzzles
from ..expansions import Expansions, state_name
from ..road_maps import RoadMap, road_maps
from ..small_games import small_games
from ..trial import Trial, one_line

Case = tuple[str, Any, StateGraph]

SMALL_PUZZLES: Final = "first-steps", "merry-go-round", "trap", "break-a-run", "crossroads"
EDGE_CASES: Final = {
    "a game that is won": Position.from_text("ranks: 2\na: 2S\nb: AS").after("ba"),
    "a win in one move": Position.from_text("ranks: 2\na: 2S\nb: AS"),
    "a game without a move": Position.from_text("ranks: 2\na: AS 2S"),
}
FAR: Final = 20


def breadth_first(trial: Trial) -> str:
    for case, problem, graph in _spider_cases(trial, 30):
        run = Expansions(trial, problem, graph, may_repeat=False)
        cost = _found(trial, run, case)
        fewest = run.least_cost
        trial.require(cost == fewest, f"it takes {cost:g} moves, but {fewest:g} are enough")
        _require_lowest_first(trial, run, "depth", lambda _: 0)
    return "shortest wins, nearer positions first, and none expanded twice"


def depth_first(trial: Trial) -> str:
    for case, problem, graph in chain(_map_cases(trial), _spider_cases(trial, 4)):
        run = Expansions(trial, problem, graph, may_repeat=False)
        _found(trial, run, case)
        steps = max(_depth_first_steps(run, claims) for claims in (False, True))
        if steps < len(run.order):
            before, state = (state_name(each.state) for each in run.order[steps - 1 : steps + 1])
            raise trial.wrong(f"it expands {state} after {before}, though a newer state is waiting")
    return "it always goes on from the newest state, and expands none twice"


def uniform_cost(trial: Trial) -> str:
    for case, problem, graph in chain(_map_cases(trial), _spider_cases(trial, 4)):
        run = _cheapest(trial, case, problem, graph)
        _require_lowest_first(trial, run, "g", lambda _: 0)
    return "cheapest wins, and cheaper states first"


def a_star(trial: Trial) -> str:
    for case, problem, graph, h in _informed_cases(trial):
        run = _cheapest(trial, case, problem, graph, h)
        _require_lowest_first(trial, run, "g + h", h)
    return "cheapest wins in the order of g + h, also when h is not consistent"


def _map_cases(trial: Trial) -> Iterator[Case]:
    for problem in road_maps(trial.lots):
        yield f"on {problem}", problem, state_graph(problem)


def _spider_cases(trial: Trial, games: int) -> Iterator[Case]:
    named = {f'"{name}"': puzzles[name] for name in SMALL_PUZZLES}
    for name, start in (named | EDGE_CASES).items():
        yield f"on {name}", Problem(start), state_graph(start)
    for _, start, graph in small_games(trial.lots(games)):
        yield f"on {one_line(start)}", Problem(start), graph


def _informed_cases(trial: Trial) -> Iterator[tuple[str, Any, StateGraph, Callable[[Any], float]]]:
    for case, problem, graph in _map_cases(trial):
        # A share of the true distance is consistent.
        h = {town: 0.75 * distance for town, distance in _distances(graph).items()}
        yield f"{case} with h = {h}", problem, graph, _looked_up(h)
    for case, problem, graph in _spider_cases(trial, 4):
        yield f"{case} with blocked_links", problem, graph, blocked_links
    uneven = "which is admissible but need not be consistent,"
    # A is put off until B has been expanded at too high a cost.
    roads: dict[str, float] = {"S→A": 1, "S→B": 3, "A→B": 1, "B→G": 4}
    # On the second map, B then has to wait for C, which is cheaper by a fraction.
    for detour in RoadMap(roads), RoadMap(roads | {"A→B": 1.75, "A→C": 1.5}):
        graph = state_graph(detour)
        h = {town: 5 if town == "A" else 0 for town in graph}
        yield f"on {detour} with h = {h}, {uneven}", detour, graph, _looked_up(h)
    for case, problem, graph in _map_cases(trial):
        random = Random(case)  # so that a fixed map has a fixed h
        for shares in (0, 1), (0, 0, 1), (0, 0.5, 1), (0, 0, 0.5):
            h = {town: random.choice(shares) * far for town, far in _distances(graph).items()}
            yield f"{case} with h = {h}, {uneven}", problem, graph, _looked_up(h)


def _distances(graph: StateGraph) -> dict[str, float]:
    """A town with no way to the goal counts as no nearer than any other."""
    far = max([FAR, *(distance for distance in map(graph.distance, graph) if distance < inf)])
    return {town: min(graph.distance(town), far) for town in graph}


def _looked_up(estimates: dict[str, float]) -> Callable[[Any], float]:
    """Like the library's heuristics, it takes a node too, as the book's A* expects."""

    def h(state: Any) -> float:
        town = getattr(state, "state", state)
        if not isinstance(town, str) or town not in estimates:
            raise SpiderError(f"it calls h with {state!r:.40}, but h takes a state")
        return estimates[town]

    return h


def _found(trial: Trial, run: Expansions, case: str, *more: Any) -> float:
    """The cost of the search's win, which it must find if there is one."""
    cost = run.run(case, *more)
    if cost is None:
        trial.require(
            not run.problem.is_goal(run.problem.initial), "the start is a goal, so the line is []"
        )
        trial.require(run.least_cost == inf, "it finds no win, but there is one")
    return inf if cost is None else cost


def _cheapest(trial: Trial, case: str, problem: Any, graph: StateGraph, *more: Any) -> Expansions:
    run = Expansions(trial, problem, graph, may_repeat=True)
    cost, least = _found(trial, run, case, *more), run.least_cost
    trial.require(cost == least, f"its win costs {cost:g}, but there is one for {least:g}")
    return run


def _require_lowest_first(
    trial: Trial, run: Expansions, name: str, h: Callable[[State], float]
) -> None:
    scores = [cost + h(state) for state, cost, _ in run.order]

    def told(number: int) -> str:
        return f"{state_name(run.order[number].state)}, whose {name} is {scores[number]:g}"

    for number, (_, _, since) in enumerate(run.order):
        highest = max(range(since, number + 1), key=scores.__getitem__)
        if scores[highest] > scores[number]:
            raise trial.wrong(f"it expands {told(highest)}, before {told(number)}")
    for number, score in enumerate(scores):
        if score > run.least_cost:
            raise trial.wrong(
                f"it expands {told(number)}, "
                f"though it could have stopped at the goal, whose {name} is {run.least_cost:g}"
            )


def _depth_first_steps(run: Expansions, claims: bool) -> int:
    """How many of the expansions are in depth-first order.

    With `claims`, a state waits under the first parent that generates it, as in a search that
    marks states when it pushes them. Without, it waits under each parent, as in a recursion.
    """
    reached, expanded = {run.problem.initial}, set[State]()
    waiting = [set(reached)]
    for state, _, _ in run.order:
        while waiting and waiting[-1] <= expanded:
            waiting.pop()
        if not waiting or state not in waiting[-1]:
            break
        expanded.add(state)
        waiting.append(run.children[state] - reached if claims else run.children[state])
        reached |= run.children[state]
    return len(expanded)
