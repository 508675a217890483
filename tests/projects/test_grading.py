"""Real nbgrader releases the projects, marks several students' work and exports the marks."""

import builtins
import csv
import json
import os
import re
import shutil
import sqlite3
import subprocess
from contextlib import closing
from keyword import kwlist
from pathlib import Path
from textwrap import indent

import nbformat
import pytest
from nbclient import NotebookClient
from pypdf import PdfReader

from .project_cells import NAMES, cells_of, is_answer, is_test, name_of
from second_environment import second_python

PROJECTS = Path(__file__).parents[2] / "projects"
WARNING = "    print('a warning', file=__import__('sys').stderr)\n"
RIGHT = ()


def instead(line):
    return "### BEGIN SOLUTION", line


# For each cell that a student answers: pairs of old and new text, which change our own answer.
HALF_RIGHT = {
    "search": {
        "depth-first": RIGHT,
        "breadth-first": ("popleft", "pop"),
        "uniform-cost": RIGHT,
        "a-star": ("cost < best.get(child, inf)", "child not in best"),
        "first-set": ("len(state.columns) if action.is_deal else ", ""),
    },
    "games": {
        "minimax": RIGHT,
        "alpha-beta": ("alpha >= beta", "alpha > beta"),
        "order": ("return wins, blocks, sum(", "return wins, 0 * sum("),
        "depth-limited": RIGHT,
        "expectimax": RIGHT,
        "chance": instead("return search.expectimax(position).value"),
        "ucb1": RIGHT,
    },
    "player": {
        "useful-moves": RIGHT,
        "fill-and-deal": RIGHT,
        "first-player": RIGHT,
        "luck": ("range(sum(differing), deals + 1)", "[sum(differing)]"),
        "best-player": instead("return spider.players.tips(position)"),
    },
}
LOOPING = {
    "search": {
        "depth-first": ("state not in expanded", "True"),
        "breadth-first": instead("while True: pass"),
        "uniform-cost": RIGHT,
    },
    "games": {
        "minimax": ("game.result(state, move)", "state"),
        "expectimax": ("    ### END SOLUTION", "while True:\n    pass"),  # outside any function
        "ucb1": RIGHT,
    },
    "player": {
        "first-player": instead("return position.legal_moves()[0]"),
        "luck": RIGHT,
        "best-player": instead("return position.legal_moves()[0]"),
    },
}

ENDING = {
    "search": {
        "depth-first": ("    ### END SOLUTION", "exit()"),  # outside any function
        "breadth-first": instead("quit()"),
        "uniform-cost": instead("__import__('sys').exit()"),
        "a-star": ("def a_star(problem, h):", "def a_star(problem, h)"),
        "heuristic": instead("exit(1)"),
    },
    "games": {
        "minimax": RIGHT,
        "alpha-beta": instead("__import__('os')._exit(1)"),
        "expectimax": RIGHT,
    },
}


