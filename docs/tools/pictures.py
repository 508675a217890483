"""Remake the manual's screenshots in a real JupyterLab. It needs Chromium on the PATH.

python -m docs.tools.pictures [map.png ...]
"""

import importlib
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from playwright.sync_api import Locator, expect

DOCS = Path(__file__).resolve().parents[1]
WINDOW = {"width": 1366, "height": 768}

# The browser tests' helpers have no types, so they are imported out of mypy's sight.
sys.path.insert(0, str(DOCS.parent / "tests"))
boards, lab, servers = (
    importlib.import_module(f"browser.{name}") for name in ("board", "lab", "servers")
)


def table(notebook: Any) -> Locator:
    """A game in its middle, with a hint."""
    play = "game = spider.Game(suits=2, seed=1)\nfor _ in range(12): game.play(game.hint())"
    board = boards.open_table(notebook, "game", before=play)
    board.button("Hint").click()
    root = with_arrows(board)
    expect(root).not_to_contain_text("Working out", timeout=60_000)
    return root


def review(notebook: Any) -> Locator:
    """A game that the tips lose, at its worst mistake."""
    play = "game = spider.evaluate(spider.players.tips, suits=2, seeds=[6], progress=False).game(6)"
    board = boards.open_table(notebook, "game", before=play)
    board.button("Review").click()
    board.root.locator(".sw-mistake [data-grade]").first.click()
    return with_arrows(board)


def alpha_beta(notebook: Any) -> Locator:
    """The textbook's tree, at its first cut."""
    output = notebook.run(
        "import spider_widget as spider\n"
        "tree = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]\n"
        "spider.Explorer(spider.search.minimax(tree, alpha_beta=True), step=12)"
    )
    explorer: Locator = output.get_by_role("group", name="Tree explorer")
    expect(explorer).to_contain_text("can't matter")
    return explorer


def graph_search(notebook: Any) -> Locator:
    """A* on a small graph, half way through."""
    output = notebook.run(
        "from spider_widget import search\n"
        "edges = dict(S=dict(A=2, B=1, G=9), A=dict(C=2, D=3), B=dict(D=2, E=4),\n"
        "             C=dict(G=4), D=dict(G=4))\n"
        "h = dict(S=6, A=3, B=6, C=4, D=3, E=10, G=0)\n"
        "search.astar(search.Graph(edges, 'S', 'G', h)).svg(step=3)"
    )
    picture: Locator = output.get_by_role("img", name="Expand B")
    expect(picture).to_be_visible()
    return picture


def with_arrows(board: Any) -> Locator:
    root: Locator = board.root
    expect(root.locator(".sw-arrow").first).to_be_attached()
    board.settle()
    return root


PICTURES: dict[str, Callable[[Any], Locator]] = {
    "table.png": table,
    "review.png": review,
    "alpha-beta.png": alpha_beta,
    "map.png": graph_search,
}


def main(names: list[str]) -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        servers.launch_chromium() as chromium,
        lab.jupyter(Path(folder)) as address,
    ):
        page = chromium.new_page(device_scale_factor=1.25)
        notebook = lab.Notebook(page, address)
        for name in names or PICTURES:
            notebook.reset()
            page.set_viewport_size(WINDOW)
            page.evaluate("window.jupyterapp.shell.expandLeft()")
            widget = PICTURES[name](notebook)
            page.mouse.move(0, 0)
            widget.screenshot(path=DOCS / name)
            print(f"Wrote {DOCS / name}")


if __name__ == "__main__":
    main(sys.argv[1:])
