"""The table: a widget on which a game is played."""

from __future__ import annotations

from importlib.resources import files
from typing import Any

import traitlets

from ...advice.drills.drill import Drill
from ...common.errors import SpiderError, instance_of, switch
from ...engine.position import Position
from ...game import Game, session_of
from ..link.base import BaseWidget
from ..link.inbox import Json
from .controller import Controller
from .throttle import CATCH_UP_MS, Throttle

_STATIC = files("spider_widget") / "static"


class SpiderWidget(BaseWidget):
    """A table to play on, by mouse, touch or keyboard. Clicks and cells drive the one `game`.

    Give a `Game`, or the arguments that make one. Any number of tables can show one game. With
    `autosave=False` nothing is written, and New Deal discards the game. `moves`, `score` and
    `status` are read-only traits, to observe and link. Give a drill, and the table opens in
    Practice on it, with a new game waiting behind.

    >>> table = SpiderWidget(suits=2, seed=1)
    >>> table.game.move("if")
    >>> table.moves, table.score, table.status
    (1, 499, 'playing')
    >>> table.close()
    """

    _esm = (_STATIC / "table.js").read_text(encoding="utf-8")
    _css = (_STATIC / "table.css").read_text(encoding="utf-8")

    moves = traitlets.Int(read_only=True, help="The number of moves played.").tag(sync=True)
    score = traitlets.Int(read_only=True, help="The game's score.").tag(sync=True)
    status = traitlets.Unicode(read_only=True, help="The game's `Status`.").tag(sync=True)

    _PUBLISHED = ("_view", "moves", "score", "status")

    def __init__(
        self,
        game: Game | Drill | None = None,
        *,
        suits: int | None = None,
        seed: int | str | None = None,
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
        drill = game if isinstance(game, Drill) else None
        self._game = Game(drill.suits) if drill else _checked(game)
        self._session = session_of(self._game)
        self._controller = Controller(self._session, switch("autosave", autosave), bool(winnable))
        if drill:
            self._controller.practise({"drill": drill.id}, [drill])
        self._throttle = Throttle()
        with self._session.lock:
            self._set_figures()
            super().__init__(**options)
            self._session.subscribe(self._follow)
        self._replace_earlier()

    @property
    def game(self) -> Game:
        """The game on the table. New Deal changes it in place; assign to show another.

        During Practice it is still the player's game, and assigning to it ends Practice.
        """
        return self._game

    @game.setter
    def game(self, game: Game) -> None:
        session = session_of(_checked(game))
        if self.comm is None:
            raise SpiderError("this table is closed: make a new one with SpiderWidget(game)")
        with self._session.lock:
            self._session.unsubscribe(self._follow)
            self._game, self._session = game, session
            self._controller.change_to(session)
        with session.lock:
            session.subscribe(self._follow)
            self._follow()

    def close(self) -> None:
        """Take the table off the page. Its game can still be played from cells."""
        if controller := getattr(self, "_controller", None):
            with self._session.lock:
                self._session.unsubscribe(self._follow)
                controller.close()
        super().close()

    def set_state(self, sync_data: Json) -> None:
        """Take an update from the page, while no other thread changes the game."""
        with self._session.lock:
            super().set_state(sync_data)

    def _version(self) -> int:
        return self._controller.version

    def _apply(self, gesture: Json, is_current: bool) -> Json:
        return self._controller.apply(gesture, is_current)

    def _answer(self) -> None:
        self._throttle.refill()
        self._publish()

    def _follow(self) -> None:
        """Called after every change to the game, whoever made it."""
        try:
            self._set_figures()
        finally:
            if not self._is_answering and self._throttle.allows():
                self._publish()

    def _set_figures(self) -> None:
        session = self._session
        # Held, so that an observer of one figure finds the others up to date.
        with self.hold_trait_notifications():
            self.set_trait("moves", session.current.depth)
            self.set_trait("score", session.record.score)
            self.set_trait("status", session.position.status.value)

    def _content(self) -> Json:
        view = self._controller.view()
        wake = CATCH_UP_MS if self._throttle.behind else 0 if self._controller.is_thinking else None
        return {**view, "wake": wake}

    def _picture(self) -> str:
        drill = self._controller.drill
        return str((drill or self.game).svg())

    def __repr__(self) -> str:
        return f"<SpiderWidget: {self._session.record.summary}>"


def preview_on(table: SpiderWidget, position: Position | None) -> None:
    """Show a node of a linked explorer in place of the game; with None, the game again."""
    with table._session.lock:
        if table._controller.preview(position):
            table._answer()  # to a click, so it is not held back like a move from a cell


def _checked(game: object) -> Game:
    return instance_of(game, Game, "try SpiderWidget(suits=2) or SpiderWidget(position=position)")
