"""Shares a budget between ever wider passes of the beam and the complete search."""

from __future__ import annotations

import math
import time
from collections.abc import Generator
from itertools import count
from typing import Final

from ..engine.moves import Move
from ..engine.position import Position
from .beam import BeamPass, LayerSummary, Settings
from .cost import profile_for
from .layers import Reach
from .lines import straightened
from .proof import TooManyPositionsError, prove
from .solution import Solution, Verdict

SLICE_SECONDS: Final = 0.03  # a slice ends with the step that passes this
MOST_WIDTH: Final = 6000  # wider would cost too much memory, and too much time for one step
_FIRST_WIDTH: Final = {1: 12, 2: 24}  # by suits; otherwise:
_FIRST_WIDTH_OTHERWISE: Final = 48

Steps = Generator[int, None, None]


class Schedule:
    """One search of a position whose cards are all known."""

    def __init__(
        self, position: Position, seconds: float | None, nodes: int | None, shorten: bool
    ) -> None:
        self._position, self._shorten = position, shorten
        self._most_seconds = math.inf if seconds is None else seconds
        self._most_nodes = math.inf if nodes is None else nodes
        self.nodes, self.seconds = 0, 0.0
        self._verdict, self._moves = Verdict.UNKNOWN, list[Move]()
        self._proof: Generator[int, None, list[Move] | None] | None = prove(position)
        self._is_settled = False  # by the complete search: nothing is left to find
        self._width = 0
        self._layers = list[LayerSummary]()

    @property
    def share_spent(self) -> float:
        return min(max(self.seconds / self._most_seconds, self.nodes / self._most_nodes), 1.0)

    def slices(self) -> Generator[None, None, Solution]:
        """Search, pausing after each slice. Only the time spent inside counts."""
        steps = self._steps()
        resumed, earlier = time.perf_counter(), 0.0
        for size in steps:
            self.seconds = earlier + time.perf_counter() - resumed
            if self.seconds >= self._most_seconds or self.nodes + size > self._most_nodes:
                break
            self.nodes += size
            if self.seconds - earlier >= SLICE_SECONDS:
                yield
                resumed, earlier = time.perf_counter(), self.seconds
        steps.close()
        self._proof = None
        self.seconds = earlier + time.perf_counter() - resumed
        return Solution(
            self._verdict, self._moves, self.nodes, self.seconds, self._width, self._layers
        )

    def _steps(self) -> Steps:
        if self._position.is_won:
            self._verdict = Verdict.WINNABLE
            return
        suits = len(set(self._position.sets))
        width: float = _FIRST_WIDTH.get(suits, _FIRST_WIDTH_OTHERWISE)
        for attempt in count():
            nodes_before = self.nodes
            was_crowded = yield from self._run_beam(self._settings(attempt, width))
            if self._moves and not self._shorten:
                return
            # A beam with room to spare has seen most of what there is, so a proof is near.
            spent = self.nodes - nodes_before
            yield from self._run_proof(spent // 40 if was_crowded else 4 * spent + 1000)
            if self._is_settled:
                return
            if was_crowded:
                width = min(width * (6 if self._moves else 2.5), 3 * MOST_WIDTH)

    def _settings(self, attempt: int, width: float) -> Settings:
        # Once passes can get no wider, they must differ in some other way.
        shake = attempt if width == 3 * MOST_WIDTH and not self._moves else 0
        if self._moves:
            width = min(width, self._affordable_width())
        return Settings(
            width=int(min(width, MOST_WIDTH)),
            profile=profile_for(self._position, short=bool(self._moves)),
            patience=4 if self._moves else min(6 + 2 * attempt, 16),
            reach=(Reach.WHOLE_RUNS, Reach.SPLITS)[attempt % 2 == 0 and attempt > 0],
            shake=shake,
            fewer_moves_than=len(self._moves) or None,
        )

    def _affordable_width(self) -> float:
        """The widest pass that is likely to end within the budget."""
        nodes_left = self._most_nodes - self.nodes
        if nodes_left == math.inf:  # a node budget must not depend on the clock
            nodes_left = (self._most_seconds - self.seconds) * self.nodes / self.seconds
        return max(nodes_left / (len(self._moves) + 20), 8)

    def _run_beam(self, settings: Settings) -> Generator[int, None, bool]:
        beam = BeamPass(self._position, settings)
        if not self._moves:
            self._width, self._layers = settings.width, beam.summary
        line = yield from beam.run()
        if line is not None and not 0 < len(self._moves) <= len(line):
            self._accept(line)
            self._width, self._layers = settings.width, beam.summary
        return beam.was_crowded

    def _run_proof(self, nodes: int) -> Steps:
        until = self.nodes + nodes
        try:
            while self._proof and self.nodes < until:
                yield next(self._proof)
        except TooManyPositionsError:
            self._proof = None
        except StopIteration as end:
            self._is_settled = True
            if end.value is None:
                self._verdict = Verdict.UNWINNABLE
            else:
                self._accept(end.value)

    def _accept(self, line: list[Move]) -> None:
        moves, end = straightened(self._position, line)
        if not end.is_won:
            raise AssertionError("the solver's line does not win when the engine replays it")
        self._verdict, self._moves = Verdict.WINNABLE, moves
