"""The coach: passes a table's gestures to its advisers, and puts together what they say.

The advisers' jobs belong to one version of the game, and are dropped together when it changes.
"""

from __future__ import annotations

from typing import Final

from ....advice.drills.drill import Drill
from ....common.errors import SpiderError, instance_of, one_of, switch
from ....session import Session
from ...link.inbox import Json
from ..view import arrows
from .helpful_cards import HelpfulCards
from .jobs import Job, Runner
from .meter import Meter
from .mistake import Mistake
from .plan_comparison import PlanComparison
from .plans import Plans
from .reports import Reports
from .retry import Retry
from .tutor import Tutor
from .verdicts import NEEDS_EVERY_CARD, Verdicts

__all__ = ["Coach", "Job"]


class Coach:
    GESTURES: Final = (
        *("tick", "option", "recall", "hush"),
        *("hint", "playHint"),
        *("report", "closeReport", "mistake", "look", "ownLine"),
        *("retry", "takeBack", "showBetter"),
        *("review", "rescue", "playSolution"),
    )

    def __init__(self, session: Session, options: dict[str, bool]) -> None:
        self._session, self._options = session, options
        self._version = session.version
        self._runner = Runner()
        # Their chores are done in this order.
        meter = Meter(session, options, self._runner)
        self._retry = retry = Retry(session, self._runner)
        self._tutor = Tutor(session, self._runner, lambda: options["tutor"] and not retry.is_on)
        self._plans = Plans(session, options, self._runner)
        self._reports = Reports(session, self._runner)
        self._comparison = PlanComparison(session)
        self._verdicts = Verdicts(session, options, self._runner)
        self._cards = HelpfulCards(self._plans, self._runner)
        self._advisers = (
            *(retry, self._tutor, meter, self._plans),
            *(self._reports, self._comparison, self._verdicts, self._cards),
        )

    @property
    def drills(self) -> list[Drill]:
        """Those that the review offers."""
        self._catch_up()
        return list(filter(None, self._reports.drills))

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
                self._comparison.hush()
                self._plans.hint()
                self._retry.is_helped = True
            case "playHint":
                self._plans.play_hint()
            case "report":
                afresh, is_asked = (gesture.get(name) is True for name in ("afresh", "isAsked"))
                self._reports.open(afresh=afresh, is_asked=is_asked)
            case "closeReport":
                self._reports.close()
                self._comparison.hush()
            case "mistake":
                number, mistake = self._go_to(gesture.get("index"))
                self._show_better(mistake)
                self._comparison.show(mistake, self._reports.drills[number])
            case "look":
                self._comparison.look(gesture.get("plan"), gesture.get("at"))
            case "ownLine":
                self._reports.go_to_the_end()
                self._drop_remarks()
            case "retry":
                number, mistake = self._go_to(gesture.get("index"))
                is_last = number + 1 == len(self._reports.mistakes)
                self._retry.begin(mistake, None if is_last else number + 1)
            case "takeBack":
                self._take_back()
            case "showBetter":
                self._show_better(self._take_back())
                self._retry.is_helped = True
            case "review":
                self._verdicts.review()
                self._reports.hold_if_open()
            case "rescue":
                self._verdicts.rescue()
            case "playSolution":
                self._verdicts.play_solution()
        return {"said": said} if said else {}

    def view(self) -> Json:
        self._catch_up()
        position, plans, verdicts = self._session.position, self._plans, self._verdicts
        is_stuck = position.status == "stuck"
        marks = [] if self._retry.is_on else verdicts.marks() or plans.marks()
        view: Json = {
            "working": self._runner.caption,
            "marks": [arrows(position, [move])[0] for move in marks],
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

    def _go_to(self, index: object) -> tuple[int, Mistake]:
        number = self._reports.go_to(index)
        self._drop_remarks()
        return number, self._reports.mistakes[number]

    def _drop_remarks(self) -> None:
        """A jump that the review has made is not the player's move."""
        self._catch_up()
        for adviser in self._retry, self._tutor, self._plans, self._comparison:
            adviser.hush()

    def _take_back(self) -> Mistake:
        if (mistake := self._retry.mistake or self._tutor.mistake) is None:
            raise SpiderError("the tutor has no move to take back")
        self._session.goto(mistake.before)
        if self._retry.is_on:
            self._session.stop_clock()
        self._catch_up()
        return mistake

    def _show_better(self, mistake: Mistake) -> None:
        self._plans.show(mistake.instead, f"Better than {mistake.name}")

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
        if not self._reports.mistakes:  # they go when the report takes up another line
            self._retry.hush()
            self._comparison.hush()
        self._cards.follow_plans()
