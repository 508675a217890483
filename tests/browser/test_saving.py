"""Resuming, records and typed positions, from the page."""

from playwright.sync_api import expect

from browser.board import from_text, open_table
from spider_widget import Game


def test_a_restarted_kernel_is_reported_and_its_game_resumed(notebook):
    board = open_table(notebook, "suits=4, seed=77")
    board.stock.click()
    board.expect_moves(1)
    columns = board.columns()
    notebook.kernel("restart")
    expect(board.banner).to_contain_text("Run this cell again")

    board = open_table(notebook)
    expect(board.banner).to_contain_text("4 suits, deal 77, 1 move")
    board.button("Resume").click()
    board.expect_moves(1)
    assert board.columns() == columns

    board.button("New Deal").click()
    board.expect_moves(0)
    board.choose("All games")
    board.button("Open 4 suits, deal 77").click()
    board.expect_moves(1)
    board.choose("Statistics")
    expect(board.panel.get_by_role("row", name="Played")).to_be_visible()


def test_a_won_game_is_reviewed_downloaded_and_deleted_from_the_list(notebook):
    page, title = notebook.page, "1 suit, a custom position"
    open_table(notebook, from_text("ranks: 3\na: 3S 2S\nb: AS")).click("b")
    expect(page.get_by_role("dialog")).to_contain_text("You won!")
    notebook.kernel("restart")
    board = open_table(notebook)
    board.choose("All games")
    board.button("Won").click()
    expect(board.panel.get_by_role("listitem").first).to_contain_text(f"{title}Won")
    with page.expect_download() as download:
        board.button(f"Download {title}").click()
    assert Game.load(download.value.path()).status == "won"
    board.button(f"Review {title}").click()
    expect(board.root.locator(".sw-totals")).to_contain_text("End100%")

    board.button("New Deal").click()
    board.expect_moves(0)
    before = notebook.value("len(spider.games())")
    board.choose("All games")
    board.button(f"Delete {title}").click()
    assert notebook.value("len(spider.games())") == before
    board.button(f"Delete {title}").click()
    expect(board.panel).not_to_contain_text("Delete?")
    assert notebook.value("len(spider.games())") == before - 1


def test_a_record_is_downloaded_and_opened_and_the_position_copied(notebook, tmp_path):
    page, board = notebook.page, open_table(notebook)
    board.stock.click()
    with page.expect_download() as download:
        board.choose("Download record")
    board.choose("Deal of the day")
    board.expect_moves(0)

    hostile = tmp_path / "hostile.txt"
    hostile.write_text("a: 7H <img/src=x>\nb: 8H", encoding="utf-8")
    with page.expect_file_chooser() as chooser:
        board.choose("Open a record…")
    chooser.value.set_files(hostile)
    expect(board.banner).to_contain_text("<img/src=x>", ignore_case=True)
    expect(board.root.locator("img")).to_have_count(0)

    with page.expect_file_chooser() as chooser:
        board.choose("Open a record…")
    chooser.value.set_files(download.value.path())
    board.expect_moves(1)
    expect(board.figure("deal")).to_have_text("1")

    board.choose("Copy position")
    expect(board.banner).to_contain_text("copied")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied == notebook.value("game.position.masked().to_text()")


def test_an_unknown_card_is_filled_in(notebook):
    board = open_table(notebook, from_text("ranks: 3\na: (??) 2S\nb: 3S"))
    board.click("a")
    board.button("Fill it in").click()
    notebook.page.keyboard.type("AD\n")
    expect(board.panel.get_by_role("alert")).not_to_be_empty()
    board.panel.get_by_label("Card", exact=True).fill("as")
    notebook.page.keyboard.press("Enter")
    expect(board.card("a")).to_have_attribute("data-face", "AS")
    notebook.page.keyboard.type("ab")
    expect(board.panel).to_contain_text("You won!")
