"""One deal, one player: ask for moves, check them, and say how the game ended."""

import signal
import threading
import time
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple, NoReturn

from ..common.errors import SpiderError
from ..engine.circles import Visits
from ..engine.moves import Move
from ..engine.position import Position, Status
from ..engine.rules import legal_move
from ..formats.text import moves_in
from .starts import Start

Player = Callable[[Position], Any]


class Played(NamedTuple):
    """How one deal went."""

    start: Start
    outcome: str
    reason: str
    moves: list[Move]
    sets: int
    seconds: float


class _GameOver(BaseException):
    """Not an Exception, so that a player's own `except Exception` can't swallow a time-out."""

    def __init__(self, outcome: str, reason: str = "") -> None:
        self.outcome, self.reason = outcome, reason


@dataclass(frozen=True)
class Referee:
    player: Player
    max_moves: int
    patience: int | None

    def play(self, start: Start) -> Played:
        started = time.perf_counter()
        position = start.position
        line: list[Move] = []
        visits = Visits()
        try:
            while True:
                _check_goes_on(position, visits)
                for move in self._ask(position):
                    if len(line) == self.max_moves:
                        raise _GameOver("loop", f"no win in {self.max_moves:,} moves")
                    line.append(_checked(position, move, len(line) + 1))
                    position = position.after(line[-1])
                    if position.is_won:
                        break
        except _GameOver as end:
            seconds = time.perf_counter() - started
            sets = len(position.done) - len(start.position.done)
            return Played(start, end.outcome, end.reason, line, sets, seconds)

    def _ask(self, position: Position) -> list[Any]:
        try:
            with _time_limit(self.patience):
                answer = self.player(position.masked())
                moves = list(islice(_moves_in(answer), self.max_moves + 1))
        except (Exception, SystemExit) as error:
            raise _GameOver("error", _described(error)) from None
        if not moves:
            raise _GameOver("resigned", "the player gave no move")
        return moves


def _check_goes_on(position: Position, visits: Visits) -> None:
    status = position.status
    if status is Status.WON:
        raise _GameOver("won")
    if status is Status.STUCK:
        raise _GameOver("stuck", "no legal move is left")
    if reason := visits.add(position):
        raise _GameOver("loop", reason)


def _moves_in(answer: Any) -> Iterable[Any]:
    if getattr(answer, "moves", answer) is None:
        return []
    try:
        return moves_in(answer)
    except SpiderError as error:
        raise _GameOver("illegal", str(error)) from None


def _checked(position: Position, move: Any, number: int) -> Move:
    try:
        return legal_move(position, move)
    except SpiderError as error:
        raise _GameOver("illegal", f"move {number} ({move!s:.30}): {error}") from None


def _described(error: BaseException) -> str:
    place = traceback.extract_tb(error.__traceback__)[-1]
    message = "".join(traceback.format_exception_only(error)).strip()
    if len(message) > 300:  # the cause may come last
        message = f"{message[:100]} … {message[-200:]}"
    return f"{message} (in {place.name}, line {place.lineno})"


def can_limit_time() -> bool:
    """Whether `patience` has an effect here. It needs a signal that nobody else is using."""
    return (
        hasattr(signal, "setitimer")
        and threading.current_thread() is threading.main_thread()
        and signal.getsignal(signal.SIGVTALRM) == signal.SIG_DFL
    )


@contextmanager
def _time_limit(seconds: int | None) -> Iterator[None]:
    """End an endless loop, where there are signals. It counts CPU time, so load changes nothing."""
    if seconds is None or not can_limit_time():
        yield
        return

    def give_up(*_: object) -> NoReturn:
        raise _GameOver("loop", f"no answer in {seconds} s of processor time")

    signal.signal(signal.SIGVTALRM, give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds, 1)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, signal.SIG_DFL)
