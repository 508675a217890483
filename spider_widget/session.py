"""What cells and tables share: one record, a lock, a clock and listeners."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Final, Literal

from .engine.errors import IllegalMoveError, SpiderError
from .engine.history import Node
from .engine.moves import DEAL, Move
from .engine.position import Position
from .engine.record import Record
from .engine.revealing import cards_by_column, check_nothing_is_buried, reveal
from .engine.rules import legal_move

# A player who makes no move for this long has left the table, and the clock waits.
IDLE_SECONDS: Final = 300.0

Listener = Callable[[], None]


class Session:
    """A game in progress. Every change is made under the lock and then told to the listeners.

    Some hosts run a table's handlers beside a cell. Hold `lock` to read several things at once,
    or to check `version` before acting on what was seen.
    """

    def __init__(self, record: Record) -> None:
        self.record = record
        self.lock = threading.RLock()
        self.version = 0  # rises whenever the current node, its cards or the record change
        self._listeners: list[Listener] = []
        self._running_since: float | None = None

    @property
    def current(self) -> Node:
        return self.record.history.current

    @property
    def position(self) -> Position:
        return self.current.position

    @property
    def line(self) -> list[Node]:
        """From the root through the current node to where redo ends. Not a copy: only read it."""
        return self.record.history._line

    @property
    def clock_is_running(self) -> bool:
        since = self._running_since
        return since is not None and time.monotonic() - since < IDLE_SECONDS

    @property
    def seconds(self) -> float:
        """Time played. The clock starts at the first move and stops at the win."""
        since = self._running_since
        thinking = 0.0 if since is None else min(time.monotonic() - since, IDLE_SECONDS)
        return self.record.seconds + thinking

    def snapshot(self) -> Record:
        """The record with its clock up to date. It shares the history: hold `lock` to read it."""
        return replace(self.record, seconds=self.seconds)

    def subscribe(self, listener: Listener) -> None:
        """Call the listener, with the lock held, after every change."""
        with self.lock:
            self._listeners.append(listener)

    def unsubscribe(self, listener: Listener) -> None:
        with self.lock:
            self._listeners = [other for other in self._listeners if other != listener]

    def move(self, move: Move | str) -> None:
        with self._changing():
            history = self.record.history
            history._goto(history._grow(history.current, _playable(self.position, move)))

    def play(self, moves: Iterable[Move | str], *, as_one_gesture: bool = False) -> None:
        """Play all of the moves or, if one is illegal, none."""
        with self._changing():
            history = self.record.history
            node = history.current
            for index, move in enumerate(_checked_line(node.position, moves)):
                node = history._grow(node, move, joined=as_one_gesture and index > 0)
            history._goto(node)

    def undo(self, *, whole_gesture: bool = False) -> None:
        with self.lock:
            depth = self.current.depth
            if depth == 0:
                raise IllegalMoveError("there is no move to undo")
            while whole_gesture and self.line[depth]._joined:
                depth -= 1
            self.goto(self.line[depth - 1])

    def redo(self, *, whole_gesture: bool = False) -> None:
        with self.lock:
            depth, line = self.current.depth + 1, self.line
            if depth == len(line):
                raise IllegalMoveError("there is no move to redo")
            while whole_gesture and depth + 1 < len(line) and line[depth + 1]._joined:
                depth += 1
            self.goto(line[depth])

    def goto(self, node: Node) -> None:
        """Jump to any node. A jump that takes moves back, however many, counts as one undo."""
        with self._changing():
            history, left = self.record.history, self.current
            history._goto(node)
            if node.depth < left.depth or not history._is_on_line(left):
                self.record.undos += 1

    def reveal(self, where: str | int, card: str | None, correct: bool = False) -> None:
        """Name exposed cards. The record and its nodes stay the same objects; positions change."""
        with self._changing():
            reveal(self.record.history, cards_by_column(self.position, where, card), correct)

    def replace(self, record: Record) -> None:
        """Go on with another game. Listeners can tell by `record is not` the one they knew."""
        with self.lock:
            self.record, self._running_since = record, None
            self.version += 1
            self._notify()

    def count_help(self, kind: Literal["hints", "solves"]) -> None:
        """Note that a hint or the solver was used. Listeners are told; `version` stays."""
        with self.lock:
            setattr(self.record, kind, getattr(self.record, kind) + 1)
            self._notify()

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self.lock:
            yield
            self.record.seconds = self.seconds
            self._running_since = None if self.position.is_won else time.monotonic()
            self.version += 1
            self._notify()

    def _notify(self) -> None:
        for listener in tuple(self._listeners):
            listener()


def _playable(position: Position, move: Move | str) -> Move:
    move = legal_move(position, move)
    if move is DEAL:
        check_nothing_is_buried(position)
    return move


def _checked_line(position: Position, moves: Iterable[Move | str]) -> list[Move]:
    line = []
    for number, move in enumerate(moves, start=1):
        try:
            line.append(_playable(position, move))
        except SpiderError as error:
            raise type(error)(f"move {number} ({move!s:.30}): {error}; none was played") from None
        position = position.after(line[-1])
    return line
