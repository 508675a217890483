"""Install the project as a user would, start `spider-widget`, and play a move in the browser.

python .ci/check_install.py [git] [folder] [wheel] [sdist]

The first two run the README's commands, word for word. Each goes into a new environment outside
the checkout, with no Node on the PATH.
"""

import os
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from installing import ROOT, board, lab, make_clone, make_environment, quoted, servers

SOURCES = ("git", "folder", "wheel", "sdist")
IN_THE_README = {"git": r'`(pip install "git\+[^`]*)`', "folder": r'`(pip install "\.[^`]*)`'}


def install_command(source: str, clone: Path) -> list[str]:
    if source in IN_THE_README:
        return shlex.split(quoted("README.md", IN_THE_README[source], clone))
    subprocess.run([sys.executable, "-m", "build", f"--{source}", "--quiet", clone], check=True)
    [built] = (clone / "dist").iterdir()
    return ["pip", "install", f"{built}[lab]"]


def install(source: str, folder: Path) -> dict[str, str]:
    clone, variables = make_clone(folder), make_environment(folder)
    command = install_command(source, clone)
    subprocess.run(command, check=True, cwd=clone, env=os.environ | variables)
    return variables


def play(variables: dict[str, str], folder: Path) -> None:
    command = ["spider-widget", "--folder=notebooks", *lab.jupyter_options(folder)]
    with (
        servers.serve(command, folder, **variables) as (origin, token),
        servers.launch_chromium() as chromium,
    ):
        notebook = lab.Notebook(chromium.new_page(viewport=lab.WINDOW), f"{origin}/?token={token}")
        notebook.command("notebook:run-all-cells")
        table = board.Board(notebook.page.locator(".sw-host").first)
        moves = int(table.figure("moves").inner_text())
        table.stock.click()
        table.expect_moves(moves + 1)
        assert Path(notebook.value("spider.__file__")).is_relative_to(folder / "venv")
        assert notebook.value("table.moves") == moves + 1
        notebook.execute("import matplotlib, pandas")  # the extra has brought what lessons need
        assert notebook.errors == []


def notebooks_in(folder: Path) -> set[Path]:
    names = (path.relative_to(folder) for path in folder.rglob("*.ipynb"))
    return {name for name in names if ".ipynb_checkpoints" not in name.parts}


def main(sources: list[str]) -> None:
    if not set(sources) <= set(SOURCES):
        sys.exit(__doc__)
    for source in sources:
        start = time.perf_counter()
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name).resolve()
            play(install(source, folder), folder)
            assert notebooks_in(folder / "notebooks") == notebooks_in(ROOT / "notebooks")
        print(f"{source}: installed and played in {time.perf_counter() - start:.0f} s", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or ["git"])
