"""The rows of a board, for the plain states that the textbook's puzzles and games use."""

from __future__ import annotations

import re
from dataclasses import is_dataclass
from math import isqrt
from typing import Any, Final

EMPTY: Final = "·"
SIDES: Final = range(3, 8)
_MARKS: Final = re.compile(r"[XOxo._ -]+|[\d_ ]+")


def is_plain_record(state: Any) -> bool:
    """Whether this is a named tuple or a dataclass that has no text of its own."""
    has_fields = hasattr(state, "_fields") or is_dataclass(state)
    return has_fields and str(state).startswith(f"{type(state).__qualname__}(")


def board_rows(state: Any) -> list[str]:
    """None at all if the state does not look like a board.

    >>> board_rows((1, 2, 3, 4, 0, 5, 6, 7, 8))
    ['1 2 3', '4 · 5', '6 7 8']
    """
    grid = _grid_of_record(state) if is_plain_record(state) else _grid(state)
    cells = [[EMPTY if cell in (None, "", " ") else str(cell) for cell in row] for row in grid]
    width = max((len(cell) for row in cells for cell in row), default=0)
    return [" ".join(cell.rjust(width) for cell in row) for row in cells] if width <= 2 else []


def _grid(board: Any) -> list[Any]:
    """From a list of rows, or from the squares of a square board."""
    if type(board) not in (tuple, list) and not (type(board) is str and _MARKS.fullmatch(board)):
        return []
    if all(type(row) in (tuple, list) and all(map(_is_cell, row)) for row in board):
        lengths = {len(row) for row in board}
        return list(board) if len(lengths) == 1 and {len(board), *lengths} <= {*SIDES} else []
    side = isqrt(len(board))
    if side not in SIDES or side**2 != len(board) or not all(map(_is_cell, board)):
        return []
    if set(board) == set(range(len(board))):  # a sliding puzzle, whose 0 is the blank
        board = [tile or None for tile in board]
    return [board[start : start + side] for start in range(0, len(board), side)]


def _grid_of_record(state: Any) -> list[Any]:
    """In the book's games `board` maps (row, column) to a mark, and `moves` are the rest."""
    board, moves = getattr(state, "board", None), getattr(state, "moves", None)
    if not (isinstance(board, dict) and isinstance(moves, list | tuple | set)):
        return _grid(board)
    squares = [*board, *moves]
    are_places = all(type(s) is tuple and list(map(type, s)) == [int, int] for s in squares)
    if not (squares and are_places and all(map(_is_cell, board.values()))):
        return []
    rows, columns = (range(min(axis), max(axis) + 1) for axis in zip(*squares, strict=True))
    if len(rows) * len(columns) != len(set(squares)):
        return []
    return [[board.get((row, column)) for column in columns] for row in rows]


def _is_cell(value: object) -> bool:
    return value is None or isinstance(value, int | str)
