"""Hints. They are made from `position.masked()` alone, so they cannot use a hidden card."""

from __future__ import annotations

from dataclasses import dataclass

from ..engine.errors import whole_number
from ..engine.moves import Move
from ..engine.position import Position, check_position
from ..slices import Sliced, finish
from .analysis import analysing
from .reasons import reason_for


@dataclass(frozen=True, repr=False)
class Hint:
    """A plan: `moves` runs to the next card turned, or through the next deal; `reason` says why."""

    moves: list[Move]
    reason: str

    @property
    def move(self) -> Move:
        """The first move of the plan."""
        return self.moves[0]

    def __str__(self) -> str:
        return f"{' '.join(map(str, self.moves))}: {self.reason}"

    def __repr__(self) -> str:
        return f"<Hint {self}>"


def hint(position: Position) -> Hint | None:
    """The best plan that can be seen, or None if no way forward is found.

    Positions that look the same get the same hint, and following hints never goes in circles.

    >>> from spider_widget import Position
    >>> hint(Position.from_text("ranks: 3\\na: (3S) AS\\nb: 2S"))
    <Hint ab1: Turns a card in column a and joins A♠ to 2♠.>
    """
    return next(iter(best_hints(position, 1)), None)


def best_hints(position: Position, n: int) -> list[Hint]:
    return finish(hinting(position, n))


def hinting(position: Position, n: int) -> Sliced[list[Hint]]:
    """Up to `n` different hints, best first, worked out in short slices."""
    plans = yield from analysing(check_position(position), whole_number("n", n, 1))
    return [Hint(list(plan.moves), reason_for(position, plan.moves)) for plan in plans]
