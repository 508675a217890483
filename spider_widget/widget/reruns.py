"""Closes the tables that running a cell again leaves behind.

Jupyter keeps every widget for ever. A table is closed here once the cell that made it has made
another in a later run, and no page shows it any more.
"""

from __future__ import annotations

from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from IPython.core.getipython import get_ipython

if TYPE_CHECKING:
    from .table import SpiderWidget

_origins: WeakKeyDictionary[SpiderWidget, tuple[str, str]] = WeakKeyDictionary()


def tables_replaced_by(table: SpiderWidget) -> list[SpiderWidget]:
    """Note which cell is making a table; return those that it made in earlier runs."""
    request = getattr(get_ipython(), "parent_header", None) or {}
    cell = request.get("metadata", {}).get("cellId")
    if cell is None:
        return []
    run = request["header"]["msg_id"]
    earlier = [old for old, origin in _origins.items() if origin[0] == cell and origin[1] != run]
    for old in earlier:
        del _origins[old]
    _origins[table] = cell, run
    return earlier
