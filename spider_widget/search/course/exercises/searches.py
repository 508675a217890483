"""The exercises in which the student writes a search. Each checks the line, and then the order."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from math import inf
from random import Random
from typing import Any, Final

from ....engine.position import Position
from ...problems.graph import state_graph
from ...spider.heuristics import blocked_links
from ...spider.problem import Problem
from ...states import State
from ..catalogue import puzzles
from ..expansions import Expansions, state_name
from ..road_maps import RoadMap, road_maps
from ..small_games import small_games
from ..trial import Trial, one_line

Cases = Iterator[tuple[str, Any]]

SMALL_PUZZLES: Final = "first-steps", "merry-go-round", "trap", "break-a-run", "crossroads"
# Stands for the distance of a town with no way to the goal. No road map has a longer way.
FAR: Final = 70


def breadth_first(trial: Trial) -> str:
    for case, problem in _spider_cases(trial.random):
        run = Expansions(trial, problem, may_repeat=False)
        cost = _found(trial, run, case)
        fewest = run.least_cost
        trial.require(cost == fewest, f"it takes {cost:g} moves, but {fewest:g} are enough")
        _require_lowest_first(trial, run, "depth", lambda _: 0)
    return "shortest wins, nearer positions first, and none expanded twice"


def depth_first(trial: Trial) -> str:
    for case, problem in _all_cases(trial.random):
        run = Expansions(trial, problem, may_repeat=False)
        _found(trial, run, case)
        steps = max(_depth_first_steps(run, claims) for claims in (False, True))
        if steps < len(run.order):
            before, state = map(state_name, list(run.order)[steps - 1 : steps + 1])
            raise trial.wrong(f"it expands {state} after {before}, though a newer state is waiting")
    return "it always goes on from the newest state, and expands none twice"


def uniform_cost(trial: Trial) -> str:
    for case, problem in _all_cases(trial.random):
        run = _cheapest(trial, case, problem)
        _require_lowest_first(trial, run, "g", lambda _: 0)
    return "cheapest wins, and cheaper states first"


def a_star(trial: Trial) -> str:
    maps = list(road_maps(trial.random))
    for problem in maps:
        # A share of the true distance, rounded down, is consistent.
        h = {town: 3 * distance // 4 for town, distance in _distances(problem).items()}
        run = _cheapest(trial, f"on {problem} with h = {h}", problem, h.__getitem__)
        _require_lowest_first(trial, run, "g + h", h.__getitem__)
    for case, problem in _spider_cases(trial.random):
        run = _cheapest(trial, f"{case} with blocked_links", problem, blocked_links)
        _require_lowest_first(trial, run, "g + h", blocked_links)
    # A is put off until B has been expanded at too high a cost.
    detour = RoadMap({"S→A": 1, "S→B": 3, "A→B": 1, "B→G": 4})
    uneven = [(detour, {"S": 0, "A": 5, "B": 0, "G": 0})]
    for problem in maps:
        distances = _distances(problem)
        uneven.append((problem, {t: trial.random.choice((0, d)) for t, d in distances.items()}))
    for problem, h in uneven:
        case = f"on {problem} with h = {h}, which is admissible but need not be consistent,"
        _cheapest(trial, case, problem, h.__getitem__)
    return "cheapest wins in the order of g + h, also when h is not consistent"


def _spider_cases(random: Random) -> Cases:
    for name in SMALL_PUZZLES:
        yield f'on "{name}"', Problem(puzzles[name])
    yield "on a game that is won", Problem(Position.from_text("ranks: 2\na: 2S\nb: AS").after("ba"))
    for start, _ in small_games(random, 8):
        yield f"on {one_line(start)}", Problem(start)


def _all_cases(random: Random) -> Cases:
    for problem in road_maps(random):
        yield f"on {problem}", problem
    yield from _spider_cases(random)


def _distances(problem: RoadMap) -> dict[str, int]:
    graph = state_graph(problem)
    return {town: int(min(graph.distance(town), FAR)) for town in graph}


def _found(trial: Trial, run: Expansions, case: str, *more: Any) -> float:
    """The cost of the search's win, which it must find if there is one."""
    cost = run.run(case, *more)
    if cost is None:
        trial.require(
            not run.problem.is_goal(run.problem.initial), "the start is a goal, so the line is []"
        )
        trial.require(run.least_cost == inf, "it finds no win, but there is one")
    return inf if cost is None else cost


def _cheapest(trial: Trial, case: str, problem: Any, *more: Any) -> Expansions:
    run = Expansions(trial, problem, may_repeat=True)
    cost, least = _found(trial, run, case, *more), run.least_cost
    trial.require(cost == least, f"its win costs {cost:g}, but there is one for {least:g}")
    return run


def _require_lowest_first(
    trial: Trial, run: Expansions, name: str, h: Callable[[State], float]
) -> None:
    scores = [(state, cost + h(state)) for state, cost in run.order.items()]
    for (first, high), (second, low) in pairwise(scores):
        if high > low:
            raise trial.wrong(
                f"it expands {state_name(first)}, whose {name} is {high:g}, "
                f"before {state_name(second)}, whose {name} is {low:g}"
            )
    for state, score in scores:
        if score > run.least_cost:
            raise trial.wrong(
                f"it expands {state_name(state)}, whose {name} is {score:g}, "
                f"though it could have stopped at the goal, whose {name} is {run.least_cost:g}"
            )


def _depth_first_steps(run: Expansions, claims: bool) -> int:
    """How many of the expansions are in depth-first order.

    With `claims`, a state waits under the first parent that generates it, as in a search that
    marks states when it pushes them. Without, it waits under each parent, as in a recursion.
    """
    reached, expanded = {run.problem.initial}, set[State]()
    waiting = [set(reached)]
    for state in run.order:
        while waiting and waiting[-1] <= expanded:
            waiting.pop()
        if not waiting or state not in waiting[-1]:
            break
        expanded.add(state)
        waiting.append(run.children[state] - reached if claims else run.children[state])
        reached |= run.children[state]
    return len(expanded)
