"""Runs one table: applies its gestures to the game, and says what the page should show."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import count
from typing import Final

from ...advice.drills.drill import Drill
from ...common.errors import SpiderError, whole_number
from ...engine.deals import DealNumber
from ...engine.errors import IllegalMoveError
from ...engine.history import HistoryNode, HistoryTree
from ...engine.moves import DEAL
from ...engine.position import Position
from ...engine.record import Record
from ...session import Session
from ...solver.winnable import drawing_winnable_deal
from ..link.inbox import Json
from .coach import Coach, Job
from .following import check_all_named, name_cards
from .gestures import play_gesture
from .next_deal import NextDeal
from .practice import Practice
from .saving import Saving
from .view import end_of_branch, game_view, move_list, scene

MOST_ROWS: Final = 500

# Gestures that mean something only on the position where they were made.
_ON_THE_CARDS: Final = (
    *("move", "deal", "undo", "redo", "restart", "goto", "branch", "fill"),
    *("playHint", "playSolution", "rescue", "takeBack", "showBetter", "bookmark"),
    *("nudge", "answer"),
)
# What a page sends by itself about its game, even while a drill is on the table.
_UNASKED: Final = "clock", "recall", "comment", "closeReport"


class Controller:
    def __init__(self, session: Session, autosave: bool, winnable_only: bool) -> None:
        self._session = self._shown = session  # the game's, and the one whose cards show
        self._earlier_versions = self._shown_since = 0
        self._numbers = count()  # for the games and the drills
        self._record, self._game_number = session.record, next(self._numbers)
        self._drill_number = 0
        self._previews: dict[int, Json] = {}  # by version, so that any change of cards ends one
        self._autosave = autosave
        self._saving = Saving(session, autosave)
        self._practice = Practice(autosave)
        self._next_deal = NextDeal()
        self._options = dict.fromkeys(("instantHints", "odds", "tutor", "verdict"), False)
        self._options["winnableOnly"] = winnable_only
        self.coach = Coach(session, self._options)

    @property
    def version(self) -> int:
        """Rises with every change to the cards that show, even a change to another session."""
        return self._earlier_versions + self._shown.version

    @property
    def drill(self) -> Drill | None:
        return self._practice.open.drill if self._practice.open else None

    @property
    def is_thinking(self) -> bool:
        return (self._practice.open or self.coach).is_thinking

    def change_to(self, session: Session) -> None:
        self.close()
        self._show(session)
        self._session, self._saving = session, Saving(session, self._autosave)
        self.coach = Coach(session, self._options)

    def close(self) -> None:
        self._practice.stop()
        self._saving.close()
        self.coach.stop()

    def practise(self, gesture: Json, offered: Sequence[Drill]) -> None:
        """Show a drill in place of the game, which waits."""
        drill = self._practice.start(gesture, self._session.record.suits, offered)
        was_playing, self._drill_number = self._shown is self._session, next(self._numbers)
        self._show(drill.session)
        if was_playing:
            self._session.stop_clock()

    def preview(self, position: Position | None) -> bool:
        """Show other cards until the next gesture, and say whether that changes the view."""
        before, self._previews = self._previews, {}
        if position and position.masked() != self._shown.position.masked():
            self._previews[self.version] = scene(position.masked())
        return self._previews != before

    def view(self) -> Json:
        of_the_table = {
            "preview": self._previews.get(self.version),
            "options": dict(self._options),
            "nextDeal": self._next_deal.view(self._session.record),
            "saving": self._saving.view(),
        }
        if drill := self._practice.open:
            shown = {"game": self._drill_number, "practice": self._practice.view(drill)}
            return of_the_table | drill.table_view(self._options) | shown
        if self._record is not self._session.record:
            self._record, self._game_number = self._session.record, next(self._numbers)
        shown = {"game": self._game_number, "practice": None, "coach": self.coach.view()}
        return of_the_table | game_view(self._session) | shown

    def apply(self, gesture: Json, is_current: bool) -> Json:
        """Do what a gesture asks, and return the reply to it. Nothing in it is trusted."""
        kind = gesture.get("type")
        # A page may run ahead of its own moves, but not from a drill's cards to its game's.
        if kind in _ON_THE_CARDS and not (is_current and gesture["seen"] >= self._shown_since):
            raise SpiderError("the game changed before that arrived, so it was not played")
        if kind not in (*_UNASKED, "tick", "list"):
            self.preview(None)
        if kind == "endPreview":
            return {}
        if kind == "practise":
            self.practise(gesture, self.coach.drills)
        elif kind == "backToGame":
            if self._practice.open:
                self._practice.stop()
                self._show(self._session)
        elif self._practice.open and kind not in _UNASKED:
            self._practice.open.apply(gesture)
        else:
            return self._apply_to_game(gesture)
        return {}

    def _show(self, session: Session) -> None:
        self._shown_since = self.version + 1
        self._shown, self._earlier_versions = session, self._shown_since - session.version

    def _apply_to_game(self, gesture: Json) -> Json:
        session = self._session
        match gesture:
            case {"type": "move" | "undo" | "redo" | "restart" | "goto"}:
                return play_gesture(session, gesture)
            case {"type": "deal"}:
                self._deal_from_stock()
            case {"type": "branch", "depth": depth, "child": child}:
                fork = session.line[whole_number("move", depth, 1, len(session.line) - 1) - 1]
                lines = fork.children
                chosen = lines[whole_number("line", child, 0, len(lines) - 1)]
                session.goto(end_of_branch(session.record.history, chosen))
            case {"type": "list", "start": start, "count": rows, "branches": branches}:
                page = whole_number("start", start, 0), whole_number("count", rows, 1, MOST_ROWS)
                most = whole_number("branches", branches, 0)
                return {"list": move_list(session.record.history, *page, most)}
            case {"type": "comment", "game": game, "node": number, "text": text}:
                if game != self._game_number or self._record is not session.record:
                    raise SpiderError("the comment was for the game before, so it was not kept")
                session.set_comment(self._node(number), text)
            case {"type": "bookmark", "node": number}:
                session.goto(self._node(number))
            case {"type": "clock"}:
                session.save_clock()
            case {"type": "choose"}:
                self._next_deal.choose(gesture)
            case {"type": "new"}:
                return _saying(self._new_deal())
            case {"type": "daily"}:
                return self._deal_of_the_day()
            case {"type": "again"}:
                session.replace(Record(HistoryTree(session.line[0].position), session.record.deal))
            case {"type": "fill", "column": column, "card": str(typed)}:
                return name_cards(session, column, typed)
            case {"type": kind} if kind in Saving.GESTURES:
                return self._saving.apply(gesture)
            case {"type": kind} if kind in Coach.GESTURES:
                return self.coach.apply(gesture)
            case _:
                raise SpiderError("the table can't read that gesture: reload the page")
        return {}

    def _node(self, number: object) -> HistoryNode:
        nodes = self._session.record.history.nodes
        return nodes[whole_number("node", number, 0, len(nodes) - 1)]

    def _new_deal(self) -> str | None:
        playing = self._session.record
        deal, is_random = self._next_deal.take(playing)
        rule = self._next_deal.deal_on_empty(playing)
        if is_random and self._options["winnableOnly"]:
            self.coach.request("Finding a winnable deal…", self._start_winnable(deal, rule))
            return None
        return self._start(deal, rule)

    def _deal_of_the_day(self) -> Json:
        playing = self._session.record
        deal, rule = self._next_deal.of_the_day(playing), self._next_deal.deal_on_empty(playing)
        is_on_table = playing.deal == deal and self._session.position.deal_on_empty == rule
        if is_on_table and len(playing.history) > 1 and not self._session.position.is_won:
            return {"said": "This is the deal of the day. Restart takes you back to its start."}
        said = self._start(deal, rule)
        self._saving.offer_copy(deal)
        return {} if self._saving.view()["offer"] else _saying(said)  # it would cover the offer

    def _deal_from_stock(self) -> None:
        position = self._session.position
        check_all_named(position)
        is_rule_to_come = self._next_deal.deal_on_empty(self._session.record)
        try:
            self._session.move(DEAL)
        except IllegalMoveError as error:
            if position.stock and is_rule_to_come:
                later = "“Deal onto empty columns” holds from the next game"
                raise IllegalMoveError(f"{error}: {later}") from None
            raise

    def _start_winnable(self, deal: DealNumber, deal_on_empty: bool) -> Job:
        return self._start((yield from drawing_winnable_deal(deal, deal_on_empty)), deal_on_empty)

    def _start(self, deal: DealNumber, deal_on_empty: bool) -> str | None:
        """Begin a game, and say where the one before went if it was left in mid-play."""
        said = self._saving.where_it_goes()
        self._session.replace(Record(HistoryTree(deal.position(deal_on_empty)), deal))
        return said


def _saying(said: str | None) -> Json:
    return {"said": said} if said else {}
