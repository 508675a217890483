"""The explorer's map in a real JupyterLab."""

import re
from itertools import groupby

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from textbook import MAP, STRAIGHT

from browser.test_explorer import Explorer, expect_value, middle

PROBLEMS = r"""
edges = {"S": {"A": 1, "B": 4}, "A": {"B": 2, "C": 5, "G": 12}, "B": {"C": 2}, "C": {"G": 3}}
graph = search.Graph(edges, "S", "G", h={"S": 7, "A": 5, "B": 4, "C": 1, "G": 0})
grid = search.Grid("S..#\n.#..\n...G")
"""
LAPTOP = {"width": 1366, "height": 657}


def text_in(picture, text):
    return middle(picture.get_by_text(text, exact=True).first.bounding_box())


def expect_lit(picture, text):
    def is_lit():
        box, (x, y) = picture.locator("[data-layer=focus]").bounding_box(), text_in(picture, text)
        return box and 0 < x - box["x"] < box["width"] and 0 < y - box["y"] < box["height"]

    picture.page.evaluate("new Promise(requestAnimationFrame)")
    assert is_lit()


def test_the_map_shares_the_trees_step_and_a_click_on_a_place_chooses_its_node(notebook):
    explorer = Explorer(notebook, "search.astar(graph), step=1", before=PROBLEMS)
    map, tree = explorer.part("map"), explorer.part("tree")
    expect(map).to_contain_text("4+4=8")
    explorer.button("Step forward").click()
    expect(map).to_contain_text("3+4=7")
    for picture in map, tree:
        expect_lit(picture, "A")
    explorer.page.mouse.click(*text_in(map, "B"))
    expect(explorer.part("facts")).to_contain_text("A, B")
    expect(map.locator(".spider-explorer-ring")).to_be_visible()
    expect(map.locator("[data-layer=line] path")).to_have_count(0)
    explorer.page.keyboard.press("End")
    expect(map.locator("[data-layer=line]")).to_be_visible()


def test_a_place_answers_by_mouse_and_by_keyboard(notebook):
    explorer = Explorer(notebook, "search.bfs(grid), predict=True, show='map'", before=PROBLEMS)
    map = explorer.part("map")
    explorer.page.mouse.click(*text_in(map, "G"))  # it has not been reached, so it is no answer
    explorer.page.mouse.dblclick(*text_in(map, "S"), delay=60)
    expect(explorer.part("sentence")).to_contain_text("Right.")
    for key in "ArrowRight", "Enter":
        explorer.page.keyboard.press(key)
    expect(explorer.part("sentence")).to_contain_text("Not quite. The answer was (1, 0)")
    expect_value(notebook, "[a['given'] for a in explorer.score['answers']]", ["(0, 0)", "(0, 1)"])


def test_the_buttons_and_the_trait_choose_what_is_shown(notebook):
    explorer = Explorer(notebook, "search.bfs(grid), search.astar(grid)", before=PROBLEMS)
    maps, trees = (explorer.part(name).filter(visible=True) for name in ("map", "tree"))
    expect(maps).to_have_count(2)
    expect(trees).to_have_count(0)
    explorer.root.get_by_role("button", name="Tree", exact=True).click()
    expect(maps).to_have_count(0)
    expect(trees.last).to_contain_text("g=0 h=5")
    expect_value(notebook, "explorer.show", "tree")
    notebook.execute("explorer.show = 'both'")
    expect(maps).to_have_count(2)
    expect(explorer.button("Both")).to_have_attribute("aria-pressed", "true")
    walls = set()
    for theme in "Light", "Dark":
        notebook.theme(theme)
        walls.add(
            maps.first.locator("[data-layer=walls]").evaluate("p => getComputedStyle(p).fill")
        )
        report = Axe().run(explorer.page, context=".spider-explorer-root")
        assert report.violations_count == 0, report.generate_report()
    assert len(walls) == 2


@pytest.mark.parametrize(
    ("searches", "least"),
    [("astar(rom)", 10 / 11), ("greedy(rom), astar(rom)", 0.6), ("bfs(maze), astar(maze)", 0.6)],
)
def test_maps_can_be_read_on_a_laptop(notebook, show, searches, least):
    notebook.execute(
        "import spider_widget as spider\nfrom spider_widget.search import *\n"
        f"rom = Graph({MAP}, 'Arad', 'Bucharest', h={STRAIGHT})\n"
        r"maze = Grid('S' + '\n'.join(['.' * 40] * 25)[1:-1] + 'G')"
    )
    output = show(f"spider.Explorer({searches})", LAPTOP)
    expect(output.locator(".spider-explorer-map text").first).to_be_visible()
    for picture in output.locator(".spider-explorer-map > svg").all():
        expect(picture).to_be_in_viewport(ratio=0.99)
        assert picture.evaluate("svg => svg.getScreenCTM().a") > least


def test_neither_of_two_frontiers_is_in_order_in_predict_mode(notebook):
    arguments = "search.greedy(graph), search.astar(graph), step=1, predict=True"
    explorer = Explorer(notebook, arguments, before=PROBLEMS)
    expect(explorer.part("panel").locator("strong")).to_have_text(["Frontier, from A to Z"] * 2)
    expect(explorer.part("panel").first.locator("tbody tr")).to_have_text(["A5", "B4"])


def test_the_link_of_a_chosen_node_is_dashed(notebook):
    explorer = Explorer(notebook, "search.astar(graph)", before=PROBLEMS)
    expect(explorer.part("own-links")).to_have_css("stroke-dasharray", "3px, 4px")


def test_every_child_that_a_question_could_mean_is_in_sight(notebook):
    game = "search.minimax(search.TicTacToe('XO. .X. ..O'), alpha_beta=True)"
    explorer = Explorer(notebook, f"{game}, predict=True, step=1")
    tree = explorer.part("tree")
    for first_rows in ["X O X"] + ["X O ."] * 4, ["X O X"] * 4:
        explorer.page.wait_for_timeout(300)
        frame = tree.bounding_box()
        rows = tree.locator("text").filter(has_text=re.compile(r"^X\sO\s[X.]$")).all()
        seen = sorted(
            (round(y), x, " ".join(row.text_content().split()))
            for row in rows
            for x, y in [middle(row.bounding_box())]
            if 25 < x - frame["x"] < frame["width"] - 25 and 0 < y - frame["y"] < frame["height"]
        )
        levels = [list(level) for _, level in groupby(seen, key=lambda each: each[0])]
        (level, *_) = (each for each in levels if [text for *_, text in each] == first_rows)
        explorer.page.mouse.click(level[0][1], level[0][0])
        expect(explorer.part("sentence")).to_contain_text("Right.")
