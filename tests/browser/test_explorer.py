"""The explorer in a real JupyterLab."""

import inspect
import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from drawn import Hostile

SETUP = r"""
import spider_widget as spider
from spider_widget import search
trap = spider.Position.from_text("ranks: 3\na: 3S AS\nb: 3H AH\nc: 2H 2S")
problem = search.Problem(trap)
"""


def expect_value(notebook, expression, expected):
    """Gestures may reach the kernel after a question that was asked later."""
    for _ in range(200):
        if notebook.value(expression) == expected:
            return
        notebook.page.wait_for_timeout(100)
    assert notebook.value(expression) == expected


def middle(box):
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Explorer:
    """An explorer made by a cell, where it is called `explorer`."""

    def __init__(self, notebook, arguments, before=""):
        self.page = notebook.page
        code = f"{SETUP}{before}\nexplorer = spider.Explorer({arguments})\nexplorer"
        self.root = notebook.run(code).get_by_role("group", name="Tree explorer")
        expect(self.part("texts").first).not_to_be_empty()
        self.root.scroll_into_view_if_needed()

    def part(self, name):
        return self.root.locator(f".spider-explorer-{name}")

    def edge(self, move):
        return self.root.locator("text").filter(has_text=re.compile(f"^{move}$"))

    def point_below(self, move):
        """The middle of the node that a move leads to."""
        box = self.edge(move).first.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] * 1.2

    def button(self, name):
        return self.root.get_by_role("button", name=name)


def test_a_search_is_stepped_scrubbed_and_played(notebook):
    explorer = Explorer(notebook, "search.astar(problem)")
    expect(explorer.part("summary")).to_contain_text("won in")
    expect(explorer.part("texts")).to_contain_text("g=0 h=4")
    explorer.button("First step").click()
    expect(explorer.edge("ac1")).to_have_count(0)
    explorer.button("Step forward").click()
    expect(explorer.part("summary")).to_have_text("1 expanded, 2 generated")
    expect(explorer.part("sentence")).to_contain_text("Expand the start")
    expect(explorer.part("panel").locator("tbody tr")).to_have_text(["ac1134", "bc1145"])
    explorer.root.get_by_role("slider").fill("2")
    expect(explorer.part("name")).to_have_text("ac1, depth 1, expanded")
    expect(explorer.part("facts")).to_contain_text("ac1")
    expect_value(notebook, "explorer.step", 2)

    notebook.execute("explorer.step = 0")
    expect(explorer.part("counter")).to_have_text("Step 0 of 5")
    explorer.root.get_by_role("combobox").select_option("10")
    explorer.button("Play").click()
    expect(explorer.part("counter")).to_have_text("Step 5 of 5")
    expect(explorer.button("Play")).to_be_visible()


def test_a_click_shows_a_node_and_sends_the_table_and_a_double_click_folds(notebook):
    table = "table = spider.SpiderWidget(position=trap)"
    explorer = Explorer(notebook, "search.astar(problem), table=table", before=table)
    explorer.page.mouse.click(*explorer.point_below("ca2"))
    expect(explorer.part("position")).to_have_attribute("alt", re.compile("a: empty; b: 3♥ A♥"))
    expect_value(notebook, "list(map(str, table.game.moves))", ["ac1", "ca2"])

    explorer.page.mouse.dblclick(*explorer.point_below("ac1"))
    expect(explorer.edge("ca2")).to_have_count(0)
    explorer.button("Unfold").click()
    expect(explorer.edge("cb2")).to_have_count(1)


def test_the_keyboard_does_everything_and_no_key_reaches_the_notebook(notebook):
    table = "table = spider.SpiderWidget(position=trap)"
    explorer = Explorer(notebook, "search.astar(problem), table=table", before=table)
    cells = notebook.cells.count()
    explorer.root.get_by_role("application").click(position={"x": 5, "y": 5})
    for key in "d", "d", "a", "m", "ArrowDown", "ArrowRight", "Enter":
        explorer.page.keyboard.press(key)
    expect(explorer.root.get_by_role("status")).to_contain_text("bc1, depth 1, frontier, g=1 h=4")
    expect(explorer.part("facts")).to_contain_text("bc1")
    for key in "Home", ".", "f":
        explorer.page.keyboard.press(key)
    expect(explorer.part("name")).to_have_text("Root, expanded, folded")
    expect_value(notebook, "table.game.status", "stuck")
    assert notebook.cells.count() == cells


