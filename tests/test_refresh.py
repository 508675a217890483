"""The launcher brings copies of the notebooks up to date, and loses nothing of the user's."""

import json
import os
import tomllib
from pathlib import Path

import pytest

from spider_widget import launcher
from spider_widget.launcher.copies import refresh
from spider_widget.launcher.versions import MANIFEST

ROOT = Path(__file__).parents[1]


def write(path, cells, **more):
    path.parent.mkdir(parents=True, exist_ok=True)
    cells = [("code", cell) if isinstance(cell, str) else cell for cell in cells]
    cells = [{"cell_type": kind, "source": text, "metadata": {}, **more} for kind, text in cells]
    path.write_text(json.dumps({"cells": cells}), encoding="utf-8")
    return path.read_bytes()


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != MANIFEST)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.fixture
def mine(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))
    return tmp_path / "mine"


@pytest.fixture
def ship(tmp_path, mine):
    """Make a version of a.ipynb, and run the launcher's refresh."""

    def ship(text):
        return write(tmp_path / "shipped" / "a.ipynb", [text]), refresh(tmp_path / "shipped", mine)

    return ship


def test_a_copy_that_was_only_run_is_replaced_and_its_outputs_are_kept(ship, mine):
    ship("one")
    run = write(mine / "a.ipynb", ["one\n", ""], execution_count=7, outputs=["my result"])
    assert not ship("one")[1].written
    two, changes = ship("two")
    assert contents(mine) == {"a.ipynb": two, ".replaced/a.ipynb": run}
    assert (changes.updated, changes.notes) == (["a.ipynb"], [])
    three, _ = ship("three")
    assert set(contents(mine).values()) == {run, two, three}


@pytest.mark.parametrize(
    ("cells", "more"),
    [
        (["mine"], {}),
        (["one", ("markdown", "a note")], {}),
        ([], {}),
        (["one"], {"metadata": {"slideshow": {"slide_type": "slide"}}}),
    ],
)
def test_a_changed_copy_is_kept_and_gets_the_new_version_beside_it(ship, mine, cells, more):
    ship("one")
    changed = write(mine / "a.ipynb", cells, **more)
    assert ship("one")[1].notes == []
    two, changes = ship("two")
    assert contents(mine) == {"a.ipynb": changed, "a-new.ipynb": two}
    assert changes.notes == [
        "Kept a.ipynb, since you have changed it. The new version is a-new.ipynb."
    ]


def test_the_version_beside_a_copy_is_treated_like_a_copy(ship, mine):
    ship("one")
    write(mine / "a.ipynb", ["mine"])
    ship("two")
    three, _ = ship("three")
    assert contents(mine)["a-new.ipynb"] == three
    also_mine = write(mine / "a-new.ipynb", ["also mine"])
    assert not ship("three")[1].written
    four, _ = ship("four")
    assert (contents(mine)["a-new.ipynb"], contents(mine)["a-new-2.ipynb"]) == (also_mine, four)
    (mine / "a-new-2.ipynb").unlink()
    assert not ship("four")[1].written


@pytest.mark.parametrize("damage", [b"", b'{"cells": [{"cell', b"\xff\xfe\x00", b"[]", b"{}"])
def test_a_damaged_copy_is_kept(ship, mine, damage):
    one, _ = ship("one")
    (mine / "a.ipynb").write_bytes(damage)
    assert "it can't be read" in ship("one")[1].notes[0]
    assert contents(mine) == {"a.ipynb": damage, "a-new.ipynb": one}


@pytest.mark.parametrize("damage", ["", "[]", '{"a.ipynb": 3}'])
def test_with_a_damaged_manifest_a_copy_counts_as_the_users(ship, mine, damage):
    one, _ = ship("one")
    (mine / MANIFEST).write_text(damage, encoding="utf-8")
    two, _ = ship("two")
    assert contents(mine) == {"a.ipynb": one, "a-new.ipynb": two}


def test_a_link_is_not_written_through(ship, mine, tmp_path):
    one, _ = ship("one")
    (mine / "a.ipynb").rename(tmp_path / "elsewhere.ipynb")
    (mine / "a.ipynb").symlink_to(tmp_path / "elsewhere.ipynb")
    two, _ = ship("two")
    assert contents(mine) == {"a.ipynb": one, "a-new.ipynb": two}


