"""The chance of winning move by move, from one new card to the next.

Nothing new is seen on the way, so the true chance can only fall. A fresh search at each move does
not know that: it may miss the very plan that is being played. So the best plan is carried along,
and a search is made only after a move that gives it up.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final, NamedTuple

from ...common.slices import Cached, Sliced
from ...engine.chance import without_column_order
from ...engine.errors import IllegalMoveError
from ...engine.lines import positions_along, straightened
from ...engine.moves import DEAL, Move
from ...engine.position import Position
from ...solver.review import way_back
from ..planning.no_cycles import disorder
from ..planning.shortening import way_to
from .chances import Line, best_line, is_finished, odds_after, odds_of
from .odds import Basis, Odds

_DETOUR: Final = 6  # moves that another way to a plan's table may be longer


class Prospect(NamedTuple):
    """What can still be had after some moves."""

    odds: Odds
    plan: Line  # the way to it, which may begin by taking moves back
    given_up: Line | None = None  # the plan before the last move; None if that move cost nothing


def prospects(seen: Position, moves: Sequence[Move]) -> Sliced[list[Prospect]]:
    """One for a masked position, and one after each move. Only the last may show a new card.

    None depends on the moves after it.
    """
    best, positions = (yield from best_line(seen)), positions_along(seen, moves)
    rest_of_best = {at: best[i:] for i, at in enumerate(positions_along(seen, best)[:-1])}
    found = [Prospect((yield from odds_of(seen)), best)]
    for made, move in enumerate(moves, 1):
        (odds, plan, _), before, here = found[-1], positions[made - 1], positions[made]
        plan, rest = yield from _carried(before, rest_of_best.get(before, plan), move)
        if here in rest_of_best:
            found.append(Prospect(found[0].odds, rest_of_best[here]))
        elif odds.chance == 0 or (rest is not None and odds.chance is not None):
            found.append(Prospect(odds, rest or ()))
        else:
            odds, rest = yield from _searched((seen, seen.done, tuple(moves[:made]), rest or plan))
            found.append(Prospect(odds, rest, given_up=plan))
    return found


def lowest(found: Sequence[Prospect]) -> Odds:
    """The odds after the last move, where no figure may rise above an earlier one."""
    odds = found[-1].odds
    for earlier in reversed(found):
        if odds.chance and 0 < (earlier.odds.chance or 0) < odds.chance:
            odds = Odds(earlier.odds.chance, Basis.ESTIMATED)
    return odds


def _carried(before: Position, plan: Line, move: Move) -> Sliced[tuple[Line, Line | None]]:
    """The plan, and a way to its table after the move. That way proves the move harmless."""
    if plan[:1] == (move,):
        return plan, plan[1:]
    if back := way_back(before, move):
        return plan, plan and (back, *plan)
    return (yield from _rejoined((before, plan, move))) if plan else ((), None)


@Cached
def _rejoined(question: tuple[Position, Line, Move]) -> Sliced[tuple[Line, Line | None]]:
    before, plan, move = question
    deal = (DEAL,) * plan[-1].is_deal
    here, goal = before.after(move), positions_along(before, plan[: len(plan) - len(deal)])[-1]
    if len(direct := straightened(before, plan)[0]) < len(plan):
        plan = tuple(direct)
    if plan[:1] == (move,):
        return plan, plan[1:]
    if move.is_deal:
        return plan, () if deal and _is_alike(before, goal) else None
    if disorder(here) < disorder(goal):
        return plan, None
    way = yield from way_to(here, goal, len(plan) + _DETOUR)
    if way is None or not _is_alike(positions_along(here, way)[-1], goal):
        return plan, None
    return plan, (*way, *deal)


@Cached
def _searched(question: tuple[Position, str, Line, Line]) -> Sliced[tuple[Odds, Line]]:
    """The best that follows some moves: what a search finds there, or else the old plan's moves.

    Each is judged as one plan from the start, so that it keeps its figure when it is played.
    """
    seen, _, moves, old_plan = question
    here = positions_along(seen, moves)[-1]
    if is_finished(seen, moves):
        return (yield from odds_after(seen, moves)), ()
    odds, best = (yield from odds_of(here)), (yield from best_line(here))
    if odds.basis is not Basis.ESTIMATED or not (best and is_finished(here, best)):
        return odds, best
    weighed = []
    for plan in dict.fromkeys([best, _as_far_as_new_card(here, old_plan) or best]):
        weighed.append(((yield from odds_after(seen, moves + plan)), plan))
    return max(weighed, key=lambda each: each[0].chance or 0)


def _as_far_as_new_card(start: Position, plan: Line) -> Line:
    """Empty if the moves are not legal here, or show no new card."""
    try:
        return next((plan[:n] for n in range(1, len(plan) + 1) if is_finished(start, plan[:n])), ())
    except IllegalMoveError:
        return ()


def _is_alike(one: Position, other: Position) -> bool:
    return without_column_order(one) == without_column_order(other)
