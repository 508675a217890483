import json
import re
import socket
import subprocess
import sys
import time
from pathlib import Path
from urllib.error import HTTPError, URLError
from urllib.request import ProxyHandler, build_opener

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from spider_widget import launcher

RUN = Path(__file__).parents[1] / "run.py"


@pytest.fixture(autouse=True)
def own_jupyter_folders(tmp_path, monkeypatch):
    for name in "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR":
        monkeypatch.setenv(name, str(tmp_path / name))


def fetch(address, tries=300):
    """The server prints its address a moment before it listens."""
    try:
        with build_opener(ProxyHandler({})).open(address, timeout=60) as reply:
            return reply.read()
    except URLError as error:
        if isinstance(error, HTTPError) or tries == 0:
            raise
    time.sleep(0.1)
    return fetch(address, tries - 1)


def test_notebooks_are_copied_and_edits_are_kept(tmp_path):
    arguments = [f"--folder={tmp_path / 'my notebooks'}", "--copy-only"]
    launcher.main(arguments)
    play, script = (tmp_path / "my notebooks" / f"{name}.ipynb" for name in ("play", "script"))
    play.write_text("mine", encoding="utf-8")
    script.unlink()
    launcher.main(arguments)
    assert play.read_text(encoding="utf-8") == "mine"
    assert script.read_bytes() == (launcher.shipped_notebooks() / "script.ipynb").read_bytes()


@pytest.fixture
def play(tmp_path):
    """The user's copy of play.ipynb."""
    launcher.main([f"--folder={tmp_path / 'mine'}", "--copy-only"])
    return tmp_path / "mine" / "play.ipynb"


def launch_with(play, notebook):
    """Save a notebook as the copy, and return what the launcher makes of it."""
    play.write_text(json.dumps(notebook), encoding="utf-8")
    launcher.main([f"--folder={play.parent}", "--copy-only"])
    return json.loads(play.read_bytes())


def test_no_cell_of_the_play_notebook_can_be_deleted(play):
    assert {cell["metadata"]["deletable"] for cell in json.loads(play.read_bytes())["cells"]} == {
        False
    }


@pytest.mark.filterwarnings("error")  # nbformat only warns of an id that is missing or repeated
@pytest.mark.parametrize("minor", [4, 5])
@pytest.mark.parametrize(
    "left",
    [
        [],
        [new_code_cell("", id="play-0")],
        [new_code_cell("# table = spider.SpiderWidget()", id="play-0")],
        [new_markdown_cell("table = spider.SpiderWidget()", id="play-0")],
        [new_code_cell("print('♠')", outputs=[new_output("stream", text="♠")])],
    ],
)
def test_a_copy_that_has_lost_its_table_gets_it_back_and_keeps_the_rest(play, capsys, left, minor):
    notebook = json.loads(play.read_bytes())
    table, *rest = notebook["cells"]
    cells = [{k: v for k, v in cell.items() if k != "id" or minor == 5} for cell in left + rest]
    broken = notebook | {"cells": cells, "nbformat_minor": minor}
    mended = launch_with(play, broken)
    assert "play.ipynb had lost its table" in capsys.readouterr().out
    assert launch_with(play, mended) == mended
    nbformat.validate(mended)
    assert mended["cells"].pop(0) | {"id": table["id"]} == table
    assert mended == broken


def test_a_table_that_the_user_has_changed_is_left_alone(play):
    own = [new_code_cell("import spider_widget as s"), new_code_cell("s.SpiderWidget(suits=4)")]
    notebook = json.loads(play.read_bytes()) | {"cells": own}
    assert launch_with(play, notebook) == notebook


def test_subfolders_are_copied_but_not_litter(tmp_path):
    for name in "solutions/1.ipynb", ".ipynb_checkpoints/1.ipynb", "__pycache__/a.pyc":
        (tmp_path / "from" / name).parent.mkdir(parents=True)
        (tmp_path / "from" / name).touch()
    copied = launcher.refresh(tmp_path / "from", tmp_path / "to").written
    assert copied == [tmp_path / "to" / "solutions" / "1.ipynb"]


@pytest.mark.parametrize(
    ("folder", "message"),
    [("file", "file is a file"), ("file/inside", "Can't copy the notebooks to .*inside")],
)
def test_a_folder_that_cannot_be_made_is_named(tmp_path, folder, message):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit, match=f"{message}.*--folder"):
        launcher.main([f"--folder={tmp_path / folder}"])


def test_a_missing_jupyterlab_is_explained(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "jupyterlab", None)
    with pytest.raises(SystemExit, match="pip install jupyterlab"):
        launcher.main([f"--folder={tmp_path}"])


def test_jupyterlab_opens_on_the_play_notebook_and_trusts_the_copies(tmp_path):
    command = [sys.executable, "-m", "spider_widget.launcher", f"--folder={tmp_path / 'mine'}"]
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command += ["--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}"]
    pattern = re.compile(r"(http://127.0.0.1:\d+)(/\S*)\?(token=\w+)")
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            host, page, token = next(filter(None, map(pattern.search, server.stderr))).groups()
            script = json.loads(fetch(f"{host}/api/contents/script.ipynb?{token}"))["content"]
        finally:
            server.terminate()
    assert page == "/lab/tree/play.ipynb"
    assert script["cells"][1]["metadata"]["trusted"]


@pytest.mark.parametrize(("arguments", "code"), [([], 1), (["dance"], 1), (["--help"], 0)])
def test_run_py_names_its_commands(arguments, code):
    done = subprocess.run([sys.executable, RUN, *arguments], capture_output=True, text=True)
    assert done.returncode == code
    assert "run.py play" in done.stdout + done.stderr
