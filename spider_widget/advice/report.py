"""The report on a game: what each decision cost, and what luck gave or took.

A decision is a stretch of moves up to a turned card or a deal. It moves the chance of winning
twice: down by what the moves cost against the best plan, and then either way by the new cards.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Final, NamedTuple

from ..common.slices import Cached, Sliced, with_progress
from ..common.wording import counted, percent
from ..draw.charts.report import report_svg
from ..draw.svg import Svg
from ..engine.columns import face_down_count
from ..engine.history import Node
from ..engine.moves import Move, MoveList
from ..engine.position import Position
from ..engine.revealing import unnamed_columns
from . import Hint, as_hint
from .chances import Line, Odds, best_line, odds_after, odds_of


class Grade(StrEnum):
    """How costly a choice is estimated to be."""

    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


# The least cost of each grade. docs/odds.md compares them with the noise in a cost.
THRESHOLDS: Final = {Grade.BLUNDER: 0.2, Grade.MISTAKE: 0.1, Grade.INACCURACY: 0.05}


class Decision(NamedTuple):
    """The `moves` from `node` up to a turned card, a deal, or the end of the line.

    `chance` is the chance of winning before them, and `best` the plan that keeps it, if one was
    found. `loss` is what the moves are estimated to cost, and `luck` what the new cards then gave.
    `grade` is "inaccuracy", "mistake", "blunder", or None where the cost may be noise.
    A figure that is not known is None, and a decision whose cost is not known has no grade.
    """

    node: Node
    moves: list[Move]
    best: Hint | None
    chance: float | None
    loss: float | None
    luck: float | None
    grade: Grade | None


@dataclass(frozen=True, repr=False)
class Report:
    """A game's `decisions`, between the chances of winning at its `start` and at its `end`.

    An unknown chance is None. Unless the report `is_rough`, `start - loss + luck` is `end`.
    """

    decisions: list[Decision]
    start: float | None
    end: float | None

    @property
    def loss(self) -> float | None:
        """What the choices cost in all, as far as that is known. None if no cost is."""
        return known_total([decision.loss for decision in self.decisions])

    @property
    def luck(self) -> float | None:
        """What the new cards gave or took in all, as far as that is known. None if it never is."""
        return known_total([decision.luck for decision in self.decisions])

    @property
    def is_rough(self) -> bool:
        """Whether `loss` or `luck` leaves out a decision, because its figure is not known."""
        return any(decision.luck is None for decision in self.decisions)

    @property
    def rows(self) -> list[dict[str, Any]]:
        """One dict of plain numbers and text for each decision: ready for `pandas.DataFrame`.

        The keys are move (the number of its first), moves, best, chance, loss, luck and grade.
        """
        return [
            {
                "move": decision.node.depth + 1,
                "moves": " ".join(map(str, decision.moves)),
                "best": decision.best and " ".join(map(str, decision.best.moves)),
                "chance": decision.chance,
                "loss": decision.loss,
                "luck": decision.luck,
                "grade": decision.grade and str(decision.grade),
            }
            for decision in self.decisions
        ]

    def svg(self, *, width: int | None = None) -> Svg:
        """Draw the chance through the game, the totals, and the three worst choices."""
        return report_svg(self, width=width)

    def _repr_mimebundle_(self, **options: object) -> dict[str, str]:
        return self.svg()._repr_mimebundle_()

    def _repr_svg_(self) -> str:
        return str(self.svg())

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return iter(self.rows)

    def __str__(self) -> str:
        costly = (
            f"Move {row['move']}: {row['moves']} cost about {100 * row['loss']:.0f} points "
            f"({row['grade']}). Better: {row['best']}"
            for row in self.rows
            if row["grade"]
        )
        return "\n".join([repr(self)[1:-1], *costly])

    def __repr__(self) -> str:
        parts = [
            f"{counted(len(self.decisions), 'decision')}, "
            f"from {percent(self.start)} to {percent(self.end)}"
        ]
        if left_out := sum(decision.luck is None for decision in self.decisions):
            parts.append(f"the cost or the luck of {counted(left_out, 'decision')} is not known")
        if self.loss is not None:
            cost = counted(round(100 * self.loss), "point")
            luck = "" if self.luck is None else f" and luck gave {round(100 * self.luck):+}"
            scope = "as far as is known" if left_out else "by estimate"
            parts.append(f"{scope}, play cost {cost}{luck}")
        return f"<Report: {'; '.join(parts)}>"


def known_total(figures: Sequence[float | None]) -> float | None:
    known = [figure for figure in figures if figure is not None]
    return sum(known, 0.0) if known or not figures else None


def report(line: Sequence[Node]) -> Report:
    """`reporting` all at once, with a progress bar if it takes a while."""
    share_done = 0.0

    def note(done: int, total: int) -> None:
        nonlocal share_done
        share_done = done / total

    return with_progress(reporting(line, note), "Judging", lambda: share_done)


def reporting(
    line: Sequence[Node], on_progress: Callable[[int, int], None] | None = None
) -> Sliced[Report]:
    """The report on a line of nodes, in short slices. Decisions judged lately cost no time.

    Before each decision, `on_progress` is told how many are done and how many there are.
    """
    stretches, decisions = stretches_of(line), list[Decision]()
    start = end = (yield from odds_of(line[0].position.masked())).chance
    for stretch in stretches:
        if on_progress:
            on_progress(len(decisions), len(stretches))
        decision, end = yield from _judged(stretch, is_last=stretch is stretches[-1])
        decisions.append(decision)
    return Report(decisions, start, end)


def judging(node: Node) -> Sliced[Decision | None]:
    """The last decision on the way to a node, as far as it has got there. None at the start."""
    if node.parent is None:
        return None
    stretch = [node]
    while (parent := stretch[0].parent) and (len(stretch) == 1 or not ends_a_decision(stretch[0])):
        stretch.insert(0, parent)
    return (yield from _judged(stretch, is_last=True))[0]


def ends_a_decision(node: Node) -> bool:
    """Whether the move to a node showed a new card."""
    if not (node.parent and node.move):
        return False
    return node.move.is_deal or _face_down(node.position) < _face_down(node.parent.position)


def grade_of(loss: float) -> Grade | None:
    shown = round(loss, 2)  # so that a cost shown as 20 points has the grade of 20
    return next((grade for grade, least in THRESHOLDS.items() if shown >= least), None)


def stretches_of(line: Sequence[Node]) -> list[list[Node]]:
    """The nodes of each decision. Each begins with the node that the one before ends in."""
    stretches = [[line[0]]]
    for node in line[1:]:
        stretches[-1].append(node)
        if ends_a_decision(node):
            stretches.append([node])
    return [stretch for stretch in stretches if len(stretch) > 1]


def _judged(stretch: list[Node], is_last: bool) -> Sliced[tuple[Decision, float | None]]:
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
