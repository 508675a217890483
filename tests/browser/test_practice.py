"""Practice, by mouse and by keyboard."""

from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from browser.board import IMPORT, Board, from_text, open_table

LAPTOP = {"width": 1366, "height": 768}
SOURCE = Path(__file__).parents[1] / "widget" / "small_drill.py"
SMALL = f"import runpy; drill = runpy.run_path({str(SOURCE)!r})['SMALL']"


def small_drill(notebook):
    board = open_table(notebook, "drill, autosave=False", before=SMALL)
    expect(board.root.locator(".sw-goal")).to_contain_text("Empty a column")
    return board


def test_a_dead_end_an_unknown_card_a_nudge_and_the_goal_by_mouse(notebook):
    board = small_drill(notebook)
    board.drag("d", "b")
    expect(board.banner).to_contain_text("out of reach")
    board.click("d")
    expect(board.banner).to_contain_text("stays unknown")
    expect(board.panel).to_have_count(0)
    board.stock.click()
    expect(board.banner).to_contain_text("without a deal")
    board.button("Restart").click()
    board.button("Nudge").click()
    expect(board.banner).to_contain_text("empties column a")
    expect(board.root.locator(".sw-arrow")).to_have_count(0)
    board.drag("a", "b")
    board.drag("a", "c")
    expect(board.banner).to_contain_text("Solved, in 2 moves!")
    cards = board.columns()
    board.banner.get_by_role("button", name="Next drill").click()
    expect(board.root.locator(".sw-goal")).to_have_attribute("data-state", "trying")
    assert board.columns() != cards


def test_the_answer_is_drawn_and_plays_by_the_move_or_by_itself(notebook):
    board = small_drill(notebook)
    board.button("Answer").click()
    expect(board.root.locator(".sw-arrow")).to_have_count(2)
    board.button("Next move").click()
    expect(board.banner).to_contain_text("Move 2 of 2: 5♠ from a to c")
    board.button("Undo").click()
    expect(board.banner).to_contain_text("Move 1 of 2")
    board.button("Play it").click()
    expect(board.banner).to_contain_text("will come back later")
    assert board.columns()[0] == []


def test_the_keys_play_a_drill_and_never_reach_the_game(notebook):
    board = small_drill(notebook)
    board.press("t")
    expect(board.banner).to_contain_text("empties column a")
    board.press("v")
    expect(board.banner).to_contain_text("no review")
    board.press("a", "b", "a", "c")
    expect(board.root.get_by_role("status").first).to_contain_text("Solved")
    board.press("n")
    expect(board.root.locator(".sw-announcer")).to_contain_text("Drill: ")
    board.press("m")
    expect(board.panel.get_by_role("button", name="My mistakes and")).to_be_focused()
    for key in "Tab", "Tab", "Enter":
        notebook.page.keyboard.press(key)
    expect(board.root.locator(".sw-goal")).to_contain_text("1 suit")
    expect(board.root).to_be_focused()
    board.button("My game").press("Enter")
    expect(board.root.locator(".sw-announcer")).to_contain_text("New game")
    assert notebook.value("[table._view[key] for key in ('hints', 'undos', 'length')]") == [0, 0, 0]


def test_a_double_click_on_my_game_shows_the_game_as_it_was(notebook):
    board = open_table(notebook, "suits=2, seed=1, autosave=False")
    board.stock.click()
    board.expect_moves(1)
    cards = board.columns()
    board.choose("Practice")
    for name in "New Deal", "Hint", "Review", "Moves", "Game":
        expect(board.button(name)).to_have_count(0)
    board.button("My game").dblclick(delay=150)
    expect(board.root.locator(".sw-announcer")).to_have_text("Back to your game.")
    board.expect_moves(1)
    assert board.columns() == cards
    expect(board.panel).to_have_count(0)


def test_a_mistake_is_practised_from_its_review_and_solved_after_a_restart(notebook, tmp_path):
    home = f"import os; os.environ['SPIDER_WIDGET_HOME'] = {str(tmp_path)!r}"
    board = open_table(notebook, before=home)
    goal = board.root.locator(".sw-goal")
    board.stock.click()
    board.button("Review").click()
    board.panel.get_by_role("button", name="Move 1").click()
    why = board.panel.locator(".sw-why").inner_text()
    board.button("Practise as a drill").click()
    expect(goal).to_contain_text("move 1")
    expect(board.panel).to_have_count(0)
    board.button("My game").click()
    expect(board.panel.locator(".sw-why")).to_have_text(why)
    board.button("After better").click()
    expect(board.button("After better")).to_have_attribute("aria-pressed", "true")

    notebook.kernel("restart")
    board = open_table(notebook, "suits=4", before=home)
    board.choose("Practice")
    expect(board.root.locator(".sw-goal")).to_contain_text("move 1")
    board.drag("a", "i")
    expect(board.banner).to_contain_text("Solved, in 1 move!")
    expect(board.root.locator(".sw-goal")).to_contain_text("1 of 1 solved")
    notebook.kernel("restart")  # back to the usual data folder


def test_a_won_game_is_not_celebrated_again(notebook):
    board = open_table(notebook, from_text("ranks: 3\na: 3S 2S\nb: AS"))
    board.drag("b", "a")
    board.button("Close").click()
    board.choose("Practice")
    board.button("My game").click()
    expect(board.banner).to_contain_text("You won!")
    expect(board.panel).to_have_count(0)


@pytest.mark.parametrize(
    "window", [LAPTOP, {"width": 800, "height": 768}], ids=["laptop", "narrow"]
)
def test_all_is_in_view_and_passes_axe_in_both_themes(notebook, show, window):
    board = Board(show(f"{IMPORT}spider.SpiderWidget(suits=2, autosave=False)", window), show=False)
    bar = board.root.locator(".sw-toolbar")
    height = bar.bounding_box()["height"]
    board.choose("Practice")
    board.button("Answer").click()
    expect(board.button("Next move")).to_be_visible()
    assert bar.bounding_box()["height"] == height
    for part in *board.root.get_by_role("button").all(), board.root.locator(".sw-goal"):
        expect(part).to_be_in_viewport(ratio=0.98)
    goal, letter = (board.root.locator(name).first for name in (".sw-goal", ".sw-slot span"))
    assert goal.bounding_box()["y"] + goal.bounding_box()["height"] <= letter.bounding_box()["y"]
    for theme in "Light", "Dark":
        notebook.theme(theme)
        expect(board.root).to_have_attribute("data-theme", theme.lower())
        for _ in "with the choice of drills", "without":
            board.button("Drills").click()
            report = Axe().run(board.page, context=".sw-table")
            assert report.violations_count == 0, report.generate_report()
