"""Controls mean what they show, also off the expected path."""

import re

from playwright.sync_api import expect
from widget.page import CHOICES, SHUTTLE

from browser.board import IMPORT, Board, from_text, open_table
from browser.lab import PANEL

ONE_FROM_A_WIN = "ranks: 3\na: 3S 2S\nb: AS"


def test_new_deal_obeys_the_menu_open_or_closed(notebook):
    board = open_table(notebook, "suits=1, seed=1")
    level = board.root.locator(".sw-deal dt")
    board.button("Game").click()
    board.panel.get_by_role("radio", name="4 suits").check()
    board.button("New Deal").click()
    expect(level).to_have_text("4-suit Deal")
    expect(board.panel).to_have_count(0)

    board.switch("Deal onto empty columns")
    expect(board.banner).to_contain_text("For the next game: dealing onto empty columns")
    board.button("Game").click()
    expect(board.panel.get_by_role("switch", name="Deal onto empty columns")).to_be_checked()
    board.panel.get_by_role("radio", name="2 suits").check()
    board.button("Close").click()
    board.button("New Deal").click()
    expect(level).to_have_text("2-suit Deal")
    assert notebook.value("game.position.deal_on_empty")


def test_the_win_shows_over_moves_and_play_again_starts_afresh(notebook):
    board = open_table(notebook, from_text(ONE_FROM_A_WIN))
    board.button("Moves").click()
    board.click("b")
    expect(board.panel).to_contain_text("You won!")
    board.panel.get_by_role("button", name="Play again").click()
    board.expect_moves(0)
    assert notebook.value("[len(game.history), game.undo_count, game.seconds]") == [1, 0, 0]


def test_a_card_dropped_outside_the_table_goes_back(notebook):
    board = open_table(notebook, from_text(CHOICES))
    (x, _), box, before = board.point("d"), board.root.bounding_box(), board.point("a")
    for outside in (x, box["y"] + box["height"] + 20), (box["x"] + box["width"] + 8, before[1]):
        board.lift("a", "d")
        notebook.page.mouse.move(*outside)
        notebook.page.mouse.up()
        board.expect_moves(0)
        assert board.point("a") == before


def test_a_drag_of_the_slider_is_one_undo_and_the_arrows_come_back(notebook):
    board, mouse = open_table(notebook, from_text(SHUTTLE)), notebook.page.mouse
    notebook.execute("game.play(['ab1', 'ba1'] * 5)")
    board.expect_moves(10)
    box = board.root.get_by_role("slider").bounding_box()
    mouse.move(box["x"] + box["width"] - 5, box["y"] + 10)
    mouse.down()
    for depth in 8, 5, 2:
        mouse.move(box["x"] + box["width"] * depth / 10, box["y"] + 10)
        board.expect_moves(depth)
    mouse.up()
    assert notebook.value("game.undo_count") == 1
    cursor = board.root.locator(".sw-slot.sw-aim")
    notebook.page.keyboard.press("ArrowRight")
    expect(cursor).to_have_text("a")
    board.button("Moves").click()
    board.panel.locator('[data-depth="4"]').click()
    board.expect_moves(4)
    notebook.page.keyboard.press("ArrowRight")
    expect(cursor).to_have_text("a")


def test_escape_clears_the_cursor_first_and_the_table_says_who_has_the_keys(notebook):
    board = open_table(notebook)
    board.press("a", "Escape")
    expect(board.root.locator(".sw-held")).to_have_count(0)
    notebook.page.keyboard.press("Escape")
    expect(board.root.locator(".sw-aim")).to_have_count(0)
    expect(board.root.get_by_text("Keys: table")).to_be_visible()
    notebook.page.keyboard.press("Shift+Tab")
    expect(board.root.get_by_text("Keys: table")).to_be_hidden()
    expect(board.root.get_by_text("Keys: notebook")).to_be_visible()


def test_ctrl_s_saves_the_notebook(notebook):
    board = open_table(notebook)
    assert notebook.page.evaluate(f"{PANEL}.context.model.dirty")
    board.press("Control+s")
    notebook.page.wait_for_function(f"!{PANEL}.context.model.dirty")
    board.expect_moves(0)


