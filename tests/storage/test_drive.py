"""Saving as it is done in a browser, with a folder in place of JupyterLite's drive.

tests/lite/test_visit.py tries the real one.
"""

import os
import shutil
import sys
from pathlib import Path

import pytest
from saved_games import SHUTTLE, facts, meander

import spider_widget as spider
from spider_widget import Game
from spider_widget.storage import database, forget_game

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the drive is a POSIX one")


@pytest.fixture(autouse=True)
def file(data_home, monkeypatch):
    data_home.mkdir()
    monkeypatch.delenv("SPIDER_WIDGET_HOME")
    monkeypatch.setattr(database, "DRIVE", data_home)
    return data_home / "games.sqlite"


def test_each_change_is_in_the_file_before_it_returns(watch, file, monkeypatch):
    game = Game(2, 1)
    watch(game)
    assert not file.exists()
    for step in range(4):
        meander(game, 6, step)
        assert facts(spider.resume()) == facts(game)
    monkeypatch.setenv("SPIDER_WIDGET_HOME", str(file.parent))
    monkeypatch.setattr(database, "DRIVE", None)
    assert facts(spider.resume()) == facts(game)  # a visitor can take the file home


def test_two_notebooks_keep_each_other_s_games(watch):
    games = Game(1, 1), Game(2, 2)
    first, second = map(watch, games)
    for game in games * 2:
        game.deal()
    assert [len(hold.unfinished()) for hold in (first, second)] == [1, 1]
    assert [spider.statistics()[suits].played for suits in (1, 2)] == [1, 1]
    forget_game(first.unfinished()[0].key)
    assert facts(spider.resume()) == facts(games[0])


def test_a_move_that_another_notebook_wrote_over_is_stored_with_the_next(watch, file):
    game = Game(1, 1)
    watch(game)
    game.deal()
    before = file.read_bytes()
    game.deal()
    file.write_bytes(before)
    game.deal()
    assert facts(spider.resume()) == facts(game)


def test_the_file_is_never_emptied_or_asked_for_its_status(watch, file, monkeypatch):
    real_open, real_stat, opened_with = os.open, os.stat, []

    def spying_open(path, flags, *rest, **options):
        opened_with.append(flags)
        return real_open(path, flags, *rest, **options)

    def hanging_stat(path, **options):
        assert path != file
        return real_stat(path, **options)

    game = Game(position=SHUTTLE)
    with monkeypatch.context() as patch:
        patch.setattr(os, "open", spying_open)
        patch.setattr(os, "stat", hanging_stat)
        hold = watch(game)
        game.play("ab ba")
        hold.close()
        assert facts(spider.resume()) == facts(game)
    assert opened_with and not any(flags & os.O_TRUNC for flags in opened_with)


def test_without_a_drive_there_is_a_notice_and_saving_catches_up(watch, file):
    file.parent.rmdir()
    game = Game(1, 1)
    hold = watch(game)
    game.deal()
    assert "this browser keeps no files for Python" in hold.notice
    file.parent.mkdir()
    hold.close()
    assert facts(spider.resume()) == facts(game)


@pytest.mark.parametrize("content", [b"a", b"not a database" * 100])
def test_a_damaged_file_is_named_and_left_alone(watch, file, content):
    file.write_bytes(content)
    game = Game(1, 1)
    hold = watch(game)
    game.deal()
    assert f"{file} is damaged" in hold.notice
    assert file.read_bytes() == content


def test_an_uploaded_file_with_a_write_ahead_log_goes_on(watch, file):
    shutil.copy(Path(__file__).parents[1] / "data" / "database-version-1.sqlite", file)
    assert file.read_bytes()[18] == 2
    game = spider.resume()
    hold = watch(game)
    meander(game, 3, 1)
    assert hold.notice is None
    assert facts(spider.resume()) == facts(game)
