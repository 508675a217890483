"""Practice: puts one drill after another on a table, in place of its game."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain
from typing import Final

from ....advice.drills.drill import Drill
from ....common.errors import SpiderError, one_of
from ....common.wording import counted
from ....engine.deck import STANDARD_DECKS
from ....practice import Progress, drills, next_drill, progress
from ...link.inbox import Json
from .log import PracticeLog
from .open_drill import OpenDrill

__all__ = ["OpenDrill", "Practice"]

_MIXED: Final = "mixed"
_MINE: Final = "mine"


class Practice:
    """Chooses the drills, and notes how each went. `open` is the one on the table, if any."""

    def __init__(self, autosave: bool) -> None:
        self.open: OpenDrill | None = None
        self._log = PracticeLog(autosave)
        self._groups: dict[str, tuple[str, list[Drill]]] = {}  # by key: the name and the drills
        self._chosen = _MIXED
        self._passed: set[str] = set()  # left untried since Practice began

    def start(self, gesture: Json, suits: int, offered: Sequence[Drill]) -> OpenDrill:
        """Open the drill that a gesture names, or the next. A refusal changes nothing.

        The player's game has so many `suits`, and its review has `offered` some drills.
        """
        if self.open is None:
            self._groups = _groups([*offered, *self._log.own_drills()], suits)
            self._log.read()
            self._passed.clear()
            if not self._groups[self._chosen][1]:
                self._chosen = _MIXED
        key = one_of("group", gesture.get("group", self._chosen), self._groups)
        asked = None if gesture.get("drill") is None else self._named(gesture["drill"], offered)
        if not (asked or self._groups[key][1]):
            raise SpiderError("you have no drills of your own yet: review a game to get some")
        left = self.open.drill.id if self.open else None
        self.stop()
        self._chosen, drill = key, asked or self._next(self._groups[key][1], left)
        self.open = OpenDrill(drill, self._log)
        return self.open

    def stop(self) -> None:
        if left := self.open:
            self.open = None
            left.close()
            if not left.is_noted:
                self._passed.add(left.drill.id)

    def view(self, shown: OpenDrill) -> Json:
        drill, attempts = shown.drill, self._log.attempts
        standing = {key: progress(group, attempts) for key, (_, group) in self._groups.items()}
        own = standing.get(_MINE if drill.source else str(drill.suits))
        whose = "your own: " * bool(drill.source)
        about = drill.source, drill.label, own and own.total and whose + _solved(own)
        return {
            **shown.view(),
            "about": " · ".join(part for part in about if part),
            "groups": [
                {
                    "key": key,
                    "name": name,
                    "progress": _in_words(standing[key]),
                    "share": standing[key].solved / max(standing[key].total, 1),
                    "isChosen": key == self._chosen,
                }
                for key, (name, _) in self._groups.items()
            ],
            "notice": self._log.notice,
        }

    def _named(self, name: object, offered: Sequence[Drill]) -> Drill:
        for drill in chain(offered, *(group for _, group in self._groups.values())):
            if drill.id == name:
                return drill
        raise SpiderError("that drill is not among the shipped ones or your own")

    def _next(self, group: list[Drill], left: str | None) -> Drill:
        """Drills that were passed over wait until the group has no other."""
        others = [drill for drill in group if drill.id != left] or group
        if all(drill.id in self._passed for drill in others):
            self._passed -= {drill.id for drill in group}
        among = [drill for drill in others if drill.id not in self._passed]
        return next_drill(among, self._log.attempts) or among[0]


def _groups(own: Sequence[Drill], suits: int) -> dict[str, tuple[str, list[Drill]]]:
    mine = list({drill.id: drill for drill in own if drill.source}.values())
    shipped = {
        str(count): (counted(count, "suit"), list(drills(count))) for count in STANDARD_DECKS
    }
    name, alike = shipped.get(str(suits), shipped["4"])
    return {
        _MIXED: (f"My mistakes and {name}", mine + alike),
        _MINE: ("My mistakes", mine),
        **shipped,
    }


def _solved(standing: Progress) -> str:
    return f"{standing.solved} of {standing.total} solved"


def _in_words(standing: Progress) -> str:
    if not standing.total:
        return "None yet: review a game"
    return _solved(standing) + f", {standing.to_repeat} to come back" * bool(standing.to_repeat)
