"""Explorers and pictures on a laptop and a projector. Nothing here scrolls for them."""

import pytest
from playwright.sync_api import expect

SETUP = """
import spider_widget as spider
from spider_widget import search
choice = search.puzzles["safe-or-likely"].masked()
problem = search.Problem(search.puzzles["false-friend"])
"""
LAPTOP, PROJECTOR = {"width": 1366, "height": 657}, {"width": 1024, "height": 768}
# How many texts are wholly in their pane, how many are not, and how many are overprinted.
TEXTS = """(tree) => {
    const pane = tree.getBoundingClientRect();
    const boxes = [...tree.querySelectorAll("text")].map((t) => t.getBoundingClientRect());
    const inside = boxes.filter((b) => b.left >= pane.left && b.right <= pane.right
        && b.top >= pane.top && b.bottom <= pane.bottom);
    const share = (a, b) => Math.min(a.right, b.right) > Math.max(a.left, b.left)
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > a.height / 3;
    const overprinted = boxes.filter((a) => boxes.some((b) => a !== b && share(a, b)));
    return [inside.length, boxes.length - inside.length, overprinted.length];
}"""


@pytest.fixture(autouse=True)
def names(notebook):
    notebook.execute(SETUP)


def expect_in_view(output):
    for part in "transport", "tree", "position", "legend":
        expect(output.locator(f".spider-explorer-{part}").first).to_be_visible()
        for element in output.locator(f".spider-explorer-{part}").all():
            expect(element).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize(
    ("arguments", "window"),
    [
        ("search.minimax(choice), search.minimax(choice, alpha_beta=True)", LAPTOP),
        ("search.greedy(problem), search.astar(problem)", LAPTOP),
        ("search.bfs(problem)", LAPTOP),
        ("search.minimax(choice), search.minimax(choice, alpha_beta=True)", PROJECTOR),
    ],
)
def test_a_lessons_trees_open_fully_labelled_and_in_view(notebook, show, arguments, window):
    output = show(f"explorer = spider.Explorer({arguments})\nexplorer", window)
    expect_in_view(output)
    wanted = notebook.value(
        "[sum(len(e.contents[i].lines) + len(e.labels(i, 10**6)) for i in e.nodes)"
        " for e in [pane.excerpt for pane in explorer._panes]]"
    )
    trees = output.locator(".spider-explorer-tree").all()
    assert [tree.evaluate(TEXTS) for tree in trees] == [[count, 0, 0] for count in wanted]


def test_two_searches_their_frontiers_and_the_position_fit_a_projector(show):
    output = show(
        "spider.Explorer(search.greedy(problem), search.astar(problem), step=3)", PROJECTOR
    )
    expect_in_view(output)
    for panel in output.locator(".spider-explorer-panel").all():
        expect(panel.locator("tbody tr").first).to_be_in_viewport(ratio=0.99)
    expect(output.locator(".spider-explorer-texts").last).to_contain_text("g=1 h=5")


def test_a_big_search_that_opens_midway_is_close_enough_to_read(show):
    search = "search.mcts(search.Problem(search.puzzles['long-haul']))"
    output = show(f"spider.Explorer({search}, step=12)", LAPTOP)
    expect(output.locator("text").filter(has_text="visits=").first).to_be_in_viewport()


def test_the_solvers_beam_opens_close_up_and_a_row_of_its_panel_brings_a_node_into_sight(show):
    output = show("spider.Explorer(spider.Game(suits=4, seed=1).solve(nodes=10**5))", LAPTOP)
    expect_in_view(output)
    expect(output.locator("text").filter(has_text="cost=0")).to_be_in_viewport()
    assert output.locator(".spider-explorer-tree").evaluate(TEXTS)[2] == 0
    row = output.locator(".spider-explorer-panel tbody tr").first
    layer, _, rank = row.locator("td").all_inner_texts()
    row.click()
    expect(output.locator("text").filter(has_text=f"rank={rank}").first).to_be_in_viewport()
    expect(output.locator(".spider-explorer-counter")).to_contain_text(
        f"Step {layer.split()[1]} of"
    )
    expect(output.locator(".spider-explorer-name")).to_contain_text(f"{layer},")


def test_a_static_picture_shrinks_to_the_notebooks_width(show):
    output = show("search.bfs(problem)", PROJECTOR)
    picture = output.get_by_role("img", name="Breadth-first")
    picture.evaluate("(image) => image.decode()")
    assert picture.bounding_box()["width"] <= output.bounding_box()["width"] < 700


def test_a_frontier_says_when_it_has_more_rows_than_room(show):
    wide = 'search.bfs(search.Problem(search.puzzles["crossroads"]))'
    output = show(f"spider.Explorer({wide}, step=40)", PROJECTOR)
    panel, sign = output.locator(".spider-explorer-panel"), output.get_by_text("Scroll for more")
    expect(panel.locator("tbody tr").nth(4)).to_be_in_viewport(ratio=0.99)
    expect(sign).to_be_in_viewport(ratio=0.99)
    panel.evaluate("(panel) => panel.scrollTo(0, 1000)")
    expect(sign).to_be_hidden()
    expect(panel.locator("tbody tr").last).to_be_in_viewport(ratio=0.99)
