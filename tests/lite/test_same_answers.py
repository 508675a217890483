"""Pyodide's NumPy counts in 32 bits by default. Hints and solutions must not depend on that."""

import json
import subprocess

from lite import answers
from lite.in_pyodide import pyodide_command


def test_pyodide_answers_as_this_python_does():
    run = subprocess.run(pyodide_command(answers.__file__), capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stderr
    assert json.loads(run.stdout.splitlines()[-1]) == {"bits": 32, "answers": answers.answers()}
