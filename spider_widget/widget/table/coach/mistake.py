"""A graded decision, as the table speaks of it: by its one blamed move."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final

from ....advice.hint import Hint
from ....advice.odds.chances import is_finished
from ....advice.planning.facts import in_words
from ....advice.review.decision import Decision, cost_in_words
from ....common.wording import percent
from ....engine.history import HistoryNode
from ....engine.moves import Move
from ....engine.position import Position

_LEAST_LUCK: Final = 3  # points; less is not worth a sentence


@dataclass(frozen=True)
class Mistake:
    decision: Decision
    before: HistoryNode
    blamed: HistoryNode
    instead: Hint

    @staticmethod
    def of(decision: Decision | None) -> Mistake | None:
        if decision and decision.blamed and decision.blamed.parent and decision.instead:
            return Mistake(decision, decision.blamed.parent, decision.blamed, decision.instead)
        return None

    @property
    def seen(self) -> Position:
        return self.before.position.masked()

    @property
    def played(self) -> list[Move]:
        """From the blamed move to the end of its decision."""
        return self.decision.moves[self.before.depth - self.decision.node.depth :]

    @property
    def chance(self) -> float | None:
        """Just before the blamed move. Earlier moves of the decision may have cost some too."""
        start, loss, left = self.decision.chance, self.decision.loss, self.instead.chance
        if start is None or loss is None or left is None:
            return start
        return max(start - loss, min(left, start))

    @property
    def move(self) -> str:
        return in_words(self.seen, self.played[0])

    @property
    def name(self) -> str:
        return f"move {self.blamed.depth} ({self.move})"

    @property
    def luck_in_words(self) -> str:
        """What the new cards then did, as a sentence to append. It is empty if they did little."""
        decision, played = self.decision, self.played
        if decision.chance is None or decision.loss is None or decision.luck is None:
            return ""
        kept = decision.chance - decision.loss
        after = abs(round(kept + decision.luck, 9))  # a proved result must stay exactly 0 or 1
        points = round(100 * after) - round(100 * kept)
        if abs(points) < _LEAST_LUCK or not is_finished(self.seen, played):
            return ""
        cards = "cards dealt" if played[-1].is_deal else "card turned"
        change = (
            f"gave {points} points, making" if points > 0 else f"took {-points} points, leaving"
        )
        last = self.before.depth + len(played)
        return f" The {cards} at move {last} then {change} {percent(after)}."

    @property
    def remark(self) -> str:
        decision = self.decision
        fall = f"by estimate, your chance to win fell {cost_in_words(decision)}"
        article = "an" if decision.grade == "inaccuracy" else "a"
        verdict = f"{self.name} is {article} {decision.grade}: {fall}."
        return f"{verdict} {decision.why}{self.luck_in_words}"
