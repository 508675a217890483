"""What the picture of a search shows on its map."""

import pickle
from collections import deque
from functools import partial
from xml.etree import ElementTree

import pytest
from drawn_maps import EXAM, EXAM_H, MAZE, random_grid, road_graph, romania, wild_graph
from PIL import Image
from textbook import MAP

from spider_widget import SpiderError, search
from spider_widget.draw.export import pixel_size, rgb_image
from spider_widget.draw.maps.layout import lay_out_map
from spider_widget.draw.trees.map_painting import MapPainting, Shown
from spider_widget.draw.trees.map_view import MapView
from spider_widget.draw.trees.page import Options
from spider_widget.draw.trees.pictures import save_trees, trees_svg
from spider_widget.draw.trees.styles import LAYERS
from spider_widget.draw.trees.tree import Mark

from drawn import TEXTBOOK, elements_of, texts_in

GRAPH = search.Graph(EXAM, "S", "G", h=EXAM_H)
SEARCHES = {
    "bfs": (search.bfs, None),
    "dfs": (search.dfs, None),
    "iterative_deepening": (search.iterative_deepening, None),
    "uniform_cost": (search.uniform_cost, "g={g:g}"),
    "greedy": (search.greedy, "h={h:g}"),
    "astar": (search.astar, "{g:g}+{h:g}={f:g}"),
    "ida_star": (search.ida_star, "{g:g}+{h:g}={f:g}"),
    "beam": (partial(search.beam, width=2), "h={h:g}"),
}


def on_the_map(result):
    """For each step, what each place that has a mark shows."""
    tree = result._repr_tree_()
    view = MapView(tree, tree.map)
    for step in result.steps:
        occupants = view.occupants.at(step).items()
        yield {place: view.shown(place, occupant, step) for place, occupant in occupants}


def replayed(result, last, by_cost):
    """The node and mark of each place, by reading the trace up to a step from its beginning."""
    marks, expanded = {}, []
    for _, mark, node in (event for event in result.trace if event.step <= last):
        if node.parent is None and node not in marks:
            marks, expanded = {}, []
        marks[node] = mark
        expanded += [node] * (mark == "expanded")

    def having(mark):
        nodes = [node for node in marks if marks[node] == mark]
        return sorted(nodes, key=lambda node: node.path_cost * by_cost)

    places = {}
    for node in [*having("winning"), *having("frontier"), *expanded[::-1], *having("pruned")]:
        places.setdefault(node.state, (node, marks[node]))
    return places


@pytest.mark.parametrize("graph", [True, False])
@pytest.mark.parametrize("name", SEARCHES)
def test_each_place_shows_what_a_replay_of_the_trace_finds(name, graph):
    algorithm, figures = SEARCHES[name]
    for problem in [*map(wild_graph, range(30)), *map(random_grid, range(8))]:
        result = algorithm(problem, graph=graph, limit=40)
        order = [node for _, mark, node in result.trace if mark == "expanded"]
        for step, shown in enumerate(on_the_map(result)):
            expected = {}
            for place, (node, mark) in replayed(result, step, "{g" in (figures or "")).items():
                g, h = node.path_cost, problem.h(place)
                turn = f"#{order.index(node) + 1}" if mark in ("expanded", "dead") else ""
                text = figures.format(g=g, h=h, f=g + h) if figures else turn
                expected[place] = mark, text, node.parent and node.parent.state
            assert {p: (s.mark, "".join(s.labels), s.parent) for p, s in shown.items()} == expected


def dijkstra(problem):
    """After each expansion, the least cost so far of each waiting state, and the others."""
    waiting, done = {problem.initial: 0}, {}
    yield dict(waiting), dict(done)
    while waiting and not problem.is_goal(state := min(waiting, key=waiting.get)):
        done[state] = waiting.pop(state)
        for action in problem.actions(state):
            after = problem.result(state, action)
            cost = done[state] + problem.action_cost(state, action, after)
            if after not in done and cost < waiting.get(after, cost + 1):
                waiting.pop(after, None)
                waiting[after] = cost
        yield dict(waiting), dict(done)


def test_uniform_cost_spreads_as_dijkstras_algorithm_does():
    for problem in [*map(wild_graph, range(40)), *map(random_grid, range(20))]:
        maps = on_the_map(search.uniform_cost(problem))
        for (waiting, done), shown in zip(dijkstra(problem), maps, strict=False):
            costs = {place: float(each.labels[0][2:]) for place, each in shown.items()}
            assert costs == waiting | done
            assert {place for place in shown if shown[place].mark == "frontier"} == set(waiting)


