"""Running pip and JupyterLite, which say a great deal even when all goes well."""

import subprocess
import sys
from pathlib import Path


def run_quietly(module: str, *arguments: str, folder: Path | None = None) -> None:
    """Run `python -m module`. If it fails, what it printed is in the error's `output`."""
    subprocess.run(
        [sys.executable, "-m", module, *arguments],
        cwd=folder,
        check=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    )
