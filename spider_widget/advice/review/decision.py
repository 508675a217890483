"""What one decision cost, and what luck then gave or took.

A decision is a stretch of moves up to a turned card or a deal. It moves the chance of winning
twice: down by what the moves cost against the best plan, and then either way by the new cards.
"""

from __future__ import annotations

from collections.abc import Sequence
from enum import StrEnum
from typing import Final, NamedTuple

from ...common.slices import Cached, Sliced
from ...engine.columns import face_down_count
from ...engine.history import HistoryNode
from ...engine.moves import Move, MoveList
from ...engine.position import Position
from ...engine.revealing import unnamed_columns
from ..hint import Hint, as_hint
from ..odds.chances import Line, best_line, odds_after, odds_of
from ..odds.odds import Odds


class Grade(StrEnum):
    """How costly a choice is estimated to be: "inaccuracy", "mistake" or "blunder"."""

    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


# The least cost of each grade. docs/odds.md compares them with the noise in a cost.
THRESHOLDS: Final = {Grade.BLUNDER: 0.2, Grade.MISTAKE: 0.1, Grade.INACCURACY: 0.05}


class Decision(NamedTuple):
    """A stretch of moves up to a turned card, a deal, or the end of the line.

    A figure that is not known is None, and a decision whose cost is not known has no grade.

    Attributes:
        node: Where the stretch begins. `game.goto(decision.node)` goes back there.
        moves: What was played.
        best: The best plan there, as a hint; None if none was found.
        chance: The chance of winning before the moves.
        loss: What the moves are estimated to cost against the best plan, before the new cards
            are seen. It is never negative.
        luck: What the new cards then gave, or took.
        grade: "inaccuracy" from a cost of 5 points, "mistake" from 10 and "blunder" from 20.
            A smaller cost may be noise, and its grade is None.
    """

    node: HistoryNode
    moves: list[Move]
    best: Hint | None
    chance: float | None
    loss: float | None
    luck: float | None
    grade: Grade | None


def judging(node: HistoryNode) -> Sliced[Decision | None]:
    """The last decision on the way to a node, as far as it has got there. None at the start."""
    if node.parent is None:
        return None
    stretch = [node]
    while (parent := stretch[0].parent) and (len(stretch) == 1 or not ends_a_decision(stretch[0])):
        stretch.insert(0, parent)
    return (yield from judged(stretch, is_last=True))[0]


def ends_a_decision(node: HistoryNode) -> bool:
    """Whether the move to a node showed a new card."""
    if not (node.parent and node.move):
        return False
    return node.move.is_deal or _face_down(node.position) < _face_down(node.parent.position)


def grade_of(loss: float) -> Grade | None:
    shown = round(loss, 2)  # so that a cost shown as 20 points has the grade of 20
    return next((grade for grade, least in THRESHOLDS.items() if shown >= least), None)


def stretches_of(line: Sequence[HistoryNode]) -> list[list[HistoryNode]]:
    """The nodes of each decision. Each begins with the node that the one before ends in."""
    stretches = [[line[0]]]
    for node in line[1:]:
        stretches[-1].append(node)
        if ends_a_decision(node):
            stretches.append([node])
    return [stretch for stretch in stretches if len(stretch) > 1]


def judged(stretch: list[HistoryNode], is_last: bool) -> Sliced[tuple[Decision, float | None]]:
    """The decision, and the chance once its new cards are seen."""
    seen, seen_after = stretch[0].position.masked(), stretch[-1].position.masked()
    moves = MoveList(node.move for node in stretch[1:] if node.move)
    best, before, played = yield from _compared((seen, seen.done, tuple(moves)))
    hint = as_hint(seen, best, before) if best else None
    after = (yield from odds_of(seen_after)).chance
    if before.chance is None or played.chance is None:
        return Decision(stretch[0], moves, hint, before.chance, None, None, None), after
    kept = min(played.chance, before.chance)
    if is_last and ends_a_decision(stretch[-1]) and unnamed_columns(seen_after):
        after = kept  # no luck until the cards are named
    loss, luck = before.chance - kept, None if after is None else after - kept
    # Bad luck in the samples must not earn a grade.
    grade = grade_of(before.chance - played.interval[1] if played.interval else loss)
    return Decision(stretch[0], moves, hint, before.chance, loss, luck, grade), after


@Cached
def _compared(choice: tuple[Position, tuple[str, ...], Line]) -> Sliced[tuple[Line, Odds, Odds]]:
    """The best moves, their odds, and those of the moves played.

    Only the masked position and the moves come in here, so no later card can sway a grade. Its
    finished sets come too: they tell the kind of game, and equal positions may differ in them.
    """
    seen, _, moves = choice
    best = yield from best_line(seen)
    return best, (yield from odds_of(seen)), (yield from odds_after(seen, moves))


def _face_down(position: Position) -> int:
    return sum(map(face_down_count, position.columns))
