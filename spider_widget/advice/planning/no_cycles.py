"""Advice that never goes round in circles, though it keeps no memory.

A beam that starts one move further on may prefer another plan, and a player who asks after every
move could then be sent back and forth. So before a plan is given it is rehearsed: the planner is
asked again after each move, as that player would ask, until a move is made that can't be taken
back. What was rehearsed is the advice.

If the rehearsal runs into a circle, the best plan made anywhere on that circle is followed
instead, by every position that leads into the circle. All those positions find the same circle,
so they agree. The mended advice is rehearsed in turn; each round of mending joins or removes
circles, so it comes to an end.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

from ...common.slices import Sliced
from ...engine.cards import RANK_BITS
from ...engine.moves import Move
from ...engine.position import Position
from .planner import Candidate

Advisor = Callable[[Position], Sliced[Candidate | None]]
Circle = dict[Position, Candidate]


def rehearsed(position: Position, advisor: Advisor) -> Sliced[tuple[Candidate, Candidate] | None]:
    """The advisor's plan, mended if need be; and the plan that following first moves comes to."""
    while True:
        played, circle = yield from _follow(position, advisor)
        if not circle:
            first = yield from advisor(position)
            return (first, played) if first and played else None
        advisor = _mended(advisor)


def _follow(position: Position, advisor: Advisor) -> Sliced[tuple[Candidate | None, Circle]]:
    """Follow first moves. Returns the way to progress, or else the circle that was run into."""
    asked: Circle = {}
    line: list[Move] = []
    at_first, plan = disorder(position), None
    while position not in asked:
        # Where the advisor loses sight of all plans, the rest of the last one still stands.
        plan = (yield from advisor(position)) or (plan and replace(plan, moves=plan.moves[1:]))
        if plan is None:
            return None, {}
        asked[position] = plan
        position = position.after(plan.moves[0])
        if disorder(position) < at_first:
            return replace(plan, moves=(*line, *plan.moves)), {}
        line.append(plan.moves[0])
    steps = list(asked.items())
    return None, dict(steps[list(asked).index(position) :])


def _mended(advisor: Advisor) -> Advisor:
    def advise(position: Position) -> Sliced[Candidate | None]:
        _, circle = yield from _follow(position, advisor)
        if circle:
            here = max(circle, key=lambda at: (circle[at].score, -len(circle[at].moves), at))
            best = circle[here]
            for index, move in enumerate(best.moves):
                if here == position:
                    return replace(best, moves=best.moves[index:])
                here = here.after(move)
        return (yield from advisor(position))

    return advise


def disorder(position: Position) -> tuple[int, int, int]:
    """No move raises this, and every move that can't be taken back lowers it."""
    breaks = sum(
        not beneath.face_up or beneath & RANK_BITS != (card & RANK_BITS) + 1
        for column in position.columns
        for beneath, card in pairwise(column)
    )
    return len(position.stock), len(position.sets), breaks
