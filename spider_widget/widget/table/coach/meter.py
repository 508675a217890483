"""The odds meter: the chance of winning from here, by the cards that the player can see."""

from __future__ import annotations

from typing import Final

from ....advice.odds.odds import Basis, Odds
from ....advice.review.stretches import odds_at
from ....common.wording import percent
from ....engine.revealing import unnamed_columns
from ....session import Session
from ...link.inbox import Json
from .jobs import Adviser, Job, Runner

_MEANINGS: Final = {
    Basis.EXACT: "The exact chance of winning with the best play",
    Basis.ESTIMATED: "An estimate of how often following the hints from here wins",
    Basis.UNKNOWN: "No proof was found, and no estimate was measured in positions like this one",
}


class Meter(Adviser):
    def __init__(self, session: Session, options: dict[str, bool], runner: Runner) -> None:
        self._session, self._options = session, options
        self._odds: Odds | None = None
        runner.add_chore(self._weigh, lambda: options["odds"] and not self._waits_for_a_name())

    def follow_game(self) -> None:
        self._odds = None

    def sees_trouble(self) -> bool:
        return self._options["odds"] and self._odds is not None and self._odds.chance == 0

    def view(self) -> Json:
        if not self._options["odds"]:
            return {"odds": None}
        if (odds := self._odds) is None:
            text = "Name the ?" if self._waits_for_a_name() else "Thinking…"
            return {"odds": {"chance": None, "text": text, "meaning": "The chance of winning"}}
        text = "Odds unknown" if odds.chance is None else chance_text(odds.chance)
        return {"odds": {"chance": odds.chance, "text": text, "meaning": _MEANINGS[odds.basis]}}

    def _waits_for_a_name(self) -> bool:
        return bool(unnamed_columns(self._session.position))

    def _weigh(self) -> Job:
        self._odds = yield from odds_at(self._session.current)


def chance_text(chance: float | None) -> str:
    return "chance not known" if chance is None else f"{percent(chance)} to win"