def test_a_traced_function_has_its_own_queue_on_the_map():
    queues = []

    def breadth_first(problem):
        queue, reached = deque([(problem.initial, [])]), {problem.initial}
        while queue:
            queues.append({state for state, _ in queue})
            state, moves = queue.popleft()
            if problem.is_goal(state):
                return moves
            for action in problem.actions(state):
                if (after := problem.result(state, action)) not in reached:
                    reached.add(after)
                    queue.append((after, [*moves, action]))
        return None

    for problem in [GRAPH, *map(random_grid, range(4))]:
        queues.clear()
        result = search.traced(breadth_first, problem, against=None)
        frontiers = (
            {place for place in shown if shown[place].mark == "frontier"}
            for shown in on_the_map(result)
        )
        assert all(queue in frontiers for queue in queues)  # in this order
        assert result._repr_tree_().map.h == {}
    assert "points to its parent" in texts_in(result.svg(step=9))


def test_the_h_shown_is_the_one_that_the_search_used():
    def estimates(result):
        return sorted(t for t in texts_in(result.svg(step=0, show="map")) if t.startswith("h="))

    assert estimates(search.greedy(GRAPH)) == sorted(f"h={h}" for h in EXAM_H.values())
    assert estimates(search.greedy(GRAPH, lambda state: 77)) == ["h=77"] * 7
    assert estimates(search.uniform_cost(GRAPH)) == estimates(search.bfs(GRAPH)) == []
    # This h knows only the states that the search asks about.
    result = search.greedy(GRAPH, lambda state: {"S": 3, "A": 2, "B": 2, "G": 0}[state])
    assert estimates(result) == ["h=0", "h=2", "h=2", "h=3"]
    assert pickle.loads(pickle.dumps(result)).svg() == result.svg()


def test_the_map_is_the_default_and_the_tree_stands_beside_it_if_both_can_be_read():
    def paintings(picture):
        return sum(group.get("stroke-linecap") is not None for group in elements_of(picture, "g"))

    result, maze = (
        search.astar(GRAPH),
        search.bfs(search.Grid("S" + ("." * 9 + "\n.") * 5 + "........G")),
    )
    assert [paintings(result.svg(show=show)) for show in (None, "map", "tree", "both")] == [
        2,
        1,
        1,
        2,
    ]
    assert maze.svg() == maze.svg(show="map") and paintings(maze.svg(show="both")) == 2
    lit = LAYERS["focus"]["stroke-width"]
    paths = elements_of(result.svg(step=2), "path")
    assert sum(path.get("stroke-width") == lit for path in paths) == 2


def test_a_wrong_show_is_explained():
    with pytest.raises(SpiderError, match="show must be 'map', 'tree', 'both' or None, not 'grid'"):
        search.bfs(GRAPH).svg(show="grid")
    with pytest.raises(SpiderError, match="needs a map"):
        search.minimax(TEXTBOOK).svg(show="map")


@pytest.mark.parametrize("options", [{"predict": True}, {"predict": True, "slide": True}])
@pytest.mark.parametrize("show", [None, "map", "both"])
@pytest.mark.parametrize("name", ["bfs", "astar", "iterative_deepening", "beam"])
def test_a_question_is_the_same_however_the_search_goes_on(name, show, options):
    algorithm = SEARCHES[name][0]
    for problem in GRAPH, search.Grid(MAZE):
        whole, cut_short = algorithm(problem), algorithm(problem, limit=2)
        for step in cut_short.steps[:-1]:
            pictures = (each.svg(step=step, show=show, **options) for each in (whole, cut_short))
            assert len(set(pictures)) == 1


@pytest.mark.parametrize("options", [{}, {"show": "tree"}, {"show": "map", "slide": True}])
@pytest.mark.parametrize("name", SEARCHES)
def test_step_0_is_the_same_however_the_search_goes_on(name, options):
    for problem in GRAPH, search.Grid(MAZE), search.Graph(MAP, "Arad", "Bucharest"):
        results = (SEARCHES[name][0](problem, limit=limit) for limit in (999, 1))
        assert len({result.svg(step=0, **options) for result in results}) == 1


