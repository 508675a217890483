"""What the graded projects' notebooks import. It holds no answer and no hidden case.

A notebook's names belong to the student, so a test cell takes all that it needs from here.
"""

from ..search.classics.tic_tac_toe import LINES, winner
from .given import ROADS, Noughts, Trip
from .requirements import (
    expect,
    hidden_deals,
    hidden_seed,
    require,
    require_fair,
    require_sound,
    some_gambles,
    some_positions,
    supervised,
)
from .scales import leaves_read, nodes_expanded, points, win_rate

__all__ = [
    "LINES",
    "ROADS",
    "Noughts",
    "Trip",
    "expect",
    "hidden_deals",
    "hidden_seed",
    "leaves_read",
    "nodes_expanded",
    "points",
    "require",
    "require_fair",
    "require_sound",
    "some_gambles",
    "some_positions",
    "supervised",
    "win_rate",
    "winner",
]
