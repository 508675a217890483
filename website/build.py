"""Lay out the notebooks, the wheels and the settings, and have JupyterLite make a site of them."""

import json
import shutil
from pathlib import Path
from typing import Any, Final

from spider_widget.launcher import FIRST_NOTEBOOK

from .tools import run_quietly
from .wheels import collect_wheels

ROOT: Final = Path(__file__).resolve().parents[1]
_TITLE: Final = "Spider Solitaire"
_KERNEL_SPEC: Final = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
_NOTEBOOK_SETTINGS: Final = "@jupyterlab/notebook-extension:tracker"
# Pyodide looks for a wheel from the kernel's script, which is four folders deep. An address that
# is relative lets the site be served from any path.
_WHEELS_FROM_KERNEL: Final = "../../../../pypi"
# JupyterLite's own front page leads to an empty launcher. Its other pages read the script element.
_FRONT_PAGE: Final = f"""<!DOCTYPE html>
<html lang="en">
<title>{_TITLE}</title>
<meta http-equiv="refresh" content="0; url=lab/index.html?path={FIRST_NOTEBOOK}">
<script id="jupyter-config-data" type="application/json" data-jupyter-lite-root=".">{{}}</script>
</html>
"""


def build(notebooks: Path, pyodide: Path | None, scratch: Path) -> Path:
    """Build a site in an empty folder, and return where in it the site is."""
    source, site = scratch / "source", scratch / "site"
    copy_notebooks(notebooks, source / "files")
    wheels = collect_wheels(ROOT, source / "pypi")
    _write_json(source / "jupyter-lite.json", _settings(wheels))
    if pyodide:
        shutil.copytree(pyodide, source / "static" / "pyodide")
    options = "--apps=lab", "--no-sourcemaps", "--no-unused-shared-packages"
    run_quietly("jupyterlite_core", "build", f"--output-dir={site}", *options, folder=source)
    (site / "index.html").write_text(_FRONT_PAGE, encoding="utf-8")
    (site / ".nojekyll").touch()  # or GitHub Pages leaves out files that start with an underscore
    return site


def copy_notebooks(notebooks: Path, copies: Path) -> None:
    """Copy a folder, with each notebook set to open in Pyodide and to show its saved pictures."""
    shutil.copytree(notebooks, copies, ignore=shutil.ignore_patterns(".*", "__pycache__"))
    for path in copies.rglob("*.ipynb"):
        try:
            notebook = json.loads(path.read_bytes())
            notebook["metadata"]["kernelspec"] = _KERNEL_SPEC
            for cell in notebook["cells"]:
                if cell["cell_type"] == "code":
                    cell["metadata"]["trusted"] = True
        except (ValueError, KeyError, TypeError) as error:
            original = notebooks / path.relative_to(copies)
            raise ValueError(f"{original} is not a notebook ({error!r})") from error
        _write_json(path, notebook)


def _settings(wheels: list[Path]) -> dict[str, Any]:
    """Each kernel starts with the package installed, so no notebook needs a `%pip` line."""
    packages = ["numpy", *(f"{_WHEELS_FROM_KERNEL}/{wheel.name}" for wheel in wheels)]
    kernel = {"loadPyodideOptions": {"packages": packages}}
    return {
        "jupyter-lite-schema-version": 0,
        "jupyter-config-data": {
            "appName": _TITLE,
            "exposeAppInBrowser": True,  # tests drive the same site that visitors get
            # Or a Shift+Enter before the kernel has started asks which kernel to use.
            "settingsOverrides": {_NOTEBOOK_SETTINGS: {"autoStartDefaultKernel": True}},
            "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": kernel},
        },
    }


def _write_json(path: Path, value: object) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(value, indent=1), encoding="utf-8")
