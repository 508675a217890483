import datetime
import os
import random
import shutil
import sqlite3
from contextlib import closing

import pytest
from saved_games import SHUTTLE, facts, meander

import spider_widget as spider
from spider_widget import Game, SpiderError
from spider_widget.formats import read_record, record_text
from spider_widget.game import game_of, session_of
from spider_widget.storage import (
    Autosave,
    bursts,
    database,
    deal_of_the_day,
    forget_game,
    load_game,
)

from support import WINS

pytestmark = pytest.mark.usefixtures("data_home")


def sql(statement):
    with closing(sqlite3.connect(database.database_path(), isolation_level=None)) as db:
        return db.execute(statement).fetchall()


def test_nothing_is_written_without_a_table_or_before_a_move(data_home, watch):
    Game(1, 1).deal()
    autosave = watch(Game(1, 1))
    assert (autosave.unfinished(), spider.statistics()[1].played) == ([], 0)
    with pytest.raises(SpiderError, match="no unfinished game"):
        spider.resume()
    assert not data_home.exists()


@pytest.mark.parametrize("seed", range(1, 5))
def test_every_change_is_stored_before_it_returns(seed, watch, monkeypatch):
    monkeypatch.setattr(bursts, "BURST_SECONDS", 0)
    monkeypatch.setattr("spider_widget.storage.stores.write_waiting", lambda: None)
    game = meander(Game(2, seed), 10 * (seed - 1), seed)
    watch(game)
    session_of(game).play(["deal"] * len(game.position.stock[:2]), as_one_gesture=True)
    for step in range(8):
        meander(game, 6, step)
        resumed = spider.resume()
        assert facts(resumed) == facts(game)
        assert resumed.seconds == session_of(game).record.seconds


def test_a_change_stores_the_same_at_any_length_of_game(watch, no_power_cuts, monkeypatch):
    monkeypatch.setattr(bursts, "BURST_SECONDS", 0)
    game = Game(position=SHUTTLE)
    watch(game)
    for _ in range(300):
        game.play("ab ba")
    [(record_size,)] = sql("SELECT length(record) FROM games")
    assert record_size < 500
    assert sql("SELECT count(*), max(length(lines)) < 25 FROM changes") == [(300, 1)]


def test_two_tables_share_one_saver_until_both_close():
    game = Game(position=SHUTTLE)
    first, second = Autosave(session_of(game)), Autosave(session_of(game))
    game.move("ab")
    first.close()
    first.close()
    game.move("ba")
    assert sql("SELECT count(*) FROM changes") == [(2,)]
    second.close()
    game.move("ab")
    assert (len(spider.resume().moves), session_of(game).saver) == (2, None)


def test_new_deal_destroys_nothing(watch):
    game = Game(1, 1)
    autosave = watch(game)
    game.deal()
    session_of(game).replace(session_of(Game(4, 2)).record)
    game.play("deal deal")
    [old] = autosave.unfinished()
    assert (old.seed, old.score) == (1, 499)
    session_of(game).replace(load_game(old.key))
    assert (spider.resume().seed, [saved.moves for saved in autosave.unfinished()]) == (1, [2])
    forget_game(autosave.unfinished()[0].key)
    assert (autosave.unfinished(), spider.statistics()[4].played) == ([], 1)
    with pytest.raises(SpiderError, match="no longer"):
        load_game(99)


def test_a_resumed_game_stays_one_game(watch):
    game = Game(1, 1)
    for moves in range(1, 4):
        watch(game)
        game.deal()
        game = spider.resume()
        assert [saved.moves for saved in watch(Game()).unfinished()] == [moves]
    assert spider.statistics()[1].played == 1


def test_two_tables_that_go_on_from_one_save_both_keep_their_moves(watch):
    first = Game(1, 1)
    watch(first)
    first.move("if")
    second = spider.resume()
    watch(second)
    for game, move in (first, "gf"), (second, "deal"), (first, "bd"), (second, "deal"):
        game.move(move)
    menu = watch(Game())
    stored = [game_of(load_game(saved.key)) for saved in menu.unfinished()]
    assert list(map(facts, stored)) == [facts(second), facts(first)]
    assert spider.statistics()[1].played == 1


def test_opening_an_older_save_keeps_the_newer_game(watch):
    game = Game(1, 1)
    autosave = watch(game)
    game.deal()
    download = record_text(session_of(game).snapshot())
    game.deal()
    for _ in range(2):
        session_of(game).replace(read_record(download))
    assert [saved.moves for saved in autosave.unfinished()] == [2]


