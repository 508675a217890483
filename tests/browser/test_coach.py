"""Hints and verdicts on the table."""

from playwright.sync_api import expect
from widget.page import KNIFE_EDGE, LOSING_MOVE, ONE_BAD_CARD, TWO_PLANS

from browser.board import from_text, open_table

# Stands in for the solver: never ends on an odd move, and notes each slice.
SLOW_SOLVER = """
import time
from spider_widget.widget.table.coach import verdicts
real, slices, running = verdicts.solving, [], []
def slow(position, **budget):
    running.append(position)
    try:
        while table.moves % 2:
            time.sleep(0.02)
            slices.append(position)
            yield
        return (yield from real(position, **budget))
    finally:
        running.remove(position)
verdicts.solving = slow
"""


def test_a_hint_is_drawn_explained_and_played(notebook):
    board = open_table(notebook, from_text(TWO_PLANS))
    plans = notebook.value("[(h.reason, [str(m) for m in h.moves]) for h in game.hints(2)]")
    arrows = board.root.locator(".sw-arrows")
    board.button("Hint").click()
    expect(board.banner).to_contain_text(plans[0][0], ignore_case=True)
    expect(arrows.locator(".sw-arrow")).to_have_count(min(len(plans[0][1]), 3))
    first = arrows.inner_html()
    board.button("Hint").click()
    expect(board.banner).to_contain_text("Hint 2 of")
    expect(arrows).not_to_have_js_property("innerHTML", first)
    board.button("Play it").click()
    board.expect_moves(len(plans[1][1]))
    assert notebook.value("[str(move) for move in game.moves]") == plans[1][1]
    expect(arrows).to_be_empty()

    board.switch("Instant hints")
    expect(arrows.locator(".sw-best")).to_have_count(1)


def test_a_hint_goes_on_to_say_which_cards_would_help(notebook):
    board = open_table(notebook, from_text(ONE_BAD_CARD))
    board.button("Hint").click()
    expect(board.banner).to_contain_text("in suit. A♠ or 2♥ would help: 2 of 3 unseen cards, 67%.")


def test_the_verdict_shows_where_the_win_was_lost_and_how_to_win(notebook):
    board = open_table(notebook, from_text(KNIFE_EDGE) + ", autosave=False")
    verdict = board.root.locator(".sw-verdict")
    expect(verdict).to_be_hidden()
    board.switch("Can I still win?")
    expect(verdict).to_have_text("Winnable")
    board.drag(*LOSING_MOVE[:2])
    expect(verdict).to_have_text("Can't be won")
    board.button("Review").click()
    expect(board.panel).to_contain_text("move 1 (A♥ from b to c) lost the win")
    expect(board.root.locator(".sw-strip > div")).to_have_count(2)
    board.button("Moves").click()
    expect(board.panel.locator(".sw-losing")).to_contain_text(LOSING_MOVE)
    board.press("Escape")
    board.button("Back to winnable").click()
    board.expect_moves(0)
    expect(board.banner).to_contain_text("because move 1 lost the win")

    board.button("Watch the solution").click()
    board.button("Pause").click()
    board.settle()
    paused_at = notebook.value("table.moves")
    board.button("Step").click()
    board.expect_moves(paused_at + 1)
    board.banner.get_by_role("button", name="Speed").click()
    board.button("Play").click()
    expect(board.panel).to_contain_text("You won!")
    expect(board.panel).to_contain_text("with the solver's help")


def test_a_move_from_a_cell_ends_a_paused_solution(notebook):
    board = open_table(notebook, from_text(KNIFE_EDGE) + ", autosave=False")
    board.switch("Can I still win?")
    board.button("Watch the solution").click()
    board.button("Pause").click()
    expect(board.banner).to_contain_text("The solver is paused")
    board.settle()
    notebook.execute("game.restart()")
    expect(board.button("Watch the solution")).to_be_visible()


def test_thinking_holds_nothing_up_and_stops_with_its_position_or_table(notebook):
    board = open_table(notebook, "suits=1, seed=1")
    verdict = board.root.locator(".sw-verdict")
    notebook.execute(SLOW_SOLVER)
    try:
        board.stock.click()
        board.switch("Can I still win?")
        expect(verdict).to_have_text("Thinking…")
        expect(notebook.run("6 * 7")).to_contain_text("42")
        board.stock.click()
        expect(verdict).to_have_text("Winnable")
        assert notebook.value("set(running) <= {game.position}")  # its win may be being shortened

        notebook.execute("game.restart(); game.move('if')")
        board.expect_moves(1)
        expect(verdict).to_have_text("Thinking…")
        assert any(notebook.value("slices.count(game.position)") > 2 for _ in range(500))
        assert notebook.value("running == [game.position]")
        notebook.execute("table.close()")
        expect(board.root).to_have_count(0)
        assert notebook.value("running") == []
    finally:
        notebook.execute("verdicts.solving = real")


def test_finish_for_me(notebook):
    board = open_table(notebook, from_text("ranks: 3\na: (2S) AS\nb: 3S\nc:"))
    board.drag("a", "c")
    board.button("Finish for me").click()
    expect(board.panel).to_contain_text("You won!")
