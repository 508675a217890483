"""A sample of each version of the database, and its migration. Some games were interrupted."""

import shutil
import sqlite3
import threading
from contextlib import closing

import pytest

import spider_widget as spider
from spider_widget import Game
from spider_widget.game import session_of
from spider_widget.storage import database, load_game, schema

from support import DATA, WINS


@pytest.fixture
def old_database(data_home):
    data_home.mkdir()
    shutil.copy(DATA / "database-version-1.sqlite", database.database_path())


def connected():
    return closing(sqlite3.connect(database.database_path(), isolation_level=None))


def version_and_rows():
    with connected() as db:
        rows = [
            db.execute(f"SELECT * FROM {t}").fetchall() for t in ("games", "changes", "results")
        ]
        return db.execute("PRAGMA user_version").fetchone()[0], rows


def migrate():
    database.open_for_writing(database.database_path()).close()


def way_to(node):
    return f"{way_to(node.parent)} {node.move}".strip() if node.parent else ""


def lines(history):
    """The line that the game stands on, then every line to its end."""
    return [way_to(history.current), *(way_to(node) for node in history if not node.children)]


INTERRUPTED = ["if1 gf1 deal deal", "if1 gf1 bd1 deal", "if1 gf1 deal deal"]


@pytest.mark.parametrize(
    ("key", "expected", "help_used"),
    [
        (2, ["df1 deal", "deal", "df1 deal"], (1, 1, 1)),
        (3, ["if1 ib1", "if1 ib1"], (0, 0, 0)),
        (4, ["if1 gf1 deal", "if1 gf1 bd1", "if1 gf1 deal deal"], (2, 0, 0)),
        (5, INTERRUPTED, (2, 0, 0)),
    ],
)
@pytest.mark.parametrize("is_migrated", [False, True])
def test_each_game_opens_with_all_its_moves(key, expected, help_used, is_migrated, old_database):
    if is_migrated:
        migrate()
    record = load_game(key)
    assert (lines(record.history), record.help_used) == (expected, help_used)


def test_the_list_and_the_statistics_are_kept_and_play_goes_on(old_database, watch):
    game = spider.resume()
    autosave = watch(game)
    game.deal()
    assert [saved.key for saved in autosave.unfinished()] == [4, 3, 2]
    assert lines(spider.resume().history) == lines(game.history)
    assert load_game(1).history.current.position.is_won
    one_suit = spider.statistics()[1]
    assert (one_suit.played, one_suit.won, one_suit.best_score) == (4, 1, WINS[0]["score"])
    assert autosave.notice is None


def test_reading_leaves_version_1_as_it_is(old_database):
    assert (len(spider.resume().moves), spider.statistics()[1].mistake_costs) == (4, ())
    assert (
        database.database_path().read_bytes() == (DATA / "database-version-1.sqlite").read_bytes()
    )


def test_a_game_of_version_1_takes_comments_and_a_cost(old_database, watch):
    game = spider.resume()
    watch(game)
    game.history.current.comment = "new"
    session_of(game).note_report(0.5, 4)
    assert spider.resume().history.current.comment == "new"
    assert spider.statistics()[1].mistake_costs == (0.5,)


def test_two_kernels_that_both_found_version_1_migrate_it_without_loss(old_database, monkeypatch):
    _, rows = version_and_rows()
    both_have_looked, choose, failures = threading.Barrier(2), database._use_rollback_journal, []
    monkeypatch.setattr(database, "BUSY_SECONDS", 30)
    monkeypatch.setattr(
        database, "_use_rollback_journal", lambda db: (both_have_looked.wait(30), choose(db))
    )
    monkeypatch.setattr(threading, "excepthook", failures.append)
    other = threading.Thread(target=migrate)
    other.start()
    migrate()
    other.join()
    assert (failures, version_and_rows()) == ([], (2, rows))


def test_a_migration_that_is_cut_short_is_undone(old_database, monkeypatch):
    def cut_short(db, version):
        whole(db, version)
        raise KeyboardInterrupt

    before, whole = version_and_rows(), schema.migrate
    monkeypatch.setattr(schema, "migrate", cut_short)
    with pytest.raises(KeyboardInterrupt):
        migrate()
    assert version_and_rows() == before
    assert before[0] == 1


def test_a_kernel_that_opened_version_1_goes_on_saving(old_database):
    # Version 1 inserts by position, so one more column would have stopped it.
    with connected() as older:
        [(depth, last)] = older.execute("SELECT moves, max(number) FROM changes WHERE key = 3")
        migrate()
        older.execute(
            "INSERT INTO changes VALUES (3, ?, ?, 3, 9.0, 0, 0, 0, ?, 497, 0, 0)",
            (last + 1, '[[2, "deal"]]', depth + 1),
        )
    assert way_to(load_game(3).history.current) == "if1 ib1 deal"


def test_version_2_is_read_for_good(data_home):
    data_home.mkdir()
    shutil.copy(DATA / "database-version-2.sqlite", database.database_path())
    history = spider.resume().history
    assert lines(history) == ["if1 deal"] * 2
    assert [node.comment for node in history] == ["in the record", "", "since the record: 7♠"]
    assert (spider.statistics()[2].played, spider.statistics()[2].mistake_costs) == (1, (0.25,))


def test_a_record_that_repeats_a_move_opens_with_the_move_once():
    game = Game.load(DATA / "record-with-a-repeated-move.json")
    assert (lines(game.history), len(game.history)) == (INTERRUPTED, 7)