def test_a_double_click_does_not_delete_a_game(notebook):
    board = open_table(notebook, "suits=2, seed=4242")
    board.stock.click()
    board.button("New Deal").click()
    board.choose("All games")
    delete = board.button("Delete 2 suits, deal 4242")
    delete.dblclick()
    board.settle()
    expect(delete).to_have_text("Delete?")
    delete.click()
    expect(delete).to_have_count(0)


def test_the_clock_on_the_page_stops_at_the_idle_limit(notebook):
    board = open_table(notebook)
    notebook.execute("from spider_widget import session\nsession.IDLE_SECONDS = 1.2")
    try:
        board.stock.click()
        expect(board.figure("time")).to_have_text("0:01")
        notebook.page.wait_for_timeout(1500)
        assert board.figure("time").inner_text() == "0:01"
    finally:
        notebook.execute("session.IDLE_SECONDS = 300.0")


def test_more_than_fifty_other_lines_can_all_be_reached(notebook):
    board = open_table(notebook, from_text(SHUTTLE + "\nc:"))
    notebook.execute(
        "for m in ['ab', 'ba'] * 30: game.move(m[0] + 'c1'); game.undo(); game.move(m)"
    )
    board.expect_moves(60)
    board.button("Moves").click()
    board.button("10 earlier lines…").click()
    board.panel.get_by_role("button", name="Move 1: ac1").click()
    board.expect_moves(1)


def test_a_click_on_an_unknown_card_asks_about_it_and_a_slip_is_corrected(notebook):
    board = open_table(notebook, "position=spider.Game(4, 1).position.masked()")
    board.stock.click()
    board.expect_moves(1)
    board.click("e")
    expect(board.panel).to_contain_text("Which card is in column e?")
    expect(board.card("e")).to_have_class(re.compile("sw-asked"))
    notebook.page.keyboard.type("AS 2S 7H 3H 4H 5D 6D 8D 9H 10H\n")
    expect(board.panel).to_have_count(0)
    board.button("Correct a card").click()
    board.panel.get_by_label("Column", exact=True).select_option("Column b")
    expect(board.panel).to_contain_text("Which card is in column b?")
    board.click("c")
    expect(board.panel).to_contain_text("Which card is in column c?")
    notebook.page.keyboard.type("7D\n")
    expect(board.card("c")).to_have_attribute("data-face", "7D")


def test_new_deal_says_where_a_bad_number_is_and_where_the_old_game_went(notebook):
    board = open_table(notebook, "suits=2, seed=77")
    board.stock.click()
    board.button("Game").click()
    board.panel.get_by_label("Deal number").fill("7x")
    board.button("Close").click()
    board.button("New Deal").click()
    expect(board.banner).to_contain_text("Correct or clear the deal number in the Game menu")
    board.expect_moves(1)
    board.button("Game").click()
    board.panel.get_by_label("Deal number").clear()
    board.button("Start").click()
    expect(board.banner).to_contain_text("in the Game menu, under All games")
    board.choose("All games")
    expect(board.panel).to_contain_text("2 suits, deal 77")


def test_the_meter_and_the_tutor_outlast_a_restart_and_a_reload(notebook):
    unaided = Board(notebook.run(f"{IMPORT}unaided = spider.SpiderWidget()\nunaided"))
    board = open_table(notebook)
    for name in "Odds meter", "Tutor", "Instant hints", "Instant hints", "Can I still win?":
        board.switch(name)
    notebook.reload()
    unaided.settle()
    unaided.press("s")
    unaided.expect_moves(1)
    assert notebook.value("unaided._view['hints']") == 0

    notebook.kernel("restart")
    notebook.reload()
    board = open_table(notebook)
    expect(board.root.locator(".sw-odds")).to_contain_text("to win")
    switches = notebook.value("table._view['options']")
    assert [name for name, is_on in switches.items() if is_on] == ["odds", "tutor"]
    assert notebook.value("table._view['hints']") == 1
