"""JupyterLite's drive, which holds the only files in a browser that outlive the page.

It never answers a request that fails, such as one about a missing file, and the kernel then hangs.
Python's own functions make such requests, and store a file empty before they fill it. So autosave
makes its own requests, each of which reads or writes a whole file in one step.
"""

import base64
import json
import sys
from importlib import import_module
from pathlib import Path
from typing import Any, Final

MOUNT: Final = "/drive"
_FORGET_FILES: Final = """(FS, mount) => {
    for (let node of [...FS.nameTable])
        for (; node; node = node.name_next)
            if (node.mount.mountpoint === mount && !FS.isRoot(node)) FS.destroyNode(node);
}"""


def look_afresh() -> None:
    """Make Python's own functions safe to use now on a path that may be on the drive.

    Pyodide remembers each file that it has seen, and would ask about one that has been deleted.
    """
    if sys.platform == "emscripten" and "pyodide" in sys.modules:
        import_module("pyodide.code").run_js(_FORGET_FILES)(import_module("pyodide_js").FS, MOUNT)


def names_in(folder: Path) -> list[str]:
    """What the folder holds at one moment."""
    return list(_ask("readdir", folder)) if _exists(folder) else []


def stamp(path: Path) -> str | None:
    """Some text that changes whenever the file does. None if there is no such file."""
    return "{size} {mtime}".format_map(_ask("getattr", path)) if _exists(path) else None


def read(path: Path) -> bytes:
    file = _ask("get", path)
    if file is None:
        raise FileNotFoundError(f"there is no {path}")
    content: str = file["content"]
    return base64.b64decode(content) if file["format"] == "base64" else content.encode()


def write(path: Path, text: str) -> None:
    if not _exists(path.parent):
        look_afresh()
        path.parent.mkdir(parents=True, exist_ok=True)
    _ask("put", path, format="text", data=text)


def delete(path: Path) -> None:
    """It does no harm if the file has already gone."""
    _ask("rmdir", path)


def _exists(path: Path) -> bool:
    return bool(_ask("lookup", path)["ok"])


def _ask(method: str, path: Path, **data: str) -> Any:
    """One request of JupyterLite's `ContentsAPI`."""
    try:
        api = import_module("pyodide_js").FS.analyzePath(MOUNT).object.mount.type.API
    except (ImportError, AttributeError):
        raise OSError(f"this browser keeps no files for Python in {MOUNT}") from None
    js_json = import_module("js").JSON
    request = {"method": method, "path": api.normalizePath(str(path)), "data": data}
    return json.loads(js_json.stringify(api.request(js_json.parse(json.dumps(request)))) or "null")
