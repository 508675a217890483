"""What the solver answers."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum

from ..common.wording import counted
from ..engine.moves import Move
from .beam import LayerSummary


class Verdict(StrEnum):
    """Whether a position can be won by someone who knows every card."""

    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"


@dataclass(frozen=True, repr=False)
class Solution:
    """The solver's verdict, and what it took.

    "winnable" comes with `moves` that were replayed through the engine; "unwinnable" only from
    a complete search. Otherwise `moves` is empty. `nodes` counts the positions expanded. `width`
    and `layers` (rows of stage, layer, width and cost, ready for pandas) describe the pass of the
    beam that found the moves, or else the last pass.
    """

    verdict: Verdict
    moves: list[Move]
    nodes: int
    seconds: float = field(compare=False)
    width: int
    layers: list[LayerSummary]

    def __repr__(self) -> str:
        length = f" in {counted(len(self.moves), 'move')}" * (self.verdict is Verdict.WINNABLE)
        effort = f"{counted(self.nodes, 'node')}, width {self.width}, {self.seconds:.2f} s"
        return f"<Solution: {self.verdict}{length}; {effort}>"