def test_a_big_tree_says_what_it_leaves_out_and_can_be_zoomed_and_panned(notebook):
    full_deal = "search.Problem(spider.Game(suits=2, seed=1).position)"
    explorer = Explorer(notebook, f"search.bfs({full_deal}, limit=800)")
    expect(explorer.part("omission")).to_contain_text("Showing 5,000 of")
    explorer.root.get_by_role("application").focus()
    for _ in range(3):
        explorer.page.keyboard.press("ArrowDown")
    explorer.button("Zoom to branch").click()
    explorer.page.evaluate("new Promise(requestAnimationFrame)")
    box = explorer.part("ring").bounding_box()
    explorer.page.mouse.move(box["x"], box["y"] + 60)
    explorer.page.mouse.down()
    explorer.page.mouse.move(box["x"] - 40, box["y"] + 60, steps=2)
    explorer.page.mouse.up()
    explorer.page.evaluate("new Promise(requestAnimationFrame)")
    assert explorer.part("ring").bounding_box()["x"] == pytest.approx(box["x"] - 40, abs=1)
    assert 10 < explorer.root.locator("text").count() < 500


def test_a_games_history_follows_the_game(notebook):
    explorer = Explorer(notebook, "game", before="game = spider.Game(position=trap)")
    expect(explorer.part("transport")).to_be_hidden()
    notebook.execute("game.move('bc'); game.undo(); game.play('ac ca2')")
    expect(explorer.part("name")).to_have_text("ca2, depth 2")
    expect(explorer.part("legend")).to_contain_text("dead")


def test_running_a_cell_again_closes_its_old_explorer(notebook):
    notebook.execute(f"{SETUP}made = []")
    output = notebook.run(
        "made.append(spider.Explorer(search.bfs(problem), step=len(made)))\nmade[-1]"
    )
    expect(output).to_contain_text("Step 0 of")
    notebook.command("notebook:run-cell")
    expect(output).to_contain_text("Step 1 of")
    expect_value(notebook, "[(e.comm or e.layout.comm) is None for e in made]", [True, False])


def test_two_searches_side_by_side_pass_axe_in_both_themes_and_fit_a_phone(notebook):
    explorer = Explorer(notebook, "search.bfs(problem), search.astar(problem)")
    left, right = (tree.bounding_box() for tree in explorer.part("tree").all())
    assert left["y"] == right["y"] and left["x"] + left["width"] <= right["x"]
    backgrounds = set()
    for theme in "Light", "Dark":
        notebook.theme(theme)
        backgrounds.add(explorer.root.evaluate("root => getComputedStyle(root).backgroundColor"))
        report = Axe().run(explorer.page, context=".spider-explorer-root")
        assert report.violations_count == 0, report.generate_report()
    assert len(backgrounds) == 2
    explorer.root.evaluate("root => { root.style.width = '300px'; }")
    assert explorer.root.evaluate("root => root.scrollWidth <= root.clientWidth")


def test_it_works_in_a_shadow_dom_and_keeps_a_students_label_as_text(notebook):
    mine = """
from spider_widget.draw.trees.tree import Tree, TreeNode
nodes = [TreeNode(labels={"<i>h</i>": "<b>1</b>"}), TreeNode(0, "<u>ab</u>", trap)]
"""
    explorer = Explorer(notebook, "Tree(nodes, '<s>mine</s>')", before=mine)
    explorer.root.evaluate(
        """(root, css) => {
            const host = root.parentNode.appendChild(document.createElement("div"));
            host.attachShadow({mode: "open"}).append(
                Object.assign(document.createElement("style"), {textContent: css}), root);
        }""",
        notebook.value("str(explorer._css)"),
    )
    x, y = explorer.point_below("<u>ab</u>")
    explorer.page.mouse.click(x, y)
    explorer.page.keyboard.press("ArrowUp")
    expect(explorer.part("facts")).to_have_text("<i>h</i><b>1</b>")
    expect(explorer.part("title")).to_have_text("<s>mine</s>")
    expect(explorer.root.locator("i, b, u, s")).to_have_count(0)


