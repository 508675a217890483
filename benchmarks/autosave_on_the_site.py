"""What a move and the list of games cost on the built site, as more games are stored.

python benchmarks/autosave_on_the_site.py

It needs the dev extra, Chromium on the PATH, and the Pyodide of tests/lite/local_pyodide.py.
"""

import importlib
import sys
import tempfile
import uuid
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import spider_widget as spider
from spider_widget.common import drive
from spider_widget.game import session_of
from spider_widget.storage.folder import FOLDER, MOST_FILES, FolderStore

ROOT = Path(__file__).resolve().parents[1]
sys.path[:0] = [str(ROOT / "tests"), str(ROOT)]
servers, support, visitor = map(
    importlib.import_module, ("browser.servers", "support", "lite.visitor")
)

COUNTS = 0, 1000, 10_000
SAVE = "(file) => jupyterapp.serviceManager.contents.save(file.path, file).then(() => {})"
MEASURE = """
import statistics, time
import spider_widget as spider
from spider_widget.game import session_of
from spider_widget.storage import Autosave, stores, unfinished_games

def timed(job):
    time.sleep(0.05)  # as a player would, and not as a script
    started = time.perf_counter()
    job()
    return round((time.perf_counter() - started) * 1000)

stores._folder_store.cache_clear()  # as in a new kernel
listing = [timed(unfinished_games) for _ in range(2)]
game = spider.Game(1, {seed})
hold = Autosave(session_of(game))
first, *moves = [timed(lambda: game.move(move)) for move in {moves!r}.split()[:60]]
hold.close()
print(f"{{len(unfinished_games()):,}} games: a move, median {{statistics.median(moves)}} ms,",
      f"the first {{first}} ms; the list {{listing[0]}} ms, and again {{listing[1]}} ms")
"""


def files_of(count: int) -> dict[str, str]:
    """What the store makes of so many games, each one move short of a win."""
    files: dict[str, str] = {}
    game = spider.Game(1, support.WINS[0]["seed"])
    game.play(support.WINS[0]["moves"].split()[:-1])
    with patch.multiple(
        drive,
        names_in=lambda _: list(files),
        stamp=lambda _: None,
        read=lambda path: files[path.name].encode(),
        write=lambda path, text: files.update({path.name: text}),
        delete=lambda path: files.pop(path.name),
    ):
        store = FolderStore(Path("games.sqlite"))
        for number in range(1, count + 1):
            journal = store.journal(replace(session_of(game).record, id=uuid.uuid4().hex))
            journal.note_change()
            journal.write()
            if number % MOST_FILES == 0:
                store.tables().close()
    return files


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as root, servers.launch_chromium() as chromium:
        visitor.build(Path(root))
        with visitor.serve(Path(root)) as link:
            page = chromium.new_page(viewport=visitor.LAPTOP)
            notebook = visitor.LiteNotebook(page, link)
            for count in COUNTS:
                page.evaluate("(path) => jupyterapp.serviceManager.contents.delete(path)", FOLDER)
                notebook.execute("import os, spider_widget.common.drive as drive")
                notebook.execute(f"drive.look_afresh(); os.mkdir({FOLDER!r})")
                for name, text in files_of(count).items():
                    page.evaluate(
                        SAVE, {"path": f"{FOLDER}/{name}", "format": "text", "content": text}
                    )
                print(notebook.execute(MEASURE.format_map(support.WINS[0])), end="", flush=True)
