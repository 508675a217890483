"""The report on the table. It stays with the line that it judged, while the player tries others."""

from __future__ import annotations

from typing import Final

from ...advice.report import Decision, Report, reporting
from ...engine.errors import SpiderError, as_int
from ...engine.history import Node
from ...engine.wording import percent
from ...session import Session
from ..inbox import Json
from .jobs import Adviser, Job, Runner
from .tutor import points

_NO_FINDINGS: Final[Json] = {"chances": [], "deals": [], "mistakes": [], "totals": [], "note": ""}


class Reports(Adviser):
    def __init__(self, session: Session, runner: Runner, by_solver: set[Node]) -> None:
        self._session, self._runner, self._by_solver = session, runner, by_solver
        self._is_open = False
        self._chosen: int | None = None
        self._judging = runner.add_chore(self._judge, lambda: self._is_open and not self._report)
        self._begin()

    def follow_game(self) -> None:
        if self._session.line[0] is not self._line[0]:
            self._is_open = False
        if self._session.line[0].position is not self._start:  # another game, or a card was named
            self._begin()

    def open(self) -> None:
        self._is_open = True
        if self._is_stale():
            self._begin()

    def close(self) -> None:
        self._is_open = False

    def go_to(self, index: object) -> Decision:
        """Go to where one of the mistakes began, on the line that was judged."""
        mistakes, number = self._mistakes(), as_int(index)
        if number is None or not 0 <= number < len(mistakes):
            raise SpiderError("that move is not in the review any more")
        is_elsewhere = not self._session.record.history.is_on_line(self._line[-1])
        if is_elsewhere:
            self._session.goto(self._line[-1])
        self._session.goto(mistakes[number].node, continues=is_elsewhere)
        self._chosen = number
        if not self._line[-1].position.is_won:
            self._session.count_help("hints")
        return mistakes[number]

    def view(self) -> Json:
        if not self._is_open:
            return {"report": None}
        is_on_line = self._session.record.history.is_on_line
        return {
            "report": {
                "working": None if self._report else f"Judging your choices… {self._progress}",
                **self._findings,
                "chosen": self._chosen,
                "sharedTo": next(node.depth for node in reversed(self._line) if is_on_line(node)),
                "isStale": self._is_stale(),
            }
        }

    def _begin(self) -> None:
        self._line = list(self._session.line)
        self._start = self._line[0].position
        self._report: Report | None = None
        self._own: list[Decision] = []  # the decisions that the solver had no part in
        self._findings, self._chosen = _NO_FINDINGS, None
        self._progress = ""
        self._runner.restart(self._judging)

    def _is_stale(self) -> bool:
        return self._session.line[-1] is not self._line[-1]

    def _mistakes(self) -> list[Decision]:
        """Worst first."""
        return sorted((each for each in self._own if each.grade), key=lambda each: -each.loss)

    def _is_own(self, decision: Decision) -> bool:
        first = decision.node.depth + 1
        return self._by_solver.isdisjoint(self._line[first : first + len(decision.moves)])

    def _judge(self) -> Job:
        def note(done: int, total: int) -> None:
            self._progress = f"{done} of {total}"

        self._report = report = yield from reporting(self._line, note)
        self._own = own = list(filter(self._is_own, report.decisions))
        self._findings = _findings(report, own, self._mistakes(), self._line)
        if own:
            self._session.note_report(sum(each.loss for each in own), len(own))
        # A game that is over gets its report unasked, so that is no help.
        if self._line[-1].position.status == "playing":
            self._session.count_help("hints")


def _findings(
    report: Report, own: list[Decision], mistakes: list[Decision], line: list[Node]
) -> Json:
    chances = [(each.node.depth, each.chance) for each in report.decisions]
    loss = sum(each.loss for each in own)
    start, end, play = (round(100 * each) for each in (report.start, report.end, -loss))
    verdict = "Click a move to see a better plan." if mistakes else "No mistake was found."
    if len(own) < len(report.decisions):
        verdict += " The solver's moves count as luck."
    return {
        "chances": [
            {"depth": depth, "chance": chance}
            for depth, chance in [*chances, (line[-1].depth, report.end)]
        ],
        "deals": [node.depth for node in line if node.move and node.move.is_deal],
        "mistakes": [
            {"depth": m.node.depth, "chance": m.chance, "grade": m.grade, "cost": points(m.loss)}
            for m in mistakes
        ],
        "totals": [
            ("Start", percent(report.start)),
            ("Play", _signed(play)),
            ("Luck", _signed(end - start - play)),  # so that the rounded figures add up
            ("End", percent(report.end)),
        ],
        "note": f"Your chance to win, {'roughly ' * report.is_rough}estimated from the cards "
        f"that you could see. {verdict}",
    }


def _signed(points: int) -> str:
    return f"{points:+}".replace("-", "\N{MINUS SIGN}") if points else "0"
