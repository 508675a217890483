"""A sample of each version of the database, and its migration. Some games were interrupted."""

import shutil
import sqlite3
import threading
from contextlib import closing

import pytest
from saved_games import report_of

import spider_widget as spider
from spider_widget import Game
from spider_widget.game import session_of
from spider_widget.storage import database, load_game, schema
from spider_widget.storage.drills import attempts, own_drills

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
    session_of(game).note_report(report_of(game, 0.5))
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
    assert (failures, version_and_rows()) == ([], (3, rows))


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


@pytest.mark.parametrize("is_migrated", [False, True])
@pytest.mark.parametrize("version", ["2-with-a-win", "3"])
def test_the_same_three_games_open_whole_from_each_version(version, is_migrated, data_home):
    """The solver won the first, the second is stuck, and the third was reviewed and undone."""
    data_home.mkdir()
    shutil.copy(DATA / f"database-version-{version}.sqlite", database.database_path())
    if is_migrated:
        migrate()
    is_new = version == "3"
    reviewed, stuck, won = spider.games()
    assert (won.status, won.moves, won.score, won.comments) == ("won", 107, 1193, 2)
    nodes = list(won.open().history)
    assert [node.comment for node in nodes if node.comment] == ["my first move", "won at last"]
    assert [node.by_solver for node in nodes] == [False, False] + [is_new] * 106
    assert (stuck.status, stuck.open().status) == ("stuck" if is_new else "unfinished", "stuck")
    assert lines(reviewed.open().history) == ["hd1 deal ic1", "hd1 deal ic1 deal"]
    figures = spider.statistics()[4]
    assert figures.mistake_costs == pytest.approx([0.41915356])
    assert figures.error_rates == pytest.approx([0.15449475] * is_new)
    assert figures.mistake_kinds == ({"early deal": 2} if is_new else {})
    drills = own_drills()
    assert [drill.from_move for drill in drills] == [2, 3] * is_new
    assert [attempt[:2] for attempt in attempts()] == [(each.id, False) for each in drills[:1]]


def test_an_old_cost_outlasts_a_review_of_less_of_its_game(data_home, watch):
    data_home.mkdir()
    shutil.copy(DATA / "database-version-2-with-a-win.sqlite", database.database_path())
    game = spider.resume()
    watch(game)
    session_of(game).note_report(report_of(game, 0.1))
    assert spider.statistics()[4].mistake_costs == pytest.approx([0.41915356])


def test_a_change_by_an_earlier_release_is_not_listed_as_the_one_before(data_home, watch):
    game = Game(4, 645)
    watch(game)
    game.play("deal " * 5)
    session_of(game).set_reviewed(game.history.current)
    assert spider.games()[0].status == "stuck"
    with connected() as older:
        older.execute("INSERT INTO changes VALUES (1, 9, '[]', 4, 9.0, 1, 0, 0, 4, 496, 0, 9e9)")
        older.execute("INSERT INTO comments VALUES (1, 4, 'new')")
    [saved] = spider.games()
    assert (saved.status, saved.moves, saved.comments) == ("unfinished", 4, 1)


def test_a_record_that_repeats_a_move_opens_with_the_move_once():
    game = Game.load(DATA / "record-with-a-repeated-move.json")
    assert (lines(game.history), len(game.history)) == (INTERRUPTED, 7)
