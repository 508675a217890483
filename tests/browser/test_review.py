"""The report, the tutor, the odds and comments on the page."""

from playwright.sync_api import expect
from widget.page import KNIFE_EDGE, LOSING_MOVE

from browser.board import from_text, open_table


def test_the_tutor_and_the_meter_speak_after_a_mistake(notebook):
    board = open_table(notebook, from_text(KNIFE_EDGE))
    board.switch("Odds meter")
    board.switch("Tutor")
    expect(board.root.locator(".sw-odds")).to_contain_text("% to win")
    board.drag(*LOSING_MOVE[:2])
    expect(board.banner).to_contain_text("Move 1 cost about")
    expect(board.banner.get_by_role("button", name="Back to winnable")).to_be_visible()
    board.banner.get_by_role("button", name="Undo").click()
    board.expect_moves(0)


def test_a_dot_on_the_graph_draws_the_better_plan_and_try_again_does_not(notebook):
    board = open_table(notebook, from_text(KNIFE_EDGE))
    board.drag(*LOSING_MOVE[:2])
    board.button("Review").click()
    board.button("Try again").click()
    expect(board.banner).to_contain_text("Look for a better plan")
    expect(board.root.locator(".sw-arrow")).to_have_count(0)
    board.root.locator(".sw-graph [data-grade]").click()
    expect(board.banner).to_contain_text("Better:")
    expect(board.root.locator(".sw-arrow").first).to_be_attached()
    assert notebook.value("game._session.record.solves") == 0


def test_a_win_comes_with_its_report(notebook):
    board = open_table(notebook, from_text("ranks: 3\na: 3S 2S\nb: AS"))
    board.click("b")
    expect(board.panel.locator(".sw-totals")).to_contain_text("End100%")
    expect(board.root.locator(".sw-graph")).to_be_visible()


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
