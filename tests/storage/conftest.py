import base64
import time

import pytest

from spider_widget.common import drive
from spider_widget.game import session_of
from spider_widget.storage import Autosave, bursts, database, folder, stores


class Browser:
    """Its clock, its drive, and the tab that is in front, whose kernel shares nothing.

    Where the real drive would never answer, this one raises.
    """

    def __init__(self, root):
        self.now, self.root, self.folder = 2e9, root, root / "saved-games"
        self.before_each_request = lambda method, size: None
        self.new_tab()

    def new_tab(self):
        self.tab = folder.FolderStore(self.root / "games.sqlite")

    def files(self):
        return sorted(self.folder.iterdir())

    def answer(self, method, path, format=None, data=""):
        self.before_each_request(method, len(data))
        match method:
            case "lookup":
                return {"ok": path.exists()}
            case "readdir":
                return [file.name for file in path.iterdir()]
            case "getattr":
                return {"size": path.stat().st_size, "mtime": path.stat().st_mtime_ns}
            case "get" if path.exists():
                return {"format": "base64", "content": base64.b64encode(path.read_bytes())}
            case "put":
                with path.open("x", encoding="utf-8") as file:  # no file is ever changed
                    file.write(data)
            case "rmdir":
                path.unlink(missing_ok=True)
        return None


@pytest.fixture
def browser(data_home, no_power_cuts, monkeypatch):
    """Saving goes to a model of JupyterLite's drive."""
    data_home.mkdir()
    browser = Browser(data_home)
    monkeypatch.setattr(database, "DRIVE", data_home)
    monkeypatch.setattr(drive, "_ask", browser.answer)
    monkeypatch.setattr(stores, "_folder_store", lambda path: browser.tab)
    monkeypatch.setattr(time, "time", lambda: browser.now)
    monkeypatch.setattr(bursts, "BURST_SECONDS", 0)
    return browser


@pytest.fixture(params=["database", "drive"])
def restart(request, data_home, no_power_cuts, monkeypatch):
    """Run a test with each store. Call this to forget what the kernel has read."""
    monkeypatch.setattr(folder, "MOST_FILES", 3)
    return request.getfixturevalue("browser").new_tab if request.param == "drive" else lambda: None


@pytest.fixture
def watch(data_home):
    """Attach autosave to a game, as a table does, until the test ends."""
    holds = []

    def attach(game):
        holds.append(Autosave(session_of(game)))
        return holds[-1]

    yield attach
    for hold in holds:
        hold.close()
