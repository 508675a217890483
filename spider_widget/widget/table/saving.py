"""What a table does with saved games: autosave, resuming, statistics, and records as files."""

from __future__ import annotations

import base64
from typing import Final

from IPython.core.getipython import get_ipython

from ...common.errors import SpiderError, as_int, whole_number
from ...engine.deals import DealNumber
from ...engine.record import Record
from ...formats import read_record, record_text
from ...session import Session
from ...storage import Autosave, forget_game, load_game, write_waiting
from ..link.inbox import Json
from .saved_views import game_row, games_page, statistics_view

_HIGHEST_KEY: Final = 2**63 - 1


class Saving:
    GESTURES: Final = (
        "games",
        "resume",
        "forget",
        "statistics",
        "download",
        "open",
        "copy",
        "dismiss",
    )

    def __init__(self, session: Session, autosave: bool) -> None:
        self._session = session
        self._autosave = Autosave(session) if autosave else None
        if autosave and (shell := get_ipython()):
            shell.events.register("post_execute", write_waiting)  # IPython keeps it only once
        self._notice_is_read = False
        is_untouched = len(session.record.history) == 1
        self._offer = self._autosave.last_unfinished() if self._autosave and is_untouched else None
        self._offered_at = self._session.version

    def close(self) -> None:
        if self._autosave:
            self._autosave.close()

    def offer_copy(self, deal: DealNumber) -> None:
        """Offer to resume the game of this deal that is in progress, if there is one."""
        self._offer = self._autosave.unfinished_copy(deal) if self._autosave else None
        self._offered_at = self._session.version

    def where_it_goes(self) -> str | None:
        """What to say of the game on the table once another has taken its place."""
        history = self._session.record.history
        if len(history) == 1 or any(node.position.is_won for node in history):
            return None
        if self._autosave and self._autosave.has_stored_game():
            return "The game that you left is in the Game menu, under All games."
        return "This table did not save the game that you left."

    def view(self) -> Json:
        offer = self._offer if self._session.version == self._offered_at else None
        return {
            "on": self._autosave is not None,
            "offer": game_row(offer) if offer else None,
            "notice": self._notice,
        }

    def apply(self, gesture: Json) -> Json:
        session = self._session
        match gesture:
            case {"type": "dismiss"} if self._notice:
                self._notice_is_read = True
            case {"type": "dismiss"}:
                self._offer = None
            case {"type": "copy"}:
                return {"text": session.position.masked().to_text()}
            case {"type": "download"} if gesture.get("key") is None:
                return _as_file(session.snapshot())
            case {"type": "open"}:
                session.replace(read_record(_decoded(gesture.get("base64"))))
                return {"said": f"Opened a game at move {session.current.depth}."}
            case _:
                return self._use_stored_games(gesture)
        return {}

    @property
    def _notice(self) -> str | None:
        return self._autosave.notice if self._autosave and not self._notice_is_read else None

    def _use_stored_games(self, gesture: Json) -> Json:
        if self._autosave is None:
            raise SpiderError("this table keeps no games or statistics: its autosave is off")
        match gesture["type"]:
            case "statistics":
                return statistics_view()
            case "download":
                return _as_file(load_game(_key(gesture)))
            case "resume":
                if (key := _key(gesture)) != self._autosave.key:
                    self._session.replace(load_game(key))
                return {}
            case "forget" if _key(gesture) == self._autosave.key:
                raise SpiderError("that game is on the table: begin another before you delete it")
            case "forget":
                forget_game(_key(gesture))
        self._session.save_clock()  # so that the game on the table is listed as it stands
        which, start = gesture.get("which", "all"), gesture.get("start", 0)
        return {"games": games_page(which, whole_number("start", start, 0), self._autosave.key)}


def _key(gesture: Json) -> int:
    key = as_int(gesture.get("key"))
    if key is None or not 1 <= key <= _HIGHEST_KEY:
        raise SpiderError("that game is not among the saved ones")
    return key


def _as_file(record: Record) -> Json:
    deal = record.deal
    name = f"spider-{deal.suits}-suit-{deal.text}" if deal else "spider"
    return {"text": record_text(record), "name": f"{name:.60}.json"}


def _decoded(upload: object) -> bytes:
    try:
        return base64.b64decode(str(upload), validate=True)
    except ValueError:
        raise SpiderError("the file was damaged on its way: open it again") from None
