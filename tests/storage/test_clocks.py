"""The game's clock is kept, and the system clock decides nothing."""

import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

import spider_widget as spider
from spider_widget import Game
from spider_widget.game import session_of
from spider_widget.session import IDLE_SECONDS
from spider_widget.storage import database, forget_game, load_game


@pytest.fixture
def wait(monkeypatch):
    """Time passes only when the test says so."""
    now = [0.0]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    return lambda seconds: now.append(now.pop() + seconds)


@pytest.mark.parametrize("leaving", ["new deal", "closing", "heartbeat"])
def test_the_time_since_the_last_move_is_kept(leaving, wait, watch):
    game = Game(1, 1)
    autosave = watch(game)
    game.deal()
    wait(6)
    game.deal()
    wait(78)
    if leaving == "new deal":
        session_of(game).replace(session_of(Game(1, 2)).record)
    elif leaving == "closing":
        autosave.close()
    else:
        session_of(game).save_clock()
    assert spider.resume().seconds == 84


def test_the_clock_is_stored_when_python_exits(data_home):
    code = """
import time, spider_widget as spider
table = spider.SpiderWidget(seed=1)
time.monotonic = lambda: 10.0**9
table.game.deal()
time.monotonic = lambda: 10.0**9 + 84
"""
    subprocess.run([sys.executable, "-c", code], check=True)
    assert spider.resume().seconds == 84


def test_storing_the_clock_is_no_change(wait, watch, no_power_cuts):
    waiting, played = Game(1, 1), Game(1, 2)
    for game in waiting, played:
        watch(game)
        game.deal()
    session = session_of(waiting)
    for beat in range(1, 201):
        wait(3)
        session.save_clock()
        assert session.clock_stops_in == max(IDLE_SECONDS - 3 * beat, 0)
    assert (session.version, load_game(1).seconds, waiting.seconds) == (1, *[IDLE_SECONDS] * 2)
    assert spider.resume().seed == 2
    with closing(sqlite3.connect(database.database_path())) as db:
        assert db.execute("SELECT count(*) FROM changes").fetchone() == (2,)


def test_storing_the_clock_brings_no_deleted_game_back(wait, watch):
    game = Game(1, 1)
    watch(game)
    assert session_of(game).clock_stops_in == 0
    game.deal()
    forget_game(1)
    wait(3)
    session_of(game).save_clock()
    assert watch(Game()).unfinished() == []


def test_the_order_of_games_outlasts_a_system_clock_that_is_set_back(monkeypatch, watch):
    games = {seed: Game(1, seed) for seed in (1, 2, 3)}
    for seed, now in (1, 2e9), (2, 1.9e9), (3, 1.8e9), (1, 1.7e9):
        monkeypatch.setattr(time, "time", lambda now=now: now)
        watch(games[seed])
        games[seed].deal()
        assert spider.resume().seed == seed
    listed = [(saved.seed, saved.last_played.timestamp()) for saved in watch(Game()).unfinished()]
    assert listed == [(1, 1.7e9), (3, 1.7e9), (2, 1.7e9)]


def test_a_stopped_clock_is_stored_and_waits_for_the_next_move(monkeypatch, watch):
    now = [0.0]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    game = Game(1, 1)
    watch(game)
    for step in game.deal, session_of(game).stop_clock:
        step()
        now[0] += 10
    assert (game.seconds, spider.resume().seconds) == (10, 10)
    game.deal()
    now[0] += 5
    assert game.seconds == 15
