"""What cells and tables share: one record, a lock, a clock and listeners."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, Final, Literal, NamedTuple, Protocol

from .common.interrupts import uninterrupted
from .engine.errors import IllegalMoveError
from .engine.history import HistoryNode
from .engine.lines import playable_line, playable_move, positions_along
from .engine.moves import Move
from .engine.position import Position
from .engine.record import Record
from .engine.revealing import reveal
from .formats.text.card_names import cards_by_column

if TYPE_CHECKING:
    from .advice.review.report import Report

# A player who makes no move for this long has left the table, and the clock waits.
IDLE_SECONDS: Final = 300.0

Listener = Callable[[], None]


class Saver(Protocol):
    """What stores a session's game. It hears of each change before the listeners do."""

    def save_change(self) -> None: ...

    def save_note(self) -> None: ...

    def save_clock(self) -> None: ...

    def save_report(self, report: Report) -> None: ...


class _Clock(NamedTuple):
    seconds: float  # played up to the last change
    since: float  # when that was, by time.monotonic


class Session:
    """A game in progress. Every change is made under the lock and then told to the listeners.

    Some hosts run a table's handlers beside a cell. Hold `lock` to read several things at once,
    or to check `version` before acting on what was seen.

    A change is whole or absent, wherever a KeyboardInterrupt strikes: see `_commit`.
    """

    def __init__(self, record: Record) -> None:
        self.record = record
        self.lock = threading.RLock()
        self.version = 0  # rises whenever the current node, its cards or the record change
        self.saver: Saver | None = None
        self.is_demonstrating = False
        self.is_begun_by_explorer = False  # then the next click on a node may begin another game
        self._listeners: list[Listener] = []
        self._clock: _Clock | None = None
        self._undo_counted_at = -1  # the version after a jump whose gesture has cost its undo
        self._help_used: dict[str, tuple[int, int, int]] = {}  # in the games replaced, by id
        self._advised: dict[Position, Move] = {}  # the solver's answers to this game's cells
        record.history.on_comment = self.set_comment

    @property
    def current(self) -> HistoryNode:
        return self.record.history.current

    @property
    def position(self) -> Position:
        return self.current.position

    @property
    def line(self) -> list[HistoryNode]:
        """From the root through the current node to where redo ends. Not a copy: only read it."""
        return self.record.history.line

    @property
    def clock_stops_in(self) -> float:
        """Seconds until the idle limit; 0 if the clock is not running."""
        clock = self._clock
        return max(clock.since + IDLE_SECONDS - time.monotonic(), 0.0) if clock else 0.0

    @property
    def seconds(self) -> float:
        """Time played. The clock starts at the first move and stops at the win."""
        clock = self._clock
        if clock is None:
            return self.record.seconds
        return clock.seconds + min(time.monotonic() - clock.since, IDLE_SECONDS)

    def save_clock(self) -> None:
        """Store the time since the last move. This is no change: the idle limit draws nearer."""
        with self.lock:
            self.record.seconds = self.seconds
            if self.saver:
                self.saver.save_clock()

    def stop_clock(self) -> None:
        """Let the clock wait for the next move. Listeners are told; `version` stays."""
        with self.lock:
            self.save_clock()
            self._clock = None
            self._tell_listeners()

    def note_report(self, report: Report) -> None:
        """Keep a report on a line of this game: its figures for the statistics, and its drills.

        This is no change, and does nothing unless a table is saving the game.
        """
        with self.lock:
            if saver := self.saver:
                uninterrupted(lambda: saver.save_report(report))

    def snapshot(self) -> Record:
        """The record with its clock up to date. It shares the history: hold `lock` to read it."""
        return replace(self.record, seconds=self.seconds)

    @contextmanager
    def demonstration(self) -> Iterator[None]:
        """For changes that only show a search's line.

        They are no reason to begin saving a game, and the moves of a `goto` are the solver's.
        """
        with self.lock:
            try:
                self.is_demonstrating = True
                yield
            finally:
                self.is_demonstrating = False

    def subscribe(self, listener: Listener) -> None:
        """Call the listener, with the lock held, after every change."""
        with self.lock:
            self._listeners.append(listener)

    def unsubscribe(self, listener: Listener) -> None:
        with self.lock:
            self._listeners = [other for other in self._listeners if other != listener]

    def move(self, move: Move | str, by_solver: bool = False) -> None:
        with self.lock:
            start, line = self.current, [playable_move(self.position, move)]
            self._change(lambda: self._follow(start, line, by_solver=by_solver))

    def play(
        self, moves: Iterable[Move | str], *, as_one_gesture: bool = False, by_solver: bool = False
    ) -> None:
        """Play all of the moves or, if one is illegal, none."""
        with self.lock:
            start, line = self.current, playable_line(self.position, moves)
            self._change(lambda: self._follow(start, line, as_one_gesture, by_solver))

    def undo(self, *, whole_gesture: bool = False) -> None:
        with self.lock:
            depth = self.current.depth
            if depth == 0:
                raise IllegalMoveError("there is no move to undo")
            while whole_gesture and self.line[depth] in self.record.history.joined:
                depth -= 1
            self.goto(self.line[depth - 1])

    def redo(self, *, whole_gesture: bool = False) -> None:
        with self.lock:
            depth, line, joined = self.current.depth + 1, self.line, self.record.history.joined
            if depth == len(line):
                raise IllegalMoveError("there is no move to redo")
            while whole_gesture and depth + 1 < len(line) and line[depth + 1] in joined:
                depth += 1
            self.goto(line[depth])

    def goto(
        self, node: HistoryNode, *, then: Sequence[Move | str] = (), continues: bool = False
    ) -> None:
        """Jump to any node, or to where some legal moves `then` lead from it.

        A gesture that takes moves back, however many, counts as one undo. A jump that `continues`
        belongs to the same gesture as the jump before it, as in a drag of the slider.
        """
        with self.lock:
            record, left, undos = self.record, self.current, self.record.undos
            is_counted = continues and self._undo_counted_at == self.version

            def jump() -> None:
                self._follow(node, then, by_solver=self.is_demonstrating)
                goes_back = self.current.depth < left.depth or not record.history.is_on_line(left)
                if goes_back and not is_counted:
                    record.undos = undos + 1
                if goes_back or is_counted:
                    self._undo_counted_at = self.version + 1

            self._change(jump)

    def reveal(self, where: str | int, card: str | None, correct: bool = False) -> None:
        """Name exposed cards. The record and its nodes stay the same objects; positions change."""
        with self.lock:
            history, cards = self.record.history, cards_by_column(self.position, where, card)
            start = history.root.position

            def name_cards() -> None:
                if history.root.position is start:  # or they were named before an interrupt
                    reveal(history, cards, correct)

            self._change(name_cards)

    def replace(self, record: Record) -> None:
        """Go on with another game. Listeners can tell by `record is not` the one they knew."""

        def swap() -> None:
            self.record.history.on_comment = None
            record.history.on_comment = self.set_comment
            self.record, self._clock, self._advised = record, None, {}
            self.is_begun_by_explorer = False

        with self.lock:
            self.save_clock()
            self._help_used[self.record.id] = self.record.help_used
            record.keep_help(self._help_used.get(record.id, record.help_used))
            self._commit(swap)

    def count_help(self, kind: Literal["hints", "solves"]) -> None:
        """Note that a hint or the solver was used. Listeners are told; `version` stays."""
        with self.lock:
            record, count = self.record, getattr(self.record, kind) + 1

            def note() -> None:
                setattr(record, kind, count)
                self._notify()

            uninterrupted(note)

    def note_advice(self, start: Position, moves: Sequence[Move]) -> None:
        """Count a question to the solver, and remember its line: a cell may play it bit by bit."""
        with self.lock:
            self._advised.update(zip(positions_along(start, moves), moves, strict=False))
            self.count_help("solves")

    def is_advised(self, moves: Iterable[object]) -> bool:
        """Whether these are the very moves that the solver gave from here, and not typed ones."""
        position = self.position
        for move in moves:
            if (advised := self._advised.get(position)) is None or advised is not move:
                return False
            position = position.after(advised)
        return True

    def set_comment(self, node: HistoryNode, text: str) -> None:
        """Comment on a node; "" removes it. Listeners are told; `version` and the clock stay."""
        self._note(lambda: self.record.history.set_comment(node, text))

    def set_reviewed(self, node: HistoryNode | None) -> None:
        """Say which line the review holds on to, by its last node. As a comment, it is no move."""
        with self.lock:
            if node is not self.record.history.reviewed:
                self._note(lambda: setattr(self.record.history, "reviewed", node))

    def _note(self, edit: Callable[[], None]) -> None:
        def edit_and_tell() -> None:
            edit()
            if self.saver:
                self.saver.save_note()
            self._tell_listeners()

        with self.lock:
            uninterrupted(edit_and_tell)

    def _follow(
        self,
        node: HistoryNode,
        moves: Sequence[Move | str],
        joined: bool = False,
        by_solver: bool = False,
    ) -> None:
        history = self.record.history
        for index, move in enumerate(moves):
            node = history.grow(node, move, joined and index > 0, by_solver)
        if by_solver and moves:  # even if it was not asked through this game, it has helped
            self.record.solves = max(self.record.solves, 1)
        history.goto(node)

    def _change(self, edit: Callable[[], None]) -> None:
        """Edit the game in play, and wind its clock."""
        seconds = self.seconds

        def edit_and_wind() -> None:
            edit()
            self.record.seconds = seconds
            self._clock = None if self.position.is_won else _Clock(seconds, time.monotonic())

        self._commit(edit_and_wind)

    def _commit(self, edit: Callable[[], None]) -> None:
        """Make an edit and tell of it. After an interrupt it runs again, so it must allow that."""
        version = self.version + 1

        def edit_and_tell() -> None:
            if self.version < version:
                edit()
                self.version = version
            self._notify()

        uninterrupted(edit_and_tell)

    def _notify(self) -> None:
        if self.saver:
            self.saver.save_change()
        self._tell_listeners()

    def _tell_listeners(self) -> None:
        for listener in tuple(self._listeners):
            listener()
