"""Real processes on one database: side by side, killed, out of space, and without the right."""

import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing

import pytest

from spider_widget import Game, resume
from spider_widget.storage import load_game
from spider_widget.storage.database import database_path

from support import DATA

PRELUDE = """
import sys
from spider_widget import Game, Position
from spider_widget.game import session_of
from spider_widget.storage import Autosave, bursts, database
bursts.BURST_SECONDS = 0  # each move is written by itself, as a player's is
game = Game(position=Position.from_text("ranks: 3\\na: AS 3S 2S\\nb: AH 2H 3H"))
autosave = Autosave(session_of(game))
def play(moves):
    for _ in range(moves):
        game.move(game.legal_moves()[0])
"""
# The superuser may write anywhere, so the child gives that up, in a folder open to all.
DROP_RIGHTS = "import os\nif os.geteuid() == 0: os.setuid(65534)\n"
posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX limits and modes")


def start(code):
    command = [sys.executable, "-c", PRELUDE + code]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def output(code):
    with start(code) as process:
        return process.stdout.read()


def is_sound():
    with closing(sqlite3.connect(database_path())) as db:
        return db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_two_kernels_at_once_and_one_is_killed_while_writing(watch):
    # On a loaded machine a process may be kept from its turn for longer than a player would be.
    ready = "database.BUSY_SECONDS = 30; print(flush=True); input()\n"
    endless = "while True: play(1); print(game.history.current.depth, flush=True)"
    with (
        start(ready + endless) as victim,
        start(ready + "play(210); print(autosave.notice)") as other,
    ):
        try:
            for process in victim, other:
                process.stdout.readline()
            for process in victim, other:
                print(file=process.stdin, flush=True)
            while int(victim.stdout.readline()) < 300:
                pass
        finally:
            victim.kill()
        confirmed = max(map(int, ["300", *victim.stdout.read().split()]))
        assert other.stdout.read() == "None\n"
    menu = watch(Game())
    depths = sorted(load_game(saved.key).history.current.depth for saved in menu.unfinished())
    assert depths in ([210, confirmed], [210, confirmed + 1])
    assert is_sound()


def test_a_kernel_killed_inside_a_transaction_loses_only_that(watch):
    code = """
play(5)
db = database.open_for_writing(database.database_path())
db.execute("BEGIN IMMEDIATE"); db.execute("DELETE FROM changes"); print(flush=True); input()
"""
    with start(code) as process:
        process.stdout.readline()
        process.kill()
    game = resume()
    autosave = watch(game)
    game.move("ba")
    assert (len(resume().moves), autosave.notice) == (6, None)


@posix_only
def test_a_full_disk(data_home):
    printed = output("""
import resource
play(10)
_, hard = resource.getrlimit(resource.RLIMIT_FSIZE)
resource.setrlimit(resource.RLIMIT_FSIZE, (1000, hard))
play(200)
print(len(game.moves), autosave.notice)
""")
    assert printed.startswith("210 Autosave has a problem")
    assert (len(resume().moves), is_sound()) == (10, True)


@posix_only
@pytest.mark.parametrize("is_version_1", [False, True])
def test_a_read_only_folder(is_version_1, monkeypatch):
    with tempfile.TemporaryDirectory() as home:
        monkeypatch.setenv("SPIDER_WIDGET_HOME", home)
        if is_version_1:
            shutil.copy(DATA / "database-version-1.sqlite", database_path())
        else:
            output("play(4); autosave.close()")
        stored = database_path().read_bytes()
        database_path().chmod(0o444)
        database_path().parent.chmod(0o555)
        printed = output(DROP_RIGHTS + "play(20); print(len(game.moves), autosave.notice)")
        assert printed.startswith("20 Autosave has a problem")
        assert database_path().read_bytes() == stored
        assert output(DROP_RIGHTS + "print(autosave.unfinished()[0].moves)") == "4\n"


READ_ONLY_FOR_A_WHILE = """
import sqlite3, spider_widget
path = database.database_path()
path.write_bytes(old)
path.chmod(0o444)
{use}
path.chmod(0o644)
play(1)
autosave.close()
print(len(spider_widget.resume().moves) == len(game.moves), *os.listdir(path.parent))
"""


@posix_only
@pytest.mark.parametrize(
    "use",
    [
        "assert len(spider_widget.resume().moves) == 4 and len(os.listdir(path.parent)) == 1",
        "play(1); assert 'read-only' in autosave.notice and len(os.listdir(path.parent)) == 1",
        # As an earlier release did.
        "db = sqlite3.connect(path); db.execute('PRAGMA user_version'); db.close()",
    ],
)
def test_saving_works_again_once_a_file_of_version_1_is_no_longer_read_only(use, monkeypatch):
    read_sample = f"old = open({str(DATA / 'database-version-1.sqlite')!r}, 'rb').read()\n"
    with tempfile.TemporaryDirectory() as home:
        monkeypatch.setenv("SPIDER_WIDGET_HOME", home)
        database_path().parent.chmod(0o777)
        printed = output(read_sample + DROP_RIGHTS + READ_ONLY_FOR_A_WHILE.format(use=use))
    assert printed == "True games.sqlite\n"
