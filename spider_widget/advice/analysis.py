"""Which search answers for a masked position, and with how much effort."""

from __future__ import annotations

from collections.abc import Generator
from typing import Final

from ..batch.layers import Reach
from ..engine.position import Position
from ..solver import Verdict, solving
from .beam import Effort
from .lookahead import foreseen
from .memo import Remembering
from .planner import Plan, planned
from .shortening import shortened
from .tidying import polished, tidied

# Each is tried only if those before it found nothing.
EFFORTS: Final = (
    Effort(width=200, patience=10, reach=Reach.SPLITS),
    Effort(width=1000, patience=12, reach=Reach.EVERYTHING),
    Effort(width=1000, patience=12, reach=Reach.EVERYTHING, keeps_cards_to_deal=False),
)
_SOLVER_NODES: Final = 2_000_000  # several seconds; most positions take a few hundred
WIN: Final = 1 << 40  # above any other plan's score


@Remembering  # rehearsing a plan asks about the very positions that a player will ask about next
def plans_for(position: Position) -> Generator[None, None, list[Plan]]:
    """Plans that differ in what they gain, best first. They depend on the position alone."""
    by_gain: dict[int, Plan] = {}
    for plan in (yield from _search(position)):
        by_gain.setdefault(plan.gain, plan)
    return list(by_gain.values())


@Remembering
def best_plan(position: Position) -> Generator[None, None, Plan | None]:
    tidying, tidy = tidied(position)
    plans = yield from plans_for(tidy)
    if not plans:
        return None
    moves = yield from shortened(position, polished(position, [*tidying, *plans[0].moves]))
    return plans[0]._replace(moves=tuple(moves))


def _search(position: Position) -> Generator[None, None, list[Plan]]:
    if position.is_won:
        return []
    if not position.stock and position.is_known:
        solution = yield from solving(position, nodes=_SOLVER_NODES)
        if solution.verdict is Verdict.WINNABLE:
            return [Plan(WIN, tuple(solution.moves))]
    needs_cards = position.stock and not position.deal_on_empty
    for effort in EFFORTS:
        if not effort.keeps_cards_to_deal and not needs_cards:
            break  # it would only repeat the search before it
        if plans := (yield from planned(position, effort)):
            return (yield from foreseen(position, plans))
    return []