def test_a_map_stays_where_it_is_from_slide_to_slide():
    result = search.astar(search.Graph(MAP, "Arad", "Bucharest"))
    slides = (ElementTree.fromstring(result.svg(step=step, slide=True)) for step in result.steps)
    maps = [slide.find(".//*[@stroke-linecap]/../..") for slide in slides]
    assert len({(map.get("transform"), map[0].get("transform")) for map in maps}) == 1


def type_on_slide(problem):
    """The size of the map's type, in pixels of a slide that is 1280 wide."""
    slide = ElementTree.fromstring(search.astar(problem).svg(step=1, slide=True))
    map = slide.find(".//*[@stroke-linecap]/..")
    zoom = float(map.get("transform")[6:-1]) * 1280 / float(slide.get("viewBox").split()[2])
    return float(map[1].get("font-size")) * zoom


@pytest.mark.parametrize("with_places", [False, True])
def test_a_graph_of_twenty_nodes_can_be_read_on_a_slide(with_places):
    assert type_on_slide(romania(with_places)) >= 14
    assert "h=234" in texts_in(search.astar(romania(with_places)).svg(step=4, slide=True))
    assert min(type_on_slide(road_graph(seed, with_places)) for seed in range(10)) >= 10.5


@pytest.mark.parametrize("room", [(0, 0), (30, 24)])
def test_the_way_through_a_grid_is_dark_in_grey_and_strikes_out_no_text(room):
    layout = lay_out_map(search.Grid("S..\n..G")._repr_map_(), room)
    line = [(0, 0), (0, 1), (1, 1), (1, 2)]
    body, width, height = MapPainting(layout._replace(texts=[]), {}, line=line).part()
    size = f'width="{round(width)}" height="{round(height)}"'
    grey = rgb_image(f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{body}</svg>').convert("L")

    def darkest(x, y, across, down):
        box = x - across / 2, y - down / 2, x + across / 2, y + down / 2
        return grey.crop(box).getextrema()[0]

    assert all(darkest(*layout.boxes[cell]) < 110 for cell in line[1:-1])
    assert all(darkest(*layout.rooms[cell]) > 240 for cell in line if any(room))
    assert all(darkest(x, y - 4, 8, 8) > 240 for x, y, text, _ in layout.texts if text in "SG")


def test_a_map_that_nobody_has_searched_makes_a_slide():
    for problem in GRAPH, search.Grid(MAZE), random_grid(2, 60, 10):
        slide = problem.svg(slide=True)
        assert pixel_size(slide) == (1280, 720) and {"S", "G"} <= set(texts_in(slide))
    with pytest.raises(SpiderError, match="slide must be"):
        GRAPH.svg(slide="yes")


def test_a_large_maze_is_a_small_picture_that_fits_a_screen():
    result = search.bfs(random_grid(2, 40, 60, "....#"))
    assert result.expanded > 1500
    picture = result.svg()
    assert len(picture) < 150_000 and pixel_size(picture) < (900, 700)


def test_the_frontier_of_a_grid_stands_out_in_grey():
    layout = lay_out_map(search.Grid("S...#G")._repr_map_(), (30, 24))
    shown = {(0, 1): Shown(Mark.EXPANDED), (0, 2): Shown(Mark.FRONTIER)}
    body, width, height = MapPainting(layout, shown).part()
    size = f'width="{round(width)}" height="{round(height)}"'
    grey = rgb_image(f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{body}</svg>').convert("L")
    x, y, side, _ = layout.boxes[0, 0]
    wall, frontier, expanded, unseen = (grey.getpixel((x + n * side, y)) for n in (4, 2, 1, 3))
    assert wall + 60 < frontier < expanded - 20 < unseen - 40


@pytest.mark.parametrize("slide", [False, True])
def test_two_searches_stand_side_by_side_and_the_shorter_waits(slide, tmp_path):
    results = [each(search.Grid(MAZE)) for each in (search.bfs, search.greedy)]
    trees, options = [result._repr_tree_() for result in results], Options(slide=slide)
    picture = trees_svg(trees, options, 3)
    assert texts_in(picture).count("points to its parent") == 2
    assert not slide or pixel_size(picture) == (1280, 720)
    steps = [0, results[1].steps[-1], results[1].steps[-1] + 1, results[0].steps[-1]]
    save_trees(tmp_path / "two.gif", trees, options, steps, 1)
    with Image.open(tmp_path / "two.gif") as gif:
        assert gif.n_frames == 4


def test_a_name_stays_text():
    name = "<b>&amp;"
    assert name in texts_in(search.bfs(search.Graph({"S": [name]}, "S", name)).svg(show="map"))
