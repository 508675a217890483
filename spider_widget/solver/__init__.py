"""The solver. It sees every card, and claims only what it has replayed or proved."""

from __future__ import annotations

import math
from numbers import Real

from ..common.errors import SpiderError, switch, whole_number
from ..common.slices import Sliced, with_progress
from ..engine.limits import DEFAULT_SECONDS
from ..engine.position import Position, check_position
from .schedule import Schedule
from .solution import Solution, Verdict

__all__ = ["Solution", "Verdict", "solve", "solving"]


def solve(
    position: Position,
    seconds: float | None = DEFAULT_SECONDS,
    nodes: int | None = None,
    shorten: bool = False,
) -> Solution:
    """Find a win, or prove that there is none, looking at every card.

    A solve that passes two seconds shows its progress, and interrupting it changes nothing.

    Args:
        position: A position in which every card is known.
        seconds: The time limit.
        nodes: The most positions to expand. Given alone, it lifts the time limit, and the answer
            is the same every time.
        shorten: Spend the rest of the budget on a shorter win, which is a higher score.

    >>> from spider_widget import Game
    >>> game = Game(suits=4, seed=1)
    >>> game.play(solve(game.position).moves)
    >>> print(game.status)
    won
    """
    schedule = _schedule(position, seconds, nodes, shorten)
    return with_progress(schedule.slices(), "Solving", lambda: schedule.share_spent)


def solving(
    position: Position,
    seconds: float | None = DEFAULT_SECONDS,
    nodes: int | None = None,
    shorten: bool = False,
) -> Sliced[Solution]:
    """`solve` in short slices: each `next` does one. Drop the generator to give up."""
    return _schedule(position, seconds, nodes, shorten).slices()


def _schedule(
    position: Position, seconds: float | None, nodes: int | None, shorten: bool
) -> Schedule:
    if not check_position(position).is_known:
        raise SpiderError(
            "the solver needs every card, and this position has unknown ones: use "
            "hint(position) for advice, or solve position.sample(seed=1) for one way they may lie"
        )
    if nodes is not None:
        nodes = whole_number("nodes", nodes, 1)
        seconds = None if seconds is DEFAULT_SECONDS else seconds
    is_time = isinstance(seconds, Real) and not isinstance(seconds, bool) and 0 < seconds < math.inf
    if not is_time and (seconds is not None or nodes is None):
        raise SpiderError(f"seconds must be a number above 0, or None with nodes, not {seconds!r}")
    return Schedule(position, seconds, nodes, switch("shorten", shorten))
