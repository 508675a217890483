"""The coach: passes a table's gestures to its advisers, and puts together what they say.

An adviser thinks by giving jobs to the runner. Jobs belong to one version of the game, and are
dropped together when it changes.
"""

from __future__ import annotations

from typing import Final, Protocol

from ...engine.errors import one_of, switch
from ...session import Session
from ..inbox import Json
from ..view import arrows
from .jobs import Job, Runner
from .plans import Plans
from .verdicts import NEEDS_EVERY_CARD, Verdicts

__all__ = ["Coach", "Job"]


class Adviser(Protocol):
    def follow_game(self) -> None:
        """The game has changed: forget what no longer holds."""

    def hush(self) -> None:
        """Put away what the player asked to see."""

    def count_standing_help(self) -> None:
        """Count help that comes without asking, once in a game."""

    def view(self) -> Json:
        """The keys of the coach's view that this adviser alone fills."""


class Coach:
    GESTURES: Final = (
        *("tick", "option", "hush"),
        *("hint", "playHint"),
        *("review", "rescue", "playSolution"),
    )

    def __init__(self, session: Session, options: dict[str, bool]) -> None:
        self._session, self._options = session, options
        self._version = session.version
        self._runner = Runner()
        self._plans = Plans(session, options, self._runner)
        self._verdicts = Verdicts(session, options, self._runner)
        self._advisers: list[Adviser] = [self._plans, self._verdicts]

    @property
    def is_thinking(self) -> bool:
        self._catch_up()
        return self._runner.is_busy

    def stop(self) -> None:
        self._runner.clear()

    def request(self, caption: str, job: Job) -> None:
        """Put a job before all others. It is dropped if the position changes first."""
        self._catch_up()
        self._runner.request(caption, job)

    def apply(self, gesture: Json) -> Json:
        self._catch_up()
        said = None
        match gesture["type"]:
            case "tick":
                said = self._runner.run_slice()
            case "option":
                said = self._set_option(gesture)
            case "hush":
                self._runner.cancel_request()
                for adviser in self._advisers:
                    adviser.hush()
            case "hint":
                self._plans.hint()
            case "playHint":
                self._plans.play_hint()
            case "review":
                self._verdicts.review()
            case "rescue":
                self._verdicts.rescue()
            case "playSolution":
                self._verdicts.play_solution()
        return {"said": said} if said else {}

    def view(self) -> Json:
        self._catch_up()
        position, plans, verdicts = self._session.position, self._plans, self._verdicts
        is_stuck = position.status == "stuck"
        view: Json = {
            "working": self._runner.caption,
            "marks": [arrows(position, [move])[0] for move in verdicts.marks() or plans.marks()],
            "notice": verdicts.notice() or plans.notice(),
            "inTrouble": is_stuck or verdicts.sees_trouble() or plans.sees_trouble(),
        }
        for adviser in self._advisers:
            view |= adviser.view()
        return view

    def _set_option(self, gesture: Json) -> str | None:
        name = one_of("option", gesture.get("name"), self._options)
        self._options[name] = switch(name, gesture.get("on"))
        for adviser in self._advisers:
            adviser.count_standing_help()
        asks_solver = name == "verdict" and self._options[name]
        return NEEDS_EVERY_CARD if asks_solver and not self._verdicts.knows_the_cards else None

    def _catch_up(self) -> None:
        if self._version != self._session.version:
            self._version = self._session.version
            self._runner.clear()
            for adviser in self._advisers:
                adviser.follow_game()
