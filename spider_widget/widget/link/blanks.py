"""What a box, a link or any other widget holds in place of one of ours that has closed.

ipywidgets can't describe a widget that holds a closed one, and when a page is reloaded it then
describes none at all. So ours, once closed, go by the id of an empty widget that stays open.
"""

from __future__ import annotations

from typing import Any

import ipywidgets

_blank: Any = None


def blank_box() -> Any:
    """The one empty box of this kernel. It is made anew after `Widget.close_all`."""
    global _blank
    if _blank is None or _blank.comm is None:
        _blank = ipywidgets.Box()
    return _blank


class LeavesABlank:
    """A widget whose `_blank` takes its place once it is closed."""

    comm: Any
    _blank: Any

    @property
    def model_id(self) -> str:
        return str((self.comm or self._blank.comm).comm_id)


class OwnLayout(LeavesABlank, ipywidgets.Layout):  # type: ignore[misc]
    """The layout that closes with its widget, though another may have been given it too."""

    def __init__(self) -> None:
        self._blank = blank_box().layout
        super().__init__()
