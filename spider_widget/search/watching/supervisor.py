"""Runs a student's code so that it ends, prints little, and does its own work.

It uses Python's trace hook, as a debugger does. Unlike signals and threads, that works on Windows
and in a browser, and it counts lines, which a busy machine does not change.
"""

import dis
import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, nullcontext, redirect_stderr, redirect_stdout
from functools import lru_cache
from inspect import currentframe
from io import StringIO
from math import inf
from time import process_time
from types import CodeType, FrameType
from typing import Any, Final, TextIO, TypeVar

from .complaints import is_users
from .watcher import Watcher

Outcome = TypeVar("Outcome")

# For code whose few lines each take long. It is processor time, and no right answer comes near it.
MOST_SECONDS = 30
EVENTS_BETWEEN_CLOCKS: Final = 256
MOST_PRINTED: Final = 2_000


class Stopped(BaseException):
    """Ends the student's code from within. Not an `Exception`, so that few loops catch it."""

    def __init__(self, reason: str, if_dropped: Callable[[], None]) -> None:
        super().__init__(reason)
        self.if_dropped = if_dropped

    def __del__(self) -> None:
        self.if_dropped()


class ShortOutput(StringIO):
    """Passes on the start of what is printed. A loop that prints would freeze the page."""

    def __init__(self, stream: TextIO) -> None:
        super().__init__()
        self.stream, self.room = stream, MOST_PRINTED

    @property
    def encoding(self) -> str:  # type: ignore[override]
        return self.stream.encoding

    def write(self, text: str) -> int:
        if self.room >= 0:
            self.stream.write(text[: self.room])
            self.room -= len(text)
            if self.room < 0:
                self.stream.write("\n(The check leaves out the rest of what is printed.)\n")
        return len(text)


@lru_cache(maxsize=256)
def _jumps_to_itself(code: CodeType) -> bool:
    """Python 3.11 tells a tracer of no line in such a loop, as in `while True: pass`."""
    steps = dis.get_instructions(code)
    return any(step.opname == "JUMP_BACKWARD" and step.argval == step.offset for step in steps)


class Supervisor:
    """Holds the trace hook. `barred` holds the functions that the student's code may not call.

    Unless it `is_strict`, it lets the code print all it likes, and has no limit of time.
    """

    def __init__(self, barred: Collection[Any] = (), *, is_strict: bool = True) -> None:
        self.is_strict = is_strict
        self.barred = {id(function.__code__) for function in barred}
        self.output, self.errors = ShortOutput(sys.stdout), ShortOutput(sys.stderr)
        self.is_running = False

    def run(
        self, work: Callable[[], Outcome], most_lines: int, watcher: Watcher | None = None
    ) -> Outcome:
        """Raises `Stopped` once the work has run this many lines of the student's own."""
        self.most_lines, self.lines, self.calls = most_lines, 0, 0
        self.deadline = process_time() + MOST_SECONDS if self.is_strict else inf
        self.watcher = watcher
        self.reason: str | None = None
        debugger = sys.gettrace()
        with (
            self.printing_little() if self.is_strict else nullcontext(),
            watcher.watching() if watcher else nullcontext(),
        ):
            try:
                self.is_running = True
                sys.settrace(self._on_call)
                outcome = work()
            finally:
                self.is_running = False
                sys.settrace(debugger)
        if self.reason:  # it caught the stop in its last line
            raise self.stop(self.reason)
        return outcome

    @contextmanager
    def printing_little(self) -> Iterator[None]:
        with redirect_stdout(self.output), redirect_stderr(self.errors):
            yield

    def stop(self, reason: str) -> Stopped:
        """The exception with which to end the run. The first reason stands."""
        self.reason = self.reason or reason
        return Stopped(self.reason, self._watch_again)

    def _on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        """Runs at every call, the library's too, so it does as little as it can."""
        code = frame.f_code
        if id(code) in self.barred:
            name = code.co_qualname.removesuffix(".__call__")
            raise self.stop(f"it leaves the work to the library's {name}: write that yourself")
        self.calls += 1
        if not self.calls % EVENTS_BETWEEN_CLOCKS:
            self._check_clock()
        is_watched = self.watcher and self.watcher.on_call(frame)
        if is_users(code.co_filename):
            frame.f_trace_opcodes = _jumps_to_itself(code)
        elif is_watched:
            frame.f_trace_lines = False
        else:
            return None
        return self._on_event

    def _on_event(self, frame: FrameType, event: str, argument: object) -> Any:
        if event in ("line", "opcode"):
            self.lines += 1
            if self.reason or self.lines > self.most_lines:
                raise self.stop(f"it has not ended after running {self.most_lines:,} lines")
            if not self.lines % EVENTS_BETWEEN_CLOCKS:
                self._check_clock()
        if self.watcher:
            self.watcher.on_event(frame, event, argument)
        return self._on_event

    def _check_clock(self) -> None:
        if process_time() > self.deadline:
            raise self.stop(f"it has not ended after {MOST_SECONDS} seconds")

    def _watch_again(self) -> None:
        """A bare `except` has dropped the stop, and Python unhooks a tracer that has raised."""
        if not self.is_running or not self.reason:
            return
        frame = currentframe()
        while frame and frame.f_code is not Supervisor.run.__code__:
            if is_users(frame.f_code.co_filename):
                frame.f_trace = self._on_event
            frame = frame.f_back
        sys.settrace(self._on_call)