def test_a_copy_that_cannot_be_archived_is_not_replaced(ship, mine):
    one, _ = ship("one")
    (mine / ".replaced").touch()
    assert ship("two")[1].notes[0].startswith("Can't update a.ipynb")
    assert (mine / "a.ipynb").read_bytes() == one
    (mine / ".replaced").unlink()
    assert ship("two")[1].updated == ["a.ipynb"]


def without_a_manifest(folder):
    """Copies of which the launcher knows nothing, one under a name that it does not ship."""
    for name in "play.ipynb", "2-trees-and-graphs.ipynb", "old-lesson.ipynb":
        write(folder / name, [f"SpiderWidget()  # {name}"])
    return contents(folder)


def test_copies_that_no_manifest_lists_are_kept_as_the_users(mine, capsys):
    before = without_a_manifest(mine)
    launcher.main([f"--folder={mine}", "--copy-only"])
    after, shipped = contents(mine), contents(launcher.shipped_notebooks())
    beside = {
        f"{name}-new.ipynb": shipped[f"{name}.ipynb"] for name in ("play", "2-trees-and-graphs")
    }
    assert after == shipped | before | beside
    assert "Kept play.ipynb, since you may have changed it." in capsys.readouterr().out
    launcher.main([f"--folder={mine}", "--copy-only"])
    assert contents(mine) == after


def test_a_notebook_that_is_no_longer_shipped_is_archived_unless_it_was_changed(mine, tmp_path):
    first = {name: write(tmp_path / "1" / name, [name]) for name in ("a.ipynb", "b.ipynb")}
    refresh(tmp_path / "1", mine)
    changed, other = write(mine / "b.ipynb", ["mine"]), write(tmp_path / "2" / "c.ipynb", ["c"])
    changes = refresh(tmp_path / "2", mine)
    kept = {".replaced/a.ipynb": first["a.ipynb"], "b.ipynb": changed, "c.ipynb": other}
    assert contents(mine) == kept
    assert changes.notes == ["Kept your b.ipynb. That notebook is no longer shipped."]


def test_the_version_beside_a_copy_goes_when_its_notebook_does(ship, mine, tmp_path):
    ship("one")
    changed = write(mine / "a.ipynb", ["mine"])
    two, _ = ship("two")
    (tmp_path / "shipped" / "a.ipynb").unlink()
    changes = refresh(tmp_path / "shipped", mine)
    assert contents(mine) == {"a.ipynb": changed, ".replaced/a-new.ipynb": two}
    assert changes.retired == ["Removed a-new.ipynb. That notebook is no longer shipped."]


def test_a_read_only_folder_is_opened_as_it_is(mine, monkeypatch, capsys):
    before = without_a_manifest(mine)
    real_open = Path.open

    def refuse_to_write(path, mode="r", *arguments, **options):
        if "r" not in mode and path.is_relative_to(mine):
            raise PermissionError(13, "Permission denied", os.fspath(path))
        return real_open(path, mode, *arguments, **options)

    monkeypatch.setattr(Path, "open", refuse_to_write)  # permissions would not stop root
    launcher.main([f"--folder={mine}", "--copy-only"])
    assert contents(mine) == before
    assert "Can't update play.ipynb: Permission denied. The present" in capsys.readouterr().out
    with pytest.raises(SystemExit, match="--folder"):
        launcher.main([f"--folder={mine / 'empty'}", "--copy-only"])


def test_no_answer_or_hidden_test_of_a_project_reaches_a_student(mine):
    launcher.main([f"--folder={mine}", "--copy-only"])
    for name, content in contents(mine).items():
        assert "projects" not in Path(name).parts
        assert not any(mark in content for mark in (b"BEGIN SOLUTION", b"BEGIN HIDDEN TESTS"))
    # An installed launcher copies what the wheel holds.
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    wheel = settings["tool"]["hatch"]["build"]["targets"]["wheel"]
    assert {*wheel["packages"], *wheel["force-include"]} == {"spider_widget", "notebooks"}
