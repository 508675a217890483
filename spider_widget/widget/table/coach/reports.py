"""The report on the table. It stays with the line that it judged, while the player tries others."""

from __future__ import annotations

from typing import Final

from ....advice.review.decision import Decision
from ....advice.review.report import Report, known_total, reporting
from ....common.errors import SpiderError, as_int
from ....common.wording import counted, percent
from ....engine.history import HistoryNode
from ....session import Session
from ...link.inbox import Json
from .jobs import Adviser, Job, Runner
from .tutor import cost_of

_NO_FINDINGS: Final[Json] = {"chances": [], "deals": [], "mistakes": [], "totals": [], "note": ""}


class Reports(Adviser):
    def __init__(self, session: Session, runner: Runner, by_solver: set[HistoryNode]) -> None:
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
        graded = (each for each in self._own if each.grade)
        return sorted(graded, key=lambda each: -(each.loss or 0))

    def _is_own(self, decision: Decision) -> bool:
        first = decision.node.depth + 1
        return self._by_solver.isdisjoint(self._line[first : first + len(decision.moves)])

    def _judge(self) -> Job:
        def note(done: int, total: int) -> None:
            self._progress = f"{done} of {total}"

        self._report = report = yield from reporting(self._line, note)
        self._own = own = list(filter(self._is_own, report.decisions))
        self._findings = _findings(report, own, self._mistakes(), self._line)
        if own and (loss := known_total([each.loss for each in own])) is not None:
            self._session.note_report(loss, len(own))
        # A game that is over gets its report unasked, so that is no help.
        if self._line[-1].position.status == "playing":
            self._session.count_help("hints")


def _findings(
    report: Report, own: list[Decision], mistakes: list[Decision], line: list[HistoryNode]
) -> Json:
    chances = [(each.node.depth, each.chance) for each in report.decisions]
    return {
        "chances": [
            {"depth": depth, "chance": chance}
            for depth, chance in [*chances, (line[-1].depth, report.end)]
        ],
        "deals": [node.depth for node in line if node.move and node.move.is_deal],
        "mistakes": [
            {"depth": m.node.depth, "chance": m.chance, "grade": m.grade, "cost": cost_of(m)}
            for m in mistakes
        ],
        "totals": _totals(report, own),
        "note": _note(report, own, mistakes),
    }


def _totals(report: Report, own: list[Decision]) -> list[tuple[str, str]]:
    loss = known_total([each.loss for each in own])
    play = None if loss is None else -round(100 * loss)
    if report.is_rough or report.start is None or report.end is None or play is None:
        luck = None
    else:  # so that the rounded figures add up
        luck = round(100 * report.end) - round(100 * report.start) - play
    start, end = ("?" if each is None else percent(each) for each in (report.start, report.end))
    figures = start, _signed(play), _signed(luck), end
    return list(zip(("Start", "Play", "Luck", "End"), figures, strict=True))


def _note(report: Report, own: list[Decision], mistakes: list[Decision]) -> str:
    unjudged = sum(each.loss is None for each in own)
    if own and unjudged == len(own):
        return "Your chance to win was not known at any choice, so none could be judged."
    note = "Your chance to win, estimated from the cards that you could see. "
    if unjudged:
        note += f"It is not known for {counted(unjudged, 'choice')}, which Play leaves out. "
    if mistakes:
        note += "Click a move to see a better plan."
    else:
        note += "No mistake was found" + " in the others" * bool(unjudged) + "."
    return note + " The solver's moves count as luck." * (len(own) < len(report.decisions))


def _signed(points: int | None) -> str:
    if points is None:
        return "?"
    return f"{points:+}".replace("-", "\N{MINUS SIGN}") if points else "0"
