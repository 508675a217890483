from collections import Counter

import pytest
from drawn_maps import romania
from PIL import Image

from spider_widget import Explorer, SpiderError, search
from spider_widget.draw.trees.map_view import MapView
from spider_widget.draw.trees.styles import LEGIBLE_SCALE
from spider_widget.widget.explorer.packed_map import BOXES
from widget.page import Page

from drawn import texts_in

MAZE = search.Grid("S..#.\n.#3..\n...#G")
EDGES = {"S": {"A": 1, "B": 4}, "A": {"B": 1, "G": 9}, "B": {"G": 2, "S": 1}}
GRAPH = search.Graph(EDGES, "S", "G", h={"S": 3, "A": 3, "B": 1, "G": 0})


def pieces(paths):
    return Counter((layer, piece) for layer, path in paths for piece in path.split("M")[1:])


@pytest.mark.parametrize("problem", [MAZE, GRAPH])
@pytest.mark.parametrize("name", ["bfs", "dfs", "astar", "iterative_deepening"])
def test_the_looks_of_a_step_add_up_to_its_static_picture(name, problem):
    result = getattr(search, name)(problem)
    tree, (packed,) = result._repr_tree_(), Explorer(result)._maps
    view = MapView(tree, tree.map)
    layout = view.layout_in(BOXES[1], LEGIBLE_SCALE)
    for step in result.steps:
        looks = [packed["background"]]
        for _, _, changes in packed["places"]:
            looks.append(packed["looks"][[look for at, _, look in changes if at <= step][-1]])
        painting = view.painting(layout, step, None, [])
        assert pieces(each for paths, _ in looks for each in paths) == pieces(
            painting.paths.items()
        )
        assert [text for _, texts in looks for _, text, _ in texts] == [
            t[2] for t in painting.texts
        ]


def test_one_search_shows_both_and_two_their_maps_and_the_picture_follows():
    assert Explorer(search.bfs(MAZE)).show == "both"
    assert Explorer(search.bfs(search.Grid("SG" + "." * 399))).show == "map"
    assert Explorer(search.astar(romania(with_places=True))).show == "map"
    assert Explorer(search.minimax([[1, 2]])).show == "tree"
    explorer = Explorer(search.uniform_cost(GRAPH), search.astar(GRAPH))
    counts = [texts_in(explorer.svg()).count("A")]
    for explorer.show in "tree", "both":
        counts.append(texts_in(explorer.svg()).count("A"))
    assert counts[0] == 2 and counts[2] == counts[0] + counts[1]


@pytest.mark.parametrize(
    ("result", "show", "cause"),
    [
        (search.bfs(MAZE), "maps", "show must be 'map', 'tree', 'both' or None"),
        (search.minimax([[1, 2]]), "map", "needs a map"),
    ],
)
def test_a_wrong_show_is_named_and_changes_nothing(result, show, cause):
    with pytest.raises(SpiderError, match=cause):
        Explorer(result, show=show)
    explorer = Explorer(result, show="tree")
    with pytest.raises(SpiderError, match=cause):
        explorer.show = show
    assert explorer.show == "tree"


def test_a_node_that_the_tree_leaves_out_is_still_asked_for_on_the_map():
    result = search.bfs(MAZE)
    page = Page(Explorer(result, max_nodes=3, predict=True))
    question = result._repr_tree_().steps[6].question
    assert question.node > 3
    page.send("answer", step=6, given=question.node, isPlace=True)
    assert page.widget.score["right"] == 1


def test_two_searches_are_saved_side_by_side(tmp_path):
    results = search.bfs(MAZE), search.astar(MAZE)
    explorer = Explorer(*results, step=2)
    explorer.save(tmp_path / "both.gif", steps=[0, 3, 5], seconds=0.5, slide=True)
    with Image.open(tmp_path / "both.gif") as gif:
        assert (gif.size, gif.n_frames, gif.info["duration"]) == ((1280, 720), 3, 500)
    explorer.save(tmp_path / "both.svg")
    saved = (tmp_path / "both.svg").read_text(encoding="utf-8")
    assert all(result._repr_tree_().title in texts_in(saved) for result in results)


def test_a_map_that_is_too_large_leaves_the_tree_and_says_why_if_it_is_asked_for():
    result = search.bfs(search.Graph({n: {n + 1: 1} for n in range(200)}, 0, 3))
    assert (Explorer(result).show, Explorer(result)._maps) == ("tree", [None])
    with pytest.raises(SpiderError, match="a map has at most"):
        Explorer(result, show="map")
