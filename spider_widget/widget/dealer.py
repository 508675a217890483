"""Runs one table: applies its gestures to the game, and says what the page should show."""

from __future__ import annotations

from typing import Final

from ..engine.deals import DealNumber
from ..engine.errors import SpiderError, switch, whole_number
from ..engine.history import History
from ..engine.moves import DEAL
from ..engine.record import Record
from ..engine.wording import counted
from ..game import Game
from ..session import Session
from ..solver.winnable import drawing_winnable_deal
from ..storage import deal_of_the_day
from .coach import Coach, Job
from .inbox import Json
from .moving import moves_meant
from .saving import Saving
from .view import game_view, line_end, move_list

MOST_ROWS: Final = 500

# Gestures that mean something only on the position where they were made.
_ON_THE_CARDS: Final = (
    *("move", "deal", "undo", "redo", "restart", "goto", "branch", "fill"),
    *("playHint", "playSolution", "rescue"),
)


class Dealer:
    def __init__(self, game: Game, autosave: bool, winnable_only: bool) -> None:
        self.game = game
        self._earlier_versions = 0
        self._record, self._games = game._session.record, 0
        self._autosave = autosave
        self._saving = Saving(game, autosave)
        self._options = {"instantHints": False, "verdict": False, "winnableOnly": winnable_only}
        self.coach = Coach(game._session, self._options)

    @property
    def _session(self) -> Session:
        return self.game._session

    @property
    def version(self) -> int:
        """Rises with every change, even a change to another `Game`."""
        return self._earlier_versions + self._session.version

    def change_to(self, game: Game) -> None:
        self._earlier_versions = self.version + 1
        self.close()
        self.game, self._saving = game, Saving(game, self._autosave)
        self.coach = Coach(game._session, self._options)

    def close(self) -> None:
        self._saving.close()
        self.coach.stop()

    def view(self) -> Json:
        if self._record is not self._session.record:
            self._record, self._games = self._session.record, self._games + 1
        return {
            **game_view(self.game),
            "version": self.version,
            "game": self._games,
            "options": dict(self._options),
            "coach": self.coach.view(),
            "saving": self._saving.view(),
        }

    def apply(self, gesture: Json, is_current: bool) -> Json:
        """Do what a gesture asks, and return the reply to it. Nothing in it is trusted."""
        if not is_current and gesture.get("type") in _ON_THE_CARDS:
            raise SpiderError("the game changed before that arrived, so it was not played")
        session = self._session
        match gesture:
            case {"type": "move"}:
                moves = moves_meant(session.position, gesture)
                session.play(moves, as_one_gesture=True)
                if len(moves) > 1:
                    return {"said": f"That took {counted(len(moves), 'move')}."}
            case {"type": "deal"}:
                session.move(DEAL)
            case {"type": "undo"}:
                session.undo(whole_gesture=True)
            case {"type": "redo"}:
                session.redo(whole_gesture=True)
            case {"type": "restart"}:
                self.game.restart()
            case {"type": "goto", "depth": depth}:
                session.goto(session.line[whole_number("move", depth, 0, len(session.line) - 1)])
            case {"type": "branch", "depth": depth, "child": child}:
                fork = session.line[whole_number("move", depth, 1, len(session.line) - 1) - 1]
                lines = fork.children
                session.goto(line_end(lines[whole_number("line", child, 0, len(lines) - 1)]))
            case {"type": "list", "start": start, "count": count}:
                page = whole_number("start", start, 0), whole_number("count", count, 1, MOST_ROWS)
                return {"list": move_list(session.line, *page)}
            case {"type": "new"}:
                self._new_deal(gesture)
            case {"type": "daily", "suits": suits}:
                seed = deal_of_the_day()
                self._new_deal(
                    {"suits": suits, "seed": seed, "numbering": "kpat", "dealOnEmpty": False}
                )
            case {"type": "fill", "column": column, "card": str(card)}:
                session.reveal(column, card)
            case {"type": kind} if kind in Saving.GESTURES:
                return self._saving.apply(gesture)
            case {"type": kind} if kind in Coach.GESTURES:
                return self.coach.apply(gesture)
            case _:
                raise SpiderError("the table can't read that gesture: reload the page")
        return {}

    def _new_deal(self, choices: Json) -> None:
        """Whatever was not chosen stays as it is in the present game."""
        game = self.game
        suits = choices.get("suits", game.suits if game.suits != 3 else 4)
        numbering = choices.get("numbering", game.numbering or "kpat")
        seed = _typed_seed(choices.get("seed"))
        deal = DealNumber.checked(suits, seed, numbering)
        rule = switch("deal_on_empty", choices.get("dealOnEmpty", game.position.deal_on_empty))
        if seed is None and self._options["winnableOnly"]:
            self.coach.request("Finding a winnable deal…", self._start_winnable(deal, rule))
        else:
            self._start(deal, rule)

    def _start_winnable(self, deal: DealNumber, deal_on_empty: bool) -> Job:
        self._start((yield from drawing_winnable_deal(deal, deal_on_empty)), deal_on_empty)

    def _start(self, deal: DealNumber, deal_on_empty: bool) -> None:
        self._session.replace(Record(History(deal.position(deal_on_empty)), deal))


def _typed_seed(typed: object) -> int | None:
    text = str(typed or "").strip().removeprefix("#")
    if text and not (text.isdecimal() and len(text) <= 100):
        raise SpiderError(f"a deal number is a whole number, such as 17, not {text[:20]!r}")
    return int(text) if text else None
