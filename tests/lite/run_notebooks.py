"""Run notebooks on the site in Chromium, and say which cells fail. It is too slow for CI.

    PYTHONPATH=tests .venv/bin/python -m lite.run_notebooks [NOTEBOOK ...]

A notebook is named by its path in notebooks/; without any, all but the solutions are run. The
local Pyodide has no pandas or Matplotlib, so mocks stand in for them, and they draw nothing.
"""

import json
import re
import sys
import tempfile
import time
from pathlib import Path

from browser.servers import launch_chromium

from lite.visitor import LAPTOP, LiteNotebook, build, serve

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
MOCKS = """
import sys, unittest.mock
for name in "pandas", "matplotlib", "matplotlib.pyplot":
    sys.modules[name] = unittest.mock.MagicMock(name=name)
sys.modules["matplotlib"].pyplot.subplots.return_value = None, [unittest.mock.MagicMock()] * 2
"""
CLEAR = "import ipywidgets; ipywidgets.Widget.close_all()\n%reset -f"


def failures(notebook, path):
    """Run a notebook's cells in the open one's kernel, which saves starting another."""
    notebook.execute(CLEAR)
    for number, cell in enumerate(json.loads(path.read_bytes())["cells"], 1):
        if cell["cell_type"] == "code":
            try:
                notebook.execute("".join(cell["source"]))
            except AssertionError as error:
                if "raises-exception" not in cell["metadata"].get("tags", []):
                    last_line = str(error).strip().splitlines()[-1]
                    yield f"cell {number}: " + re.sub(r"\x1b\[[\d;]*m", "", last_line)


def report(notebook, paths):
    """Print what became of each notebook, and return whether all ran."""
    notebook.execute(MOCKS)
    all_ran = True
    for path in paths:
        start = time.perf_counter()
        failed = list(failures(notebook, path))
        outcome = "FAILED" if failed else "ran"
        print(f"{path.parent.name}/{path.name}: {outcome} in {time.perf_counter() - start:.0f} s")
        print("".join(f"    {line}\n" for line in failed), end="", flush=True)
        all_ran &= not failed
    return all_ran


def main(names):
    paths = [NOTEBOOKS / name for name in names] or sorted(NOTEBOOKS.glob("*.ipynb"))
    with tempfile.TemporaryDirectory() as root, launch_chromium() as chromium:
        build(Path(root))
        with serve(root) as link:
            return report(LiteNotebook(chromium.new_page(viewport=LAPTOP), link), paths)


if __name__ == "__main__":
    sys.exit(0 if main(sys.argv[1:]) else 1)
