"""What the solver answers."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING

from ..common.slices import with_progress
from ..common.wording import counted
from ..engine.moves import Move
from ..engine.position import Position
from .beam import LayerSummary
from .recording import PastPass

if TYPE_CHECKING:
    from ..draw.trees.tree import Tree


class Verdict(StrEnum):
    """Whether a position can be won by someone who knows every card. It is a string.

    "winnable" comes with a win that was replayed through the engine, and "unwinnable" only from a
    complete search. "unknown" says that the budget ran out, and claims nothing.
    """

    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"


@dataclass(frozen=True, repr=False)
class Solution:
    """The solver's verdict, and what it took. `Explorer(solution)` shows its beam.

    Attributes:
        verdict: Whether the position can be won.
        moves: The win. It is empty unless the verdict is "winnable".
        nodes: The number of positions that were expanded.
        seconds: The time that the search took.
        width: The beam's width in the pass that found the moves, or else in the last pass.
        layers: The `stage`, `layer`, `width` and lowest `cost` of each layer of that pass, ready
            for `pandas.DataFrame`.
    """

    verdict: Verdict
    moves: list[Move]
    nodes: int
    seconds: float = field(compare=False)
    width: int
    layers: list[LayerSummary]
    _position: Position = field(compare=False)
    _win: tuple[Move, ...] = field(compare=False)  # a script may use up its list of moves
    _pass: PastPass | None = field(compare=False)

    def __repr__(self) -> str:
        length = f" in {counted(len(self.moves), 'move')}" * (self.verdict is Verdict.WINNABLE)
        effort = f"{counted(self.nodes, 'node')}, width {self.width}, {self.seconds:.2f} s"
        return f"<Solution: {self.verdict}{length}; {effort}>"

    def _repr_tree_(self) -> Tree:
        from .beam_tree import BeamTree, won_tree  # most who solve draw nothing

        if self._pass is None:
            return won_tree(self._position)
        beam = with_progress(self._pass.recording(), "Running the beam again")
        return BeamTree(beam).tree([*self._win], is_lost=self.verdict is Verdict.UNWINNABLE)
