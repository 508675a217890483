"""Reads a grid as people type it. Its errors count rows and columns from 1, as an editor does."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, Final

from ...common.errors import SpiderError

START, GOAL, WALL, FLOOR = "S", "G", "#", "."
DIGITS: Final = "0123456789"
MOST_CELLS: Final = 40_000

Cell = tuple[int, int]

_SIGNS: Final = (
    "a cell is S for the start, G for a goal, # for a wall, . for floor, or one digit for a cost"
)


def read_rows(text: Any) -> tuple[str, ...]:
    """Rows of one length, with one start, a goal, and nothing but known signs.

    >>> read_rows('''
    ...     S . #
    ...     . 5 G
    ... ''')
    ('S.#', '.5G')
    """
    text = _as_text(text).removeprefix("\N{BYTE ORDER MARK}")
    if len(text) > 50 * MOST_CELLS:  # whatever its margins are
        raise SpiderError(f"a grid may have {MOST_CELLS:,} cells, but this has {len(text):,} signs")
    rows = _without_spaces(text)
    if (size := sum(map(len, rows))) > MOST_CELLS:
        raise SpiderError(f"a grid may have {MOST_CELLS:,} cells, but this has {size:,}")
    for cell, sign in cells_of(rows):
        if sign not in START + GOAL + WALL + FLOOR + DIGITS:
            raise SpiderError(f"{_place(cell)} has the unknown sign {sign!r}: {_SIGNS}")
    _check_lengths(rows)
    _check_ends(rows)
    return tuple(rows)


def cells_of(rows: Iterable[str]) -> Iterator[tuple[Cell, str]]:
    """Each cell with its sign, in the order of reading."""
    for row, signs in enumerate(rows):
        for column, sign in enumerate(signs):
            yield (row, column), sign


def _as_text(given: Any) -> str:
    given = given.tolist() if hasattr(given, "tolist") else given
    if isinstance(given, str):
        return given
    if not isinstance(given, list | tuple):
        raise SpiderError(
            f"a grid must be text such as 'S.#\\n..G', or a list of rows, not {given!r:.40}"
        )
    return "\n".join(_row_text(number, row) for number, row in enumerate(given))


def _row_text(number: int, row: Any) -> str:
    if isinstance(row, str):
        return row.rstrip("\r\n")
    if not isinstance(row, list | tuple):
        raise SpiderError(f"row {number + 1} must be text or a list of signs, not {row!r:.40}")
    for column, sign in enumerate(row):
        if len(str(sign)) != 1 or str(sign).isspace():
            raise SpiderError(f"{_place((number, column))} has {sign!r:.40}: {_SIGNS}")
    return "".join(map(str, row))


def _without_spaces(text: str) -> list[str]:
    """Beside dots or digits a space is no cell. Without them it is floor, except at the edge."""
    if any(sign in text for sign in FLOOR + DIGITS):
        words = enumerate(map(str.split, text.strip().splitlines()))
        return [_row_text(row, signs[0] if len(signs) == 1 else signs) for row, signs in words]
    lines = [re.sub(r"\s", " ", line) for line in text.splitlines()]
    margin = min((len(line) - len(line.lstrip()) for line in lines if line.strip()), default=0)
    rows = "\n".join(line[margin:] for line in lines).strip("\n").splitlines()
    for (row, column), sign in cells_of(rows):
        if sign == " " and (row in (0, len(rows) - 1) or column in (0, len(rows[row]) - 1)):
            raise SpiderError(
                f"{_place((row, column))} is a space at the edge, which may or may not be a cell: "
                "remove it, or write . for floor"
            )
    return [row.replace(" ", FLOOR) for row in rows]


def _check_lengths(rows: list[str]) -> None:
    lengths = [len(row) for row in rows]
    usual = max(dict.fromkeys(lengths), key=lengths.count, default=0)
    for number, length in enumerate(lengths):
        if length != usual:
            fault = "is missing" if length < usual else "is one too many"
            raise SpiderError(
                f"{_place((number, min(length, usual)))} {fault}: the rows must be equally long, "
                f"but row {lengths.index(usual) + 1} has a length of {usual}, and this of {length}"
            )


def _check_ends(rows: list[str]) -> None:
    starts = [_place(cell) for cell, sign in cells_of(rows) if sign == START]
    if not starts:
        raise SpiderError("the grid has no start: write S in one of its cells")
    if len(starts) > 1:
        raise SpiderError(f"the grid has a start at {starts[0]}, and a second at {starts[1]}")
    if not any(GOAL in row for row in rows):
        raise SpiderError("the grid has no goal: write G in one of its cells")


def _place(cell: Cell) -> str:
    return f"row {cell[0] + 1}, column {cell[1] + 1} (counted from 1)"
