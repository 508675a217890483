"""The `spider-widget` command: give the user a copy of the notebooks and open the table."""

import argparse
import importlib.util
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from ..common.wording import listed
from .copies import ARCHIVE, Changes, refresh
from .table_cell import restore_table_cell

PACKAGE = Path(__file__).parents[1]
FIRST_NOTEBOOK = "play.ipynb"


def shipped_notebooks() -> Path:
    """The notebooks lie inside an installed package, and beside the package in a clone."""
    inside = PACKAGE / "notebooks"
    return inside if inside.is_dir() else PACKAGE.parent / "notebooks"


def trust(copies: Sequence[Path]) -> None:
    """Sign fresh copies as `jupyter trust` does, or Jupyter would hide their saved pictures."""
    # Without a signature the pictures still appear when their cells are run.
    with suppress(ImportError, OSError, ValueError):
        nbformat = importlib.import_module("nbformat")
        notary = importlib.import_module("nbformat.sign").NotebookNotary()
        for path in copies:
            if path.suffix == ".ipynb":
                notary.sign(nbformat.read(path, as_version=4))
        notary.store.close()


def _report(folder: Path, changes: Changes) -> list[str]:
    lines = [f"Your notebooks are in {folder} ({len(changes.added)} new)."]
    if changes.updated:
        lines.append(f"Updated {listed(changes.updated, most=None)}.")
    lines += changes.retired
    if changes.updated or changes.retired:
        lines.append(f"You had not changed their cells. The old copies are in {folder / ARCHIVE}.")
    return lines + changes.notes


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="spider-widget",
        description="Copy the Spider notebooks to a folder of yours and open them in JupyterLab. "
        "Copies whose cells you have not changed are brought up to date, and the others are kept. "
        "Delete one to get a fresh copy.",
        epilog="Other options, such as --port=9999 or --no-browser, go to JupyterLab.",
        allow_abbrev=False,
    )
    parser.add_argument(
        "--folder",
        type=Path,
        default=Path("~/spider-notebooks"),
        help="where your notebooks are kept (default: %(default)s)",
    )
    parser.add_argument("--copy-only", action="store_true", help="don't start JupyterLab")
    return parser


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the command. It returns when JupyterLab is shut down."""
    options, for_jupyter = _parser().parse_known_args(arguments)
    folder = options.folder.expanduser().resolve()
    if folder.is_file():
        sys.exit(f"{folder} is a file. Name a folder with --folder.")
    if restore_table_cell(shipped_notebooks() / FIRST_NOTEBOOK, folder / FIRST_NOTEBOOK):
        print(f"{FIRST_NOTEBOOK} had lost its table. That cell is back, above the others.")
    try:
        changes = refresh(shipped_notebooks(), folder)
    except OSError as error:
        sys.exit(
            f"Can't copy the notebooks to {folder}: {error}. Name another place with --folder."
        )
    trust(changes.written)
    print(*_report(folder, changes), sep="\n", flush=True)
    if not (folder / FIRST_NOTEBOOK).exists():
        sys.exit(f"Can't copy the notebooks to {folder}. Name another place with --folder.")
    if options.copy_only:
        return
    if importlib.util.find_spec("jupyterlab") is None:
        sys.exit(
            "JupyterLab is not installed. Get it with:\n"
            f'    "{sys.executable}" -m pip install jupyterlab\n'
            f"or open {folder / FIRST_NOTEBOOK} in another notebook program."
        )
    defaults = {
        "--ServerApp.root_dir": folder,
        "--LabApp.default_url": f"/lab/tree/{FIRST_NOTEBOOK}",
    }
    # Jupyter refuses an option that is given twice, so the user's own takes the place of ours.
    given = {option.split("=")[0] for option in for_jupyter}
    ours = [f"{name}={value}" for name, value in defaults.items() if name not in given]
    importlib.import_module("jupyterlab.labapp").main([*ours, *for_jupyter])
