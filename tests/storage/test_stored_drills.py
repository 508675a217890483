"""The player's own drills, and the attempts at drills."""

import sqlite3
import time
from contextlib import closing

import pytest

import spider_widget as spider
from spider_widget import Game
from spider_widget.advice.drills.finding import drills_in
from spider_widget.storage import database
from spider_widget.storage.drills import attempts, own_drills, store_attempt


@pytest.fixture
def reviewed(watch):
    def reviewed():
        game = Game(4, 1)
        hold = watch(game)
        game.play("hd1 deal ic1 deal")
        drills = drills_in(game.report())
        hold.close()
        assert len(drills) == 2
        return drills

    return reviewed


def test_drills_outlast_their_game_and_the_same_mistake_adds_none(restart, reviewed):
    drills = reviewed()
    reviewed()
    for saved in spider.games():
        saved.delete()
    restart()
    assert (spider.games(), own_drills()) == ([], drills)


def test_attempts_keep_their_order_and_leave_the_statistics_alone(restart, monkeypatch):
    figures, made = spider.statistics(), [(f"d{n % 3}", n % 4 == 0) for n in range(25)]
    for number, attempt in enumerate(made):
        monkeypatch.setattr(time, "time", lambda number=number: 2e9 - number // 2)  # set back
        store_attempt(*attempt)
        restart()
    assert [(attempt.drill, attempt.solved) for attempt in attempts()] == made
    assert attempts()[0].at == 2e9
    assert (spider.statistics(), spider.games()) == (figures, [])


@pytest.mark.parametrize("data", ["{", "[]", '{"goal": "card"}'])
def test_a_damaged_drill_is_named_and_spares_the_others(data, reviewed, caplog):
    damaged, other = reviewed()
    with closing(sqlite3.connect(database.database_path(), isolation_level=None)) as db:
        db.execute("UPDATE drills SET data = ? WHERE id = ?", (data, damaged.id))
    assert own_drills() == [other]
    assert f"The drill {damaged.id} is left out" in caplog.text
