"""What one decision cost, and what luck then gave or took.

A decision is a stretch of moves up to a turned card or a deal. It moves the chance of winning
twice: down by what the moves cost against the best plan, and then either way by the new cards.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import Final, NamedTuple

from ...common.slices import Cached, Sliced
from ...common.wording import percent
from ...engine.history import HistoryNode
from ...engine.moves import Move, MoveList
from ...engine.position import Position
from ...engine.revealing import unnamed_columns
from ..hint import Hint, as_hint
from ..odds.chances import Line, is_finished, odds_after
from ..odds.odds import Odds
from ..odds.prospects import Prospect, lowest, prospects
from .blame import costliest, reason
from .differences import Kind, differences
from .grades import Grade, grade_of, severity
from .stretches import ends_a_decision, moves_along, odds_at, since_a_new_card

__all__ = ["Decision", "Grade", "cost_in_words", "ends_a_decision", "grade_of", "judged", "judging"]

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
        why: A sentence on what the better plan has that the played one lacks.
        by_solver: Whether the solver played the moves. It sees the hidden cards, so they have
            no grade, their `loss` is 0, and their `luck` is None.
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
        """The `loss` as it would be in an even game. Far ahead or far behind, it is more."""
        if self.chance is None or self.loss is None:
            return None
        return severity(self.chance, self.chance - self.loss)

    @property
    def met_a_bad_card(self) -> bool:
        """Whether the moves were good, and the new cards then took 10 points or more."""
        return not self.grade and self.luck is not None and self.luck <= _BAD_LUCK


def cost_in_words(decision: Decision) -> str:
    """The chance before and after the moves, such as "from 62% to 41%"."""
    if decision.chance is None or decision.loss is None:
        return "by an unknown amount"
    figures = decision.chance, decision.chance - decision.loss
    before, after = map(percent, figures)
    if decision.grade and (before == after or "<" in after or ">" in before):
        before, after = (f"{100 * each:.1f}".removesuffix(".0") + "%" for each in figures)
    return f"from {before} to {after}"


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
            if after is not None and not decision.by_solver:
                decision = decision._replace(luck=round(after - kept, 14))
        decisions.append(decision)
    return decisions, after


def _weighed(nodes: Sequence[HistoryNode], first: int) -> Sliced[Decision]:
    """The decision from `nodes[first]` on, without its luck.

    Only the masked position and the moves are looked at, so no later card can sway a grade.
    """
    seen, moves = nodes[0].position.masked(), moves_along(nodes)
    found = yield from prospects(seen, moves[:first])
    before, plan = lowest(found), found[-1].plan
    best = as_hint(nodes[first].position, plan, before) if plan else None
    decision = Decision(nodes[first], MoveList(moves[first:]), best, before.chance, *[None] * 3)
    if nodes[-1].by_solver:
        return decision._replace(loss=0.0, by_solver=True)
    if is_finished(seen, moves):
        played = kindest = yield from _odds_after((seen, seen.done, moves))
    else:
        found = yield from prospects(seen, moves)
        played, kindest = lowest(found), found[-1].odds
    if before.chance is None or played.chance is None or kindest.chance is None:
        return decision
    decision = decision._replace(loss=before.chance - min(played.chance, before.chance))
    # Neither bad luck in samples nor a plan that one search missed may earn a grade.
    at_most = kindest.interval[1] if kindest.interval else kindest.chance
    if not (grade := grade_of(severity(before.chance, at_most))):
        return decision
    found = (yield from prospects(seen, moves))[first:]
    if (index := costliest(found, before.chance, played.chance)) is None:
        return decision._replace(loss=0.0)
    return _blaming(decision._replace(grade=grade), nodes[first:], found, index)


def _blaming(
    decision: Decision, nodes: Sequence[HistoryNode], found: Sequence[Prospect], index: int
) -> Decision:
    start, better = nodes[index - 1].position.masked(), found[index].given_up or ()
    instead = as_hint(start, better, found[index - 1].odds) if better else None
    # An unfinished line is compared by the best that can still come of it.
    played = (*decision.moves, *found[-1].plan)
    kind, why = reason(
        decision.node.position.masked(),
        played,
        decision.best.moves if decision.best else (),
        differences(start, played[index - 1 :], better),
    )
    return decision._replace(blamed=nodes[index], instead=instead, kind=kind, why=why)


@Cached
def _odds_after(choice: tuple[Position, tuple[str, ...], Line]) -> Sliced[Odds]:
    """The finished sets tell the kind of game, and equal positions may differ in them."""
    seen, _, moves = choice
    return odds_after(seen, moves)
