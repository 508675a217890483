"""Install the project as a user would, start `spider-widget`, and play a move in the browser.

python .ci/check_install.py [wheel] [sdist] [git]

Each goes into a new environment outside the checkout, with no Node on the PATH.
"""

import importlib
import shutil
import subprocess
import sys
import tempfile
import time
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SOURCES = ("wheel", "sdist", "git")

sys.path.insert(0, str(ROOT / "tests"))
board, lab, servers = (
    importlib.import_module(f"browser.{name}") for name in ("board", "lab", "servers")
)


def requirement(source: str, folder: Path) -> str:
    if source == "git":
        return f"git+{ROOT.as_uri()}"
    build = [sys.executable, "-m", "build", f"--{source}", f"--outdir={folder / 'dist'}"]
    subprocess.run([*build, "--quiet", str(ROOT)], check=True)
    return str(next((folder / "dist").iterdir()))


def install(source: str, folder: Path) -> Path:
    """Return the new environment's folder of programs, which is all that goes on the PATH."""
    venv.create(folder / "venv", symlinks=True)
    programs = folder / "venv" / "bin"
    for tool in filter(None, map(shutil.which, ("git", "uname"))):
        (programs / Path(tool).name).symlink_to(tool)
    pip = [sys.executable, "-m", "pip", f"--python={programs / 'python'}", "install"]
    options = ["--quiet", "--no-compile", "--disable-pip-version-check"]
    command = ["env", f"PATH={programs}", *pip, *options, requirement(source, folder), "jupyterlab"]
    subprocess.run(command, check=True, cwd=folder)
    return programs


def play(programs: Path, folder: Path) -> None:
    command = [programs / "spider-widget", "--folder=notebooks", *lab.jupyter_options(folder)]
    with (
        servers.serve(command, folder, PATH=str(programs), PYTHONPATH="") as (origin, token),
        servers.launch_chromium() as chromium,
    ):
        notebook = lab.Notebook(chromium.new_page(viewport=lab.WINDOW), f"{origin}/?token={token}")
        notebook.command("notebook:run-all-cells")
        table = board.Board(notebook.page.locator(".sw-host").first)
        moves = int(table.figure("moves").inner_text())
        table.stock.click()
        table.expect_moves(moves + 1)
        assert Path(notebook.value("spider.__file__")).is_relative_to(folder)
        assert notebook.value("table.moves") == moves + 1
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
    main(sys.argv[1:] or ["wheel"])
