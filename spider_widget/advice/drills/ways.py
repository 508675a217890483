"""The way on from any position of a drill."""

from __future__ import annotations

from ...common.slices import Sliced
from ...engine.lines import positions_along
from ...engine.position import Position
from ..planning.goal_search import Way, way_to
from .drill import Drill


def way_on(drill: Drill, position: Position) -> Sliced[Way]:
    """Whether the goal can still be reached from where moves in a drill have led.

    On the drill's own line, the answer is the rest of that line, at once.
    """
    position = position.masked()
    if drill.is_reached(position):
        return Way([], True)
    if len(position.stock) < len(drill.position.stock):
        return Way(None, True)
    if position in (passed := positions_along(drill.position, drill.moves)):
        return Way(drill.moves[passed.index(position) :], False)
    return (yield from way_to(drill.goal, drill.position, position))
