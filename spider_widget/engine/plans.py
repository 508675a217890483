"""Plans: lines of moves that end as soon as they turn a card, deal or win.

The moves before that teach the player nothing, so the way there does not matter, and nor do its
cycles. Each plan leaves fewer cards hidden, or wins. A game that is played by plans is finite.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import count
from typing import TYPE_CHECKING

from .cards import UNKNOWN
from .effects import gain
from .moves import DEAL, Move

if TYPE_CHECKING:
    from .position import Position


class Plan(list[Move]):
    """A list of moves, with the masked position that they lead to as its `end`."""

    __slots__ = ("end",)

    def __init__(self, moves: Iterable[Move], end: Position) -> None:
        super().__init__(moves)
        self.end = end

    @property
    def moves(self) -> list[Move]:
        """The moves as a plain list, under the name that a hint has for them."""
        return list(self)

    def __str__(self) -> str:
        return " ".join(map(str, self))

    def __repr__(self) -> str:
        return f"<Plan {self}>"


def nearest_plans(start: Position, limit: int | None) -> Iterator[Plan]:
    """The plans that the moves of `limit` positions lead to, or failing those, one way on."""
    asked = count(1)

    def moves_of(position: Position) -> list[Move]:
        return position.legal_moves() if limit is None or next(asked) <= limit else []

    plan = None
    for plan in shortest_plans(start, moves_of):
        yield plan
    if plan is None:  # with a few empty columns to fill, the deal is too deep for the search
        line, end = fill_and_deal(start) or [], start
        for length, move in enumerate(line, 1):
            end = end.after(move)
            if _ends_plan(move, end):
                yield Plan(line[:length], end)
                return


def shortest_plans(start: Position, moves_of: Callable[[Position], list[Move]]) -> Iterator[Plan]:
    """Search breadth first from a masked position, for the shortest line to each end of a plan."""
    frontier, reached = deque([(list[Move](), start)]), {start}
    while frontier:
        line, position = frontier.popleft()
        for move in moves_of(position):
            end = position.after(move)
            if end in reached:
                continue
            reached.add(end)
            if end.is_won:  # then nothing was hidden, so there is no other plan
                yield Plan([*line, move], end)
                return
            if _ends_plan(move, end):
                yield Plan([*line, move], end)
            else:
                frontier.append(([*line, move], end))


def fill_and_deal(position: Position) -> list[Move] | None:
    """Deal, after filling any column that the rules want filled. None if that can't be done.

    Filling may leave a card worse off, so it comes in one answer with the deal.
    """
    line: list[Move] = []
    while position.stock:
        moves = position.legal_moves()
        if moves and moves[-1] is DEAL:
            return [*line, DEAL]
        columns = position.columns
        fills = [m for m in moves if not columns[m.target] and m.count < len(columns[m.source])]
        if not fills:
            break
        line.append(max(fills, key=lambda move: gain(position, move)))
        position = position.after(line[-1])
    return None


def _ends_plan(move: Move, end: Position) -> bool:
    """The target counts too: a set that leaves it may have lain on a face-down card."""
    exposed = end.columns[move.source][-1:], end.columns[move.target][-1:]
    return move.is_deal or (UNKNOWN,) in exposed
