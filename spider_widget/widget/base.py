"""What the table and the explorer have in common: how they begin, show themselves and end."""

from __future__ import annotations

from typing import Any

import anywidget

from ..engine.errors import SpiderError
from .inbox import Json
from .reruns import replaced_by


class BaseWidget(anywidget.AnyWidget):
    """A widget that closes once its cell has made a new one and no page shows it any more."""

    _is_shown = False
    _is_replaced = False
    _own_layout: Any = None

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        if "layout" not in options:
            self._own_layout = self.layout

    def close(self) -> None:
        super().close()
        if self._own_layout is not None:
            self._own_layout.close()

    @classmethod
    def _check_names(cls, options: Json) -> None:
        if unknown := sorted(options.keys() - cls.class_trait_names()):
            raise SpiderError(f"{cls.__name__} has no argument {unknown[0]!r}")

    def _replace_earlier(self) -> None:
        for earlier in replaced_by(self):
            earlier._is_replaced = True
            earlier._close_if_abandoned()

    def _close_if_abandoned(self) -> None:
        if self._is_replaced and not (self._is_shown and self._is_connected):
            self.close()

    @property
    def _is_connected(self) -> bool:
        """marimo cuts a widget off when its cell runs again, and does not tell it."""
        return self.comm is not None and not getattr(self.comm, "_closed", False)

    def _picture(self) -> str:
        raise NotImplementedError

    def _repr_mimebundle_(self, **options: Any) -> tuple[Json, Json] | None:
        """The widget, and a picture for readers and exports that have no kernel."""
        if self.comm is None:
            return {"image/svg+xml": self._picture(), "text/plain": repr(self)}, {}
        bundle = super()._repr_mimebundle_(**options)
        if bundle:
            bundle[0].update({"image/svg+xml": self._picture(), "text/plain": repr(self)})
        return bundle
