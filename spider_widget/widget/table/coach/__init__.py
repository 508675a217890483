"""The coach: passes a table's gestures to its advisers, and puts together what they say.

The advisers' jobs belong to one version of the game, and are dropped together when it changes.
"""

from __future__ import annotations

from typing import Final

from ....advice.review.decision import Decision
from ....common.errors import instance_of, one_of, switch
from ....engine.history import HistoryNode
from ....session import Session
from ...link.inbox import Json
from ..view import arrows
from .jobs import Job, Runner
from .meter import Meter
from .plans import Plans
from .reports import Reports
from .tutor import Tutor, what_it_cost
from .verdicts import NEEDS_EVERY_CARD, Verdicts

__all__ = ["Coach", "Job"]


class Coach:
    GESTURES: Final = (
        *("tick", "option", "recall", "hush"),
        *("hint", "playHint"),
        *("report", "closeReport", "mistake", "retry", "takeBack", "showBetter"),
        *("review", "rescue", "playSolution"),
    )

    def __init__(self, session: Session, options: dict[str, bool]) -> None:
        self._session, self._options = session, options
        self._version = session.version
        self._runner = Runner()
        by_solver: set[HistoryNode] = (
            set()
        )  # where the solver's moves led: they are not the player's
        # Their chores are done in this order.
        meter = Meter(session, options, self._runner)
        self._tutor = Tutor(session, options, self._runner, by_solver)
        self._plans = Plans(session, options, self._runner)
        self._reports = Reports(session, self._runner, by_solver)
        self._verdicts = Verdicts(session, options, self._runner, by_solver)
        self._advisers = self._tutor, meter, self._plans, self._reports, self._verdicts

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
                self._count_standing_help()
            case "option":
                said = self._set_option(gesture)
            case "recall":  # the switches that the player's browser remembers as on
                for name in instance_of(gesture.get("names"), list, "reload the page"):
                    self._set_option({"name": name, "on": True})
            case "hush":
                self._runner.cancel_request()
                for adviser in self._advisers:
                    adviser.hush()
            case "hint":
                self._plans.hint()
            case "playHint":
                self._plans.play_hint()
            case "report":
                self._reports.open()
            case "closeReport":
                self._reports.close()
            case "mistake":
                self._show_better(self._reports.go_to(gesture.get("index")))
            case "retry":
                mistake = self._reports.go_to(gesture.get("index"))
                self._catch_up()
                self._tutor.retry(mistake)
            case "takeBack":
                self._tutor.take_back()
            case "showBetter":
                self._show_better(self._tutor.take_back())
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
            "inTrouble": is_stuck or any(each.sees_trouble() for each in self._advisers),
        }
        for adviser in self._advisers:
            view |= adviser.view()
        return view

    def _set_option(self, gesture: Json) -> str | None:
        name = one_of("option", gesture.get("name"), self._options)
        self._options[name] = switch(name, gesture.get("on"))
        self._count_standing_help()
        asks_solver = name == "verdict" and self._options[name]
        return NEEDS_EVERY_CARD if asks_solver and not self._verdicts.knows_the_cards else None

    def _show_better(self, mistake: Decision) -> None:
        self._catch_up()
        self._tutor.hush()
        if mistake.best:
            self._plans.show(mistake.best, f"{what_it_cost(mistake)}. Better")

    def _count_standing_help(self) -> None:
        """Help that comes without asking counts once in a game."""
        options, record = self._options, self._session.record
        if not record.hints and any(options[name] for name in ("instantHints", "odds", "tutor")):
            self._session.count_help("hints")
        if not record.solves and options["verdict"]:
            self._session.count_help("solves")

    def _catch_up(self) -> None:
        if self._version != self._session.version:
            self._version = self._session.version
            self._runner.clear()
            for adviser in self._advisers:
                adviser.follow_game()
