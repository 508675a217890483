"""The rules that every test cell keeps: it shares no name with the student, and says why."""

import ast
import dis
import re
from types import CodeType

import pytest

from .project_cells import NAMES, ROOT, cells_of, is_answer, is_test


def global_names(source):
    """Those that a cell binds, and those that it looks up. A builtin is looked up there first."""
    bound, read = set(), set()
    codes = [compile(source, "cell", "exec")]
    for code in codes:
        codes += [each for each in code.co_consts if isinstance(each, CodeType)]
        for step in dis.get_instructions(code):
            if step.opname.endswith(("_NAME", "_GLOBAL")) and step.opname != "IMPORT_NAME":
                (read if step.opname.startswith("LOAD") else bound).add(step.argval)
    return bound, read


def test_names_are_found_however_a_cell_uses_them():
    source = "import os\nfor move in runs: pass\ndef f(a):\n  global cost\n  cost = len(a)"
    assert global_names(source) == ({"os", "move", "f", "cost"}, {"runs", "len"})


@pytest.mark.parametrize("name", NAMES)
def test_a_test_cell_shares_only_the_answer_above_it_with_the_student(name):
    """Python reserves names like `__test__`, so no helper has that one."""
    tested = []
    for cell in cells_of(name):
        if is_answer(cell):
            answer = ast.parse(cell.source).body[0].name
        elif is_test(cell):
            assert global_names(cell.source) == ({"__test__"}, {"__test__", answer}), cell.id
            tested.append(answer)
    assert len(set(tested)) == sum(map(is_answer, cells_of(name)))


@pytest.mark.parametrize("name", NAMES)
def test_no_other_cell_after_the_setup_overwrites_a_students_name(name):
    setup, *cells = (cell for cell in cells_of(name) if cell.cell_type == "code")
    assert setup.id == "setup"
    for cell in cells:
        if not is_answer(cell) and not is_test(cell):
            assert global_names(cell.source)[0] == set(), cell.id
            assert "nbgrader" not in cell.metadata


@pytest.mark.parametrize("name", NAMES)
def test_no_given_code_needs_the_name_search_which_a_helper_may_take(name):
    for cell in cells_of(name):
        if cell.cell_type == "code":
            given = re.sub(r"(?s)### BEGIN SOLUTION.*?### END SOLUTION", "pass", cell.source)
            assert "search" not in global_names(given)[1], cell.id


def test_every_assert_has_a_message():
    sources = [cell.source for name in NAMES for cell in cells_of(name) if is_test(cell)]
    sources += [path.read_bytes() for path in (ROOT / "spider_widget/grading").glob("*.py")]
    nodes = (node for source in sources for node in ast.walk(ast.parse(source)))
    asserts = [node for node in nodes if isinstance(node, ast.Assert)]
    assert asserts
    assert [ast.unparse(node) for node in asserts if node.msg is None] == []
