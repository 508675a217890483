"""Run a script in the local Pyodide, under Node. It can import the clone's package.

PYTHONPATH=tests .venv/bin/python -m lite.in_pyodide SCRIPT [ARGUMENT ...]
"""

import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

from lite.local_pyodide import local_pyodide

HERE = Path(__file__).parent


def pyodide_command(*script_and_arguments):
    folders = local_pyodide(), HERE.parents[1], sysconfig.get_path("purelib")
    return [shutil.which("node") or "node", HERE / "python.mjs", *folders, *script_and_arguments]


if __name__ == "__main__":
    sys.exit(subprocess.call(pyodide_command(*sys.argv[1:])) if sys.argv[1:] else __doc__)
