"""The course's notebooks as they are committed. nbval runs them."""

import json
import re
from pathlib import Path

import pytest

from spider_widget import Game, search
from spider_widget.search.course.exercises import EXERCISES

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
LESSONS = sorted(NOTEBOOKS.glob("[1-9]-*.ipynb"))
SOLUTIONS = [NOTEBOOKS / "solutions" / lesson.name for lesson in LESSONS]


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


def verdicts(paths):
    """For each exercise that these notebooks check, what the check said."""
    return {
        found[1]: "".join(cell["outputs"][-1]["data"]["text/plain"])
        for path in paths
        for cell in read(path)["cells"]
        if (found := re.search(r'search\.check\("(.+?)"', "".join(cell["source"])))
    }


def test_every_exercise_is_set_without_its_answer_and_solved_apart():
    assert verdicts(LESSONS) == dict.fromkeys(EXERCISES, "Not answered yet.")
    solved = {name: text[0] for name, text in verdicts(SOLUTIONS).items()}
    assert solved == dict.fromkeys(EXERCISES, "✓")


def prose(path):
    return ["".join(c["source"]) for c in read(path)["cells"] if c["cell_type"] == "markdown"]


@pytest.mark.parametrize(("lesson", "solution"), [*zip(LESSONS, SOLUTIONS, strict=True)])
def test_a_solution_repeats_the_exercises_of_its_lesson(lesson, solution):
    def exercises(path):
        return [text for text in prose(path) if re.match(r"\*\*\d\. ", text)]

    assert exercises(solution) == exercises(lesson) != []


def test_each_lesson_leads_to_the_next_and_the_manual_lists_them():
    links = [f"[{prose(path)[0].splitlines()[0][2:]}]({path.name})" for path in LESSONS]
    assert [prose(path)[-1] for path in LESSONS[:-1]] == [f"Next: {link}" for link in links[1:]]
    page = (NOTEBOOKS.parent / "docs" / "teaching.md").read_text(encoding="utf-8")
    listed = re.findall(r"^\| (\[.+?\)) \|", page, re.MULTILINE)
    assert listed == [link.replace("](", "](../notebooks/") for link in links]


def test_the_example_for_the_trap_is_legal_and_gives_nothing_away():
    example = re.search(r'For example, `"(.+?)"` is legal', " ".join(prose(LESSONS[0])))[1]
    game = Game(position=search.puzzles["trap"])
    game.play(example)
    assert search.bfs(search.Problem(game.position)).stopped == "exhausted"


@pytest.mark.parametrize("path", LESSONS + SOLUTIONS, ids=lambda p: f"{p.parent.name}/{p.name}")
def test_a_notebook_is_small_and_reads_without_a_kernel(path):
    text, notebook = path.read_text(encoding="utf-8"), read(path)
    assert path.stat().st_size < 500_000
    assert "jupyter.widget" not in text
    for link in re.findall(r"\]\((\S+?\.ipynb)\)", text):
        assert (path.parent / link).exists()
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code" and "skip-execution" not in cell["metadata"].get("tags", []):
            assert cell["execution_count"]
            assert not any(o.get("name") == "stderr" or "traceback" in o for o in cell["outputs"])
