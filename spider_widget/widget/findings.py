"""What the solver has found out about one game, kept so that it is not asked twice."""

from __future__ import annotations

from bisect import bisect_left
from typing import Final

from ..engine.history import History, Node
from ..engine.moves import Move
from ..engine.position import Position
from ..solver import Verdict

_MOST_KEPT: Final = 50_000


class Findings:
    """Before a winnable position all were winnable, and after a lost one all are lost."""

    def __init__(self, history: History) -> None:
        self._history, self._start = history, history.root.position
        # Following these moves always ends in a win, since none is ever overwritten.
        self._winning: dict[Position, Move] = {}
        self._lost: set[Node] = set()
        self._unsure: set[Position] = set()

    def is_about(self, history: History) -> bool:
        """False for another game, and for this one once a card in it has been named anew."""
        return history is self._history and history.root.position is self._start

    def note(self, node: Node, verdict: Verdict, win: list[Move]) -> None:
        if len(self._winning) + len(self._unsure) > _MOST_KEPT:
            self._winning, self._unsure = {}, set()
        if verdict is Verdict.UNKNOWN:
            self._unsure.add(node.position)
        elif verdict is Verdict.UNWINNABLE:
            self._lost.add(node)
        else:
            steps, position = [], node.position
            for move in win:
                steps.append((position, move))
                position = position.after(move)
            for position, move in reversed(steps):
                self._winning.setdefault(position, move)
            self._note_way_to(node)

    def winning_move(self, position: Position) -> Move | None:
        return self._winning.get(position)

    def verdict(self) -> Verdict | None:
        """The verdict on the current position; None if the solver has yet to be asked."""
        node, lost_from = self._history.current, self.lost_from()
        if self._is_winnable(node):
            self._note_way_to(node)
            return Verdict.WINNABLE
        if lost_from is not None and lost_from <= node.depth:
            return Verdict.UNWINNABLE
        return Verdict.UNKNOWN if node.position in self._unsure else None

    def winnable_to(self) -> int | None:
        """The last move of the current line after which the game is known to be winnable."""
        count = bisect_left(self._history._line, True, key=lambda node: not self._is_winnable(node))
        return count - 1 if count else None

    def lost_from(self) -> int | None:
        """The first move of the current line after which the game is proved lost."""
        return min((n.depth for n in self._lost if self._history._is_on_line(n)), default=None)

    def _is_winnable(self, node: Node) -> bool:
        return node.position.is_won or node.position in self._winning

    def _note_way_to(self, node: Node) -> None:
        way = []
        while node.parent and node.move and not self._is_winnable(node.parent):
            way.append((node.parent.position, node.move))
            node = node.parent
        for position, move in way:
            self._winning.setdefault(position, move)
