"""One visit to each program, to try all that a host can break."""

import re

import pytest
from browser.board import Board, from_text
from browser.lab import WINDOW
from browser.servers import LONGEST_WAIT, launch_chromium, watch
from playwright.sync_api import expect
from widget.page import KNIFE_EDGE, LOSING_MOVE

from hosts.programs import PROGRAMS

CELLS = [
    "import spider_widget as spider\nfrom spider_widget import search",
    "table = spider.SpiderWidget(suits=2, seed=1)\ntable",
    "spider.SpiderWidget(table.game, autosave=False)",
    f"small = spider.SpiderWidget({from_text(KNIFE_EDGE)}, autosave=False)\nsmall",
    "spider.Explorer(search.bfs(search.Problem(small.game.position)), table=small)",
]
NOTEBOOKS_OWN_ERROR = "reading 'schema'"  # Jupyter Notebook raises it as it loads its settings


@pytest.fixture(params=PROGRAMS, ids=lambda program: program.module)
def host(request, tmp_path):
    with launch_chromium() as chromium:
        page = chromium.new_page(viewport=WINDOW, has_touch=True, reduced_motion="reduce")
        errors = watch(page)
        host = request.param(page, CELLS)
        with host.open(tmp_path):
            try:
                yield host
            finally:
                page.screenshot(path=tmp_path / "last.png")
            assert [error for error in errors if NOTEBOOKS_OWN_ERROR not in error] == []


def tables(page):
    # The wait is for the program and its kernel to start.
    expect(page.locator(".sw-table:not(.sw-gone)")).to_have_count(3, timeout=LONGEST_WAIT * 1000)
    return [Board(page.locator(".sw-host").nth(index)) for index in range(3)]


def play_on_two_tables(board, twin):
    cells = board.page.locator(".jp-Cell, .marimo-cell")
    count = cells.count()
    board.show()
    board.drag("i", "e")
    twin.expect_moves(1)
    twin.press("g", "e")
    board.expect_moves(2)
    board.press("d", "Escape", "d", "Escape", "Escape", "x", "Control+z", "r", "s", "u")
    for table in board, twin:
        table.expect_moves(2)
    board.button("Game").click()
    for key in "Tab", "d", "d", "b", "Escape":
        board.page.keyboard.press(key)
    expect(board.panel).to_be_hidden()
    for key in *["Escape"] * 4, "d", "d", "Escape", "Escape", "Escape":
        board.page.keyboard.press(key)
    expect(board.root).to_be_focused()
    assert cells.count() == count
    board.press("Shift+Tab")
    expect(board.root).not_to_be_focused()
    board.show()
    board.touch([board.point("g"), board.point("h"), board.point("f")])
    twin.expect_moves(3)
    assert board.columns() == twin.columns()


def ask_the_coach(small):
    small.button("Hint").click()
    expect(small.root.locator(".sw-arrow").first).to_be_attached()
    small.switch("Can I still win?")
    verdict = small.root.locator(".sw-verdict")
    expect(verdict).to_have_text("Winnable")
    small.show()
    small.drag(*LOSING_MOVE[:2])
    expect(verdict).to_have_text("Can't be won")
    small.button("Undo").tap()
    small.expect_moves(0)


def explore(explorer, small):
    explorer.get_by_role("button", name="First step").click()
    explorer.get_by_role("button", name="Step forward").tap()
    expect(explorer.locator(".spider-explorer-counter")).to_contain_text("Step 1 of")
    explorer.get_by_role("application").focus()
    for key in "ArrowDown", "Enter":
        explorer.page.keyboard.press(key)
    small.expect_moves(1)
    explorer.page.keyboard.press("End")


def test_a_visit(host):
    page = host.page
    explorer = page.get_by_role("group", name="Tree explorer")
    board, twin, small = tables(page)
    board.show()
    for part in board.root.get_by_role("button", name="Hint"), board.root.get_by_role("slider"):
        expect(part).to_be_in_viewport()  # the host has cut off neither end
    play_on_two_tables(board, twin)
    ask_the_coach(small)
    explore(explorer, small)

    host.reload()
    board, twin, small = tables(page)
    if not host.keeps_kernel_on_reload:
        board.button("Resume").click()
    board.expect_moves(3)
    board.stock.click()
    twin.expect_moves(4)
    small.press("u")
    expect(explorer).to_have_css("background-color", "rgb(255, 255, 255)")  # it has its styles
    explore(explorer, small)

    host.restart()
    expect(board.banner).to_contain_text("Unfinished game: 2 suits, deal 1, 4 moves")
    board.button("Resume").click()
    twin.expect_moves(4)

    expect(board.root).to_have_attribute("data-theme", "light")
    host.darken()
    expect(board.root).to_have_attribute("data-theme", "dark")
    expect(explorer).to_have_css("background-color", re.compile(r"rgb\(\d\d?, \d\d?, \d\d?\)"))