def test_predict_mode_asks_marks_and_explains(notebook):
    explorer = Explorer(notebook, "search.minimax([[3], [2, 4]], alpha_beta=True), step=1")
    explorer.button("Predict").click()
    expect(explorer.part("question")).to_have_text("Which node is visited next?")
    explorer.page.mouse.click(*middle(explorer.edge("C").bounding_box()))
    expect(explorer.part("sentence")).to_contain_text("Not quite. The answer was B")
    explorer.page.mouse.click(*middle(explorer.edge("3").bounding_box()))
    expect(explorer.part("sentence")).to_contain_text("Right.")
    explorer.button("Play").click()  # it stops at the next question
    explorer.button("No").click()
    expect(explorer.part("sentence")).to_contain_text("Right.")
    explorer.page.mouse.click(*middle(explorer.edge("2").bounding_box()))
    explorer.button("Play").click()  # β falls
    explorer.button("Yes").click()
    expect(explorer.part("sentence")).to_contain_text("Right. α = 3 ≥ β = 2")
    explorer.page.keyboard.press("End")
    expect(explorer.part("question")).to_contain_text("You got 4 of 5 right")
    assert notebook.value("explorer.predict") is True


def test_the_score_outlasts_a_reload_and_is_shared_by_two_views(notebook):
    game = "search.minimax([[3, 12, 8]], alpha_beta=True), predict=True, step=4"
    explorer = Explorer(notebook, game)
    explorer.button("Yes").click()
    expect(explorer.part("sentence")).to_contain_text("Not quite.")
    notebook.reload()
    explorer.button("No").click()
    expect(explorer.part("sentence")).to_contain_text("Right.")
    second = notebook.run("explorer")
    second.get_by_role("button", name="Last step").click()
    for view in explorer.root, second:
        expect(view).to_contain_text("You got 1 of 2 right")
    assert [each["given"] for each in notebook.value("explorer.score")["answers"]] == [True, False]


@pytest.mark.parametrize(
    ("call", "problems", "step"),
    [
        (
            "minimax({}, alpha_beta=True)",
            ["[[3, 4], [2, 5], [1, 6]]", "[[3, 4], [5, 6], [8, 7]]"],
            7,
        ),
        ("bfs(Line({}))", ["6", "40"], 1),
    ],
)
def test_a_question_looks_the_same_whatever_the_search_does_later(notebook, call, problems, step):
    line = """
class Line:
    initial = 1
    def __init__(self, goal): self.is_goal = lambda n: n == goal
    def actions(self, n): return [0, 1]
    def result(self, n, bit): return 2 * n + bit
"""
    seen = []
    for problem in problems:
        arguments = f"search.{call.format(problem)}, predict=True, step={step}"
        explorer = Explorer(notebook, arguments, before=line)
        explorer.page.wait_for_timeout(600)  # it takes its height
        explorer.root.get_by_role("application").press("ArrowDown")
        expect(explorer.part("inspector")).to_have_attribute("aria-busy", "false")
        explorer.page.evaluate("new Promise(requestAnimationFrame)")
        paths = explorer.root.locator("path").evaluate_all("all => all.map(p => p.outerHTML)")
        seen.append([paths, explorer.root.aria_snapshot(), explorer.root.inner_text()])
    leaves = re.compile(r"(?m)^[1-8]$")
    one, other = ([paths, names, leaves.sub("", text)] for paths, names, text in seen)
    assert one == other


def test_a_double_click_answers_one_question(notebook):
    game = "search.minimax([[3, 12, 8]], alpha_beta=True), predict=True, step=4"
    explorer = Explorer(notebook, game)
    explorer.button("No").dblclick(delay=60)
    explorer.page.keyboard.press("End")
    expect(explorer.part("question")).to_contain_text("You got 1 of 1 right")

    explorer = Explorer(notebook, "search.astar(problem), predict=True")
    explorer.part("panel").locator("tr[data-node]").first.dblclick(delay=60)
    explorer.button("Last step").click()
    expect(explorer.part("question")).to_contain_text("You got 1 of 1 right")


