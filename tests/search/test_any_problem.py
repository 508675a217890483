"""The searches on problems that are not Spider."""

import pickle
import random
from dataclasses import dataclass
from itertools import pairwise
from math import inf
from types import SimpleNamespace

import numpy as np
import pytest
from textbook import MAP, STRAIGHT, EightPuzzle, Route, TicTacToe, cheapest, manhattan

from spider_widget import SpiderError, search

BLIND = [search.bfs, search.dfs, search.iterative_deepening, search.uniform_cost, search.mcts]
GUIDED = [search.greedy, search.astar, search.ida_star, search.beam]


def expanded(result):
    return [node.state for _, mark, node in result.trace if mark == "expanded"]


def counting(**changes):
    """From 0 to 1, by the move 0."""
    members = {
        "initial": 0,
        "actions": lambda state: [0],
        "result": lambda state, action: state + 1,
        "is_goal": lambda state: state == 1,
        "h": lambda state: 0,
    }
    return SimpleNamespace(**members | changes)


def test_the_books_routes_to_bucharest():
    astar = search.astar(Route())
    assert (astar.moves, astar.cost) == (["Sibiu", "Rimnicu", "Pitesti", "Bucharest"], 418)
    assert expanded(astar) == ["Arad", "Sibiu", "Rimnicu", "Fagaras", "Pitesti"]
    assert expanded(search.astar(Route(), STRAIGHT.get)) == expanded(astar)
    assert expanded(search.greedy(Route())) == ["Arad", "Sibiu", "Fagaras"]
    assert search.greedy(Route()).cost == search.bfs(Route()).cost == 450
    assert search.ida_star(Route()).cost == search.astar(Route(), graph=False).cost == 418
    miles = cheapest(MAP)
    nearer = [town for town in MAP if miles["Arad", town] < 418]
    assert expanded(search.uniform_cost(Route())) == sorted(nearer, key=lambda t: miles["Arad", t])


def test_costs_agree_with_floyd_and_warshall_on_random_maps():
    outcomes = set()
    for seed in range(100):
        chooser = random.Random(seed)
        roads = {
            a: {b: chooser.randint(0, 9) for b in chooser.sample(range(8), 2)} for a in range(8)
        }
        problem, least = Route(0, 7, roads), cheapest(roads)
        outcomes.add(least[0, 7] < inf)
        graph = search.state_graph(problem)
        assert all(graph.distance(town) == least[town, 7] for town in graph)

        def h(town, least=least):  # admissible, and not consistent
            return min(least[town, 7], 99) * (town % 2)

        assert search.find_overestimate(h, graph) is None
        for result in search.uniform_cost(problem), search.astar(problem, h):
            if least[0, 7] == inf:
                assert (result.stopped, result.cost) == ("exhausted", None)
            else:
                paid = sum(roads[a][b] for a, b in pairwise([0, *result.moves]))
                assert paid == result.cost == least[0, 7]
    assert outcomes == {True, False}


def test_the_books_eight_puzzle_takes_26_moves():
    problem = EightPuzzle((7, 2, 4, 5, 0, 6, 8, 3, 1))
    state, moves = problem.initial, search.astar(problem, manhattan).moves
    for move in moves:
        state = problem.result(state, move)
    assert (len(moves), state) == (26, tuple(range(9)))


@pytest.mark.parametrize("kind", [tuple, list, np.array])
def test_states_need_neither_an_order_nor_a_hash(kind):
    result = search.bfs(EightPuzzle(kind([1, 4, 2, 3, 7, 5, 6, 0, 8])))
    assert result.moves == [4, 1, 0]
    assert any(mark == "repeated" for _, mark, _ in result.trace)


def test_a_dataclass_is_known_by_its_fields_and_any_other_class_is_named():
    @dataclass
    class Count:
        digits: list

    class Opaque:
        __hash__ = None

    circling = counting(initial=Count([0]), result=lambda state, _: Count([1 - state.digits[0]]))
    assert search.uniform_cost(circling).stopped == "exhausted"
    opaque = counting(initial=Opaque(), result=lambda state, _: 1)
    with pytest.raises(SpiderError, match="Opaque can't be hashed"):
        search.bfs(opaque)
    assert search.bfs(opaque, graph=False).moves == [0]


@pytest.mark.parametrize("algorithm", BLIND + GUIDED)
@pytest.mark.parametrize("action", [0, "", None, ()])
def test_a_falsy_action_is_a_move(algorithm, action):
    result = algorithm(counting(actions=lambda state: [action]))
    assert result.moves == [action]
    assert "won in 1 move" in repr(result)


@pytest.mark.parametrize("algorithm", BLIND + GUIDED)
@pytest.mark.parametrize("name", ["is_goal", "goal_test"])
def test_the_goal_that_a_subclass_overrides_counts(algorithm, name):
    dealt = type("Dealt", (search.Problem,), {name: lambda self, state: not state.stock})
    assert str(algorithm(dealt(search.puzzles["first-steps"])).moves[-1]) == "deal"


def test_the_cost_that_a_subclass_overrides_counts():
    class Tolls(Route):
        def action_cost(self, state1, action, state2):
            return 1000 if state2 == "Pitesti" else 1

    assert search.uniform_cost(Tolls()).moves == ["Sibiu", "Fagaras", "Bucharest"]


def test_a_state_graph_of_a_map():
    graph = search.state_graph(Route())
    assert (set(graph), graph.best_moves("Sibiu")) == (set(MAP), ["Rimnicu"])
    assert search.find_overestimate(STRAIGHT.get, graph) is None
    found = search.find_overestimate(lambda town: 2 * STRAIGHT[town], Route())
    assert repr(found) == "at Giurgiu, h says 154, but a win costs 90: Bucharest"
    assert "Timisoara" in graph.svg()


def test_only_a_position_without_moves_is_dead_in_a_state_graph():
    nodes = search.state_graph(search.puzzles["trap"])._repr_tree_().nodes
    lost = [node for node in nodes if node.labels["moves to win"] == inf]
    assert any(node.position.legal_moves() for node in lost)
    assert all(bool(node.changes) != bool(node.position.legal_moves()) for node in lost)


def appending(state, action):
    state.append(action)
    return state


@pytest.mark.parametrize(
    ("algorithm", "problem", "message"),
    [
        (search.bfs, Route, r"Route is a class"),
        (search.bfs, TicTacToe(), r"lacks goal_test \(or is_goal\)"),
        (search.bfs, counting(actions=lambda state: None), "actions must return a list"),
        (search.bfs, counting(result=lambda state, action: None), "must return the next state"),
        (search.bfs, counting(initial=[], result=appending), "make a copy"),
        (search.bfs, counting(action_cost=lambda *_: "1"), "action_cost must return a number"),
        (search.uniform_cost, counting(action_cost=lambda *_: -1), "less than 0"),
        (search.state_graph, counting(action_cost=lambda *_: -1), "less than 0"),
        (search.astar, EightPuzzle((1, 0, 2, 3, 4, 5, 6, 7, 8)), "needs a heuristic"),
    ],
)
def test_what_is_wrong_with_a_problem_is_named(algorithm, problem, message):
    with pytest.raises(SpiderError, match=message):
        algorithm(problem)


def test_a_deep_tree_of_rollouts_can_be_pickled():
    result = search.mcts(counting(is_goal=lambda state: False), rollout=0, iterations=600)
    assert pickle.loads(pickle.dumps(result)).trace[-1].node.depth == 600