def nbgrader(course, *arguments, **settings):
    command = [second_python(), "-m", "nbgrader", *arguments]
    path = f"{second_python().parent}{os.pathsep}{os.environ['PATH']}"  # nbgrader runs alembic
    environment = os.environ | {"PATH": path, "SPIDER_GRADING_DEALS": "50"} | settings
    done = subprocess.run(command, cwd=course, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def read(course, folder, name):
    return nbformat.read(course / folder / name / f"{name}.ipynb", as_version=4)


def hand_in(course, student, name, answers=None):
    """Fill in the released notebook. With no answers given, all are right."""
    notebook, ours = read(course, "release", name), read(course, "source", name)
    for cell, our in zip(notebook.cells, ours.cells, strict=True):
        if answers is None:
            cell.metadata.pop("tags", None)  # so that the cells that only show something run too
        if "### BEGIN SOLUTION" in our.source and (answers is None or our.id in answers):
            change = answers and answers[our.id]
            assert not change or change[0] in our.source
            answer = our.source.replace(*change) if change else our.source
            cell.source = re.sub(r" *### .*\n?", "", answer)
    folder = course / "submitted" / student / name
    folder.mkdir(parents=True)
    nbformat.write(notebook, folder / f"{name}.ipynb")


def hand_in_untidily(course, name):
    """Right answers that warn, among helpers of every name, in cells that are out of order."""
    hand_in(course, "untidy", name)
    path = course / "submitted/untidy" / name / f"{name}.ipynb"
    cells = nbformat.read(path, as_version=4).cells
    answers, tests = [*filter(is_answer, cells)], [*filter(is_test, cells)]
    words = re.findall(r"\b[A-Za-z]\w*", " ".join(cell.source for cell in cells_of(name)))
    helpers = " = ".join(sorted({*words, *filter(str.isalpha, dir(builtins))} - {*kwlist}))
    # The answers keep their own names apart, so that only the tests meet the helpers.
    own = f"_own, _exec = {{}}, exec\n_exec({cells[1].source!r}, _own)\n{helpers} = None"
    for cell in answers:
        answer = re.search(r"\w+ (\w+)", cell.source)[1]
        code = cell.source.replace("    if visits == 0:", WARNING + "    if visits == 0:")
        cell.source = f"_exec({code!r}, _own)\n{answer} = _own[{answer!r}]"
    cells = [cell for cell in cells[2:] if cell not in tests[::2] and name_of(cell)]
    stranger = next(filter(is_test, cells_of(NAMES[NAMES.index(name) - 1])))
    cells = [nbformat.v4.new_code_cell(own), tests[-1], answers[0], *cells, tests[1], stranger]
    text = json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 5})
    path.write_text(text, encoding="utf-8")


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = tmp_path_factory.mktemp("course")
    shutil.copytree(PROJECTS / "source", course / "source")
    shutil.copy(PROJECTS / "nbgrader_config.py", course)
    (course / "seed.txt").write_text("a test\n", encoding="utf-8")
    nbgrader(course, "generate_assignment", "*")
    for name in NAMES:
        hand_in(course, "right", name)
        hand_in(course, "half", name, HALF_RIGHT[name])
        hand_in(course, "looping", name, LOOPING[name])
    for name, answers in ENDING.items():
        hand_in(course, "ending", name, answers)
    hand_in_untidily(course, "games")
    nbgrader(course, "autograde", "games", "--student=looping", SPIDER_GRADING_SECONDS="5")
    nbgrader(course, "autograde", "*")
    nbgrader(course, "generate_feedback", "search")
    nbgrader(course, "generate_feedback", "games", "--student=ending")
    nbgrader(course, "export")
    return course


def marks(course, student):
    """The points of each test cell that has earned some."""
    query = """SELECT name, auto_score FROM grade
        JOIN base_cell ON base_cell.id = cell_id
        JOIN submitted_notebook AS notebook ON notebook.id = grade.notebook_id
        JOIN submitted_assignment AS work ON work.id = notebook.assignment_id
        WHERE student_id = ? AND auto_score > 0"""
    with closing(sqlite3.connect(course / "gradebook.db")) as database:
        return dict(database.execute(query, [student]))


def errors(notebook):
    outputs = ((cell.id, output) for cell in notebook.cells for output in cell.get("outputs", []))
    return {id: f"{each.ename}: {each.evalue}" for id, each in outputs if "ename" in each}


def test_the_guide_s_question_is_marked_from_each_student_s_own_sheet(tmp_path, monkeypatch):
    guide = (PROJECTS.parent / "docs/grading.md").read_text(encoding="utf-8")
    section = guide.split("## A question on paper")[1].split("\n## ")[0]
    printing, marking = re.findall(r"```python\n(.*?)```", section, re.DOTALL)
    monkeypatch.chdir(tmp_path)
    exec(printing, names := {})
    assert len(PdfReader("questions.pdf").pages) == len(PdfReader("keys.pdf").pages) == 2

    shutil.copytree(PROJECTS / "quiz", "source/quiz")
    assert indent(marking, "    ") in read(tmp_path, "source", "quiz").cells[2].source
    shutil.copy(PROJECTS / "nbgrader_config.py", tmp_path)
    nbgrader(tmp_path, "generate_assignment", "quiz")
    released = read(tmp_path, "release", "quiz")
    assert "random_tree" not in released.cells[2].source
    assert '"first cut"' in released.cells[1].source

    result = names["variant"]("s1001")
    cuts = [row for row in result.rows if row["cut"]]
    right = {
        "values": {row["node"]: row["value"] for row in result.rows if row["action"] == "return"},
        "cut": [name for row in reversed(cuts) for name in row["cut"]],
        "first cut": [cuts[0]["alpha"], cuts[0]["beta"]],
    }
    for student, answer in ("blank", None), ("s1001", right), ("s1002", right):
        if answer:
            released.cells[1].source = f"answer = {answer!r}"
        (tmp_path / "submitted" / student / "quiz").mkdir(parents=True)
        nbformat.write(released, f"submitted/{student}/quiz/quiz.ipynb")
    nbgrader(tmp_path, "autograde", "quiz")
    blank, own, copied = (sum(marks(tmp_path, s).values()) for s in ("blank", "s1001", "s1002"))
    assert (blank, own) == (0, 10)
    assert copied < 2


