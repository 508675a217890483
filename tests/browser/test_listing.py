"""A traced function's source and variables in the explorer, and predict mode's long gaps."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from browser.test_explorer import Explorer, middle
from browser.test_explorer_screens import LAPTOP, TEXTS

import drawn

TRACES = f"import runpy; crowded_trace = runpy.run_path({drawn.__file__!r})['crowded_trace']"


@pytest.mark.parametrize("trees", [1, 2])
def test_the_lit_line_the_variables_and_the_tree_fit_a_laptop(notebook, show, trees):
    notebook.execute(f"import spider_widget as spider\n{TRACES}")
    output = show(f"explorer = spider.Explorer(*[crowded_trace()] * {trees})\nexplorer", LAPTOP)
    places = set()
    for step in 59, 20, 15, 34:
        output.get_by_role("slider").fill(str(step))
        expect(output.locator(".spider-explorer-sentence").last).to_contain_text(f"Line {step + 1}")
        lit = output.locator("[aria-current]")
        expect(lit).to_contain_text([f"line_{step + 1} = '<b>&amp;</b>'"] * trees * (step != 20))
        parts = ".spider-explorer-transport, .spider-explorer-sentence, .spider-explorer-tree"
        shown = ".spider-explorer-values > *" if trees == 1 else "div > mark:only-child"
        for part in [*lit.all(), *output.locator(parts).all(), *output.locator(shown).all()]:
            expect(part).to_be_in_viewport(ratio=0.98)
        tree = output.locator(".spider-explorer-tree").last
        assert tree.evaluate(TEXTS) == [13 + 4 * 6 + 9 * 4, 0, 0]
        places.add(middle(tree.get_by_text("A", exact=True).bounding_box()))
    assert len(places) == 1
    expect(output.locator("mark")).to_have_text(["name_8 = 272", "frontier = deque of 13"] * trees)
    expect(output.locator("b, i")).to_have_count(0)


ALPHA_BETA = """
def prune(node, low=-99, high=99):
    if not isinstance(node, list):
        return node
    for child in node:
        low = max(low, -prune(child, -high, -low))
        if low >= high:
            break
    return low
"""


def test_a_function_from_a_cell_is_shown_with_its_own_window(notebook, show):
    notebook.execute(f"import spider_widget as spider\n{ALPHA_BETA}")
    notebook.execute("trace = spider.search.traced(prune, [[3, 12], [2, 4]])")
    steps = "enumerate(trace._repr_tree_().steps)"
    cut = notebook.value(f"next(n for n, s in {steps} if 'not searched' in s.sentence)")
    output = show(f"spider.Explorer(trace, step={cut - 1})", LAPTOP)
    expect(output.locator("[aria-current]")).to_contain_text("break")
    expect(output.locator("[aria-current]")).to_be_in_viewport(ratio=0.98)
    for text in "low = -2", "high = -3":
        expect(output.locator(".spider-explorer-values")).to_contain_text(text)


def test_an_entry_chooses_its_node_and_both_themes_pass_axe(notebook):
    explorer = Explorer(notebook, "crowded_trace(), step=32", before=TRACES)
    explorer.root.get_by_text("('6', [1, 2])").click()
    expect(explorer.part("name")).to_have_text("6, depth 2, pruned")
    for theme in "Light", "Dark":
        notebook.theme(theme)
        report = Axe().run(explorer.page, context=".spider-explorer-root")
        assert report.violations_count == 0, report.generate_report()


def test_the_keyboard_goes_from_question_to_question(notebook):
    trace = "crowded_trace(steps=1500, question_at=[1, 7, 901]), predict=True"
    explorer = Explorer(notebook, trace, before=TRACES)
    counter, press = explorer.part("counter"), explorer.page.keyboard.press
    box = explorer.part("tree").bounding_box()
    explorer.button("Go on").press("Enter")
    expect(explorer.part("tree")).to_be_focused()
    assert explorer.part("tree").bounding_box()["height"] == box["height"]
    press("Enter")
    expect(explorer.part("sentence")).to_contain_text("Right.")
    explorer.button("Next question").press("Enter")
    expect(counter).to_have_text("Step 7 of ?")
    for step in "901", "1,500":  # each is further than the page has been told
        press("n")
        expect(counter).to_have_text(f"Step {step} of ?")
    expect(explorer.part("question")).to_contain_text("You got 1 of 1 right")


def test_a_node_can_be_looked_at_without_answering(notebook):
    explorer = Explorer(notebook, "search.astar(problem), predict=True, step=1")
    expect(explorer.part("hint")).to_contain_text("without answering, press Look first")
    explorer.button("Look first").click()
    explorer.page.mouse.click(*explorer.point_below("bc1"))
    expect(explorer.part("facts")).to_contain_text("bc1")
    expect(explorer.part("position")).to_be_visible()
    expect(explorer.part("counter")).to_have_text("Step 1 of ?")
    explorer.button("Answer now").click()
    explorer.page.mouse.click(*explorer.point_below("ac1"))
    expect(explorer.part("sentence")).to_contain_text("Right.")
