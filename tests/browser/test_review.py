"""The report, the tutor, the odds and comments on the page."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from widget.page import KNIFE_EDGE, LOSING_MOVE

from browser.board import Board, from_text, open_table

LAPTOP = {"width": 1366, "height": 768}
DEALT_EARLY = """
import spider_widget as spider
game = spider.Game(suits=4, seed=1)
game.play("hd1 deal ic1 deal")
mistakes = game.report().mistakes
spider.SpiderWidget(game)
"""


@pytest.fixture
def board(show):
    """On a laptop, with Review open at a deal that came too early."""
    board = Board(show(DEALT_EARLY, LAPTOP))
    board.button("Review").click()
    board.panel.get_by_role("button", name="Move 4: the deal").click()
    board.expect_moves(3)
    return board


def violations(page):
    return [each["id"] for each in Axe().run(page, context=".sw-table").response["violations"]]


def test_the_tutor_and_the_meter_speak_after_a_mistake(notebook):
    board = open_table(notebook, from_text(KNIFE_EDGE))
    board.switch("Odds meter")
    board.switch("Tutor")
    expect(board.root.locator(".sw-odds")).to_contain_text("% to win")
    board.drag(*LOSING_MOVE[:2])
    expect(board.banner).to_contain_text("Move 1 (A♥ from b to c) is a blunder")
    expect(board.banner.get_by_role("button", name="Back to winnable")).to_be_visible()
    board.banner.get_by_role("button", name="Undo").click()
    board.expect_moves(0)


def test_a_dot_on_the_graph_draws_both_moves_and_try_again_does_not(notebook):
    board = open_table(notebook, from_text(KNIFE_EDGE))
    board.drag(*LOSING_MOVE[:2])
    board.button("Review").click()
    board.button("Try again").click()
    expect(board.banner).to_contain_text("Look for a better plan")
    expect(board.root.locator(".sw-arrow")).to_have_count(0)
    board.root.locator(".sw-graph [data-grade]").click()
    for plan, is_dashed in ("played", True), ("better", False):
        line = board.root.locator(f'.sw-arrow[data-plan="{plan}"] > path').last
        dashes = line.evaluate("(path) => getComputedStyle(path).strokeDasharray")
        assert (dashes != "none") == is_dashed
        expect(board.root.locator(f'.sw-badge[data-plan="{plan}"]')).to_have_text(plan)
    assert notebook.value("game._session.record.solves") == 0


def test_a_mistake_is_explained_without_scrolling(notebook, board):
    why = notebook.value("next(m.why for m in mistakes if m.blamed.depth == 4)")
    expect(board.panel.locator(".sw-why")).to_have_text(why)
    expect(board.stock).to_have_attribute("data-plan", "played")
    for part in board.panel.locator(".sw-outline, .sw-ends, .sw-buttons").all():
        if part.is_visible():
            expect(part).to_be_in_viewport(ratio=1)


def test_a_long_explanation_scrolls_and_leaves_the_buttons_in_view(board):
    board.panel.locator(".sw-why").evaluate("(why) => why.append(' and more'.repeat(80))")
    last_step = board.panel.locator(".sw-outline button").last
    expect(last_step).not_to_be_in_viewport()
    last_step.scroll_into_view_if_needed()
    for part in last_step, *map(board.button, ("Next", "After better", "Try again")):
        expect(part).to_be_in_viewport(ratio=0.9)


def test_a_try_keeps_its_words_and_the_way_back_after_a_refusal_and_a_repeat(board):
    board.button("Try again").click()
    way_back = board.banner.get_by_role("button", name="Back to my game")
    expect(way_back).to_be_visible()
    board.drag("a", "b")
    expect(board.banner).to_have_attribute("data-tone", "refusal")
    assert "Look for a better plan" in board.banner.inner_text()
    assert way_back.is_visible()
    board.stock.click()
    expect(board.banner).to_contain_text("Move 4 (the deal) is what you played before")
    expect(way_back).to_be_visible()


def test_a_plans_table_is_only_shown(notebook, board):
    state = "len(game.history), game.undo_count, len(game.moves)"
    before, columns = notebook.value(f"[{state}]"), board.columns()
    keys = lambda: board.press("s"), lambda: board.press("Escape")
    for leave in board.stock.click, lambda: board.click("a"), *keys:
        board.button("After better").click()
        expect(board.button("After better")).to_have_attribute("aria-pressed", "true")
        assert board.columns() != columns
        leave()
        expect(board.button("Before")).to_have_attribute("aria-pressed", "true")
        assert board.columns() == columns
    assert notebook.value(f"[{state}]") == before


def test_a_try_has_no_gold_button_until_it_goes_wrong_and_leads_back_to_the_game(notebook, board):
    right = notebook.value("next(str(m.instead.move) for m in mistakes if m.blamed.depth == 4)")
    board.panel.get_by_role("button", name="Try again").click()
    board.drag(right[0], right[1], int(right[2:]))
    expect(board.banner).to_contain_text("Good so far")
    expect(board.banner).to_have_attribute("data-tone", "plain")
    board.stock.click()
    expect(board.banner).to_contain_text("Move 5 (the deal) is a")
    expect(board.banner.get_by_role("button").first).to_have_text("Undo")
    board.press("v", "v")
    expect(board.panel).to_contain_text("Moves 1 to 4 of your game")
    board.button("Back to my game").click()
    board.expect_moves(4)
    assert notebook.value("[str(move) for move in game.moves[2:]]") == ["ic1", "deal"]


def test_the_keyboard_keeps_its_place_in_the_panel(board):
    board.panel.get_by_role("button", name="All mistakes").press("Enter")
    row = board.panel.get_by_role("button", name="Move 4: the deal")
    expect(row).to_be_focused()
    row.press("Enter")
    expect(board.panel.locator(".sw-primary:focus")).to_have_text("Try again")


@pytest.mark.parametrize("theme", ["Light", "Dark"])
def test_axe_finds_nothing_in_the_review(notebook, board, theme):
    notebook.theme(theme)
    for name in "Before", "After better", "Try again":
        board.button(name).click()
        board.settle()
        assert violations(notebook.page) == []


def test_a_won_game_does_not_offer_a_solution_at_its_end(notebook):
    board = open_table(notebook, from_text("ranks: 3\na: 3S 2S\nb: AS"))
    board.click("b")
    board.panel.get_by_role("button", name="Review").click()
    board.button("Ask the solver").click()
    expect(board.root.locator(".sw-strip > div")).to_have_count(1)
    strip, table = board.root.locator(".sw-strip").bounding_box(), board.root.bounding_box()
    border_and_focus_ring = 3
    assert strip["y"] + strip["height"] < table["y"] + table["height"] - border_and_focus_ring
    expect(board.button("Watch the solution")).to_have_count(0)
    board.button("Undo").click()
    board.button("Watch the solution").click()
    expect(board.panel).to_contain_text("You won!")


def test_a_win_comes_with_its_report(notebook):
    board = open_table(notebook, from_text("ranks: 3\na: 3S 2S\nb: AS"))
    board.click("b")
    expect(board.panel.locator(".sw-totals")).to_contain_text("End100%")
    expect(board.root.locator(".sw-graph")).to_be_visible()
    notebook.page.keyboard.press("v")
    expect(board.button("Ask the solver")).to_be_visible()


def test_a_comment_stays_text_and_leads_back_to_its_position(notebook):
    board, text = open_table(notebook), "<img src=x> add a deal"
    board.drag("i", "e")
    board.button("Moves").click()
    board.panel.get_by_label("Comment on this position").click()
    notebook.page.keyboard.type(f"{text}\nu")
    board.expect_moves(0)
    expect(board.panel.locator(".sw-comment")).to_have_text(text)
    expect(board.panel.get_by_label("Comment on this position")).to_have_value("")
    board.panel.get_by_role("button", name=text).click()
    board.expect_moves(1)
    assert notebook.value("game.history.current.comment") == text
