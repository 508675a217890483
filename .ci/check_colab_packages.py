"""Run the manual's cell for Colab among the old Jupyter packages that Colab keeps.

python .ci/check_colab_packages.py

Colab itself can't be run here. The page is Jupyter Notebook 6, which has ipywidgets 7's front end.
"""

import json
import os
import subprocess
import tempfile
import time
from pathlib import Path

from installing import ROOT, board, lab, make_clone, make_environment, quoted, servers

# The first three are the lowest that pyproject.toml allows.
KEPT = [
    *("anywidget==0.9.18", "ipywidgets==7.7.1", "traitlets==5.7.1"),
    *("ipykernel==6.17.1", "ipython==7.34.0", "notebook==6.5.7"),
]
TESTS = ["table", "reruns", "protocol", "following"]
RUN_CELL = """(code) => new Promise((resolve) => {
    const cell = Jupyter.notebook.insert_cell_at_bottom("code");
    Jupyter.notebook.events.one("finished_execute.CodeCell", () => resolve(cell.toJSON().outputs));
    cell.set_text(code);
    cell.execute();
})"""


def run_cell(page, code: str) -> list[dict]:
    outputs = page.evaluate(RUN_CELL, code)
    assert not [output for output in outputs if output["output_type"] == "error"], outputs
    return outputs


def visit(cell: str, variables: dict[str, str], folder: Path) -> None:
    (folder / "test.ipynb").write_text(json.dumps(lab.EMPTY_NOTEBOOK), encoding="utf-8")
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--port-retries=0"]
    with (
        servers.serve(["jupyter-notebook", *options], folder, **variables) as (origin, token),
        servers.launch_chromium() as chromium,
    ):
        page = chromium.new_page(viewport=lab.WINDOW)
        servers.watch(page)
        page.goto(f"{origin}/notebooks/test.ipynb?token={token}")
        page.wait_for_function("window.Jupyter?.notebook?.kernel?.widget_manager")
        # This front end first asks the kernel for its widgets, and loses any that come meanwhile.
        for _ in range(2):
            run_cell(page, "import time; time.sleep(1)")
        assert "<svg" in run_cell(page, cell)[-1]["data"]["image/svg+xml"]
        table = board.Board(page.locator(".sw-host"))
        table.stock.click()
        table.expect_moves(1)
        run_cell(page, "assert table.moves == 1\ntable.game.deal()")
        table.expect_moves(2)

        run_cell(page, "spider.Explorer(table.game, table=table)")
        page.get_by_role("group", name="Tree explorer").get_by_role("application").focus()
        for key in "ArrowUp", "Enter":
            page.keyboard.press(key)
        table.expect_moves(1)


def main(folder: Path) -> None:
    variables = make_environment(folder)

    def run(*command: str) -> str:
        environment = os.environ | variables
        return subprocess.check_output(command, cwd=ROOT, env=environment, text=True)

    run("pip", "install", *KEPT, "hypothesis", "pytest")
    cell = quoted("docs/hosts.md", r"```python\n(%pip [^`]*)```", make_clone(folder))
    visit(cell, variables, folder)
    replaced = set(KEPT) - set(run("pip", "freeze").split())
    assert not replaced, f"pip replaced {replaced} under a running kernel"
    tests = [f"tests/widget/test_{name}.py" for name in TESTS]
    pytest = ["pytest", "-q", "--disable-warnings", "-o", "addopts=--import-mode=importlib"]
    subprocess.run([*pytest, *tests], cwd=ROOT, env=os.environ | variables, check=True)


if __name__ == "__main__":
    start = time.perf_counter()
    with tempfile.TemporaryDirectory() as name:
        main(Path(name).resolve())
    print(f"installed and played in {time.perf_counter() - start:.0f} s")
