"""Hints. They are made from `position.masked()` alone, so they cannot use a hidden card."""

from __future__ import annotations

from collections.abc import Generator, Hashable
from dataclasses import dataclass

from ..engine.errors import whole_number
from ..engine.lines import positions_along
from ..engine.moves import Move
from ..engine.position import Position, check_position
from ..slices import finish
from .analysis import WIN, best_plan, plans_for
from .model.features import turned_columns
from .no_cycles import steady_line
from .reasons import reason_for
from .shortening import shortened
from .tidying import polished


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


def hinting(position: Position, n: int) -> Generator[None, None, list[Hint]]:
    """Up to `n` different hints, best first, worked out in short slices."""
    seen, n = check_position(position).masked(), whole_number("n", n, 1)
    line = yield from _best_line(seen)
    if not line:
        return []
    hints = {_outcome(seen, line): Hint(line, reason_for(seen, line))}
    for plan in (yield from plans_for(seen)) if n > 1 else []:
        line = yield from shortened(seen, polished(seen, plan.moves))
        reason = reason_for(seen, line)
        if all(reason != other.reason for other in hints.values()):
            hints.setdefault(_outcome(seen, line), Hint(line, reason))
        if len(hints) == n:
            break
    return list(hints.values())


def _best_line(position: Position) -> Generator[None, None, list[Move]]:
    """The line that was rehearsed, unless a change of mind made its first move a detour.

    That move must stay, since it prevents circles. So the plan that it was made for stands.
    """
    plan, line = yield from steady_line(position, best_plan)
    if plan is None:
        return []
    if plan.score == WIN or line == list(plan.moves):
        return list(plan.moves)
    line = line[:1] + (yield from shortened(position.after(line[0]), line[1:]))
    direct = yield from shortened(position, line)
    return line if len(direct) == len(line) else list(plan.moves)


def _outcome(start: Position, line: list[Move]) -> Hashable:
    """The same for plans that a player would not call different."""
    end, last = positions_along(start, line)[-1], line[-1]
    turns_a_card = not last.is_deal and turned_columns(start, end)
    return (last.source, last.target) if turns_a_card else end.columns
