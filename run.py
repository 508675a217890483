"""Set the project up in .venv, then play, build a site or test. It needs nothing but Python.

python3 run.py play [options]    open the table in JupyterLab (try --help)
python3 run.py site [options]    build a site that needs nothing installed (try --help)
python3 run.py docs [options]    build the manual and its reference as a site (try --help)
python3 run.py test [options]    run the quick tests on every core; the options go to pytest
python3 run.py test --all        add the notebooks, and what needs a browser, Pyodide or training
"""

# Old Pythons must get as far as the message that says they are too old.
from __future__ import annotations

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
WINDOWS = os.name == "nt"
PYTHON = VENV / "Scripts" / "python.exe" if WINDOWS else VENV / "bin" / "python"
OLDEST_PYTHON = (3, 11)

# For each command: the extra that it needs, and the module that it runs.
COMMANDS = {
    "play": ("lab", "spider_widget.launcher"),
    "site": ("site", "website"),
    "docs": ("docs", "docs.tools.build"),
    "test": ("test", "pytest"),
}


def succeeds(*command: str | Path) -> bool:
    """Run a command silently, and tell whether it worked."""
    try:
        return subprocess.run(command, capture_output=True, check=False).returncode == 0
    except OSError:
        return False


def find_pip() -> list[str | Path]:
    """Make .venv if need be, and return a pip command that installs into it."""
    if not succeeds(PYTHON, "-m", "pip", "--version"):
        print(f"Making {VENV}", flush=True)
        if not succeeds(sys.executable, "-m", "venv", VENV):
            # Debian and Ubuntu leave out the part of venv that installs pip.
            outer: list[str | Path] = [sys.executable, "-m", "pip", "--python", PYTHON]
            made = succeeds(sys.executable, "-m", "venv", "--without-pip", VENV)
            if made and succeeds(*outer, "--version"):
                return outer
            sys.exit(
                f"Can't make a virtual environment in {VENV}. Check that the folder is writable.\n"
                "On Debian or Ubuntu, first run: sudo apt install python3-venv"
            )
    return [PYTHON, "-m", "pip"]


def install(extra: str) -> None:
    """Install the project with an extra, unless that was done and nothing has changed since."""
    stamp = VENV / f"installed-{extra}"
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    is_fresh = stamp.exists() and stamp.read_text(encoding="utf-8") == wanted
    if is_fresh and succeeds(PYTHON, "-I", "-c", "import anywidget"):
        return
    pip = find_pip()
    print("Installing. The first time, this takes a minute or two.", flush=True)
    options = ["--quiet", "--disable-pip-version-check", "--editable", f".[{extra}]"]
    if subprocess.call([*pip, "install", *options], cwd=ROOT) != 0:
        sys.exit("The installation failed; pip says why above. Run the command again to retry.")
    stamp.write_text(wanted, encoding="utf-8")


def hand_over(module: str, arguments: list[str]) -> None:
    """Become `python -m module` in .venv, so that Ctrl+C and the exit code are the module's."""
    os.environ["PATH"] = f"{PYTHON.parent}{os.pathsep}{os.environ.get('PATH', '')}"
    command = [str(PYTHON), "-m", module, *arguments]
    if WINDOWS:  # which has no true exec
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


def main(arguments: list[str]) -> None:
    """Run the command that the arguments name."""
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return
    if not arguments or arguments[0] not in COMMANDS:
        sys.exit(__doc__)
    if sys.version_info < OLDEST_PYTHON:
        oldest = ".".join(map(str, OLDEST_PYTHON))
        sys.exit(
            f"This needs Python {oldest} or later, and is running on {sys.version.split()[0]}."
        )
    extra, module = COMMANDS[arguments[0]]
    install(extra)
    options = arguments[1:]
    if module == "pytest":
        os.chdir(ROOT)
        options.insert(0, "--numprocesses=logical")
    hand_over(module, options)


if __name__ == "__main__":
    main(sys.argv[1:])
