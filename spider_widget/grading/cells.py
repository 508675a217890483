"""Puts a project's own cells back into a notebook that was handed in.

nbgrader gives up on a notebook in which they were deleted or copied in certain ways.
"""

from collections.abc import Sequence
from copy import deepcopy
from itertools import takewhile
from typing import Any

Cell = Any  # nbformat's NotebookNode


def restored(theirs: Sequence[Cell], ours: Sequence[Cell]) -> list[Cell]:
    """The student's cells in their order, with the setup before all other code and each test once.

    A test stays where its last copy is, if that is below its answer, since a later cell may give a
    helper's name to something else. Any other test goes to the end of its answer's section.
    """
    setup, *others = deepcopy([cell for cell in ours if _name(cell)])
    cells = deepcopy([cell for cell in theirs if cell.source != setup.source])
    names = [_name(cell) for cell in cells]
    for cell in cells:
        cell.metadata.pop("nbgrader", None)

    answer = None
    for our in others:
        name = _name(our)
        copies = [index for index, each in enumerate(names) if each == name]
        if our.metadata.nbgrader.solution:
            answer = name
            if copies:  # all of them run, and the last is the one that a marker comments on
                cells[copies[-1]].metadata.nbgrader = our.metadata.nbgrader
            continue
        start = names.index(answer) if answer in names else None
        if copies and (start is None or copies[-1] > start):
            place = copies[-1]
        else:
            place = len(cells) if start is None else _end_of_section(cells, names, start, answer)
        cells.insert(place, our)
        names.insert(place, None)
        for index in reversed([index for index, each in enumerate(names) if each == name]):
            del cells[index], names[index]
    text = takewhile(lambda cell: cell.cell_type != "code" and not _name(cell), cells)
    cells.insert(min(len(list(text)), ours.index(setup)), setup)
    return cells


def _name(cell: Cell) -> str | None:
    name: str | None = cell.metadata.get("nbgrader", {}).get("grade_id")
    return name


def _end_of_section(cells: list[Cell], names: list[str | None], start: int, answer: object) -> int:
    """Past the answer, and past the helpers that the student has put below it."""
    for index in range(start + 1, len(cells)):
        is_heading = cells[index].cell_type == "markdown" and cells[index].source.startswith("## ")
        if is_heading or names[index] not in (None, answer):
            return index
    return len(cells)
