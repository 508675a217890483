"""The parts of `python3 run.py site` that need no JupyterLite."""

import json
import re

import pytest

from website.__main__ import main, publish
from website.build import copy_notebooks
from website.pages import bar

NOTEBOOK = {"cells": [{"cell_type": "code", "metadata": {}, "source": "'♠'"}], "metadata": {}}


def folder_of(path, files):
    for name, text in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_text(text, encoding="utf-8")
    return path


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and path.name != ".spider-site")
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in paths}


def test_a_new_site_replaces_the_old_one_and_nothing_else(tmp_path):
    own = {"CNAME": "mine", ".git/HEAD": "mine"}
    folder = folder_of(tmp_path / "pages", own)
    publish(folder_of(tmp_path / "1", {"index.html": "1", "files/old": "1", "gone": "1"}), folder)
    new = {"index.html": "2", "files/new": "2"}
    publish(folder_of(tmp_path / "2", new), folder)
    assert files_in(folder) == own | new


def test_a_file_that_no_build_made_is_not_overwritten(tmp_path):
    folder = folder_of(tmp_path / "pages", {"index.html": "mine"})
    with pytest.raises(FileExistsError, match=r"index\.html is in the way"):
        publish(folder_of(tmp_path / "site", {"api/all": "new", "index.html": "new"}), folder)
    assert files_in(folder) == {"index.html": "mine"}


def test_notebooks_are_set_for_pyodide_and_hidden_files_are_not_published(tmp_path):
    files = {"week 1/a.ipynb": json.dumps(NOTEBOOK), "deal.txt": "a: KS", ".env": "secret"}
    copy_notebooks(folder_of(tmp_path / "mine", files), tmp_path / "copies")
    copies = files_in(tmp_path / "copies")
    assert set(copies) == {"week 1/a.ipynb", "deal.txt"}
    notebook = json.loads(copies["week 1/a.ipynb"])
    assert notebook["metadata"]["kernelspec"]["name"] == "python"
    assert notebook["cells"] == [NOTEBOOK["cells"][0] | {"metadata": {"trusted": True}}]
    assert files_in(tmp_path / "mine") == files


def test_the_lines_of_an_output_are_joined_but_its_data_is_not(tmp_path):
    def outputs(text):
        return [{"text": text}, {"data": {"text/html": text, "application/json": ["a", "b"]}}]

    cells = [NOTEBOOK["cells"][0] | {"outputs": outputs(["a\n", "b"])}]
    files = {"a.ipynb": json.dumps(NOTEBOOK | {"cells": cells})}
    copy_notebooks(folder_of(tmp_path / "mine", files), tmp_path / "copies")
    [cell] = json.loads(files_in(tmp_path / "copies")["a.ipynb"])["cells"]
    assert cell["outputs"] == outputs("a\nb")


def headed(heading):
    cells = [*NOTEBOOK["cells"], {"cell_type": "markdown", "source": ["Week 1\n", f"# {heading}"]}]
    return json.dumps({"cells": [{"cell_type": "code", "source": "# a comment"}, *cells]})


def test_the_bar_links_to_the_notebooks_that_are_published(tmp_path):
    def links(files):
        return re.findall(
            r'<a href="(?:[^"]*path=)?([^"]*)">(.*?)</a>', bar(folder_of(tmp_path, files))
        )

    play, files = ("play.ipynb", "Play"), ("../tree/index.html", "Files")
    assert links({"play.ipynb": headed("Spider"), "solutions/9.ipynb": "{}"}) == [play, files]
    assert "Lessons" not in bar(tmp_path)
    lessons = {"10 & more.ipynb": json.dumps(NOTEBOOK), "9.ipynb": headed("<b> is text")}
    assert links(lessons | {"script.ipynb": headed("A tour")}) == [
        play,
        ("script.ipynb", "Scripting"),
        ("9.ipynb", "&lt;b&gt; is text"),
        ("10%20%26%20more.ipynb", "10 &amp; more"),
        files,
    ]


@pytest.mark.parametrize(
    ("play", "options", "cause"),
    [
        ("{}", ["--notebooks=nowhere"], "nowhere has no play.ipynb"),
        ("{}", ["--folder=mine/site"], "the site can't go inside"),
        ("{}", ["--folder=mine/play.ipynb"], "play.ipynb is a file"),
        ("{}", ["--pyodide=mine"], "mine has no pyodide.mjs"),
        ("{}", [], "play.ipynb is not a notebook"),
        ("<html>", [], "play.ipynb is not a notebook"),
    ],
)
def test_a_wrong_option_is_named(tmp_path, monkeypatch, capsys, play, options, cause):
    monkeypatch.chdir(folder_of(tmp_path, {"mine/play.ipynb": play}))
    with pytest.raises(SystemExit) as stop:
        main(["--notebooks=mine", "--folder=site", *options])
    assert cause in f"{stop.value.code} {capsys.readouterr().err}"
    assert files_in(tmp_path) == {"mine/play.ipynb": play}
