"""Where on a line of play the win was lost.

Before a winnable position all were winnable, and after a lost one all are lost. A search that
runs out says nothing of its neighbours: the solver often wins a later position all the same.
"""

from __future__ import annotations

from collections.abc import Generator
from dataclasses import dataclass
from typing import Final

from ..common.errors import whole_number
from ..common.slices import with_progress
from ..engine.errors import IllegalMoveError
from ..engine.lines import positions_along, straightened
from ..engine.moves import Move, MoveList, SolverMoves
from ..engine.position import Position
from . import Verdict, solving

_MOST_SECOND_TRIES: Final = 30
_CLOSER_LOOK: Final = 10  # times the budget, for the positions that decide what the review says
_MOVES_IN_A_SLICE: Final = 1000

Slices = Generator[None, None, None]


@dataclass(frozen=True, repr=False)
class Review:
    """The solver's verdicts on a line of play. It blames a move only with a proof.

    Attributes:
        moves: The line that was played.
        last_winnable: The number of moves before the last position that the solver won, or None.
        first_unwinnable: The same for the first that it proved lost. Any between are "unknown".
        winning_line: A win from `last_winnable`, replayed through the engine.
    """

    moves: list[Move]
    last_winnable: int | None
    first_unwinnable: int | None
    winning_line: list[Move]

    @property
    def verdicts(self) -> list[Verdict]:
        """The verdict on the start, and after each move: `verdicts[n]` is after `n` moves."""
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
        if lost and self.lost_at:
            played = f"move {lost} ({self.moves[lost - 1]})"
            return f"{played} lost the win; {self.better_move} would have kept it"
        ending = "" if lost is None else f"; the game is lost for certain after move {lost}"
        if last is None:
            return f"the solver is not sure that the game could be won from the start{ending}"
        winnable = f"the game was winnable {f'after move {last}' if last else 'at the start'}"
        return f"{winnable}, but the solver is not sure after move {last + 1}{ending}"

    def __repr__(self) -> str:
        return f"<Review: {self}>"


def review(start: Position, moves: list[Move], nodes: int | None) -> Review:
    """With `nodes` as None, each search has the solver's usual time limit instead."""
    nodes = None if nodes is None else whole_number("nodes", nodes, 1)
    return with_progress(reviewing(start, moves, nodes), "Reviewing")


def reviewing(
    start: Position, moves: list[Move], nodes: int | None = 100_000, known: Review | None = None
) -> Generator[None, None, Review]:
    """Review a line in slices. `known` holds what has been shown about the same line already."""
    line = _Line(start, moves)
    yield from line.replay()
    if known and known.last_winnable is not None:
        line.note_win(known.last_winnable, known.winning_line)
    if known and known.first_unwinnable is not None:
        line.note_loss(known.first_unwinnable)
    yield from _bisect_for_a_loss(line, nodes)
    yield from _scan_for_a_win(line, nodes)
    yield from _look_closer(line, nodes and nodes * _CLOSER_LOOK)
    return line.review()


def way_back(position: Position, move: Move) -> Move | None:
    """The legal move that takes this one back. Without one, no line returns to the position."""
    if move.is_deal:
        return None
    after, back = position.after(move), Move(move.target, move.source, move.count)
    try:
        return back if after.after(back) == position else None
    except IllegalMoveError:
        return None


def _bisect_for_a_loss(line: _Line, nodes: int | None) -> Slices:
    """Proofs get easier towards the end of a game, so start there."""
    unproved, probe = line.won, line.lost - 1
    while unproved + 1 < line.lost:
        yield from line.judge(probe, nodes)
        unproved = max(line.won, probe if probe < line.lost else unproved)
        probe = (unproved + line.lost) // 2


def _scan_for_a_win(line: _Line, nodes: int | None) -> Slices:
    """Go back through the positions in doubt, since a win settles all those before it."""
    # Moves that can be taken back change no verdict, so one position stands for a run of them.
    for index in reversed(line.in_doubt):
        if index == len(line.moves) or not line.ways_back[index]:
            yield from line.judge(index, nodes)
    # Yet the beam may miss a win from that one, and find it from a neighbour.
    for index in reversed(line.in_doubt[:_MOST_SECOND_TRIES]):
        yield from line.judge(index, nodes)


def _look_closer(line: _Line, nodes: int | None) -> Slices:
    """Try harder to settle the move after the last win, and then how the game stands now."""
    while line.in_doubt:
        index = line.in_doubt[0]
        yield from line.judge(index, nodes)
        if index in line.in_doubt:
            break
    yield from line.judge(len(line.moves), nodes)


class _Line:
    """A line under review. Positions up to `won` are winnable, and those from `lost` are not."""

    def __init__(self, start: Position, moves: list[Move]) -> None:
        self.moves, self.positions = moves, [start]
        self.ways_back: list[Move | None] = []  # for each move
        self.won, self.lost = -1, len(moves) + 1
        self._winning_line: list[Move] = []
        self._last_visit = {start: 0}
        self._tried: set[tuple[Position, int | None]] = set()

    @property
    def in_doubt(self) -> range:
        return range(self.won + 1, self.lost)

    def replay(self) -> Slices:
        for number, move in enumerate(self.moves, start=1):
            self.ways_back.append(way_back(self.positions[-1], move))
            self.positions.append(self.positions[-1].after(move))
            self._last_visit[self.positions[-1]] = number
            if number % _MOVES_IN_A_SLICE == 0:
                yield

    def judge(self, index: int, nodes: int | None) -> Slices:
        position = self.positions[index]
        if index not in self.in_doubt or (position, nodes) in self._tried:
            return
        solution = yield from solving(position, nodes=nodes)
        self._tried.add((position, nodes))
        if solution.verdict is Verdict.WINNABLE:
            self.note_win(index, solution.moves)
        elif solution.verdict is Verdict.UNWINNABLE:
            self.note_loss(index)
        yield

    def note_win(self, index: int, win: list[Move]) -> None:
        """The win also holds where the player met it again, and after moves with a way back."""
        while index > self.won:
            self.won, retreat = index, []
            while self.won < len(self.moves) and (back := self.ways_back[self.won]):
                self.won += 1
                retreat.append(back)
            win, end = straightened(self.positions[self.won], retreat[::-1] + win)
            if not end.is_won:
                raise AssertionError("the review's line does not win when the engine replays it")
            self._winning_line = win
            passed = enumerate(positions_along(self.positions[self.won], win))
            index, skipped = max((self._last_visit.get(at, -1), step) for step, at in passed)
            win = win[skipped:]

    def note_loss(self, index: int) -> None:
        """A position that can be reached again from a lost one is lost too."""
        while index and self.ways_back[index - 1]:
            index -= 1
        self.lost = index

    def review(self) -> Review:
        won, lost = self.won, self.lost
        return Review(
            MoveList(self.moves),
            None if won < 0 else won,
            None if lost > len(self.moves) else lost,
            SolverMoves(self._winning_line),
        )
