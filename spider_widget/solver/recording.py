"""Runs a pass of the beam again to note its layers, so that solving need not keep them."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from ..common.slices import Sliced
from ..engine.moves import Move
from .beam import BeamPass


class PastPass(NamedTuple):
    """Enough to repeat a pass, which depends on nothing but its position and its settings."""

    begin: Callable[[], BeamPass]
    line: tuple[Move, ...] = ()  # the win that it found, with its detours
    cut_off_at: int | None = None  # how many layers it had, if the budget ran out during it

    def recording(self) -> Sliced[BeamPass]:
        beam = self.begin()
        beam.record = []
        for _ in beam.run():
            if len(beam.summary) == self.cut_off_at:
                break
            yield
        if tuple(beam.trail.line_to(beam.winner or 0)) != self.line:
            raise AssertionError("the beam found another line when it was run again")
        return beam
