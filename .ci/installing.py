"""What the checks of installing share: the manual's own words, a clone, and a new environment."""

import importlib
import re
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
URL = "<the clone's URL>"

sys.path.insert(0, str(ROOT / "tests"))
board, lab, servers = (
    importlib.import_module(f"browser.{name}") for name in ("board", "lab", "servers")
)


def quoted(page: str, pattern: str, clone: Path) -> str:
    """The one passage of a page that the pattern's group matches, with the clone's URL put in."""
    [passage] = re.findall(pattern, (ROOT / page).read_text(encoding="utf-8"))
    return passage.replace(URL, clone.as_uri())


def make_clone(folder: Path) -> Path:
    """A repository of the files as they are now, since pip would miss what is not committed."""
    clone = folder / "clone"
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=ROOT, encoding="utf-8").split("\0"):
        if (ROOT / name).is_file():
            (clone / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, clone / name)
    git = ["git", "-c", "user.name=check", "-c", "user.email=", "-c", "commit.gpgsign=false"]
    for command in ["init", "--quiet"], ["add", "--all"], ["commit", "--quiet", "--message=Copy"]:
        subprocess.run([*git, *command], cwd=clone, check=True)
    return clone


def make_environment(folder: Path) -> dict[str, str]:
    """Make an environment with the pip that Python comes with. Return the variables that use it.

    Its folder of programs is all that is on the PATH, so there is no Node and no compiler.
    """
    venv.create(folder / "venv", symlinks=True, with_pip=True)
    programs = folder / "venv" / "bin"
    for tool in filter(None, map(shutil.which, ("git", "sh", "uname"))):
        (programs / Path(tool).name).symlink_to(tool)
    return {
        "PATH": str(programs),
        "SHELL": "sh",  # for %pip, whatever the caller's shell is
        "PYTHONPATH": "",
        "PIP_QUIET": "1",
        "PIP_COMPILE": "0",
        "PIP_DISABLE_PIP_VERSION_CHECK": "1",
    }
