"""Long random play, and many short-lived tables, in a real JupyterLab: does anything leak or drift?

python benchmarks/soak.py [--gestures=5000] [--tables=200]

It needs the test extra, and Chromium on the PATH. Memory is counted after collecting garbage.
"""

import argparse
import importlib
import random
import sys
import tempfile
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
boards, lab, servers = (
    importlib.import_module(f"browser.{name}") for name in ("board", "lab", "servers")
)

SETUP = """
import gc, random, sys, anywidget
import spider_widget as spider
from spider_widget.widget.table.view import face
chooser = random.Random(1)
def move_from_a_cell():
    if moves := game.legal_moves():
        game.move(chooser.choice(moves))
class Trivial(anywidget.AnyWidget):
    _esm = "export default { render({ el }) { el.innerHTML = '<p class=trivial>Hello</p>'; } };"
class Padded(Trivial):
    _esm = f"{Trivial._esm} export const padding = {str(spider.SpiderWidget._esm)!r};"
    _css = spider.SpiderWidget._css
"""
# What to make, and how to see that it is on the page.
WIDGETS = {
    "trivial anywidget": ("Trivial()", ".trivial"),
    "the same, as large": ("Padded()", ".trivial"),
    "table": ("spider.SpiderWidget(suits=2)", ".sw-table[data-settled]"),
}
# Runs code and adds its output to the last cell's, since hundreds of cells would be slow.
APPEND = f"""async (code) => {{
    const {{content, sessionContext}} = {lab.PANEL};
    const future = sessionContext.session.kernel.requestExecute({{code}});
    future.onIOPub = ({{header, content: output}}) => header.msg_type === "display_data" &&
        content.widgets.at(-1).model.outputs.add({{...output, output_type: "display_data"}});
    await future.done;
}}"""
KEYS = {"u": 8, "r": 3, "s": 2, "t": 2, "p": 1, "ArrowLeft": 1, "ArrowUp": 1, "Enter": 2}
# Keys are sent from inside the page, which is several times faster than typing them.
TYPE = """(root, keys) => {
    for (const key of keys) root.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
}"""
BURST = 10
ROUNDS = 5


def memory(notebook: Any) -> dict[str, float]:
    session = notebook.page.context.new_cdp_session(notebook.page)
    for _ in range(2):
        session.send("HeapProfiler.collectGarbage")
    heap, dom = session.send("Runtime.getHeapUsage"), session.send("Memory.getDOMCounters")
    session.detach()
    return {
        "page kB": heap["usedSize"] / 1000,
        "elements": dom["nodes"],
        "listeners": dom["jsEventListeners"],
        "Python blocks": notebook.value("(gc.collect(), sys.getallocatedblocks())[1]"),
    }


def show(label: str, figures: dict[str, float]) -> None:
    print(f"{label:22}", *(f"{value:9,.0f} {name}" for name, value in figures.items()), flush=True)


def burst(board: Any, chooser: random.Random) -> None:
    """A drag or a click, and then keys: legal or not, and without waiting for Python's answers."""
    source, target = chooser.sample(boards.LETTERS, 2)
    if chooser.random() < 0.3:
        board.drag(source, target, chooser.choice([1, 1, 2]))
    else:
        board.click(source, chooser.choice([1, 1, 2]))
    keys: list[str] = []
    for _ in range(BURST - 1):
        source, target = chooser.sample(boards.LETTERS, 2)
        command = chooser.choices(list(KEYS), list(KEYS.values()))
        keys += chooser.choice([command, [source, source], [source, source], [source, target]])
    board.root.evaluate(TYPE, keys)


def check_agreement(notebook: Any, board: Any) -> int:
    """Return the number of positions that the game has been through."""
    board.press("Escape")
    board.button("Undo").dispatch_event("click")  # which also ends the playing of a hint
    board.settle()
    moves, score, columns, positions = notebook.value(
        "[table.moves, game.score, [[face(card) for card in column] "
        "for column in game.position.columns], len(game.history)]"
    )
    board.expect_moves(moves)
    assert (int(board.figure("score").inner_text()), board.columns()) == (score, columns)
    return int(positions)


def soak(notebook: Any, gestures: int) -> None:
    chooser, positions = random.Random(1), 0
    board = boards.open_table(notebook, "suits=1, seed=1")
    for count in range(BURST, gestures + 1, BURST):
        burst(board, chooser)
        if chooser.random() < 0.4:
            notebook.execute("move_from_a_cell()")
        if count % 100 == 0:
            positions += check_agreement(notebook, board)
            board.button("New Deal").dispatch_event("click")
            board.expect_moves(0)
        if count % max(gestures // ROUNDS, 1) == 0:
            show(f"{count:,} gestures", memory(notebook))
    check_agreement(notebook, board)
    print(f"The page and the engine agreed at every check, over {positions:,} positions.")
    notebook.execute("table.close()")


def churn(notebook: Any, count: int) -> None:
    """Each widget is closed, and its output is left in the notebook."""
    for label, (code, selector) in WIDGETS.items():
        assert not notebook.errors, notebook.errors
        notebook.reset()
        notebook.execute(SETUP)
        for number in range(count + 1):
            if number % 40 == 0:  # JupyterLab hides a cell's outputs after the fiftieth
                notebook.run("pass")
            notebook.page.evaluate(APPEND, f"made = {code}\ndisplay(made)")
            notebook.page.locator(selector).wait_for(state="attached")
            notebook.execute("made.close()")
            notebook.page.locator(selector).wait_for(state="detached")
            if number == 0:
                before = memory(notebook)
        after = memory(notebook)
        show(label, {name: (after[name] - before[name]) / count for name in after})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gestures", type=int, default=5000)
    parser.add_argument("--tables", type=int, default=200)
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        lab.jupyter(Path(folder)) as address,
        servers.launch_chromium() as chromium,
    ):
        page = chromium.new_page(viewport=lab.WINDOW, reduced_motion="reduce")
        notebook = lab.Notebook(page, address)
        notebook.execute(SETUP)
        console: list[Any] = []
        page.on("console", lambda line: console.append(line))
        if options.gestures:
            soak(notebook, options.gestures)
        if options.tables:
            print(f"Kept for each of {options.tables} widgets that were shown and closed:")
            churn(notebook, options.tables)
        errors = notebook.errors + [line.text for line in console if line.type == "error"]
        assert not errors, errors
        print("No error in the console.")


if __name__ == "__main__":
    main()
