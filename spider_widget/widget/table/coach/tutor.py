"""The tutor: says what a mistake cost, and marks a second try at one from the report."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from ....advice.review.decision import Decision, Grade, ends_a_decision, judging
from ....common.errors import SpiderError
from ....common.wording import counted
from ....engine.history import HistoryNode
from ....session import Session
from ....solver.review import way_back
from ...link.inbox import Json
from .jobs import Adviser, Job, Runner

_CANNOT_JUDGE: Final = "The chance of winning is not known here, so the tutor can't judge that."


class Tutor(Adviser):
    def __init__(
        self,
        session: Session,
        options: dict[str, bool],
        runner: Runner,
        by_solver: set[HistoryNode],
    ) -> None:
        self._session, self._options, self._by_solver = session, options, by_solver
        self._node = session.current
        self._to_judge: HistoryNode | None = (
            None  # the last move with no way back, until it is judged
        )
        self._judged: Decision | None = None  # what the tutor is speaking of
        self._retried: Decision | None = None  # the mistake that the player is trying to better
        self._said_last: tuple[HistoryNode, Grade | None] | str | None = (
            None  # so that it does not nag
        )
        runner.add_chore(self._judge, lambda: self._to_judge is not None)

    def follow_game(self) -> None:
        before, node = self._node, self._session.current
        if node is before:  # a card was named
            return
        self._node, self._judged = node, None
        if self._retried and not self._has_passed(self._retried.node):
            self._retried = None
        if node in self._by_solver or not self._has_passed(before):
            self._to_judge = self._said_last = None
        elif self._options["tutor"] or self._retried:
            played = self._played_since(before)
            self._to_judge = next(filter(_has_no_way_back, reversed(played)), self._to_judge)

    def hush(self) -> None:
        self._to_judge = self._judged = self._retried = None

    def view(self) -> Json:
        decision = self._judged or self._retried
        if decision is None or self._to_judge or self._session.position.is_won:
            return {"tutor": None}
        if decision is self._retried:
            if any(map(ends_a_decision, self._played_since(decision.node))):
                return {"tutor": None}
            text = f"Look for a better plan. Here {what_it_cost(decision)}."
        elif decision.grade:
            text = f"{what_it_cost(decision)}."
        elif decision.loss is None:
            text = _CANNOT_JUDGE
        else:
            text = "Well found: by estimate, that is about as good as the best plan."
        can_undo = bool(decision.grade) and decision.node is not self._session.current
        can_show = bool(decision.grade and decision.best)
        return {"tutor": {"text": text, "canUndo": can_undo, "canShow": can_show}}

    def retry(self, mistake: Decision) -> None:
        self.hush()
        self._retried = mistake

    def take_back(self) -> Decision:
        """Go back to where the decision in question began."""
        if (decision := self._judged or self._retried) is None:
            raise SpiderError("the tutor has no move to take back")
        self._session.goto(decision.node)
        return decision

    def _played_since(self, node: HistoryNode) -> Sequence[HistoryNode]:
        return self._session.line[node.depth + 1 : self._session.current.depth + 1]

    def _has_passed(self, node: HistoryNode) -> bool:
        is_on_line = self._session.record.history.is_on_line(node)
        return is_on_line and node.depth <= self._session.current.depth

    def _judge(self) -> Job:
        if (end := self._to_judge) is None:
            return
        decision = yield from judging(end)
        if decision is None or self._to_judge is None:  # the player has waved it away
            return
        if self._retried and self._retried.node is not decision.node:
            self._retried = None
        is_unknown = decision.loss is None
        topic = _CANNOT_JUDGE if is_unknown else (decision.node, decision.grade)
        is_news = (decision.grade or is_unknown) and topic != self._said_last
        ends_a_try = self._retried and not decision.grade and ends_a_decision(end)
        self._to_judge, self._said_last = None, topic
        if ends_a_try or (is_news and (self._retried or self._options["tutor"])):
            self._judged = decision


def _has_no_way_back(node: HistoryNode) -> bool:
    return bool(node.parent and node.move and not way_back(node.parent.position, node.move))


def cost_of(mistake: Decision) -> str:
    return counted(round(100 * (mistake.loss or 0)), "point")


def what_it_cost(mistake: Decision) -> str:
    first, last = mistake.node.depth + 1, mistake.node.depth + len(mistake.moves)
    moves = f"move {first}" if first == last else f"moves {first} to {last}"
    return f"{moves} cost about {cost_of(mistake)} of your chance to win ({mistake.grade})"
