"""What the table and the explorer have in common: how they begin, talk to a page and end."""

from __future__ import annotations

import threading
from typing import Any, ClassVar

import anywidget
import traitlets

from ...common.errors import SpiderError
from .blanks import LeavesABlank, OwnLayout, blank_box
from .inbox import Inbox, Json
from .nulls import for_page, from_page
from .reruns import replaced_by


class BaseWidget(LeavesABlank, anywidget.AnyWidget):
    """A widget that takes gestures from its pages and answers with a view.

    js/src/link.ts is the other end. The widget closes once its cell has made a new one and no
    page shows it any more.
    """

    _view = traitlets.Dict().tag(sync=True)
    _outbox = traitlets.Dict().tag(
        sync=True,
        echo_update=False,
        from_json=lambda outbox, _: outbox if isinstance(outbox, dict) else {},
    )
    # These traits are never taken from the page, and their changes wait to go with the next view.
    _PUBLISHED: ClassVar[tuple[str, ...]] = ("_view",)

    # ipywidgets 7 shows a widget with this method, and would pass over `_repr_mimebundle_`.
    _ipython_display_ = None

    _is_answering = False
    _is_shown = False
    _is_replaced = False
    _was_opened = False
    _own_layout: Any = None

    def __init__(self, **options: Any) -> None:
        self._inbox = Inbox(self._version, self._apply)
        self._unsent: set[str] = set()
        self._publishing = threading.RLock()  # a game can be played from another thread
        self._blank = blank_box()
        if "layout" not in options:
            self._own_layout = options["layout"] = OwnLayout()
        super().__init__(_view=self._next_view(), **options)
        # Outside a kernel, ipykernel 6.17 calls a comm closed from the start.
        self._was_opened = not getattr(self.comm, "_closed", False)

    def close(self) -> None:
        super().close()
        if self._own_layout is not None:
            self._own_layout.close()

    def set_state(self, sync_data: Json) -> None:
        """Take an update from the page, which may not write what Python publishes."""
        allowed = {k: v for k, v in sync_data.items() if k not in self._PUBLISHED}
        super().set_state(from_page(allowed))

    def get_state(self, key: Any = None, drop_defaults: bool = False) -> Any:
        return for_page(super().get_state(key, drop_defaults))

    def send_state(self, key: Any = None) -> None:
        """Send state to the page, unless it is to go with the next view."""
        if key in self._PUBLISHED:
            self._unsent.add(key)
        else:
            super().send_state(key)

    def _version(self) -> int:
        """A number that rises whenever gestures made on earlier views lose their meaning."""
        return 0

    def _apply(self, gesture: Json, is_current: bool) -> Json:
        """Do what a gesture asks, and return the reply to it."""
        raise NotImplementedError

    def _content(self) -> Json:
        """What the page should show, and in "wake" how soon it should send a tick, if at all."""
        raise NotImplementedError

    def _picture(self) -> str:
        raise NotImplementedError

    @traitlets.observe("_outbox")
    def _receive(self, change: Any) -> None:
        match change.new:
            case {"client": str(client), "events": list(events)}:
                self._is_shown = change.new.get("shown") is not False
                self._is_answering = True
                try:
                    self._inbox.receive(client, events)
                finally:
                    self._is_answering = False
                    self._answer()
                self._close_if_abandoned()

    def _answer(self) -> None:
        """Send one view for all the gestures of an outbox."""
        self._publish()

    def _publish(self) -> None:
        with self._publishing:
            self._view = self._next_view()
            changed, self._unsent = self._unsent, set()
            super().send_state(sorted({"_view", *changed}))

    def _next_view(self) -> Json:
        return {
            **self._content(),
            "version": self._version(),
            "acks": self._inbox.acknowledgements(),
            # This makes every view a change, even an answer to a repeated outbox.
            "serial": self._view.get("serial", -1) + 1,
        }

    @classmethod
    def _check_names(cls, options: Json) -> None:
        if unknown := sorted(options.keys() - cls.class_trait_names()):
            raise SpiderError(f"{cls.__name__} has no argument {unknown[0]!r}")

    def _replace_earlier(self) -> None:
        for earlier in replaced_by(self, lambda widget: widget._is_connected):
            earlier._is_replaced = True
            earlier._close_if_abandoned()

    def _close_if_abandoned(self) -> None:
        if self._is_replaced and not (self._is_shown and self._is_connected):
            self.close()

    @property
    def _is_connected(self) -> bool:
        """marimo cuts a widget off when its cell runs again, and does not tell it."""
        is_cut_off = self._was_opened and getattr(self.comm, "_closed", False)
        return self.comm is not None and not is_cut_off

    def _repr_mimebundle_(self, **options: Any) -> tuple[Json, Json] | None:
        """The widget, and a picture for readers and exports that have no kernel."""
        if self.comm is None:
            return {"image/svg+xml": self._picture(), "text/plain": repr(self)}, {}
        bundle = super()._repr_mimebundle_(**options)
        if bundle:
            bundle[0].update({"image/svg+xml": self._picture(), "text/plain": repr(self)})
        return bundle
