"""The report on the table. It stays with the line that it judged, while the player tries others."""

from __future__ import annotations

from ....advice.drills.drill import Drill
from ....advice.drills.finding import drill_of
from ....advice.review.report import reporting
from ....common.errors import SpiderError, as_int
from ....engine.history import HistoryNode
from ....session import Session
from ...link.inbox import Json
from .findings import NO_FINDINGS, findings, moves_named
from .jobs import Adviser, Job, Runner, in_full_slices
from .mistake import Mistake


class Reports(Adviser):
    def __init__(self, session: Session, runner: Runner) -> None:
        self._session, self._runner = session, runner
        self._is_open = False
        self._chosen: int | None = None
        self._judging = runner.add_chore(self._judge, self._wants_findings)
        self._begin(session.line[-1])

    def follow_game(self) -> None:
        if self._session.line[0] is not self._line[0]:
            self._is_open = False
        if self._session.line[0].position is not self._start:  # another game, or a card was named
            self._begin(self._session.record.history.own_end)

    def open(self, *, afresh: bool, is_asked: bool) -> None:
        """Show the report on the game's own line or, `afresh`, on the current one."""
        end = self._session.line[-1] if afresh else self._session.record.history.own_end
        self._is_open = True
        if end is not self._line[-1]:
            self._begin(end)
        # A dead end is often undone and played past. It ends the game only for one who reviews it.
        is_over = end.position.is_won or (is_asked and end.position.status == "stuck")
        if is_over or end is not self._session.record.history.reviewed:
            self._session.set_reviewed(end if is_over else None)
        if is_asked:
            self._session.stop_clock()

    def close(self) -> None:
        self._is_open = False

    def hold_if_open(self) -> None:
        """Whatever line is played next, by the player or the solver, is only a try."""
        if self._is_open:
            self._session.set_reviewed(self._line[-1])

    def go_to(self, index: object) -> int:
        """Go to just before one of the mistakes, on the line that was judged."""
        number, end = as_int(index), self._line[-1]
        if number is None or not 0 <= number < len(self.mistakes):
            raise SpiderError("that move is not in the review any more")
        self._session.set_reviewed(end)
        if not self._session.record.history.is_on_line(end):
            self.go_to_the_end()
        self._jump(self.mistakes[number].before)
        self._chosen = number
        if not end.position.is_won:
            self._session.count_help("hints")
        return number

    def go_to_the_end(self) -> None:
        self._jump(self._line[-1])

    def view(self) -> Json:
        if not self._is_open:
            return {"report": None}
        is_on_line, end = self._session.record.history.is_on_line, self._line[-1]
        return {
            "report": {
                "working": None if self._findings else f"Judging your choices… {self._progress}",
                **(self._findings or NO_FINDINGS),
                "scope": self._scope(),
                "chosen": self._chosen,
                "length": end.depth,
                "sharedTo": next(node.depth for node in reversed(self._line) if is_on_line(node)),
                "isStale": self._session.line[-1] is not end,
            }
        }

    def _jump(self, node: HistoryNode) -> None:
        """Looking back is not play, so the clock waits for the next move."""
        self._session.goto(node, continues=True)
        self._session.stop_clock()

    def _begin(self, end: HistoryNode) -> None:
        line = [end]
        while parent := line[-1].parent:
            line.append(parent)
        self._line = line[::-1]
        self._start = self._line[0].position
        self._findings: Json | None = None
        self.mistakes: list[Mistake] = []  # worst first
        self.drills: list[Drill | None] = []  # one for each
        self._chosen = None
        self._progress = ""
        self._runner.restart(self._judging)

    def _scope(self) -> str:
        end = self._line[-1]
        if end.depth == 0:
            return "No move has been played yet."
        moves = moves_named(1, end.depth).capitalize()
        if not self._session.record.history.is_on_line(end):
            return f"{moves} of your game, not the new try."
        if end is not self._session.line[-1]:
            return f"{moves}, not those played since."
        return f"{moves}, to the end of the slider."

    def _wants_findings(self) -> bool:
        return self._is_open and not self._findings

    def _judge(self) -> Job:
        def note(done: int, total: int) -> None:
            self._progress = f"{done} of {total}"

        report = yield from in_full_slices(reporting(self._line, note))
        mistakes, drills = list(filter(None, map(Mistake.of, report.mistakes))), []
        for mistake in mistakes:
            drills.append(drill_of(mistake.decision))
            yield
        self.mistakes, self.drills = mistakes, drills
        self._findings = findings(report, mistakes, self._line)
        self._session.note_report(report)
        # A game that is over gets its report unasked, so that is no help.
        if self._line[-1].position.status == "playing":
            self._session.count_help("hints")
