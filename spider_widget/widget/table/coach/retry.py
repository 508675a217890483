"""Try again: follows a second try at a mistake move by move, up to the next new card."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ....advice.review.decision import Decision, cost_in_words, judging
from ....advice.review.stretches import ends_a_decision
from ....engine.history import HistoryNode
from ....session import Session
from ...link.inbox import Json
from .jobs import Adviser, Job, Runner
from .mistake import Mistake
from .tutor import CANNOT_JUDGE, last_with_no_way_back, played_since


class _Mark(NamedTuple):
    text: str
    wrong: Mistake | None = None
    is_done: bool = False


class Retry(Adviser):
    def __init__(self, session: Session, runner: Runner) -> None:
        self._session = session
        self._tried: Mistake | None = None
        self._next: int | None = None
        self._nodes: Sequence[HistoryNode] = []  # of the try so far
        self._judged: dict[HistoryNode, Decision | None] = {}  # by the last node judged
        self.is_helped = False  # a plan was shown during the try
        runner.add_chore(self._judge, lambda: self.is_on and self._mark() is None)

    @property
    def is_on(self) -> bool:
        return self._tried is not None

    @property
    def mistake(self) -> Mistake | None:
        """The try's own, if it has gone wrong, or else the one that it is to better."""
        mark = self._mark()
        return (mark and mark.wrong) or self._tried

    def begin(self, mistake: Mistake, following: int | None) -> None:
        """The game must stand just before the mistake."""
        self._tried, self._next, self._nodes, self._judged = mistake, following, [], {}
        self.is_helped = False

    def follow_game(self) -> None:
        if self._tried is None:
            return
        played = played_since(self._session, self._tried.before)
        if played is None or (played and played[-1].by_solver):
            self.hush()
            return
        size = next((n for n, node in enumerate(played, 1) if ends_a_decision(node)), len(played))
        was_marked = played[:size] == self._nodes and self._mark() is not None
        if size < len(played) and (was_marked or played[0] is self._tried.blamed):
            self.hush()  # the player has gone on
        self._nodes = played[:size]

    def hush(self) -> None:
        self._tried = None

    def view(self) -> Json:
        if self._tried is None:
            return {"retry": None}
        text, wrong, is_done = self._mark() or _Mark("Judging that move…")
        return {
            "retry": {
                "text": text,
                "canUndo": wrong is not None,
                "isDone": is_done,
                "next": self._next,
            }
        }

    def _mark(self) -> _Mark | None:
        """What is to be said of the try. None until it has been judged."""
        if (tried := self._tried) is None:
            return None
        if not (nodes := self._nodes):
            return _Mark(f"Look for a better plan than {tried.name}.")
        if nodes[0] is tried.blamed:
            return _Mark(f"{tried.name} is what you played before. {tried.decision.why}", tried)
        praise = "" if self.is_helped else "Well found: "
        moves, better = [node.move for node in nodes], tried.instead.moves
        if moves == better:
            return _Mark(f"{praise}that is the better plan.", is_done=True)
        if moves == better[: len(moves)]:
            return _Mark("Good so far. Go on.")
        if (last := last_with_no_way_back(nodes)) is None:
            return _Mark("Good so far: nothing is lost, since you can still move back.")
        if last not in self._judged:
            return None
        is_done = ends_a_decision(last) or last.position.status != "playing"
        return _mark_of(self._judged[last], tried.decision, is_done, praise)

    def _judge(self) -> Job:
        if self._tried and (last := last_with_no_way_back(self._nodes)):
            self._judged[last] = yield from judging(last, since=self._tried.before)


def _mark_of(decision: Decision | None, old: Decision, is_done: bool, praise: str) -> _Mark:
    if wrong := Mistake.of(decision):
        return _Mark(wrong.remark, wrong)
    if decision is None or decision.severity is None:
        return _Mark(CANNOT_JUDGE, is_done=is_done)
    # A cost may be too small or too unsure for a grade, and still be near that of the mistake.
    if decision.severity > (old.severity or 0) / 2:
        fall = f"By estimate your chance goes {cost_in_words(decision)}"
        return _Mark(f"{fall}: no clear mistake, but not clearly better either.", is_done=is_done)
    if is_done:
        return _Mark(f"{praise}by estimate, that is about as good as the best plan.", None, True)
    return _Mark("Good so far, by estimate. Go on.")
