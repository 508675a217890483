"""The wheels that the site serves: this project's, and those of what it needs."""

from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from typing import Final

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from .tools import run_quietly

PROJECT: Final = "spider-widget"
# These come with Pyodide or with JupyterLite's kernel, or else run in the page and not in Python.
_PROVIDED: Final = {"numpy", "ipython", "traitlets", "widgetsnbextension", "jupyterlab-widgets"}


def collect_wheels(source: Path, folder: Path) -> list[Path]:
    """Build the project, and download its dependencies at the versions that are installed here.

    JupyterLite takes the widgets' JavaScript from this environment, so the versions must agree.
    """
    pins = {f"{name}=={metadata.version(name)}" for name in _dependencies(PROJECT)}
    pure_python = "--only-binary=:all:", "--platform=any"
    run_quietly("pip", "wheel", "--no-deps", f"--wheel-dir={folder}", str(source))
    run_quietly("pip", "download", "--no-deps", f"--dest={folder}", *pure_python, *sorted(pins))
    return sorted(folder.glob("*.whl"))


def _dependencies(name: str) -> Iterator[str]:
    for requirement in map(Requirement, metadata.requires(name) or []):
        needed, marker = canonicalize_name(requirement.name), requirement.marker
        in_browser = {"extra": "", "sys_platform": "emscripten", "platform_system": "Emscripten"}
        if needed not in _PROVIDED and (marker is None or marker.evaluate(in_browser)):
            yield needed
            yield from _dependencies(needed)
