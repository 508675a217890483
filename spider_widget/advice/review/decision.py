"""What one decision cost, and what luck then gave or took.

A decision is a stretch of moves up to a turned card or a deal. It moves the chance of winning
twice: down by what the moves cost against the best plan, and then either way by the new cards.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from math import isclose
from typing import Final, NamedTuple

from ...common.slices import Sliced
from ...common.wording import percent
from ...engine.history import HistoryNode
from ...engine.lines import straightened
from ...engine.moves import Move, MoveList
from ...engine.revealing import unnamed_columns
from ..hint import Hint, as_hint
from ..model.calibration import unproved
from ..odds.chances import is_finished
from ..odds.odds import Basis
from ..odds.prospects import lowest, odds_of_line, prospects
from .blame import costliest, reason
from .differences import Kind
from .grades import Grade, grade_of, severity
from .stretches import ends_a_decision, moves_along, odds_at, since_a_new_card

_BAD_LUCK: Final = -0.1


class Decision(NamedTuple):
    """A stretch of moves up to a turned card, a deal, or the end of the line.

    Where the solver takes over or hands back, one decision ends and another begins.
    A figure that is not known is None, and a decision whose cost is not known has no grade.

    Attributes:
        node: Where the stretch begins. `game.goto(decision.node)` goes back there.
        moves: What was played.
        best: The best plan there, as a hint; None if none was found.
        chance: The chance of winning before the moves.
        loss: What the moves are estimated to cost against the best plan, before the new cards
            are seen. It is never negative.
        luck: What the new cards then gave, or took.
        grade: "inaccuracy" from a `severity` of 0.05, "mistake" from 0.1 and "blunder" from 0.2.
            A smaller cost may be noise, and its grade is None.
        blamed: In a graded decision, the node whose move cost most. Otherwise it is None, and so
            are the next three.
        instead: The better plan from `blamed.parent`, as a hint.
        kind: What sort of mistake it is, such as "early deal" or "missed set".
        why: A sentence or two on what the better plan has that the played one lacks.
        by_solver: Whether the solver played the moves. It sees the hidden cards, so they have
            no grade and their `loss` is 0. All that they changed is their `luck`.
    """

    node: HistoryNode
    moves: list[Move]
    best: Hint | None
    chance: float | None
    loss: float | None
    luck: float | None
    grade: Grade | None
    blamed: HistoryNode | None = None
    instead: Hint | None = None
    kind: Kind | None = None
    why: str | None = None
    by_solver: bool = False

    @property
    def severity(self) -> float | None:
        """The fall in log-odds. It equals a small `loss` in an even game, and is never less."""
        if self.chance is None or self.loss is None:
            return None
        return severity(self.chance, self.chance - self.loss)

    @property
    def met_a_bad_card(self) -> bool:
        """Whether the moves were good, and the new cards then took 10 points or more."""
        is_good = not (self.grade or self.by_solver)
        return is_good and self.luck is not None and self.luck <= _BAD_LUCK


def cost_in_words(decision: Decision) -> str:
    """The chance before and after the moves, such as "from 62% to 41%"."""
    if decision.chance is None or decision.loss is None:
        return "by an unknown amount"
    figures = decision.chance, decision.chance - decision.loss
    before, after = map(percent, figures)
    if decision.grade and (before == after or {"<", ">"} & {*before, *after}):
        before, after = (f"{unproved(p):.1%}" if 0 < p < 1 else percent(p) for p in figures)
    is_lost = decision.loss == decision.chance > 0  # only a proof brings a chance to 0
    return f"from {before} to {after}" + " (a proved loss)" * is_lost


def judging(node: HistoryNode, since: HistoryNode | None = None) -> Sliced[Decision | None]:
    """The last decision on the way to a node, as far as it has got there. None at the start.

    The moves up to `since` are not held against it.
    """
    if node.parent is None or node is since:
        return None
    stretch = [*since_a_new_card(node.parent), node]
    return (yield from judged(stretch, True, since))[0][-1]


def judged(
    stretch: Sequence[HistoryNode], is_last: bool, since: HistoryNode | None = None
) -> Sliced[tuple[list[Decision], float | None]]:
    """The decisions of a stretch, and the chance once its new cards are seen."""
    changes = [
        index
        for index, (node, child) in enumerate(pairwise(stretch))
        if index and (node.by_solver != child.by_solver or node is since)
    ]
    decisions, after = [], None
    for first, last in zip([0, *changes], [*changes, len(stretch) - 1], strict=True):
        decision = yield from _weighed(stretch[: last + 1], first)
        end, after = stretch[last], (yield from odds_at(stretch[last])).chance
        if decision.chance is not None and decision.loss is not None:
            kept = decision.chance - decision.loss
            if is_last and ends_a_decision(end) and unnamed_columns(end.position):
                after = kept  # no luck until the cards are named
            if after is not None:
                decision = decision._replace(luck=0.0 if isclose(after, kept) else after - kept)
        decisions.append(decision)
    return decisions, after


def _weighed(nodes: Sequence[HistoryNode], first: int) -> Sliced[Decision]:
    """The decision from `nodes[first]` on, without its luck.

    Only the masked position and the moves are looked at, so no later card can sway a grade.
    """
    seen, moves, start = nodes[0].position.masked(), moves_along(nodes), nodes[first]
    found = yield from prospects(seen, moves[:first])
    before, plan = lowest(found), found[-1].plan
    if first:  # a plan that was carried here may have detours
        plan = tuple(straightened(start.position.masked(), plan)[0])
    best = as_hint(start.position, plan, before) if plan else None
    decision = Decision(start, MoveList(moves[first:]), best, before.chance, None, None, None)
    if nodes[-1].by_solver:
        return decision._replace(loss=0.0, by_solver=True)
    played = kindest = yield from odds_of_line(seen, moves)
    if before.chance is None or played.chance is None:
        return decision
    decision = decision._replace(loss=before.chance - min(played.chance, before.chance))

    # Neither bad luck in samples nor a plan that one search on the way missed may earn a grade.
    if not is_finished(seen, moves):
        kindest = (yield from prospects(seen, moves))[-1].odds
    at_most = kindest.interval[1] if kindest.interval else kindest.chance or 0
    if not (grade := grade_of(severity(before.chance, at_most))):
        return decision
    found = (yield from prospects(seen, moves))[first:]
    if (at := costliest(found, before.chance, played.chance)) is None:
        return decision if played.basis is Basis.EXACT else decision._replace(loss=0.0)
    blamed, parent, better = nodes[first + at + 1], nodes[first + at], found[at + 1].given_up
    sequel = () if is_finished(seen, moves) else found[-1].plan
    kind, why = yield from reason(parent.position.masked(), moves[first + at :], better, sequel)
    instead = as_hint(parent.position, better, found[at].odds)
    return decision._replace(grade=grade, blamed=blamed, instead=instead, kind=kind, why=why)
