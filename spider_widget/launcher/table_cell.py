"""Give the table's cell back to a copy of the first notebook that has lost it."""

import json
import re
import uuid
from pathlib import Path
from typing import Any, Final

from ..common.files import write_whole

# A call that is not in a comment. The site has the same rule.
_MAKES_A_TABLE: Final = re.compile(r"^[^#\n]*\bSpiderWidget\(", re.MULTILINE)


def restore_table_cell(original: Path, copy: Path) -> bool:
    """Put the original's cell above all that is in the copy, unless a cell there makes a table.

    Return whether it did. A copy that can't be read or written, or is a link, is left as it is.
    """
    cell = next(filter(_makes_a_table, json.loads(original.read_bytes())["cells"]))
    try:
        notebook = json.loads(copy.read_bytes())
        if copy.is_symlink() or any(map(_makes_a_table, notebook["cells"])):
            return False
        del cell["id"]  # an emptied cell may still have it, and formats before 4.5 allow none
        if notebook.get("nbformat_minor", 0) >= 5:
            cell["id"] = uuid.uuid4().hex
        notebook["cells"].insert(0, cell)
        write_whole(copy, json.dumps(notebook, indent=1, ensure_ascii=False).encode() + b"\n")
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return False
    return True


def _makes_a_table(cell: dict[str, Any]) -> bool:
    return cell["cell_type"] == "code" and bool(_MAKES_A_TABLE.search("".join(cell["source"])))
