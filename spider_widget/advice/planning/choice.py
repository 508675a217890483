"""The scored plans of a position. All advice is read off this one list.

A search makes the plans (`searched_plans`), each is put in the form that a player should see
(`_presentable`), and the best is rehearsed so that advice never circles (`best_plan`).
"""

from __future__ import annotations

import math
from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Final

from ...common.slices import Cached, Sliced, finish
from ...engine.lines import positions_along, turned_columns
from ...engine.moves import Move
from ...engine.position import Position
from ...engine.rules import fewest_cards_to_deal
from ...solver import Verdict, solving
from ..exact import better_plan
from ..measured import as_planned
from ..model.weights import UNIT
from .beam import SURE
from .efforts import EVERY_MOVE, LAST_RESORT, USUAL, second_effort
from .lookahead import looked_ahead
from .no_cycles import rehearsed
from .planner import Candidate, planned
from .reasons import reason_for
from .shortening import shortened
from .tidying import polished, tidied

_SOLVER_NODES: Final = 2_000_000  # several seconds; most positions take a few hundred
_TOP_SCORE: Final = 1 << 40
OPENING: Final = 5  # plans that part later than this offer no choice now: the next hint will


def analysing(position: Position, n: int) -> Sliced[list[Candidate]]:
    """Up to `n` plans that a player would call different, best first, from the cards in sight."""
    seen = position.masked()
    best = yield from best_plan(seen)
    if best is None or n == 1:
        return [best] if best else []
    plans, marks = [best], _marks(seen, best)
    for found in (yield from searched_plans(seen)):
        if found.moves == best.moves:
            continue
        plan = yield from _presentable(seen, found, found.moves)
        if marks.isdisjoint(its_marks := _marks(seen, plan)):
            plans.append(plan)
            marks |= its_marks
        if len(plans) == n:
            break
    return plans


def best_moves(position: Position) -> list[Move] | None:
    """The moves of the best plan, for whoever plays many games and needs no words or chances."""
    plan = finish(best_plan(position.masked()))
    return list(plan.moves) if plan else None


def _marks(start: Position, plan: Candidate) -> set[Hashable]:
    """Plans that share any of these are one plan to a player.

    They are its first few moves, its reason, and the move that turns its card or else its end.
    """
    end, last = positions_along(start, plan.moves)[-1], plan.moves[-1]
    turns_a_card = not last.is_deal and turned_columns(start, end)
    outcome = (last.source, last.target) if turns_a_card else end.columns
    return {plan.moves[:OPENING], reason_for(start, plan.moves), outcome}


@Cached
def best_plan(position: Position) -> Sliced[Candidate | None]:
    """The plan as it was rehearsed, unless a change of mind made its first move a detour.

    That move must stay, since it prevents circles. So the plan that it was made for stands.
    """
    if (both := (yield from rehearsed(position, first_choice))) is None:
        return None
    first, played = both
    if first.value == math.inf or played.moves == first.moves:
        return first
    move, *rest = played.moves
    moves = move, *(yield from shortened(position.after(move), rest))
    direct = yield from shortened(position, moves)
    return replace(played, moves=moves) if len(direct) == len(moves) else first


# Both are cached, because a rehearsal asks about the positions that a player will ask about next.
@Cached
def first_choice(position: Position) -> Sliced[Candidate | None]:
    """The best plan before any rehearsal."""
    tidying, tidy = tidied(position)
    if not (plans := (yield from searched_plans(tidy))):
        return None
    plan = yield from _presentable(position, plans[0], [*tidying, *plans[0].moves])
    if better := (yield from better_plan(position, plan.moves)):
        return replace(
            plan, moves=tuple((yield from shortened(position, better))), score=_TOP_SCORE
        )
    return plan


@Cached
def searched_plans(position: Position) -> Sliced[list[Candidate]]:
    """The best plan of each kind, best first, with the moves that the search made."""
    by_kind: dict[int, Candidate] = {}
    for plan in (yield from _searched(position)):
        by_kind.setdefault(plan.kind, plan)
    return list(by_kind.values())


def _presentable(position: Position, plan: Candidate, moves: Sequence[Move]) -> Sliced[Candidate]:
    """The plan by the tidiest and shortest way. Its end is as good, so its value holds."""
    return replace(plan, moves=tuple((yield from shortened(position, polished(position, moves)))))


def _searched(position: Position) -> Sliced[list[Candidate]]:
    """With nothing hidden, the solver's win. Else the plans of the widest beam that pays."""
    if position.is_won:
        return []
    is_lost = False
    if not position.stock and position.is_known:
        solution = yield from solving(position, nodes=_SOLVER_NODES)
        if solution.verdict is Verdict.WINNABLE:
            return [Candidate(tuple(solution.moves), value=math.inf, score=_TOP_SCORE)]
        is_lost = solution.verdict is Verdict.UNWINNABLE
    position = as_planned(position)
    plans = yield from planned(position, USUAL)
    is_settled = is_lost or (plans and plans[0].value > SURE / UNIT)
    if not is_settled and (second := second_effort(position)):
        plans = (yield from planned(position, second)) or plans
    for effort in [EVERY_MOVE, *([LAST_RESORT] if fewest_cards_to_deal(position) else [])]:
        plans = plans or (yield from planned(position, effort))
    plans = plans and (yield from looked_ahead(position, plans))
    return [replace(plan, value=-math.inf) for plan in plans] if is_lost else plans
