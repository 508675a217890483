"""What the list of games, a new table and the statistics cost with 10,000 games, in each store.

python benchmarks/saved_games.py

The site's store runs here on plain files, so its figures leave out Pyodide and the browser's drive.
"""

import os
import sqlite3
import statistics
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

import spider_widget as spider
from spider_widget.common import drive
from spider_widget.game import session_of
from spider_widget.storage import Autosave, bursts, database, folder, saved_games, stores
from spider_widget.storage.drills import attempts

GAMES = 10_000
REPEATS = 5
JOBS: dict[str, Callable[[], object]] = {
    "a new table": lambda: spider.SpiderWidget().close(),
    "resume()": spider.resume,
    "a page of 50": lambda: saved_games("won", 1000, 50),
    "games()": spider.games,
    "statistics()": spider.statistics,
    "attempts()": attempts,
}


def store_two_games() -> None:
    """A win, and a game that stops short of it, each with a row for every move."""
    moves = spider.solve(spider.Game(1, 1).position, seconds=None, nodes=100_000).moves
    for line in moves, moves[:-1]:
        game = spider.Game(1, 1)
        autosave = Autosave(session_of(game))
        with patch.object(bursts, "BURST_SECONDS", 0):
            for move in line:
                game.move(move)
        autosave.close()


def multiply(path: Path) -> None:
    """Copy those two until there are enough, and give each a review with five mistakes."""
    with closing(sqlite3.connect(path)) as db, db:
        for key in range(2, GAMES, 2):
            for copy in (
                "games SELECT key + :key, id || :key, writer, suits, seed, record FROM games",
                """changes SELECT key + :key, number, lines, current, seconds, undos, hints, solves,
                    moves, score, won, saved_at - :key FROM changes""",
                """standings SELECT key + :key, saved_at - :key, moves, score, stuck, comments,
                    reviewed FROM standings""",
                """results SELECT number + :key, id || :key, suits, won, score, seconds, undos,
                    hints, solves FROM results""",
            ):
                first_two = "number <= 2" if copy.startswith("results") else "key <= 2"
                db.execute(f"INSERT INTO {copy} WHERE {first_two}", {"key": key})
        db.execute("INSERT INTO costs SELECT number, id, suits, 0.5, 50, number FROM results")
        db.execute("INSERT INTO error_rates SELECT id, 0.5, 50, 0.01 FROM results")
        for position in range(5):
            db.execute("INSERT INTO mistakes SELECT id, ?, 'early deal' FROM results", (position,))


def cpu_ms(job: Callable[[], object]) -> float:
    started = time.process_time()
    job()
    return (time.process_time() - started) * 1000


def measure(store: str) -> None:
    assert len(spider.games()) == GAMES
    for name, job in JOBS.items():
        stores._folder_store.cache_clear()  # as in a new kernel
        first, *again = (cpu_ms(job) for _ in range(REPEATS + 1))
        print(f"{store}, {name}: {first:.0f} ms at first, then {statistics.median(again):.0f} ms")


def measure_files(home: Path) -> None:
    """The store copies the database into its own files at its first look."""

    def write(path: Path, text: str) -> None:
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")

    record = session_of(spider.resume()).record  # to replay all 10,000 would take minutes
    with (
        patch.object(database, "DRIVE", home),
        patch.object(folder, "stored_record", new=lambda db, key: record),
        patch.multiple(
            drive,
            names_in=lambda path: [file.name for file in path.glob("*")],
            stamp=lambda path: "unchanged",
            read=Path.read_bytes,
            write=write,
            delete=lambda path: path.unlink(missing_ok=True),
        ),
    ):
        measure("the site's files")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["SPIDER_WIDGET_HOME"] = home
        store_two_games()
        multiply(database.database_path())
        spider.SpiderWidget(autosave=False).close()  # so that no figure includes an import
        measure("SQLite")
        measure_files(Path(home))
