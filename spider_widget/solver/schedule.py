"""Shares a budget between ever wider passes of the beam and the complete search."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Generator
from functools import partial
from itertools import count
from typing import Final, NamedTuple

from ..batch.layers import Reach
from ..common.slices import SLICE_SECONDS, Sliced
from ..engine.lines import straightened
from ..engine.moves import Move, SolverMoves
from ..engine.position import Position
from .beam import BeamPass, LayerSummary, Settings
from .cost import profile_for
from .proof import TooManyPositionsError, prove
from .recording import PastPass
from .short_pass import ShortPass
from .solution import Solution, Verdict

MOST_WIDTH: Final = 6000  # wider would cost too much memory, and too much time for one step
_FIRST_WIDTH: Final = {"1 suit": 8, "2 suits": 16}
_FIRST_WIDTH_OTHERWISE: Final = 40
_GROWTH: Final = 2.5
_SHORT_PASSES: Final = 2  # about how many share the budget for shortening
_SAFE_WIDTH: Final = 400  # from which a short pass seldom fails
_USUAL_NODES_A_SECOND: Final = 300_000

Steps = Generator[int, None, None]


class _Reported(NamedTuple):
    """The pass that found the moves, or else the last one."""

    width: int
    layers: list[LayerSummary]
    past: PastPass | None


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
        self._reported = _Reported(0, [], None)
        self._is_in_pass = False

    @property
    def share_spent(self) -> float:
        return min(max(self.seconds / self._most_seconds, self.nodes / self._most_nodes), 1.0)

    def slices(self) -> Sliced[Solution]:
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
        moves = SolverMoves(self._moves)
        width, layers, past = self._reported
        if past and self._is_in_pass:
            past = past._replace(cut_off_at=len(layers))
        public = self._verdict, moves, self.nodes, self.seconds, width, layers
        return Solution(*public, self._position, tuple(moves), past)

    def _steps(self) -> Steps:
        if self._position.is_won:
            self._verdict = Verdict.WINNABLE
            return
        yield from self._find_a_win()
        if self._shorten:
            yield from self._find_shorter_wins()

    def _find_a_win(self) -> Steps:
        profile = profile_for(self._position, short=False)
        width: float = _FIRST_WIDTH.get(profile, _FIRST_WIDTH_OTHERWISE)
        for attempt in count():
            settings = Settings(
                width=int(min(width, MOST_WIDTH)),
                profile=profile,
                idle_layers=min(6 + 2 * attempt, 16),
                reach=Reach.SPLITS if attempt and attempt % 2 == 0 else Reach.WHOLE_RUNS,
                # Once passes can get no wider, they must differ in some other way.
                shake=attempt if width > _GROWTH * MOST_WIDTH else 0,
            )
            was_crowded = yield from self._attempt(partial(BeamPass, self._position, settings))
            if self._verdict is not Verdict.UNKNOWN:
                return
            if was_crowded and not settings.shake:
                width *= _GROWTH

    def _find_shorter_wins(self) -> Steps:
        """A short pass often fails when it is narrow, so a cheap plain pass goes first."""
        if self._is_settled:
            return
        profile = profile_for(self._position, short=True)
        width = min(self._width_in_budget() // 2, _SAFE_WIDTH)
        settings = Settings(width, profile, idle_layers=3)
        yield from self._attempt(partial(BeamPass, self._position, settings))

        whole = self._width_in_budget()
        width = min(max(whole // _SHORT_PASSES, min(whole, _SAFE_WIDTH)), MOST_WIDTH)
        for attempt in count():
            if self._is_settled:
                return
            settings = Settings(width, profile, idle_layers=3, shake=attempt, noise=3)
            yield from self._attempt(partial(ShortPass, self._position, settings, len(self._moves)))

    def _width_in_budget(self) -> int:
        """That of one pass which is sure to end in time."""
        layers = 3 * len(self._moves) + 1  # a stage goes on well past the line that wins
        return int(min(max(self._nodes_left() / layers, 16), _SHORT_PASSES * MOST_WIDTH))

    def _nodes_left(self) -> float:
        if self._most_nodes < math.inf:  # a node budget must not depend on the clock
            return self._most_nodes - self.nodes
        return (self._most_seconds - self.seconds) * _USUAL_NODES_A_SECOND

    def _attempt(self, begin: Callable[[], BeamPass]) -> Generator[int, None, bool]:
        """One pass of the beam and then, unless it found a win, a share of the complete search.

        Returns whether the beam was crowded.
        """
        beam, nodes_before = begin(), self.nodes
        reported = partial(_Reported, beam.settings.width, beam.summary)
        if not self._moves:
            self._reported, self._is_in_pass = reported(PastPass(begin)), True
        line = yield from beam.run()
        self._is_in_pass = False
        if line is not None and not 0 < len(self._moves) <= len(line):
            self._accept(line)
            self._reported = reported(PastPass(begin, tuple(line)))
        else:
            # A beam with room to spare has seen most of what there is, so a proof is near.
            spent = self.nodes - nodes_before
            share = spent // self._beam_nodes_per_proof_node
            yield from self._run_proof(share if beam.was_crowded else 4 * spent + 1000)
        return beam.was_crowded

    @property
    def _beam_nodes_per_proof_node(self) -> int:
        """A node of the proof takes ten times as long, and pays mostly near the last deal."""
        if self._moves:
            return 200
        return 10 if len(self._position.stock) <= 1 else 40

    def _run_proof(self, nodes: int) -> Steps:
        until = self.nodes + nodes
        yield 1  # even a turn with nothing to expand uses up budget, so every budget ends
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