def test_folding_a_history_leaves_the_game_alone(notebook):
    table = "table = spider.SpiderWidget(position=trap); table.game.play('ac ca2')"
    explorer = Explorer(notebook, "table.game, table=table", before=table)
    explorer.page.mouse.dblclick(*explorer.point_below("ac1"), delay=60)
    expect(explorer.edge("ca2")).to_have_count(0)
    explorer.page.wait_for_timeout(700)  # as long as a single click would take to act
    assert notebook.value("[table.moves, table.game.undo_count]") == [2, 0]
    notebook.execute("table.game.move(table.game.position.legal_moves()[0])")
    expect(explorer.edge("ca2")).to_have_count(1)


def test_a_states_own_picture_runs_no_script(notebook):
    mine = f"""
from spider_widget.draw.trees.tree import Tree, TreeNode
{inspect.getsource(Hostile)}"""
    explorer = Explorer(notebook, "Tree([TreeNode(state=Hostile(), labels={'h': 1})])", before=mine)
    expect(explorer.root.locator("image")).to_have_count(1)
    assert explorer.part("position").evaluate("(image) => image.decode().then(() => true)")
    assert explorer.page.evaluate("window.hasRun") is None


def test_an_explorer_that_was_slow_to_load_still_hears_python(notebook):
    wait = "await new Promise((done) => setTimeout(done, 2300));"
    slow = f"class Slow(spider.Explorer): _esm = {wait!r} + spider.Explorer._esm"
    output = notebook.run(f"{SETUP}{slow}\nexplorer = Slow(search.bfs(problem))\nexplorer")
    expect(output).to_contain_text("Step")
    notebook.execute("explorer.step = 1")
    expect(output).to_contain_text("Step 1 of")


def test_it_says_when_its_table_or_its_kernel_has_gone(notebook):
    table = "table = spider.SpiderWidget(position=trap)"
    explorer = Explorer(notebook, "search.astar(problem), table=table", before=table)
    notebook.execute("table.close()")
    explorer.page.mouse.click(*explorer.point_below("bc1"))
    expect(explorer.root.get_by_role("alert")).to_contain_text("closed or replaced")
    notebook.kernel("restart")
    expect(explorer.root.get_by_role("alert")).to_contain_text("The kernel has stopped")
    expect(explorer.root.get_by_role("alert")).to_be_in_viewport()


def test_a_plan_of_an_analysis_unfolds_to_its_cards(notebook):
    explorer = Explorer(notebook, "spider.Game(suits=2, seed=1).analyse()")
    cards = explorer.root.locator("text").filter(has_text=re.compile(r"\d/\d"))

    def shares():
        return sum(map(int, re.findall(r"(\d+)/94", " ".join(cards.all_text_contents()))))

    expect(cards.first).to_be_visible()
    expect(explorer.part("working")).to_be_empty()
    assert shares() == 94
    notebook.page.mouse.dblclick(*middle(explorer.edge(r"plans\[1\]").bounding_box()))
    expect(explorer.part("comment")).to_contain_text("The mean over its cards is")
    explorer.button("Whole tree").click()
    explorer.page.evaluate("new Promise(requestAnimationFrame)")
    assert shares() == 2 * 94


def test_a_plan_can_be_folded_while_its_cards_are_worked_out(notebook):
    endless = """
import itertools
from spider_widget.draw.trees.tree import Tree, TreeNode, Unfolding
plan = TreeNode(0, "ab1", unfolding=Unfolding(lambda: itertools.repeat(None), lambda: 0))"""
    explorer = Explorer(notebook, "Tree([TreeNode(), plan], line_end=1)", before=endless)
    expect(explorer.part("working")).to_contain_text("Working out")
    explorer.page.mouse.click(*explorer.point_below("ab1"))
    explorer.button("Fold").click()
    expect(explorer.part("working")).to_be_empty()


def test_a_plan_is_only_shown_on_the_table_and_a_click_on_the_stock_goes_back(notebook):
    table = notebook.run(f"{SETUP}(table := spider.SpiderWidget(suits=1, seed=1))")
    plans = notebook.run("spider.Explorer(table.game.analyse(), table=table)")
    plans.get_by_role("application").focus()
    for key in "ArrowDown", "Enter":
        notebook.page.keyboard.press(key)
    back = table.get_by_role("button", name="Back to my game")
    back.scroll_into_view_if_needed()
    table.locator(".sw-stock").click()
    expect(back).to_have_count(0)
    assert notebook.value("[table.moves, table.game.position.is_known]") == [0, True]
