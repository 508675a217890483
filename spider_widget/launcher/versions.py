"""Tell a copy that is as we handed it out from one that the user has changed."""

import json
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Final

from ..common.files import write_whole

MANIFEST: Final = ".versions.json"

Versions = dict[str, list[str]]
"""For each file's name, the fingerprints of its versions."""


def fingerprint(path: Path) -> str | None:
    """A hash of what is written in a file; None if it can't be read. Running keeps it the same."""
    try:
        content = path.read_bytes()
        if path.suffix == ".ipynb":
            content = json.dumps(_written_cells(content)).encode()
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None
    return sha256(content).hexdigest()[:16]


def _written_cells(notebook: bytes) -> list[tuple[str, str, str]]:
    cells = []
    for cell in json.loads(notebook)["cells"]:
        slide = cell.get("metadata", {}).get("slideshow", {}).get("slide_type", "")
        # Shift+Enter in the last cell adds an empty one.
        if source := "".join(cell["source"]).rstrip():
            cells.append((cell["cell_type"], source, slide))
    return cells


def read_manifest(folder: Path) -> Versions:
    """What this folder has been given. Without that, more copies count as the user's own."""
    try:
        found = json.loads((folder / MANIFEST).read_bytes())
        return {name: list(versions) for name, versions in found.items()}
    except (OSError, ValueError, TypeError, AttributeError):
        return {}


def write_manifest(folder: Path, versions: Versions) -> None:
    with suppress(OSError):
        write_whole(folder / MANIFEST, json.dumps(versions, indent=1, sort_keys=True).encode())
