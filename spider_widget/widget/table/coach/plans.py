"""Hints on the table: the plan that is showing, and the marks of instant hints."""

from __future__ import annotations

from typing import Final

from ....advice.exact import can_never_deal
from ....advice.hint import Hint, as_hint, hinting
from ....common.errors import SpiderError
from ....engine.moves import Move
from ....engine.position import Position
from ....session import Session
from ....solver.review import way_back
from ...link.inbox import Json
from ..view import arrows
from .jobs import Adviser, Job, Runner
from .meter import chance_text

MOST_PLANS: Final = 4


class Plans(Adviser):
    """The part of the coach that uses only the cards that the player can see."""

    def __init__(self, session: Session, options: dict[str, bool], runner: Runner) -> None:
        self._session, self._options, self._runner = session, options, runner
        self._node = session.current
        self._plans: list[Hint] | None = None  # None until they have been looked for
        self.shown: Hint | None = None
        self._heading: str | None = None
        runner.add_chore(self._find, self._wants_plans)

    def follow_game(self) -> None:
        before, plan, node = self._node, self.shown, self._session.current
        self._node, self._plans, self.shown = node, None, None
        # Whoever follows a plan keeps the rest of it, unless a card must be named first.
        is_followed = plan and node.parent is before and node.move == plan.moves[0]
        if plan and is_followed and (rest := plan.moves[1:]) and _can_plan(node.position):
            self.show(as_hint(node.position, rest), None)

    def hush(self) -> None:
        self.shown = None

    def view(self) -> Json:
        if (plan := self.shown) is None:
            return {"hint": None}
        steps = arrows(self._session.position, plan.moves)
        plans = self._plans or []
        has_next = len(plans) > 1 and any(each is plan for each in plans)
        words = {"heading": self._heading, "reason": plan.reason}
        return {"hint": {"steps": steps, **words, "hasNext": has_next}}

    def show(self, plan: Hint, heading: str | None) -> None:
        self.shown, self._heading = plan, heading

    def marks(self) -> list[Move]:
        """The first moves of plans, best first."""
        if not self._options["instantHints"] or not self._plans:
            return []
        seen = self._session.position.masked()
        marks: dict[tuple[int, int], Move] = {}
        for move in (plan.moves[0] for plan in self._plans):
            # The best hint never leads in a circle, and nor can a move with no way back.
            # The stock is marked only where no card has a better move.
            if not marks or not (move.is_deal or way_back(seen, move)):
                marks.setdefault((move.source, move.count), move)  # one mark to a card
        return list(marks.values())

    def notice(self) -> str | None:
        return _why_no_plan(self._session.position) if self.sees_trouble() else None

    def sees_trouble(self) -> bool:
        return self._plans == []

    def hint(self) -> None:
        if self._plans is not None:
            self._show_next()
        elif _can_plan(self._session.position):
            self._runner.request("Looking for a hint…", self._find_and_show())
        else:
            raise SpiderError(_why_no_hint(self._session.position))

    def play_hint(self) -> None:
        if self.shown is None:
            raise SpiderError("no hint is showing: ask for one first")
        self._session.move(self.shown.moves[0])

    def _wants_plans(self) -> bool:
        position = self._session.position
        # With no deal to fall back on, the player should hear when nothing helps.
        is_last_stretch = _has_no_deal(position) and not is_open(position)
        is_asked = self._options["instantHints"] or is_last_stretch
        return is_asked and self._plans is None and _can_plan(position)

    def _find(self) -> Job:
        self._plans = yield from hinting(self._session.position, MOST_PLANS)

    def _find_and_show(self) -> Job:
        yield from self._find()
        self._show_next()

    def _show_next(self) -> None:
        if not (plans := self._plans):
            raise SpiderError(_why_no_plan(self._session.position))
        lines, shown = [plan.moves for plan in plans], self.shown
        following = lines.index(shown.moves) + 1 if shown and shown.moves in lines else 0
        index = following % len(plans)
        name = f"Hint {index + 1} of {len(plans)}" if len(plans) > 1 else "Hint"
        self.show(plans[index], f"{name}, {chance_text(plans[index].chance)}")
        self._session.count_help("hints")


def is_open(position: Position) -> bool:
    """Whether cards are left and the player can see them all."""
    return not position.is_won and not position.stock and position.masked().is_known


def _has_no_deal(position: Position) -> bool:
    return not position.stock or can_never_deal(position)


def _can_plan(position: Position) -> bool:
    return bool(position.legal_moves()) and all(c[-1].is_known for c in position.columns if c)


def _why_no_plan(position: Position) -> str:
    if not position.stock:
        deal = "the stock is empty"
    elif _has_no_deal(position):
        deal = "too few cards are left to deal onto"
    else:
        deal = "none to fill the columns for a deal"
    return f"No useful move: no way was found to turn a card or finish a set, and {deal}."


def _why_no_hint(position: Position) -> str:
    if position.status == "playing":
        return "fill in the unknown card first"
    return "the game is won" if position.is_won else "no move is left"
