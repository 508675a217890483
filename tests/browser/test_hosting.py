"""The table among cells, other widgets and a kernel that is busy, cut off or gone."""

from playwright.sync_api import expect
from widget.page import SHUTTLE

from browser.board import IMPORT, Board, from_text, open_table

FACES = "[[face(c) for c in column] for column in game.position.columns]"


def hold_the_game(notebook, gate, then="pass"):
    """Start a cell that keeps gestures waiting, on any host, until the file `gate` exists."""
    output = notebook.start(
        "import os, time\nwith game._session.lock:\n    print('holding', flush=True)\n"
        f"    while not os.path.exists({str(gate)!r}): time.sleep(0.02)\n    {then}"
    )
    expect(output).to_contain_text("holding")


def test_no_click_of_a_burst_is_lost_or_doubled(notebook):
    board = open_table(notebook, from_text(SHUTTLE))
    notebook.execute("game.play(['ab1', 'ba1'] * 40)")
    board.expect_moves(80)
    board.button("Undo").evaluate("(undo) => { for (let i = 0; i < 50; i++) undo.click(); }")
    board.expect_moves(30)
    assert notebook.value("game.undo_count") == 50


def test_cards_move_at_once_on_a_busy_kernel_and_are_played_later(notebook, tmp_path):
    board = open_table(notebook, from_text(SHUTTLE))
    hold_the_game(notebook, tmp_path / "gate")
    board.show()
    for source, target in "ab", "ba", "ab":
        board.drag(source, target)
    assert board.columns()[1] == ["2S", "AS"]
    expect(board.banner).to_contain_text("Waiting for Python")
    expect(board.figure("moves")).to_have_text("0")
    (tmp_path / "gate").touch()
    board.expect_moves(3)
    expect(board.banner).not_to_contain_text("Waiting")


def test_a_gesture_overtaken_by_a_cell_is_refused(notebook, tmp_path):
    board = open_table(notebook)
    hold_the_game(notebook, tmp_path / "gate", then="game.deal()")
    board.show()
    board.drag("i", "e")
    (tmp_path / "gate").touch()
    expect(board.banner).to_contain_text("The game changed")
    board.expect_moves(1)
    notebook.execute("from spider_widget.widget.table.view import face")
    assert board.columns() == notebook.value(FACES)


def test_two_tables_and_two_views_sit_in_boxes_and_move_together(notebook):
    output = notebook.run(
        f"{IMPORT}import ipywidgets as w\ngame = spider.Game(2, 1)\n"
        "one, two, score = spider.SpiderWidget(game), spider.SpiderWidget(game), w.IntText()\n"
        "w.jsdlink((two, 'score'), (score, 'value'))\n"
        "w.VBox([score, w.HBox([one, one, two])])"
    )
    boards = [Board(output.locator(".sw-host").nth(index)) for index in range(3)]
    widths = [board.root.bounding_box()["width"] for board in boards]
    assert min(widths) > 300
    assert sum(widths) < output.bounding_box()["width"]
    for moves, board in enumerate(boards, start=1):
        board.stock.click()
        for other in boards:
            other.expect_moves(moves)
    expect(output.get_by_role("spinbutton")).to_have_value("497")
    notebook.page.emulate_media(reduced_motion="no-preference")
    with boards[2].animations() as started:
        notebook.execute("game.undo()")
        boards[2].expect_moves(2)
    assert "flight" in started


def test_play_goes_on_after_a_dropped_connection_and_a_reload(notebook):
    board = open_table(notebook)
    board.stock.click()
    board.expect_moves(1)
    notebook.kernel("reconnect")
    board.stock.click()
    board.expect_moves(2)
    notebook.reload()
    board.expect_moves(2)
    board.stock.click()
    board.expect_moves(3)
    assert notebook.value("table.moves") == 3


def test_a_long_script_does_not_flood_the_page(notebook):
    board = open_table(notebook, from_text(SHUTTLE) + ", autosave=False")
    notebook.run("for _ in range(10_000):\n    game.move('ab1')\n    game.move('ba1')")
    board.expect_moves(20_000)
    assert notebook.value("table._view['serial']") < 2_000


def test_running_a_cell_again_closes_its_old_table(notebook):
    notebook.execute("made = []")
    board = Board(notebook.run(f"{IMPORT}made.append(spider.SpiderWidget())\nmade[-1]"))
    deal = board.figure("deal").inner_text()
    notebook.command("notebook:run-cell")
    expect(board.figure("deal")).not_to_have_text(deal)
    board.stock.click()
    board.expect_moves(1)
    assert notebook.value("[table.comm is None for table in made]") == [True, False]


def test_a_table_that_was_slow_to_load_still_hears_python(notebook):
    slow = "await new Promise((done) => setTimeout(done, 2300));"
    code = f"class Slow(spider.SpiderWidget): _esm = {slow!r} + spider.SpiderWidget._esm"
    board = Board(notebook.run(f"{IMPORT}{code}\ntable = Slow()\ntable"))
    notebook.execute("table.game.deal()")
    board.expect_moves(1)
    board.stock.click()
    board.expect_moves(2)


def test_boxes_that_hold_closed_widgets_do_not_spoil_a_reload(notebook):
    kept = notebook.run(
        f"{IMPORT}import ipywidgets as w\nclosed = spider.SpiderWidget()\nscore = w.IntText()\n"
        "w.jsdlink((closed, 'score'), (score, 'value'))\n"
        "w.Tab([w.HBox([closed, w.Button(description='Beside it')]), closed])"
    )
    expect(kept.locator(".sw-table").first).to_be_visible()
    output = notebook.run(
        "table = spider.SpiderWidget(suits=2)\nw.VBox([spider.Explorer(table.game), table])"
    )
    board = Board(output)
    deal = board.figure("deal").inner_text()
    notebook.command("notebook:run-cell")
    expect(board.figure("deal")).not_to_have_text(deal)
    board.stock.click()
    board.expect_moves(1)
    notebook.execute("closed.close()")
    notebook.reload()
    board.expect_moves(1)
    expect(output.get_by_role("group", name="Tree explorer")).to_be_visible()
    expect(kept.get_by_role("button", name="Beside it")).to_be_visible()
    expect(kept.locator(".sw-table")).to_have_count(0)
