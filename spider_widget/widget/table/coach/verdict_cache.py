"""What the solver has found out about one game, kept so that it is not asked twice."""

from __future__ import annotations

from typing import Final, NamedTuple

from ....engine.history import HistoryNode, HistoryTree
from ....engine.lines import positions_along
from ....engine.moves import Move
from ....engine.position import Position
from ....solver import Verdict
from ....solver.review import Review

_MOST_KEPT: Final = 50_000


class _Step(NamedTuple):
    move: Move
    moves_left: int


class VerdictCache:
    """Before a winnable position all were winnable, and after a lost one all are lost."""

    def __init__(self, history: HistoryTree) -> None:
        self._history, self._start = history, history.root.position
        # Each step leads to a position with fewer moves left, so following them ends in a win.
        self._winning: dict[Position, _Step] = {}
        self._reached: set[HistoryNode] = set()  # those whose way from the start is among the steps
        self._lost: set[HistoryNode] = set()
        self._unsure: set[Position] = set()

    def is_about(self, history: HistoryTree) -> bool:
        """False for another game, and for this one once a card in it has been named anew."""
        return history is self._history and history.root.position is self._start

    def note(self, node: HistoryNode, verdict: Verdict, win: list[Move]) -> None:
        if len(self._winning) + len(self._unsure) > _MOST_KEPT + len(self._history):
            self._winning, self._reached, self._unsure = {}, set(), set()
        if verdict is Verdict.UNKNOWN:
            self._unsure.add(node.position)
        elif verdict is Verdict.UNWINNABLE:
            self._lost.add(node)
        else:
            passed = positions_along(node.position, win)
            for index in reversed(range(len(win))):
                self._note_step(passed[index], win[index], passed[index + 1])
            self._note_way_to(node)

    def winning_line(self, position: Position) -> list[Move]:
        """The shortest win that is known; empty if there is none."""
        line = []
        while step := self._winning.get(position):
            line.append(step.move)
            position = position.after(step.move)
        return line

    def verdict(self) -> Verdict | None:
        """The verdict on the current position; None if the solver has yet to be asked."""
        node, winnable_to, lost_from = self._history.current, self.winnable_to(), self.lost_from()
        if winnable_to is not None and node.depth <= winnable_to:
            return Verdict.WINNABLE
        if lost_from is not None and lost_from <= node.depth:
            return Verdict.UNWINNABLE
        return Verdict.UNKNOWN if node.position in self._unsure else None

    def winnable_to(self) -> int | None:
        """The last move of the current line after which the game is known to be winnable."""
        line = self._history.line
        # From the end, since the line may leave the known wins and meet one again later.
        candidates = line[: self.lost_from()] if self._winning else line[-1:]
        for node in reversed(candidates):
            if self._is_winnable(node):
                self._note_way_to(node)
                return node.depth
        return None

    def lost_from(self) -> int | None:
        """The first move of the current line after which the game is proved lost."""
        return min((n.depth for n in self._lost if self._history.is_on_line(n)), default=None)

    def review(self) -> Review:
        """All that is known about the current line."""
        line, last = self._history.line, self.winnable_to()
        win = [] if last is None else self.winning_line(line[last].position)
        return Review([node.move for node in line if node.move], last, self.lost_from(), win)

    def _is_winnable(self, node: HistoryNode) -> bool:
        return node.position.is_won or node.position in self._winning

    def _note_step(self, position: Position, move: Move, after: Position) -> None:
        moves_left = 1 if after.is_won else 1 + self._winning[after].moves_left
        if position not in self._winning or moves_left < self._winning[position].moves_left:
            self._winning[position] = _Step(move, moves_left)

    def _note_way_to(self, node: HistoryNode) -> None:
        """The moves that were played to a winnable position are the start of a win."""
        while node.parent and node.move and node not in self._reached:
            self._note_step(node.parent.position, node.move, node.position)
            self._reached.add(node)
            node = node.parent
