"""Deals that come with a proof of winning."""

from __future__ import annotations

from typing import Final

from ..common.errors import SpiderError
from ..common.slices import Sliced, finish
from ..engine.deals import DealNumber
from ..engine.position import Position
from . import Verdict, solve, solving

_NODES_FOR_A_RANDOM_DEAL: Final = 300_000
_NODES_FOR_A_GIVEN_DEAL: Final = 5_000_000


def drawing_winnable_deal(deal: DealNumber, deal_on_empty: bool) -> Sliced[DealNumber]:
    """This deal if the solver wins it soon, or else another like it."""
    while True:
        solution = yield from solving(deal.position(deal_on_empty), nodes=_NODES_FOR_A_RANDOM_DEAL)
        if solution.verdict is Verdict.WINNABLE:
            return deal
        deal = DealNumber.checked(deal.suits, None, deal.numbering)


def draw_winnable_deal(deal: DealNumber, deal_on_empty: bool) -> DealNumber:
    return finish(drawing_winnable_deal(deal, deal_on_empty))


def require_winnable(position: Position) -> None:
    verdict = solve(position, nodes=_NODES_FOR_A_GIVEN_DEAL).verdict
    if verdict is not Verdict.WINNABLE:
        cause = "it can't be won" if verdict is Verdict.UNWINNABLE else "the solver found no win"
        raise SpiderError(
            f"this game is not known to be winnable: {cause}. "
            "Leave out the seed or position to draw a winnable deal, or leave out winnable=True"
        )