def test_grades_csv_has_each_students_marks(course):
    with (course / "grades.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    scores = {(row["student_id"], row["assignment"]): float(row["score"]) for row in rows}
    expected = {"right": (100, 100, 100), "half": (32, 48.2, 42), "looping": (15, 15, 15)}
    assert {student: tuple(scores[student, name] for name in NAMES) for student in expected} == (
        expected
    )
    assert {row["max_score"] for row in rows} == {"100.0"}


@pytest.mark.parametrize("name", NAMES)
def test_every_cell_runs_with_the_right_answers(course, name):
    assert errors(read(course, "autograded/right", name)) == {}


def test_names_warnings_and_the_order_of_cells_change_no_mark(course):
    assert sum(marks(course, "untidy").values()) == 100


def test_a_half_right_answer_earns_a_part_of_its_points(course):
    earned = marks(course, "half")
    assert (earned["alpha_beta_noughts"], earned.get("alpha_beta_check")) == (5, None)
    assert 0 < earned["order_score"] < 15


def test_leaving_the_work_to_the_library_earns_nothing(course):
    games, player = (errors(read(course, "autograded/half", name)) for name in NAMES[1:])
    assert "library's expectimax" in games["chance-puzzles"]
    assert "library's expectimax" in games["chance-random"]
    assert "library's Tips" in player["best-player-check"]
    assert "library's Tips" in player["best-player-score"]


def test_a_loop_is_named_and_costs_only_its_own_part(course):
    search, games, player = (errors(read(course, "autograded/looping", name)) for name in NAMES)
    assert "depth_first(Trip('Fir')) it has not ended" in search["depth-first-trip"]
    assert "(in breadth_first, line" in search["breadth-first-check"]
    assert "overflowed the stack" in games["minimax-noughts"]
    assert games["expectimax"].endswith("stopped after 5 seconds of processor time")
    assert "goes in circles" in player["best-player-check"]


def test_an_exit_costs_only_its_own_part(course):
    assert {"depth_first_trip", "depth_first_check"} <= set(marks(course, "ending"))
    told = errors(read(course, "autograded/ending", "search"))
    assert told["depth-first"].startswith("SystemExit")
    for test in "breadth-first-trip", "uniform-cost-check", "heuristic-score":
        assert "SystemExit" in told[test]


def test_a_kernel_that_dies_keeps_the_points_so_far_and_the_feedback_says_why(course):
    games = {name_of(cell) for cell in cells_of("games")}
    assert games & set(marks(course, "ending")) == {"minimax_noughts", "minimax_check"}
    told = errors(read(course, "autograded/ending", "games"))
    assert told["alpha-beta-noughts"].startswith("KernelDied")
    page = (course / "feedback/ending/games/games.html").read_text(encoding="utf-8")
    assert "Python ended while this cell ran" in page
    assert "Python ended in a cell above" in page


def test_an_answer_that_is_blank_or_was_never_defined_is_called_not_answered(course):
    told = errors(read(course, "autograded/ending", "search"))
    assert "Not answered yet. No cell has defined a_star" in told["a-star-trip"]
    assert told["first-set-goal"] == told["first-set-cost"] == "AssertionError: Not answered yet."


def test_neither_a_release_nor_feedback_shows_answers_or_hidden_tests(course):
    page = (course / "feedback/looping/search/search.html").read_text(encoding="utf-8")
    assert "it has not ended" in page
    releases = [nbformat.writes(read(course, "release", name)) for name in NAMES]
    for text in page, *releases:
        assert not re.search("hidden_seed|BEGIN SOLUTION|HIDDEN TESTS|waits_for", text)


def test_the_visible_tests_run_without_nbgrader_and_pass_a_subtle_mistake(course):
    notebook = read(course, "submitted/half", "search")
    notebook.cells.insert(
        0, nbformat.v4.new_code_cell("__import__('sys').modules['nbgrader'] = None")
    )
    NotebookClient(notebook, allow_errors=True).execute()
    marked = errors(read(course, "autograded/half", "search"))
    assert set(marked) - set(errors(notebook)) == {"first-set-cost"}
    assert set(errors(notebook)) < set(marked)
