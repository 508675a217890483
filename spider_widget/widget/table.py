"""The table: a widget on which a game is played."""

from __future__ import annotations

from importlib.resources import files
from typing import Any, Final

import traitlets

from ..engine.errors import SpiderError, instance_of, switch
from ..engine.position import Position
from ..game import Game
from .base import BaseWidget
from .controller import Controller
from .inbox import Inbox, Json
from .throttle import CATCH_UP_MS, Throttle

_STATIC = files("spider_widget") / "static"

# Sent together, in one message, and never taken from the page.
_PUBLISHED: Final = ("_view", "moves", "score", "status")


class SpiderWidget(BaseWidget):
    """A table to play on, by mouse, touch or keyboard. Clicks and cells drive the one `game`.

    Give a `Game`, or the arguments that make one. The table saves its game as it is played,
    unless `autosave` is False. `moves` (their number), `score` and `status` are traits to
    observe and link.

    >>> table = SpiderWidget(suits=2, seed=1)
    >>> table.game.move("if")
    >>> table.moves, table.score, table.status
    (1, 499, 'playing')
    >>> table.close()
    """

    _esm = (_STATIC / "table.js").read_text(encoding="utf-8")
    _css = (_STATIC / "table.css").read_text(encoding="utf-8")

    moves = traitlets.Int(read_only=True, help="Moves on the current line.").tag(sync=True)
    score = traitlets.Int(read_only=True, help="The game's score.").tag(sync=True)
    status = traitlets.Unicode(read_only=True, help="playing, won or stuck.").tag(sync=True)

    _view = traitlets.Any().tag(sync=True)
    _outbox = traitlets.Any().tag(sync=True, echo_update=False)

    def __init__(
        self,
        game: Game | None = None,
        *,
        suits: int | None = None,
        seed: int | None = None,
        numbering: str | None = None,
        deal_on_empty: bool | None = None,
        position: Position | None = None,
        winnable: bool = False,
        autosave: bool = True,
        **options: Any,
    ) -> None:
        self._check_names(options)
        if game is None:
            game = Game(
                suits,
                seed,
                numbering=numbering,
                deal_on_empty=deal_on_empty,
                position=position,
                winnable=winnable,
            )
        elif (suits, seed, numbering, deal_on_empty, position) != (None,) * 5 or winnable:
            raise SpiderError("give either a game, or the arguments that make one: not both")
        self._controller = Controller(_checked(game), switch("autosave", autosave), bool(winnable))
        self._inbox = Inbox(lambda: self._controller.version, self._controller.apply)
        self._throttle = Throttle()
        self._is_answering = False
        with game._session.lock:
            self._set_figures()
            super().__init__(_view=self._next_view(), **options)
            game._session.subscribe(self._follow)
        self._replace_earlier()

    @property
    def game(self) -> Game:
        """The game on the table. New Deal changes it in place; assign to show another."""
        return self._controller.game

    @game.setter
    def game(self, game: Game) -> None:
        session = _checked(game)._session
        if self.comm is None:
            raise SpiderError("this table is closed: make a new one with SpiderWidget(game)")
        with self.game._session.lock:
            self.game._session.unsubscribe(self._follow)
            self._controller.change_to(game)
        with session.lock:
            session.subscribe(self._follow)
            self._follow()

    def close(self) -> None:
        """Take the table off the page. Its game can still be played from cells."""
        if controller := getattr(self, "_controller", None):
            with controller.game._session.lock:
                controller.game._session.unsubscribe(self._follow)
                controller.close()
        super().close()

    def set_state(self, sync_data: Json) -> None:
        """Take an update from the page, which may not write the game's figures."""
        with self.game._session.lock:
            super().set_state({k: v for k, v in sync_data.items() if k not in _PUBLISHED})

    def send_state(self, key: Any = None) -> None:
        """Send state to the page. The game's figures go with the next view, not one by one."""
        if key not in _PUBLISHED:
            super().send_state(key)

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
                    self._throttle.refill()
                    self._publish()
                self._close_if_abandoned()

    def _follow(self) -> None:
        """Called after every change to the game, whoever made it."""
        try:
            self._set_figures()
        finally:
            if not self._is_answering and self._throttle.allows():
                self._publish()

    def _set_figures(self) -> None:
        session = self.game._session
        # Held, so that an observer of one figure finds the others up to date.
        with self.hold_trait_notifications():
            self.set_trait("moves", session.current.depth)
            self.set_trait("score", session.record.score)
            self.set_trait("status", session.position.status.value)

    def _next_view(self) -> Json:
        view = self._controller.view()
        wake = (
            CATCH_UP_MS
            if self._throttle.behind
            else 0
            if self._controller.coach.is_thinking
            else None
        )
        # The serial number makes every view a change, even an answer to a repeated outbox.
        serial = self._view["serial"] + 1 if self._view else 0
        return {**view, "acks": self._inbox.acknowledgements(), "wake": wake, "serial": serial}

    def _publish(self) -> None:
        self._view = self._next_view()
        super().send_state(list(_PUBLISHED))

    def _picture(self) -> str:
        return str(self.game.svg())

    def __repr__(self) -> str:
        return f"<SpiderWidget: {self.game._summary()}>"


def _checked(game: object) -> Game:
    return instance_of(game, Game, "try SpiderWidget(suits=2) or SpiderWidget(position=position)")
