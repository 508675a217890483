"""Drills from a player's own mistakes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from ...common.slices import finish
from ...engine.history import HistoryNode
from ...engine.moves import Move
from ..planning.goal_search import way_to
from ..planning.goals import Goal, up_to_goal, without_detours
from ..review.decision import Decision
from ..review.report import Report
from .drill import Drill, can_start_a_drill

_WEIGHTIEST_FIRST: Final = Goal.SET, Goal.CARD, Goal.COLUMN
_NARROW: Final = (30,)  # a search that is over in a moment


def drills_in(report: Report) -> list[Drill]:
    """The drills of a report's mistakes, in the order of the game."""
    found = filter(None, map(drill_of, report.decisions))
    return list({drill.id: drill for drill in found}.values())


def drill_of(decision: Decision) -> Drill | None:
    """The drill of a graded decision, if a better plan has a sure gain that the played one lacks.

    It starts before the blamed move or, if no such gain is left there, where the decision does.
    """
    if not (decision.blamed and decision.blamed.parent):
        return None
    for node, better in (decision.blamed.parent, decision.instead), (decision.node, decision.best):
        played = decision.moves[node.depth - decision.node.depth :]
        if better and (drill := _drill_at(node, played, better.moves)):
            return drill
    return None


def _drill_at(node: HistoryNode, played: Sequence[Move], better: Sequence[Move]) -> Drill | None:
    start = node.position.masked()
    for goal in _WEIGHTIEST_FIRST if can_start_a_drill(start) else ():
        if (line := up_to_goal(goal, start, better)) and not up_to_goal(goal, start, played):
            searched = finish(way_to(goal, start, start, _NARROW)).moves
            moves = min(searched or line, without_detours(goal, start, line), key=len)
            return Drill(start, goal, tuple(moves), from_move=node.depth + 1)
    return None
