"""Runs one table: applies its gestures to the game, and says what the page should show."""

from __future__ import annotations

from typing import Final

from ...common.errors import SpiderError, whole_number
from ...common.wording import counted
from ...engine.deals import DealNumber
from ...engine.errors import IllegalMoveError
from ...engine.history import HistoryNode, HistoryTree
from ...engine.moves import DEAL
from ...engine.record import Record
from ...session import Session
from ...solver.winnable import drawing_winnable_deal
from ..link.inbox import Json
from .coach import Coach, Job
from .following import check_all_named, name_cards
from .gestures import moves_meant
from .next_deal import NextDeal
from .saving import Saving
from .view import game_view, move_list

MOST_ROWS: Final = 500

# Gestures that mean something only on the position where they were made.
_ON_THE_CARDS: Final = (
    *("move", "deal", "undo", "redo", "restart", "goto", "branch", "fill"),
    *("playHint", "playSolution", "rescue", "takeBack", "showBetter", "bookmark"),
)


class Controller:
    def __init__(self, session: Session, autosave: bool, winnable_only: bool) -> None:
        self._session = session
        self._earlier_versions = 0
        self._record, self._games = session.record, 0
        self._autosave = autosave
        self._saving = Saving(session, autosave)
        self._next_deal = NextDeal()
        self._options = dict.fromkeys(("instantHints", "odds", "tutor", "verdict"), False)
        self._options["winnableOnly"] = winnable_only
        self.coach = Coach(session, self._options)

    @property
    def version(self) -> int:
        """Rises with every change, even a change to another session."""
        return self._earlier_versions + self._session.version

    def change_to(self, session: Session) -> None:
        self._earlier_versions = self.version + 1
        self.close()
        self._session, self._saving = session, Saving(session, self._autosave)
        self.coach = Coach(session, self._options)

    def close(self) -> None:
        self._saving.close()
        self.coach.stop()

    def view(self) -> Json:
        if self._record is not self._session.record:
            self._record, self._games = self._session.record, self._games + 1
        return {
            **game_view(self._session),
            "game": self._games,
            "options": dict(self._options),
            "nextDeal": self._next_deal.view(self._session.record),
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
                self._deal_from_stock()
            case {"type": "undo"}:
                session.undo(whole_gesture=True)
            case {"type": "redo"}:
                session.redo(whole_gesture=True)
            case {"type": "restart"}:
                session.goto(session.line[0])
            case {"type": "goto", "depth": depth}:
                node = session.line[whole_number("move", depth, 0, len(session.line) - 1)]
                session.goto(node, continues=gesture.get("continues") is True)
            case {"type": "branch", "depth": depth, "child": child}:
                fork = session.line[whole_number("move", depth, 1, len(session.line) - 1) - 1]
                lines = fork.children
                chosen = lines[whole_number("line", child, 0, len(lines) - 1)]
                session.goto(session.record.history.line_from(chosen)[-1])
            case {"type": "list", "start": start, "count": count, "branches": branches}:
                page = whole_number("start", start, 0), whole_number("count", count, 1, MOST_ROWS)
                most = whole_number("branches", branches, 0)
                return {"list": move_list(session.record.history, *page, most)}
            case {"type": "comment", "game": game, "node": number, "text": text}:
                if game != self._games or self._record is not session.record:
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
