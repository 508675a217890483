"""The chance of winning move by move, from one new card to the next.

Nothing new is seen on the way, so the true chance can only fall. A fresh search at each move does
not know that: it may miss the very plan that is being played. So the best plan is carried along,
and a search is made only after a move that gives it up.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final, NamedTuple

from ...common.slices import Cached, Sliced
from ...engine.chance import is_turning, without_column_order
from ...engine.errors import IllegalMoveError
from ...engine.lines import positions_along, straightened
from ...engine.moves import DEAL, Move
from ...engine.position import Position
from ...solver.review import way_back
from ..exact import exactly
from ..model.calibration import LEAST
from ..planning.no_cycles import disorder
from ..planning.shortening import way_to
from .chances import Line, best_line, is_finished, odds_after, odds_of
from .odds import Basis, Odds

_DETOUR: Final = 6  # moves that another way to a plan's table may be longer

# The finished sets tell the kind of game, and equal positions may differ in them.
_Question = tuple[Position, tuple[str, ...], Line]


class Prospect(NamedTuple):
    """What can still be had after some moves."""

    odds: Odds
    plan: Line  # the way to it, which may begin by taking moves back
    given_up: Line = ()  # the plan before the last move, unless that move is proved to keep it


def prospects(seen: Position, moves: Sequence[Move]) -> Sliced[list[Prospect]]:
    """One for a masked position, and one after each move. Only the last may show a new card.

    None depends on the moves after it.
    """
    best, positions = (yield from best_line(seen)), positions_along(seen, moves)
    rest_of_best = {at: best[i:] for i, at in enumerate(positions_along(seen, best)[:-1])}
    found = [Prospect((yield from odds_of(seen)), best)]
    for made, move in enumerate(moves, 1):
        (odds, plan, _), before, here = found[-1], positions[made - 1], positions[made]
        back = way_back(before, move)
        plan, rest = yield from _carried(before, plan, move, back)
        # An exact chance counts on seeing an exposed ??, which a plan does not wait for.
        is_kept = rest is not None and odds.chance is not None and not is_turning(seen)
        if back or is_kept or odds.chance == 0:
            found.append(Prospect(odds, rest_of_best.get(here, rest or ())))
        elif odds.chance == LEAST and not (plan or is_finished(before, [move])):
            # The widest search found no way on from an earlier position. Only a proof adds to that.
            exact = yield from exactly(here)
            odds = Odds(float(exact.chance), Basis.EXACT) if exact else odds
            found.append(Prospect(odds, exact.moves if exact else ()))
        else:
            question = seen, seen.done, tuple(moves[:made])
            odds, best_now = yield from _searched((question, rest or plan))
            found.append(Prospect(odds, best_now, given_up=plan if rest is None else ()))
    return found


def odds_of_line(seen: Position, moves: Sequence[Move]) -> Sliced[Odds]:
    """The odds of legal moves, and of the best that can follow if they stop short of a card."""
    if is_finished(seen, moves):
        return (yield from _finished((seen, seen.done, tuple(moves))))
    return lowest((yield from prospects(seen, moves)))


def lowest(found: Sequence[Prospect]) -> Odds:
    """The odds after the last move, where no figure may rise above an earlier one."""
    odds = found[-1].odds
    for earlier in reversed(found):
        if odds.chance and 0 < (earlier.odds.chance or 0) < odds.chance:
            odds = Odds(earlier.odds.chance, Basis.ESTIMATED)
    return odds


def _carried(
    before: Position, plan: Line, move: Move, back: Move | None
) -> Sliced[tuple[Line, Line | None]]:
    """The plan, and a way to its table after the move. That way proves the move harmless."""
    if plan[:1] == (move,):
        return plan, plan[1:]
    if back:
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
def _searched(question: tuple[_Question, Line]) -> Sliced[tuple[Odds, Line]]:
    """The best that follows some moves: what a search finds there, or else the old plan's moves.

    Each is judged as one plan from the start, so that it keeps its figure when it is played.
    """
    (seen, _, moves), old_plan = question
    here = positions_along(seen, moves)[-1]
    if is_finished(seen, moves):
        return (yield from odds_of_line(seen, moves)), ()
    odds, best = (yield from odds_of(here)), (yield from best_line(here))
    if odds.basis is Basis.EXACT:
        return odds, best
    weighed = [] if is_finished(here, best) else [(odds, best)]
    for plan in filter(None, dict.fromkeys(_up_to_a_card(here, each) for each in (best, old_plan))):
        after = yield from odds_of_line(seen, moves + plan)
        # The exact chance of one plan is not that of the position, unless it can't be bettered.
        if after.chance == 1 or after.basis is odds.basis:
            weighed.append((after, plan))
    return max(weighed, key=lambda each: each[0].chance or 0, default=(odds, best))


@Cached
def _finished(question: _Question) -> Sliced[Odds]:
    seen, _, moves = question
    return odds_after(seen, moves)


def _up_to_a_card(start: Position, plan: Line) -> Line:
    """Empty if the moves are not legal here, or show no new card."""
    try:
        return next((plan[:n] for n in range(1, len(plan) + 1) if is_finished(start, plan[:n])), ())
    except IllegalMoveError:
        return ()


def _is_alike(one: Position, other: Position) -> bool:
    return without_column_order(one) == without_column_order(other)
