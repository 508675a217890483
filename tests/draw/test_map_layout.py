"""Where the nodes, edges and costs of a map go."""

import os
import subprocess
import sys
from itertools import combinations, pairwise, permutations
from math import dist

import pytest
from drawn_maps import EXAM, exam_graph, random_grid, wild_graph

from spider_widget import SpiderError, search
from spider_widget.draw.maps import layout as layouts
from spider_widget.draw.maps.layout import lay_out_map
from spider_widget.draw.trees.map_painting import map_svg

from drawn import texts_in


def laid_out(problem, room=(30, 12)):
    return lay_out_map(problem._repr_map_(), room)


def gap(point, box):
    """How far a point is outside a box; less than 0 inside it."""
    return max(abs(point[0] - box.x) - box.width / 2, abs(point[1] - box.y) - box.height / 2)


def are_apart(a, b):
    return abs(a.x - b.x) >= (a.width + b.width) / 2 or abs(a.y - b.y) >= (a.height + b.height) / 2


def pixels_of(line):
    for (x0, y0), (x1, y1) in pairwise(line):
        count = int(dist((x0, y0), (x1, y1))) + 1
        yield from ((x0 + (x1 - x0) * n / count, y0 + (y1 - y0) * n / count) for n in range(count))


def crossings(layout):
    def turn(a, b, c):
        return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])

    lines = [route.line for route in layout.routes.values()]
    return sum(
        turn(a, b, c) * turn(a, b, d) < 0 and turn(c, d, a) * turn(c, d, b) < 0
        for one, other in combinations(lines, 2)
        for a, b in pairwise(one)
        for c, d in pairwise(other)
    )


@pytest.mark.parametrize("with_places", [False, True])
@pytest.mark.parametrize("seed", range(25))
def test_every_edge_is_drawn_with_its_cost_and_nothing_hides_anything(seed, with_places):
    graph = wild_graph(seed, with_places)
    layout = laid_out(graph)
    routes = {route.road: route for route in layout.routes.values()}.values()
    boxes = [*layout.boxes.values(), *(route.label for route in routes)]
    assert all(are_apart(*pair) for pair in combinations(boxes, 2))
    assert set(layout.routes) == {(a, b) for a in graph.edges for b in graph.edges[a]}
    for (source, target), route in layout.routes.items():
        cost, pixels = graph.edges[source][target], list(pixels_of(route.line))
        assert float(route.road.cost) == cost
        assert min(dist(pixel, route.label[:2]) for pixel in pixels) < 1
        assert all(gap(pixel, box) > -2 for pixel in pixels for box in layout.boxes.values())
        others = [box for name, box in layout.boxes.items() if name not in (source, target)]
        assert all(gap(pixel, box) > 2 for pixel in pixels for box in others)
        assert all(0 < x < layout.size[0] and 0 < y < layout.size[1] for x, y in pixels)
        if source != target and graph.edges[target].get(source) == cost:
            assert route is layout.routes[target, source] and not route.head
        else:
            assert gap(route.head[1], layout.boxes[target]) < 4
            assert gap(route.line[0], layout.boxes[source]) < 4


IN_A_ROW = search.Graph(
    {"S": {"A": 1, "B": 3, "G": 9}, "A": {"B": 1, "G": 7}, "B": {"G": 2}},
    *"SG",
    places={name: (x, 0) for x, name in enumerate("SABG")},
)
COMPLETE = search.Graph({a: {b: a + b for b in range(a)} for a in range(7)}, 6, 0)


@pytest.mark.parametrize(
    "graph", [IN_A_ROW, COMPLETE, *(wild_graph(seed, seed % 2) for seed in range(30))]
)
def test_a_cost_is_far_from_other_edges_and_no_two_arrowheads_merge(graph):
    routes = {route.road: route for route in laid_out(graph).routes.values()}.values()
    for route, other in permutations(routes, 2):
        assert all(gap(pixel, route.label) >= 2 for pixel in pixels_of(other.line))
        assert not (route.head and other.head) or dist(route.head[1], other.head[1]) > 4


def test_long_edges_over_a_row_do_not_cross():
    assert crossings(laid_out(IN_A_ROW)) == 0


def test_exam_graphs_read_from_left_to_right_with_few_crossings():
    counts, backwards, edges = [], 0, 0
    for seed in range(20):
        layout = laid_out(exam_graph(seed))
        x = {name: box.x for name, box in layout.boxes.items()}
        assert all(x["S"] < x[name] < x["G"] for name in x.keys() - {"S", "G"})
        for route in layout.routes.values():
            others = (other.line for other in layout.routes.values() if other is not route)
            assert all(gap(pixel, route.label) >= 0 for line in others for pixel in pixels_of(line))
        counts.append(crossings(layout))
        backwards += sum(x[target] < x[source] for source, target in layout.routes)
        edges += len(layout.routes)
    assert max(counts) <= 2 and sum(counts) <= len(counts) / 2
    assert backwards <= edges / 20
    assert crossings(laid_out(search.Graph(EXAM, "S", "G"))) == 0


def test_the_layout_is_the_same_under_any_hash_seed():
    edges = {**EXAM, "E": {"S": 1, "E": 2}}
    code = (
        "from spider_widget import search;"
        f"print(ascii(search.bfs(search.Graph({edges}, 'S', {{'G', 'C'}})).svg(show='map')[:]))"
    )
    here = ascii(search.bfs(search.Graph(edges, "S", {"G", "C"})).svg(show="map")[:])
    for seed in "12":
        options = {"env": os.environ | {"PYTHONHASHSEED": seed}, "text": True}
        assert subprocess.check_output([sys.executable, "-c", code], **options).strip() == here


@pytest.mark.parametrize("unit", [1e-9, 1, 1e9])
def test_given_places_keep_their_proportions_and_y_goes_up(unit):
    places = {"S": (0, 0), "A": (0, 3 * unit), "G": (4 * unit, 0)}
    boxes = laid_out(search.Graph({"S": {"A": 3}, "A": {"G": 5}}, "S", "G", places=places)).boxes
    s, a, g = (boxes[name] for name in "SAG")
    assert (a.x, g.y) == pytest.approx((s.x, s.y))
    assert a.y < s.y and (s.y - a.y) / (g.x - s.x) == pytest.approx(3 / 4)


def test_a_graph_of_one_node_and_one_with_islands_are_drawn():
    assert "S" in texts_in(map_svg(search.Graph({"S": {}}, "S", "S")._repr_map_()))
    islands = search.Graph({"S": {}, "A": {"G": 2}, "B": {}}, "S", "G")
    assert {*"SABG2"} <= set(texts_in(map_svg(islands._repr_map_())))


@pytest.mark.parametrize(
    ("problem", "reason"),
    [
        (search.Graph({n: [n + 1] for n in range(60)}, 0, 60), "60 nodes, and this one has 61"),
        (search.Graph({n: range(n) for n in range(18)}, 17, 0), "150 edges, and this one has 153"),
        (random_grid(0, 101, 100), "10,000 cells, and this one has 10,100"),
    ],
)
def test_a_map_that_is_too_large_says_so_and_is_not_laid_out(problem, reason, monkeypatch):
    monkeypatch.delattr(layouts, "placed")
    result = search.bfs(problem, limit=5)
    assert reason in " ".join(texts_in(map_svg(problem._repr_map_())))
    assert reason in " ".join(texts_in(result.svg()))
    with pytest.raises(SpiderError, match=reason):
        result.svg(show="map")
