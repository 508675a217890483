"""An environment for nbgrader, Jupyter Notebook, Voila and marimo. Make it with:

    .venv/bin/python tests/second_environment.py

In .venv itself their extensions would get into every JupyterLab and site that is made from it.
"""

import subprocess
import sys
import venv
from pathlib import Path

import pytest

FOLDER = Path(sys.prefix, "hosts")
PYTHON = FOLDER / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
PROGRAMS = ["marimo>=0.26", "notebook>=7.4", "voila>=0.5"]


def second_python():
    """The environment's Python. Without it a test skips."""
    if not PYTHON.exists():
        pytest.skip(f"this test needs a second environment: run {sys.executable} {__file__}")
    return PYTHON


def main():
    venv.create(FOLDER, symlinks=sys.platform != "win32", with_pip=True)
    project = f"--editable={Path(__file__).parents[1]}[grading]"
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-compile"]
    subprocess.run([*pip, project, *PROGRAMS], check=True)
    print(f"nbgrader, Jupyter Notebook, Voila and marimo are in {FOLDER}")


if __name__ == "__main__":
    main()
