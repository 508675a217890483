"""Where on a line of play the win was lost.

Before a winnable position all were winnable, and after a lost one all are lost, so a few
searches settle a whole line.
"""

from __future__ import annotations

from collections.abc import Generator
from dataclasses import dataclass

from ..engine.moves import Move
from ..engine.position import Position
from . import Verdict, solving
from .lines import positions_along
from .progress import with_progress


@dataclass(frozen=True, repr=False)
class Review:
    """The solver's verdicts on a line of play.

    `verdicts[n]` is for the position after `n` moves, so `verdicts[0]` is for the start.
    `last_winnable` and `first_unwinnable` are such counts too, or None where there is no such
    position; any between them are "unknown". `winning_line` wins from `last_winnable`.
    """

    moves: list[Move]
    last_winnable: int | None
    first_unwinnable: int | None
    winning_line: list[Move]

    @property
    def verdicts(self) -> list[Verdict]:
        """The verdict on the start, and after each move."""
        total = len(self.moves) + 1
        winnable = 0 if self.last_winnable is None else self.last_winnable + 1
        lost = 0 if self.first_unwinnable is None else total - self.first_unwinnable
        return (
            [Verdict.WINNABLE] * winnable
            + [Verdict.UNKNOWN] * (total - winnable - lost)
            + [Verdict.UNWINNABLE] * lost
        )

    @property
    def lost_at(self) -> int | None:
        """The number, from 1, of the move that provably lost the win; None without such proof."""
        is_proved = self.last_winnable is not None and self.first_unwinnable is not None
        return self.first_unwinnable if is_proved and Verdict.UNKNOWN not in self.verdicts else None

    @property
    def better_move(self) -> Move | None:
        """A move that keeps the win at `last_winnable`; None if the line still has it."""
        return self.winning_line[0] if self.last_winnable not in (None, len(self.moves)) else None

    def __str__(self) -> str:
        last, lost = self.last_winnable, self.first_unwinnable
        if last == len(self.moves):
            return "the game can still be won" if self.winning_line else "the game is won"
        if lost == 0:
            return "the game could not be won from the start"
        ending = "" if lost is None else f"; lost for certain after move {lost}"
        if last is None:
            return f"no win was found, even from the start{ending}"
        played, better = f"move {last + 1} ({self.moves[last]})", self.better_move
        if self.lost_at:
            return f"{played} lost the win; {better} would have kept it"
        return f"winnable until {played}, where {better} would have kept the win{ending}"

    def __repr__(self) -> str:
        return f"<Review: {self}>"


def review(start: Position, moves: list[Move], nodes: int) -> Review:
    return with_progress(reviewing(start, moves, nodes), "Reviewing")


def reviewing(
    start: Position, moves: list[Move], nodes: int = 100_000
) -> Generator[None, None, Review]:
    """Review a line in slices, by bisection: for the last win, then for the first proved loss."""
    positions = [start]
    for first in range(0, len(moves), 2000):
        positions += positions_along(positions[-1], moves[first : first + 2000])[1:]
        yield
    winnable, lost, end = -1, len(positions), len(positions) - 1
    winning_line: list[Move] = []
    unknown: set[int] = set()
    while True:
        below, above = min(unknown, default=lost), max(unknown, default=winnable)
        if winnable + 1 < below:
            probe = end if below > end else (winnable + below) // 2
        elif above + 1 < lost:
            probe = (above + lost) // 2
        else:
            break
        solution = yield from solving(positions[probe], nodes=nodes)
        if solution.verdict is Verdict.WINNABLE:
            winnable, winning_line = probe, solution.moves
            # Where the player went on as the solver would, the win was kept.
            while winning_line and moves[winnable : winnable + 1] == winning_line[:1]:
                winnable, winning_line = winnable + 1, winning_line[1:]
        elif solution.verdict is Verdict.UNWINNABLE:
            lost = probe
        else:
            unknown.add(probe)
        unknown = {index for index in unknown if winnable < index < lost}
    return Review(
        moves, None if winnable < 0 else winnable, None if lost > end else lost, winning_line
    )
