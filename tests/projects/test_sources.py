"""The projects' source notebooks add up, and nothing that a student gets holds their secrets."""

import json
import re
import shutil
import subprocess
import tarfile
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.sdist import SdistBuilder
from hatchling.builders.wheel import WheelBuilder

from spider_widget import launcher

from second_environment import second_python

ROOT = Path(__file__).parents[2]
SOURCES = sorted(ROOT.glob("projects/source/*/*.ipynb"))
SECRET = re.compile(rb"### BEGIN (SOLUTION|HIDDEN TESTS)")


@pytest.mark.parametrize("name", ["search", "games", "player"])
def test_each_part_has_the_points_that_the_notebook_promises(name):
    path = ROOT / "projects" / "source" / name / f"{name}.ipynb"
    cells = json.loads(path.read_text(encoding="utf-8"))["cells"]
    table = re.findall(r"^\| (\d\. .+) \| (\d+) \|$", "".join(cells[0]["source"]), re.MULTILINE)
    headings, points = [], []
    for cell in cells:
        for heading in re.findall(r"## (\d\. .+) \((\d+) points\)", "".join(cell["source"])):
            headings.append(heading)
            points.append(0)
        if worth := cell["metadata"].get("nbgrader", {}).get("points"):
            points[-1] += worth
        assert not cell.get("outputs")
    assert headings == table
    assert points == [int(worth) for _, worth in table]
    assert sum(points) == 100


def test_the_launcher_hands_out_no_secret(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))
    launcher.main([f"--folder={tmp_path / 'mine'}", "--copy-only"])
    copies = [path for path in (tmp_path / "mine").rglob("*") if path.is_file()]
    assert [path for path in copies + SOURCES if SECRET.search(path.read_bytes())] == SOURCES


def test_no_package_holds_a_secret(tmp_path):
    """The browser site is made of this wheel and of the notebooks in it, so it holds none."""
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    (sdist,) = SdistBuilder(str(ROOT)).build(directory=str(tmp_path))
    with zipfile.ZipFile(wheel) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    with tarfile.open(sdist) as archive:
        files |= {each.name: archive.extractfile(each).read() for each in archive if each.isfile()}
    assert sum(name.endswith("notebooks/play.ipynb") for name in files) == 2
    assert [name for name in files if "projects/" in name or SECRET.search(files[name])] == []


def test_each_course_draws_a_secret_of_its_own_and_keeps_it(tmp_path):
    def secret(folder):
        folder.mkdir(exist_ok=True)
        shutil.copy(ROOT / "projects" / "nbgrader_config.py", folder)
        code = (
            "import os; from traitlets.config.loader import PyFileConfigLoader;"
            "PyFileConfigLoader('nbgrader_config.py', '.').load_config();"
            "print(os.environ['SPIDER_GRADING_SEED'])"
        )
        return subprocess.check_output([second_python(), "-c", code], cwd=folder)

    assert secret(tmp_path / "a") == secret(tmp_path / "a") != secret(tmp_path / "b")
