"""The 8-puzzle, and its relatives of other sizes."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from math import isqrt
from typing import Any, Final

from ...common.errors import SpiderError, as_int
from ...draw.boards import boards_svg
from ...draw.svg import Svg
from ...draw.trees.boards import EMPTY, board_rows
from .base import ClassicProblem, no_such_move, state_of
from .grid import DIRECTIONS, neighbour

SIDES: Final = range(2, 8)

Tiles = tuple[int, ...]


class SlidingPuzzle(ClassicProblem):
    """A sliding puzzle. A state is a tuple of the tiles, row by row, and a move is the blank's.

    >>> puzzle = SlidingPuzzle([[7, 2, 4], [5, 0, 6], [8, 3, 1]])
    >>> puzzle.h(puzzle.initial), puzzle.misplaced(puzzle.initial)
    (18, 8)

    Args:
        tiles: The numbers from 0, which is the blank, as 2 to 7 rows of 2 to 7. A square may be
            one flat list. Half of all orders can't reach the goal, and these are an error.
        goal: The tiles to reach. By default they are in order with the blank first, as in the book.
    """

    def __init__(self, tiles: Iterable[Any], goal: Iterable[Any] | None = None) -> None:
        start, self.columns = _read("tiles", tiles)
        end, columns = _read("goal", range(len(start)) if goal is None else goal, self.columns)
        if (len(end), columns) != (len(start), self.columns):
            raise SpiderError(f"goal must be {self._size(start)}, as the tiles are")
        self._is_plain = bool(board_rows(start))
        self.initial, self.goals = self._state(start), (self._state(end),)
        self._cells = [divmod(index, columns) for index in range(len(end))]
        self._homes = dict(zip(end, self._cells, strict=True))
        self._check_solvable()

    def actions(self, state: Tiles) -> list[str]:
        """Those of "up", "down", "left" and "right" in which the blank can go, in this order."""
        blank = self._cells[state.index(0)]
        return [move for move in DIRECTIONS if neighbour(blank, move) in self._cells]

    def result(self, state: Tiles, action: str) -> Tiles:
        """The tiles after the blank has changed places with its neighbour."""
        if action not in self.actions(state):
            raise no_such_move(state, action)
        tiles, blank = list(state), state.index(0)
        other = self._cells.index(neighbour(self._cells[blank], action))
        tiles[blank], tiles[other] = tiles[other], 0
        return self._state(tiles)

    def is_goal(self, state: Sequence[int]) -> bool:
        """Whether every tile is in its place."""
        return tuple(state) in self.goals

    def h(self, state: Any) -> int:
        """The sum of the tiles' Manhattan distances from their places."""
        return sum(self._distances(state))

    def misplaced(self, state: Any) -> int:
        """A weaker heuristic: the number of tiles that are out of place."""
        return sum(map(bool, self._distances(state)))

    def svg(self, *, width: int | None = None) -> Svg:
        """Draw the start and the goal."""
        boards = {"Start": self.initial, "Goal": self.goal}
        signs = {name: [str(tile or "") for tile in tiles] for name, tiles in boards.items()}
        return boards_svg(signs, self.columns, width)

    def __repr__(self) -> str:
        return f"<SlidingPuzzle: {self._size(self.goal)}, from {self.initial!r} to {self.goal!r}>"

    def _size(self, tiles: Tiles) -> str:
        return f"{len(tiles) // self.columns} by {self.columns}"

    def _state(self, tiles: Sequence[int]) -> Tiles:
        if self._is_plain:
            return tuple(tiles)
        shaped = ShapedTiles(tiles)
        shaped.columns = self.columns
        return shaped

    def _distances(self, state: Any) -> list[int]:
        return [
            abs(row - self._homes[tile][0]) + abs(column - self._homes[tile][1])
            for tile, (row, column) in zip(state_of(state), self._cells, strict=True)
            if tile
        ]

    def _parity(self, tiles: Sequence[int]) -> int:
        """No move changes it, since each is one swap, and takes the blank one step."""
        inversions = sum(one > other for one, other in combinations(tiles, 2))
        return (inversions + sum(self._cells[tiles.index(0)])) % 2

    def _check_solvable(self) -> None:
        parity, blank_last = self._parity(self.initial), [*range(1, len(self.goal)), 0]
        if parity != self._parity(self.goal):
            other = (
                blank_last if parity == self._parity(blank_last) else "[...] if yours is another"
            )
            raise SpiderError(
                f"this puzzle is unsolvable: it differs in parity from the goal {self.goal!r}, "
                f"and no move changes that. Swap two numbered tiles, or pass goal={other}"
            )


class ShapedTiles(Tiles):
    """A tuple that prints as rows, for a puzzle whose shape a tree can't tell from its length."""

    columns: int

    def __str__(self) -> str:
        signs = [str(tile or EMPTY).rjust(len(str(len(self) - 1))) for tile in self]
        starts = range(0, len(self), self.columns)
        return "\n".join(" ".join(signs[start : start + self.columns]) for start in starts)


def _read(name: str, given: Any, columns: int = 0) -> tuple[Tiles, int]:
    """The tiles row by row, and the length of a row. A flat list has `columns`, or is a square."""
    given = given.tolist() if hasattr(given, "tolist") else given
    given = list(given) if isinstance(given, range) else given
    if not isinstance(given, list | tuple):
        raise SpiderError(f"{name} must be a list of numbers, or of rows, not {given!r:.40}")
    if given and all(isinstance(row, list | tuple) for row in given):
        columns = len(given[0])
        for number, row in enumerate(given, 1):
            if len(row) != columns:
                raise SpiderError(
                    f"row {number} of {name} has a length of {len(row)}, but row 1 of {columns}"
                )
        given = [tile for row in given for tile in row]
    elif not columns and (columns := isqrt(len(given))) ** 2 != len(given):
        raise SpiderError(f"{len(given)} {name} make no square: give them as a list of rows")
    if columns not in SIDES or len(given) not in [rows * columns for rows in SIDES]:
        raise SpiderError(f"{name} must be 2 to 7 rows of 2 to 7, not {given!r:.60}")
    tiles: list[int] = []
    for tile in given:
        if (value := as_int(tile)) is None or value in tiles or not 0 <= value < len(given):
            raise SpiderError(
                f"{name} must have each number from 0, the blank, to {len(given) - 1} once, "
                f"but has {'a second ' * (value in tiles)}{tile!r:.40}"
            )
        tiles.append(value)
    return tuple(tiles), columns
