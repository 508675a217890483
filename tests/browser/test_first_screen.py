"""What a newcomer sees after Shift+Enter in play.ipynb. Nothing here scrolls for them."""

import shutil
import sys
from itertools import combinations

import pytest
from playwright.sync_api import expect

from browser.board import Board
from browser.lab import PANEL, Notebook, jupyter_options
from browser.servers import serve

PARTS = ".sw-toolbar button, .sw-card, .sw-banner, .sw-timeline"


@pytest.fixture(scope="module")
def board(open_notebook, tmp_path_factory):
    folder = tmp_path_factory.mktemp("first-screen")
    launcher = [sys.executable, "-m", "spider_widget.launcher", "--folder=notebooks"]
    options = jupyter_options(folder)
    shutil.rmtree(folder / "settings/@jupyterlab/notebook-extension")  # it scrolls as a user's does
    window = {"width": 1366, "height": 640}
    with (
        serve([*launcher, *options], folder) as (origin, token),
        open_notebook.page.context.browser.new_page(viewport=window) as page,
    ):
        Notebook(page, f"{origin}/?token={token}").command("filebrowser:activate")
        page.locator(".jp-Cell .cm-content").first.click()
        page.keyboard.press("Shift+Enter")
        yield Board(page.locator(".sw-host"), show=False)


def expect_in_view(board):
    for part in reversed(board.root.locator(PARTS).all()):
        expect(part).to_be_in_viewport(ratio=0.99)


def test_the_whole_table_is_in_view_beside_the_file_browser(board):
    expect(board.page.locator("#filebrowser")).to_be_visible()
    expect_in_view(board)


def test_a_message_stays_in_view_when_the_foot_is_scrolled_off(board):
    board.page.mouse.move(*board.point("a"))
    board.page.mouse.wheel(0, -500)
    expect(board.root.get_by_role("slider")).not_to_be_in_viewport()
    expect(board.banner).to_be_in_viewport(ratio=0.99)
    board.show()


def test_the_table_follows_the_height_of_the_window(board):
    board.page.set_viewport_size({"width": 1366, "height": 768})
    board.page.wait_for_function("document.querySelector('.sw-table').offsetHeight > 620")
    expect_in_view(board)


def test_after_a_restart_shift_enter_on_the_table_brings_a_new_one_into_view(board):
    board.click("a")
    board.settle()
    board.page.evaluate(f"async () => {{ await {PANEL}.sessionContext.restartKernel(); }}")
    expect(board.banner).to_contain_text("Run this cell again")
    board.press("Shift+Enter")
    expect(board.banner).not_to_contain_text("this cell again")
    board.settle()
    expect_in_view(board)


@pytest.mark.parametrize(("width", "height"), [(390, 750), (844, 390)])
def test_a_phone_shows_every_figure_and_name(board, width, height):
    board.page.evaluate("window.jupyterapp.shell.collapseLeft()")
    board.page.set_viewport_size({"width": width, "height": height})
    expect(board.root.locator(".sw-surface")).to_have_attribute(
        "data-tray", "narrow" if width < height else "low"
    )
    board.button("Game").click()
    board.panel.get_by_label("Deal number").fill("2147483647")
    board.button("Start").click()
    expect(board.figure("deal")).to_have_text("2147483647")
    board.show()
    expect_in_view(board)
    assert board.figure("deal").evaluate("(deal) => deal.scrollWidth <= deal.clientWidth")
    rows = {each.bounding_box()["y"] for each in board.root.locator(".sw-toolbar button").all()}
    assert len(rows) <= 2
    texts = board.root.locator(".sw-figures dt, .sw-figures dd, .sw-toolbar span").all()
    for a, b in combinations([text.bounding_box() for text in texts], 2):
        assert any(
            min(a[at] + a[size], b[at] + b[size]) <= max(a[at], b[at]) + 1
            for at, size in [("x", "width"), ("y", "height")]
        )
