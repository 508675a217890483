"""The projects' source notebooks, as the tests read them."""

from pathlib import Path

import nbformat

ROOT = Path(__file__).parents[2]
NAMES = "search", "games", "player"


def cells_of(name):
    return nbformat.read(ROOT / "projects/source" / name / f"{name}.ipynb", as_version=4).cells


def name_of(cell):
    return cell.metadata.get("nbgrader", {}).get("grade_id")


def is_answer(cell):
    return cell.metadata.get("nbgrader", {}).get("solution", False)


def is_test(cell):
    return cell.metadata.get("nbgrader", {}).get("grade", False)
