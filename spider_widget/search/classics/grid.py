"""A maze that is given as text."""

from collections.abc import Sequence
from typing import Any, Final

from ...common.wording import listed
from ...draw.maps.map import GridMap
from ...draw.svg import Svg
from ...draw.trees.map_painting import map_svg
from .base import ClassicProblem, no_such_move, state_of
from .grid_text import DIGITS, GOAL, START, WALL, Cell, cells_of, read_rows

DIRECTIONS: Final = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


class Grid(ClassicProblem):
    """The problem of finding a way through a maze. A state is (row, column), counted from 0.

    >>> grid = Grid("S.#\\n..G")
    >>> grid.initial, grid.actions((0, 0)), grid.h((0, 0))
    ((0, 0), ['down', 'right'], 3)

    Args:
        text: The rows, as one text or as a list, with up to 40,000 cells. S is the start, G a
            goal, # a wall and . floor. To enter a cell costs 1, or the digit that it shows.
    """

    def __init__(self, text: str | Sequence[Any]) -> None:
        self.rows = read_rows(text)
        signs = dict(cells_of(self.rows))
        self.initial = next(cell for cell, sign in signs.items() if sign == START)
        self.goals = tuple(cell for cell, sign in signs.items() if sign == GOAL)
        self.costs = {
            cell: int(sign) if sign in DIGITS else 1 for cell, sign in signs.items() if sign != WALL
        }
        free = [cell for cell, cost in self.costs.items() if cost == 0]
        self._free_rows, self._free_columns = ({cell[axis] for cell in free} for axis in (0, 1))

    def actions(self, state: Cell) -> list[str]:
        """Those of "up", "down", "left" and "right" that are open, in this order."""
        return [move for move in DIRECTIONS if neighbour(state, move) in self.costs]

    def result(self, state: Cell, action: str) -> Cell:
        """The neighbouring cell."""
        if action not in self.actions(state):
            raise no_such_move(state, action)
        return neighbour(state, action)

    def action_cost(self, state: Cell, action: str, next_state: Cell) -> int:
        """The cost of the cell that is entered."""
        return self.costs[next_state]

    def h(self, state: Any) -> int:
        """The Manhattan distance to the nearest goal. A row or column with a 0 is not counted."""
        row, column = state_of(state)
        return min(
            _paid_steps(row, goal[0], self._free_rows)
            + _paid_steps(column, goal[1], self._free_columns)
            for goal in self.goals
        )

    def svg(self, *, width: int | None = None, slide: bool = False) -> Svg:
        """Draw the map, and say what h is."""
        free = ", without the rows and columns that have a 0" * bool(self._free_rows)
        return map_svg(self._repr_map_(), f"h is the Manhattan distance{free}", width, slide)

    def _repr_map_(self) -> GridMap:
        walls = frozenset(cell for cell, sign in cells_of(self.rows) if sign == WALL)
        costs = {cell: cost for cell, cost in self.costs.items() if cost != 1}
        return GridMap(len(self.rows), len(self.rows[0]), walls, costs, self.initial, self.goals)

    def __repr__(self) -> str:
        size = f"{len(self.rows)} by {len(self.rows[0])}"
        return f"<Grid: {size}, from {self.initial} to {listed(self.goals, 'or', most=5)}>"


def neighbour(cell: Cell, direction: str) -> Cell:
    down, right = DIRECTIONS[direction]
    return cell[0] + down, cell[1] + right


def _paid_steps(start: int, end: int, free: set[int]) -> int:
    """How many of the rows, or columns, that a way must enter can't be entered for nothing."""
    entered = range(end, start, 1 if end < start else -1)
    return len(entered) - sum(line in entered for line in free)
