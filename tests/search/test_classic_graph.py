"""`search.Graph`, held to networkx's shortest paths."""

import re
import subprocess
import sys
from fractions import Fraction
from math import dist, inf, nan
from random import Random

import networkx as nx
import numpy as np
import pytest

from spider_widget import SpiderError, search
from spider_widget.search import Graph

ROADS = {"S": {"A": 2, "G": 9}, "A": {"G": 4}}
PLACES = {"S": (0, 0), "A": (1, 1), "G": (4, 0)}
KINDS = nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph


def random_network(random):
    """Its places have nothing to do with its costs."""
    network = random.choice(KINDS)()
    name = random.choice([str, int, lambda number: divmod(number, 3)])
    nodes, spread = (
        [name(number) for number in range(random.randint(1, 9))],
        random.choice([1, 90, 3e11]),
    )
    for node in nodes:
        network.add_node(node, pos=(spread * random.randrange(5), spread * random.random()))
    costs = random.choice([range(1, 10), range(3), (0.1, 0.7, 2.5)])
    has_weights = random.random() < 0.9
    for _ in range(random.randint(0, 3 * len(nodes))):
        weight = {"weight": random.choice(costs), "lanes": 2} if has_weights else {"road": "A1"}
        network.add_edge(random.choice(nodes), random.choice(nodes), **weight)
    return (
        network,
        random.choice(nodes),
        random.sample(nodes, min(len(nodes), random.randint(1, 2))),
    )


def test_costs_are_dijkstras_and_the_straight_line_never_overestimates():
    informed = won = 0
    for seed in range(400):
        network, start, goals = random_network(Random(seed))
        graph = Graph(network, start, goals)
        backwards = network.reverse() if network.is_directed() else network
        far = nx.multi_source_dijkstra_path_length(backwards, goals)
        for algorithm in search.uniform_cost, search.astar, search.ida_star:
            cost = algorithm(graph).cost
            assert (inf if cost is None else cost) == pytest.approx(far.get(start, inf)), seed
        assert all(graph.h(node) <= far[node] + 1e-9 for node in far), seed
        if start in far:
            hops = nx.multi_source_dijkstra_path_length(backwards, goals, weight=lambda *_: 1)
            assert len(search.bfs(graph).moves) == hops[start]
        informed, won = informed + (graph.h(start) > 0), won + (start in far)
    assert informed > 100
    assert 100 < won < 380


def test_the_straight_line_is_scaled_only_where_it_has_to_be():
    graph = Graph(ROADS, "S", "G", places=PLACES)
    assert [graph.h(node) for node in "SAG"] == [4, dist((1, 1), (4, 0)), 0]
    assert repr(graph).endswith("h is the straight line>")
    pixels = Graph(ROADS, "S", "G", places={"S": (0, 0), "A": (0, 300), "G": (400, 300)})
    assert pixels.h("S") == pytest.approx(0.0066 * 500)
    assert repr(pixels).endswith("h is 0.0066 times the straight line>")
    rounded = Graph({"S": {"G": 0.3}}, "S", "G", places={"S": (0, 0), "G": (0.1 + 0.2, 0)})
    assert repr(rounded).endswith("h is the straight line>")


def test_without_h_or_places_a_star_is_uniform_cost():
    graph = Graph(ROADS, "S", "G")
    assert repr(graph).endswith("h is 0>")
    assert search.astar(graph).expanded == search.uniform_cost(graph).expanded


def test_h_is_a_dict_or_a_function_of_a_state_or_a_node():
    h = {"S": 7, "A": 4, "G": 0}
    for given in h, h.get, lambda node: h[node.state]:
        graph = Graph(ROADS, "S", "G", given, PLACES)
        assert (graph.h("S"), graph.h(search.Node("A"))) == (7, 4)
        assert str(search.find_overestimate(graph.h, graph)).startswith("at S, h says 7")


def test_successors_keep_their_order_and_a_sets_are_sorted():
    graph = Graph({0: [3, 1, 2], 1: {10, 9}, 2: {"z", "b", "k"}, 3: {2: 5, 0: 1}}, 0, 9)
    assert list(map(graph.actions, (0, 1, 2, 3, 9))) == [[3, 1, 2], [9, 10], [*"bkz"], [2, 0], []]
    assert search.uniform_cost(graph).cost == 2


def test_a_tuple_is_a_name_before_it_is_several_goals():
    assert Graph({1: [2, 3]}, 1, (2, 3)).goal == [2, 3]
    assert Graph({1: {2: 1, 3: 1, (2, 3): 1}}, 1, (2, 3)).goal == (2, 3)
    assert Graph({(0, 0): [(0, 1)]}, (0, 0), (0, 1)).goal == (0, 1)
    assert search.uniform_cost(Graph(ROADS, "S", {"G", "A"})).moves == ["A"]


