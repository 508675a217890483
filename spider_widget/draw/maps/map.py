"""The plain data of a map. A problem that has one returns it from `_repr_map_()`.

Each state has one *place*, and is its key. A tree's node stands at the place of its state.
"""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

Cell = tuple[int, int]  # row and column, from the top left


class MapEdge(NamedTuple):
    """A move in one direction. A road that goes both ways is two of them."""

    source: Hashable
    target: Hashable
    cost: float


@dataclass(frozen=True)
class GraphMap:
    """Named places, and the edges between them."""

    names: Mapping[Hashable, str]
    """Of every state. Their order settles ties in the layout, so it must not be that of a set."""
    edges: Sequence[MapEdge]
    start: Hashable
    goals: Sequence[Hashable]
    h: Mapping[Hashable, float] = field(default_factory=dict)
    """The estimates to show, which may be none."""
    places: Mapping[Hashable, tuple[float, float]] | None = None
    """The (x, y) of every state, in any unit, with y going up. None leaves it to the layout."""

    @property
    def states(self) -> list[Hashable]:
        return list(self.names)

    @property
    def size(self) -> int:
        return len(self.names)


@dataclass(frozen=True)
class GridMap:
    """Square cells. The state of one that is not a wall is its (row, column)."""

    rows: int
    columns: int
    walls: frozenset[Cell]
    costs: Mapping[Cell, float]
    """Of entering a cell. One that is left out costs 1."""
    start: Cell
    goals: Sequence[Cell]
    h: Mapping[Hashable, float] = field(default_factory=dict)
    """The estimates to show, which may be none."""

    @property
    def states(self) -> list[Hashable]:
        cells = ((row, column) for row in range(self.rows) for column in range(self.columns))
        return [cell for cell in cells if cell not in self.walls]

    @property
    def size(self) -> int:
        return self.rows * self.columns


Map = GraphMap | GridMap
