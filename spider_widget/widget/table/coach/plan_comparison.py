"""A mistake beside the better plan. Either plan can be looked through, and nothing is played."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile
from typing import Final

from ....advice.drills.drill import Drill
from ....advice.planning.facts import end_table, in_words
from ....advice.planning.steps import steps_of
from ....advice.review.decision import cost_in_words
from ....common.errors import SpiderError, one_of, whole_number
from ....common.wording import percent
from ....engine.moves import Move, column_letter
from ....engine.position import Position
from ....session import Session
from ...link.inbox import Json
from ..view import arrows, scene
from .findings import moves_named
from .jobs import Adviser
from .mistake import Mistake

_NAMES: Final = {"played": "Your plan", "better": "The better plan"}


class PlanComparison(Adviser):
    def __init__(self, session: Session) -> None:
        self._session = session
        self._mistake: Mistake | None = None
        self._view: Json | None = None

    def follow_game(self) -> None:
        self.hush()

    def hush(self) -> None:
        self._mistake = self._view = None

    def view(self) -> Json:
        return {"comparison": self._view}

    def show(self, mistake: Mistake, drill: Drill | None) -> None:
        """The game must stand just before the mistake."""
        self._mistake = mistake
        self._view = {
            "why": mistake.decision.why,
            "cost": _cost(mistake),
            "played": _outline(mistake.seen, mistake.played),
            "better": _outline(mistake.seen, mistake.instead.moves),
            "drill": drill and drill.id,
            "look": None,
        }

    def look(self, plan: object, at: object) -> None:
        """Show the table after `at` moves of a plan; with no plan, the game's own again."""
        if self._mistake is None or self._view is None:
            raise SpiderError("choose a mistake in the review first")
        look = None if plan is None else _look(self._mistake, one_of("plan", plan, _NAMES), at)
        self._view = {**self._view, "look": look}


def _cost(mistake: Mistake) -> str:
    decision = mistake.decision
    first, last = decision.node.depth + 1, decision.node.depth + len(decision.moves)
    fall = f"{moves_named(first, last)} took your chance to win {cost_in_words(decision)}"
    blamed, left = mistake.blamed.depth, percent(mistake.chance)
    if first < blamed and left != percent(decision.chance):
        fall += f". Move {blamed} cost most, but earlier ones had already lowered it to {left}"
    elif first < last:
        fall += f". Move {blamed} cost most"
    return f"By estimate, {fall}.{mistake.luck_in_words}"


def _end(moves: Sequence[Move]) -> int:
    """How many moves come before a closing deal, whose cards no plan can know."""
    return sum(not move.is_deal for move in moves)


def _outline(seen: Position, moves: Sequence[Move]) -> Json:
    first, steps, at = arrows(seen, moves[:1])[0], [], 0
    for step in steps_of(seen, moves):
        names = []
        for move in step.moves:
            if not move.is_deal:
                way = f"{column_letter(move.source)}→{column_letter(move.target)}"
                names.append(f"{seen.columns[move.source][-move.count]}\N{NO-BREAK SPACE}{way}")
                seen = seen.after(move)
        steps.append({"at": at, "words": step.words, "moves": names})
        at += len(step.moves)
    return {"first": first, "steps": steps, "end": _end(moves)}


def _look(mistake: Mistake, plan: str, at: object) -> Json:
    moves, others = mistake.played, mistake.instead.moves
    if plan == "better":
        moves, others = others, moves
    done, end = whole_number("move", at, 0, _end(moves)), _end(moves)
    table, alike = end_table(mistake.seen, moves[:done]), None
    if done < end:
        caption = (
            f"{_NAMES[plan]}, move {done + 1} of {len(moves)}: {in_words(table, moves[done])}."
        )
    else:
        alike = _alike(table, end_table(mistake.seen, others))
        when = "deals here" if end < len(moves) else "ends here"
        caption = f"{_NAMES[plan]} {when}. Bright cards lie differently in the other plan."
    return {
        "plan": plan,
        "at": done,
        "table": scene(table),
        "next": next(iter(arrows(table, moves[done : done + 1])), None),
        "alike": alike,
        "caption": caption,
    }


def _alike(table: Position, other: Position) -> list[int]:
    """How many cards, from the buried end, each column has in common on two tables."""
    return [
        len(list(takewhile(lambda pair: pair[0] == pair[1], zip(ours, theirs, strict=False))))
        for ours, theirs in zip(table.columns, other.columns, strict=True)
    ]