def test_numbers_of_other_kinds_are_costs():
    graph = Graph(
        {"S": {"A": Fraction(1, 3)}, "A": {"G": np.int8(100)}, "G": {"Z": np.int8(100)}}, "S", "Z"
    )
    assert search.astar(graph).cost == Fraction(601, 3)


def test_the_input_is_copied():
    roads, h, places, goals = {"S": {"G": 1}}, {"S": 1, "G": 0}, {"S": [0, 0], "G": [1, 0]}, ["G"]
    graph = Graph(roads, "S", goals, h, places)
    assert roads == {"S": {"G": 1}}
    roads["S"]["G"] = h["S"] = places["G"][0] = goals[0] = 5
    assert (search.astar(graph).cost, graph.h("S"), graph.places["G"]) == (1, 1, (1, 0))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("name", ["cost", "length", "weight"])
def test_an_edge_without_a_weight_costs_1_only_if_no_edge_has_a_number(kind, name):
    network = kind([("S", "A", {name: np.float32(2)}), ("A", "G")])
    edge = "'A' to 'G'" if name == "weight" else "'S' to 'A'"
    with pytest.raises(SpiderError, match=f"from {edge} has no 'weight'.* have '{name}'"):
        Graph(network, "S", "G")


@pytest.mark.parametrize("run", [search.astar, search.greedy, search.ida_star, search.beam])
def test_a_search_takes_h_as_a_dict(run):
    h = {"S": 5, "A": 4, "G": 0}
    assert run(Graph(ROADS, "S", "G"), h).rows == run(Graph(ROADS, "S", "G", h=h)).rows
    with pytest.raises(SpiderError, match="h has no estimate for 'A'"):
        run(Graph(ROADS, "S", "G"), {"S": 5, "G": 0})
    with pytest.raises(SpiderError, match=r"h must be a function that takes just \(state\)"):
        run(Graph(ROADS, "S", "G"), lambda state, goal: 0)


def test_bare_edges_are_told_of_graph():
    with pytest.raises(SpiderError, match=re.escape("Graph(edges, start, goal), Grid(text)")):
        search.astar(ROADS)


def test_networkx_is_not_imported():
    code = "import sys; from spider_widget.search import Graph; sys.exit('networkx' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"start": "s"}, "the start 's' is not a node: the graph has 'S', 'A' and 'G'"),
        ({"start": ["S"]}, "the start ['S'] is not a node"),
        ({"goal": "AG"}, "the goal 'AG' is not a node"),
        ({"goal": ["G", "Z"]}, "the goal 'Z' is not a node"),
        ({"goal": (1, 2)}, "the goal (1, 2) is not a node"),
        ({"goal": []}, "at least one"),
        *(
            ({"edges": {"S": {"G": cost}}}, "the cost from 'S' to 'G' must be")
            for cost in (-1, "2", None, nan, inf, True, {"weight": 1})
        ),
        ({"edges": nx.MultiGraph([("S", "G", {"weight": -1})])}, "the cost from 'S' to 'G'"),
        ({"edges": {"S": [("G", 2)], "G": []}}, "has ('G', 2), which is not the name of a node"),
        ({"edges": {"S": [["G", 2]]}}, "has ['G', 2], which is not the name"),
        ({"edges": {(0, 0): [((0, 1), 2)]}}, "has ((0, 1), 2), which is not the name"),
        ({"edges": {"S": "AG"}}, "the edges from 'S' must be a dict of costs or a list"),
        ({"edges": {"S": ["G"], "G": None}}, "the edges from 'G'"),
        ({"edges": {"S": ["G", None]}}, "None can't be the name"),
        ({"edges": [("S", "G", 1)]}, "edges must be a dict"),
        ({"edges": {}}, "at least one node"),
        ({"h": {"S": 1, "G": 0}}, "h must cover every node, but there is none for 'A'"),
        ({"h": {"S": 1, "G": 0}.get}, "h has no estimate for 'A'"),
        ({"h": {"S": 1, "G": 0}.__getitem__}, "h has no estimate for 'A'"),
        ({"h": {"S": 1, "A": -1, "G": 0}}, "h of 'A' must be a number, 0 or more"),
        ({"h": 3}, "h must be a dict"),
        ({"places": {"S": (0, 0), "A": (1, 1)}}, "there is none for 'G'"),
        *(
            ({"places": PLACES | {"A": place}}, "the place of 'A' must be (x, y)")
            for place in ("12", 3, (1, 2, 3), (nan, 0), {1, 2}, {1: 5, 2: 6})
        ),
    ],
)
def test_an_error_names_the_node_or_the_edge(changes, message):
    with pytest.raises(SpiderError, match=re.escape(message)):
        Graph(**{"edges": ROADS, "start": "S", "goal": "G"} | changes)
