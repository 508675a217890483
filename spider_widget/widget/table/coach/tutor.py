"""The tutor: speaks up, during play, at a move that is a mistake."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Final

from ....advice.review.decision import Decision, judging
from ....advice.review.grades import Grade
from ....engine.history import HistoryNode
from ....session import Session
from ....solver.review import way_back
from ...link.inbox import Json
from .jobs import Adviser, Job, Runner
from .mistake import Mistake

CANNOT_JUDGE: Final = "The chance of winning is not known here, so the tutor can't judge that."


class Tutor(Adviser):
    def __init__(self, session: Session, runner: Runner, is_on: Callable[[], bool]) -> None:
        self._session, self._is_on = session, is_on
        self._node = session.current
        self._to_judge: HistoryNode | None = None
        self._judged: Decision | None = None  # what the tutor is speaking of
        # So that it does not nag.
        self._said_last: tuple[HistoryNode | None, Grade | None] | str | None = None
        runner.add_chore(self._judge, lambda: self._to_judge is not None)

    @property
    def mistake(self) -> Mistake | None:
        return Mistake.of(self._judged)

    def follow_game(self) -> None:
        before, node = self._node, self._session.current
        if node is before:  # a card was named
            return
        self._node, self._judged = node, None
        played = played_since(self._session, before)
        if played and self._is_on() and not node.by_solver:
            self._to_judge = last_with_no_way_back(played) or self._to_judge
        else:
            self._to_judge = self._said_last = None

    def hush(self) -> None:
        self._to_judge = self._judged = None

    def view(self) -> Json:
        if self._judged is None or self._session.position.is_won:
            return {"tutor": None}
        if (mistake := self.mistake) is None:
            return {"tutor": {"text": CANNOT_JUDGE, "canUndo": False, "canShow": False}}
        return {"tutor": {"text": mistake.remark, "canUndo": True, "canShow": True}}

    def _judge(self) -> Job:
        if (end := self._to_judge) is None:
            return
        decision = yield from judging(end)
        if decision is None or self._to_judge is None:  # the player has waved it away
            return
        is_unknown = decision.loss is None
        topic = CANNOT_JUDGE if is_unknown else (decision.blamed, decision.grade)
        is_news = (decision.grade or is_unknown) and topic != self._said_last
        self._to_judge, self._said_last = None, topic
        if is_news and self._is_on():
            self._judged = decision


def played_since(session: Session, node: HistoryNode) -> Sequence[HistoryNode] | None:
    """The nodes after one, up to the current one. None if the game has not come that way."""
    if session.record.history.is_on_line(node) and node.depth <= session.current.depth:
        return session.line[node.depth + 1 : session.current.depth + 1]
    return None


def last_with_no_way_back(nodes: Sequence[HistoryNode]) -> HistoryNode | None:
    """The moves after it can be taken back, and so cost nothing."""
    for node in reversed(nodes):
        if node.parent and node.move and not way_back(node.parent.position, node.move):
            return node
    return None
