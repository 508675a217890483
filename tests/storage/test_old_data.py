"""A database and a record that an earlier release wrote, some of whose games were interrupted."""

import shutil

import pytest

import spider_widget as spider
from spider_widget import Game
from spider_widget.storage import database, load_game

from support import DATA, WINS


@pytest.fixture
def old_database(data_home):
    data_home.mkdir()
    shutil.copy(DATA / "database-version-1.sqlite", database.database_path())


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
def test_each_game_opens_with_all_its_moves(key, expected, help_used, old_database):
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


def test_a_record_that_repeats_a_move_opens_with_the_move_once():
    game = Game.load(DATA / "record-with-a-repeated-move.json")
    assert (lines(game.history), len(game.history)) == (INTERRUPTED, 7)
