"""Pyodide's NumPy counts in 32 bits by default. Hints and solutions must not depend on that."""

import json
import shutil
import subprocess
import sysconfig
from pathlib import Path

from lite.answers import answers
from lite.local_pyodide import local_pyodide

HERE = Path(__file__).parent


def test_pyodide_answers_as_this_python_does():
    command = [shutil.which("node") or "node", HERE / "python.mjs", local_pyodide()]
    imports = HERE.parents[1], sysconfig.get_path("purelib")
    run = subprocess.run(
        [*command, HERE / "answers.py", *imports], capture_output=True, encoding="utf-8"
    )
    assert run.returncode == 0, run.stderr
    assert json.loads(run.stdout.splitlines()[-1]) == {"bits": 32, "answers": answers()}
