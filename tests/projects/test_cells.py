"""Whatever a student does to the cells, each test is run once, below its answer."""

from copy import deepcopy
from random import Random

import pytest
from nbformat.v4 import new_code_cell

from spider_widget.grading.cells import restored

from .project_cells import NAMES, cells_of, is_answer, is_test, name_of


def changed(cells, random):
    """One cell is deleted, moved or copied."""
    cells, index = list(cells), random.randrange(len(cells))
    cell, change = cells[index], random.choice(["delete", "move", "copy"])
    if change != "copy":
        del cells[index]
    if change != "delete":
        cells.insert(random.randrange(len(cells) + 1), deepcopy(cell))
    return cells


@pytest.mark.parametrize("name", NAMES)
def test_any_changes_leave_each_test_below_its_answer_and_keep_the_students_code(name):
    ours, random = cells_of(name), Random(name)
    tests = [cell for cell in ours if is_test(cell)]
    given = [cell.source for cell in ours if name_of(cell) and not is_answer(cell)]
    for changes in [*range(1, 21)] * 5:
        theirs = ours
        for _ in range(changes):
            theirs = changed(theirs, random)
        cells = restored(theirs, ours)
        names = [name_of(cell) for cell in cells if name_of(cell)]
        assert next(name_of(cell) for cell in cells if cell.cell_type == "code") == "setup"
        assert len(names) == len(set(names))
        assert set(names) == {"setup", *map(name_of, [*tests, *filter(is_answer, theirs)])}
        sources = [cell.source for cell in cells]
        own = [cell.source for cell in theirs if cell.source not in given]
        assert [source for source in sources if source not in given] == own
        for cell in ours:
            if is_answer(cell):
                answer = sources.index(cell.source) if cell.source in sources else 0
            elif is_test(cell):
                assert sources.count(cell.source) == 1
                assert sources.index(cell.source) > answer


def test_an_untouched_notebook_keeps_its_order():
    ours = cells_of("search")
    assert restored(ours, ours) == ours


def test_a_deleted_test_comes_after_the_helpers_of_its_part_and_before_those_of_the_next():
    ours = cells_of("search")
    index = next(index for index, cell in enumerate(ours) if is_answer(cell)) + 1
    first, second = new_code_cell("helper = 1"), new_code_cell("helper = 2")
    heading = next(cell for cell in ours if cell.source.startswith("## 2."))
    cells = restored([*ours[:index], first, heading, second], ours)
    assert cells[index : index + 5] == [first, *ours[index : index + 2], heading, second]


def test_a_cell_from_another_project_is_only_code():
    stranger = next(filter(is_answer, cells_of("games")))
    cells = restored([stranger], cells_of("search"))
    assert (cells[1].source, name_of(cells[1])) == (stranger.source, None)