def test_named_cards_are_stored(watch):
    game = Game(position=Game(1, 1).position.masked())
    autosave = watch(game)
    game.move("if")
    game.reveal("i", "2S")
    game.move("ib")
    assert (facts(spider.resume()), autosave.unfinished()) == (facts(game), [])


@pytest.mark.parametrize("afterwards", [Game.undo, Game.restart])
def test_a_won_game_is_never_offered_again(afterwards, watch, tmp_path):
    game, menu = Game(WINS[0]["suits"], WINS[0]["seed"]), watch(Game())
    watch(game)
    game.play(WINS[0]["moves"])
    assert menu.unfinished() == []
    afterwards(game)
    assert menu.unfinished() == []
    game.save(tmp_path / "game.json")
    opened = Game.load(tmp_path / "game.json")
    watch(opened)
    opened.redo()
    opened.undo()
    assert menu.unfinished() == []


@pytest.mark.parametrize("trouble", ["damaged", "newer", "can't be used"])
def test_trouble_gives_one_notice_and_changes_nothing(trouble, data_home, watch, caplog):
    path = data_home if trouble == "can't be used" else database.database_path()
    path.parent.mkdir(exist_ok=True)
    if trouble == "newer":
        sql("PRAGMA user_version = 4")
    else:
        path.write_bytes(b"something else " * 100)
    stored = path.read_bytes()
    game = Game(1, 1)
    autosave = watch(game)
    game.deal()
    notice = autosave.notice
    assert trouble in notice
    game.deal()
    assert autosave.last_unfinished() is None
    assert (autosave.notice, len(game.moves), path.read_bytes()) == (notice, 2, stored)
    assert caplog.messages == [notice]
    for read in spider.resume, spider.statistics, autosave.unfinished:
        with pytest.raises(SpiderError, match=trouble):
            read()


def test_games_played_while_the_file_is_locked_are_stored_later(monkeypatch, watch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.01)
    game = Game(WINS[0]["suits"], WINS[0]["seed"])
    autosave = watch(game)
    first, rest = WINS[0]["moves"].split(maxsplit=1)
    game.move(first)
    with closing(sqlite3.connect(database.database_path())) as other:
        other.execute("BEGIN IMMEDIATE")
        game.play(rest)
        session_of(game).replace(session_of(Game(2, 2)).record)
        game.deal()
    assert "locked" in autosave.notice
    autosave.close()
    assert (spider.statistics()[1].won, facts(spider.resume())) == (1, facts(game))


@pytest.mark.skipif(os.name == "nt", reason="an open file can't be deleted there")
def test_saving_goes_on_when_the_folder_is_deleted(data_home, watch):
    game = Game(1, 1)
    watch(game)
    game.deal()
    shutil.rmtree(data_home)
    game.deal()
    assert facts(spider.resume()) == facts(game)


@pytest.mark.parametrize("seed", range(6))
def test_a_game_is_whole_after_any_older_file_is_put_back(seed, watch):
    """Naming a card, or finding its rows gone, stores a game anew and numbers its rows anew."""
    chooser, path = random.Random(seed), database.database_path()
    game = Game(position=Game(1, 1).position.masked())
    watch(game)
    game.move("if")
    copies = []
    for _ in range(12):
        copies.append(path.read_bytes())
        if chooser.random() < 0.5:
            path.write_bytes(chooser.choice(copies))
        if chooser.random() < 0.3:
            game.goto(game.history.root.children[0])
            game.reveal("i", chooser.choice(["2S", "KS"]), correct=True)
        else:
            game.restart()
            game.move(chooser.choice(game.legal_moves()[:-1]))
        assert facts(spider.resume()) == facts(game)


def test_one_damaged_game_spares_the_others(watch):
    for seed in 1, 2:
        game = Game(1, seed)
        watch(game)
        game.deal()
    sql("UPDATE changes SET current = 77 WHERE key = 2")
    with pytest.raises(SpiderError, match="damaged"):
        spider.resume()
    assert load_game(1).deal.seed == 1


def test_the_deal_of_the_day():
    assert deal_of_the_day(datetime.date(2027, 1, 31)) == 20270131
    assert Game(4, deal_of_the_day()).seed > 20260000


def test_moves_that_are_played_again_by_another_gesture_are_stored_so(watch):
    game = Game(1, 1)
    watch(game)
    for as_one_gesture in True, False, True:
        game.restart()
        session_of(game).play(["if", "gf"], as_one_gesture=as_one_gesture)
        assert facts(spider.resume()) == facts(game)
    assert len(spider.games()) == 1
