"""One visit to the site's JupyterLab, in Chromium, with no host but the site's own within reach."""

import pytest
from browser.board import Board
from browser.servers import launch_chromium
from playwright.sync_api import expect

from lite.visitor import KERNEL_START, LAPTOP, LiteNotebook

MOST_HINTS = 60  # a one-suit game takes about 50
MIDDLE_GAME = "while sum(table.game.position.face_down) > 1: table.game.play(table.game.hint())"


@pytest.fixture
def notebook(link, tmp_path):
    with launch_chromium() as chromium:
        page = chromium.new_page(viewport=LAPTOP, reduced_motion="reduce")
        try:
            yield LiteNotebook(page, link)
        finally:
            page.screenshot(path=tmp_path / "last.png")


def run_first_cell(notebook):
    cell = notebook.cells.first
    cell.locator(".cm-content").click()
    notebook.page.keyboard.press("Shift+Enter")
    expect(cell.locator(".jp-InputPrompt")).not_to_have_text("[*]:", timeout=KERNEL_START * 1000)
    return Board(cell)


def follow_a_hint(board):
    before = board.figure("moves").inner_text()
    board.button("Hint").click()
    board.button("Play it").click()
    expect(board.figure("moves")).not_to_have_text(before)
    expect(board.button("Stop")).to_have_count(0, timeout=60_000)  # a plan is played move by move
    board.settle()


def play_with_nulls(notebook, board):
    """A move by keys holds a null, and so does the view of a table that has nothing to do."""
    board.press("i", "e")
    board.expect_moves(1)
    board.press("u")
    board.expect_moves(0)
    views = notebook.value("table._view['serial']")
    notebook.page.wait_for_timeout(2000)
    assert notebook.value("table._view['serial']") - views < 4  # the clock may be stored


def begin_a_game(notebook):
    run_first_cell(notebook)
    notebook.execute("first = table")
    board = run_first_cell(notebook)
    assert notebook.value("first.comm is None and table.comm is not None")
    notebook.execute("table.game = spider.Game(suits=1, seed=1)")
    play_with_nulls(notebook, board)
    for _ in range(3):
        follow_a_hint(board)
    return board


def reload_and_resume(notebook, board):
    moves, columns = int(board.figure("moves").inner_text()), board.columns()
    notebook.reload()
    board = run_first_cell(notebook)
    expect(board.banner).to_contain_text(f"Unfinished game: 1 suit, deal 1, {moves} moves")
    board.button("Resume").click()
    board.expect_moves(moves)
    assert board.columns() == columns
    return board


def delete_the_saved_games(notebook):
    """As in the file browser. The next move must store the game anew, and not hang the kernel."""
    notebook.page.evaluate("jupyterapp.serviceManager.contents.delete('saved-games')")


def win(notebook, board):
    notebook.execute(MIDDLE_GAME)  # by clicks it would take minutes
    for _ in range(MOST_HINTS):
        follow_a_hint(board)
        if notebook.value("table.game.status == 'won'"):
            break
    expect(board.panel.locator(".sw-totals")).to_contain_text("End100%", timeout=120_000)
    assert notebook.value("spider.statistics()[1].won_with_hints") == 1


def step_an_explorer(notebook):
    search = "spider.search.minimax([[3, 12, 8], [2, 4, 6]], alpha_beta=True)"
    explorer = notebook.run(f"import spider_widget.search\nspider.Explorer({search}, predict=True)")
    explorer.get_by_role("button", name="Go on").click()
    expect(explorer.locator(".spider-explorer-counter")).to_contain_text("Step 1 of")
    expect(explorer.get_by_text("Which node is visited next?").first).to_be_visible()
    expect(explorer.get_by_role("button", name="Yes")).to_have_count(0)


def step_through_a_traced_function(notebook):
    notebook.execute("def depth(node):\n    return 1 + depth(node[0]) if node != 7 else 0")
    explorer = notebook.run("spider.Explorer(spider.search.traced(depth, [[7]]), step=4)")
    expect(explorer.locator("[aria-current]")).to_contain_text("return 1 + depth(node[0])")
    expect(explorer.locator(".spider-explorer-values")).to_contain_text("node = 7")


def test_a_visit(notebook):
    assert notebook.path == "play.ipynb"
    expect(notebook.page.locator(".jp-DirListing").get_by_text("script.ipynb")).to_be_visible()
    board = reload_and_resume(notebook, begin_a_game(notebook))

    board.switch("Can I still win?")
    expect(board.root.locator(".sw-verdict")).to_have_text("Winnable")
    board.switch("Can I still win?")

    delete_the_saved_games(notebook)
    follow_a_hint(board)
    assert notebook.value("spider.resume().moves == table.game.moves")

    win(notebook, board)
    step_an_explorer(notebook)
    step_through_a_traced_function(notebook)
    assert notebook.errors == []
