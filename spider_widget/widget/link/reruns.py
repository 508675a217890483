"""Finds the widgets that running a cell again leaves behind. Hosts would keep them for ever."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from IPython.core.getipython import get_ipython

if TYPE_CHECKING:
    from .base import BaseWidget

# The cell that made each widget and the run in which it did so, where the host says.
_origins: WeakKeyDictionary[BaseWidget, tuple[str | None, str | None]] = WeakKeyDictionary()


def replaced_by(widget: BaseWidget, is_connected: Callable[[BaseWidget], bool]) -> list[BaseWidget]:
    """Note which cell is making a widget. Return those of its kind that the cell made in earlier
    runs, and any that the host has cut off."""
    cell, run = _running_cell()
    # By name, because anywidget gives each widget a class of its own.
    kind = type(widget).__name__
    earlier = [
        old
        for old, (old_cell, old_run) in list(_origins.items())
        if (cell and old_cell == cell and old_run != run and type(old).__name__ == kind)
        or not is_connected(old)
    ]
    for old in earlier:
        _origins.pop(old, None)
    _origins[widget] = cell, run
    return earlier


def _running_cell() -> tuple[str | None, str | None]:
    """The ids of the cell and of the request to run it."""
    shell = get_ipython()
    # JupyterLite keeps the request on its kernel, and not on the shell.
    from_kernel = getattr(getattr(shell, "kernel", None), "get_parent", dict)
    request = getattr(shell, "parent_header", None) or from_kernel() or {}
    metadata = request.get("metadata", {})
    cell = metadata.get("cellId") or metadata.get("colab", {}).get("cell_id")
    return cell, request.get("header", {}).get("msg_id")
