"""How hard the hints search. Width costs time, so it is spent only where it wins games."""

from dataclasses import replace
from typing import Final

from ...batch.layers import Reach
from ...engine.position import Position
from ..model.weights import trained_suits
from .beam import Effort

USUAL: Final = Effort(width=200, idle_layers=10, reach=Reach.SPLITS, finalists=80)
# For a second search, by the deals that are left. Late in a game, a missed line can't be made up.
SECOND_WIDTHS: Final = 3000, 1000, 1000, 1000
SECOND_IDLE_LAYERS: Final = 14
# For positions in which those find no plan at all.
EVERY_MOVE: Final = Effort(width=1000, idle_layers=12, reach=Reach.EVERYTHING)
LAST_RESORT: Final = replace(EVERY_MOVE, keeps_cards_to_deal=False)


def second_effort(position: Position) -> Effort | None:
    """A wider search, for a game that is in doubt: late, and with three or four suits in play."""
    deals_left = len(position.stock)
    if deals_left >= len(SECOND_WIDTHS) or trained_suits(position) < 4:
        return None
    return replace(USUAL, width=SECOND_WIDTHS[deals_left], idle_layers=SECOND_IDLE_LAYERS)


def effort_after_a_plan(position: Position) -> Effort:
    """For what follows one given plan: a share of the search that all plans had.

    With less, a player's plan would be charged for a line that only the hint's search can see.
    """
    search = second_effort(position) or USUAL
    return replace(search, width=search.width // 4, idle_layers=search.idle_layers - 4)
