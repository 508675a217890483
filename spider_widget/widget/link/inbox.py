"""Applies each gesture from a page exactly once, and only to the position it was made on.

A page keeps every gesture in its outbox until it sees the acknowledgement, so a host may merge
or repeat updates. js/src/link.ts is the other end.
"""

from __future__ import annotations

import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Final

from ...common.errors import SpiderError

Json = dict[str, Any]

MOST_PAGES: Final = 64  # each reload is a new page; the one silent for longest is forgotten


@dataclass
class _Page:
    n: int = 0
    replies: dict[str, Json] = field(default_factory=dict)
    # The versions between these two were all made by this page, which so may run ahead of them.
    since: int = -1
    until: int = -1


class Inbox:
    def __init__(self, version: Callable[[], int], apply: Callable[[Json, bool], Json]) -> None:
        """`apply` gets a gesture and whether it was made on the present position."""
        self._version, self._apply = version, apply
        self._pages: dict[str, _Page] = {}

    def receive(self, client: str, events: list[Any]) -> None:
        page = self._pages[client] = self._pages.pop(client, _Page())
        if len(self._pages) > MOST_PAGES:
            del self._pages[next(iter(self._pages))]
        numbered = [e for e in events if isinstance(e, dict) and isinstance(e.get("n"), int)]
        waiting = {str(event["n"]) for event in numbered}
        page.replies = {n: reply for n, reply in page.replies.items() if n in waiting}
        for event in numbered:
            if event["n"] > page.n:
                page.n = event["n"]
                if reply := self._answer(page, event):
                    page.replies[str(page.n)] = reply

    def acknowledgements(self) -> Json:
        return {
            client: {"n": page.n, "replies": dict(page.replies)}
            for client, page in self._pages.items()
        }

    def _answer(self, page: _Page, event: Json) -> Json:
        if page.until != self._version():
            page.since = page.until = self._version()
        # An exception raised here would never reach the notebook, so it goes to the page.
        try:
            return self._apply(event, event.get("seen") in range(page.since, page.until + 1))
        except SpiderError as error:
            return {"refused": str(error)}
        except Exception as error:
            logging.getLogger(__name__).exception("a gesture failed")
            return {"refused": f"Python raised {type(error).__name__}: {error}"}
        finally:
            page.until = self._version()
