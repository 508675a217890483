"""The cost of mistakes in the statistics."""

import sqlite3
from contextlib import closing

import pytest
from saved_games import SHUTTLE

from spider_widget import Game, SpiderError, statistics
from spider_widget.game import session_of
from spider_widget.storage import database, forget_game


@pytest.fixture
def played(watch):
    def played(suits=4):
        game = Game(suits, 1)
        watch(game)
        game.deal()
        return session_of(game)

    return played


def test_costs_are_in_the_order_of_play_whenever_they_are_analysed(played, watch):
    first, _never_analysed, second = played(), played(), played()
    elsewhere = Game(4, 2)
    elsewhere.deal()
    watch(elsewhere)
    session_of(elsewhere).note_report(0.3, 9)
    last = played()
    last.note_report(0.4, 9)
    second.note_report(0.2, 9)
    first.note_report(0.1, 9)
    played(suits=1).note_report(0, 9)
    forget_game(1)
    costs = [figures.mistake_costs for figures in statistics().values()]
    assert costs == [(0.0,), (), (0.1, 0.2, 0.3, 0.4)]
    assert repr(statistics()).endswith("mistake_costs, 4 suits: 0.10 0.20 0.30 0.40")


def test_a_report_from_a_cell_stores_its_loss(watch):
    game = Game(1, 1)
    watch(game)
    game.deal()
    loss = game.report().loss
    game.restart()
    game.report()
    assert statistics()[1].mistake_costs == (loss,)


def test_a_game_keeps_the_cost_of_its_longest_line(played):
    session = played()
    for cost, decisions, kept in (0.2, 20, 0.2), (0.5, 40, 0.5), (0.1, 10, 0.5), (0.4, 40, 0.4):
        session.note_report(cost, decisions)
        assert statistics()[4].mistake_costs == (kept,)


def test_only_whole_deals_with_a_decision_at_a_table_have_a_cost(played, watch):
    small = Game(position=SHUTTLE)
    watch(small)
    session_of(small).note_report(0.5, 3)
    session_of(Game(2, 1)).note_report(0.5, 3)
    played(suits=2).note_report(0.0, 0)
    assert statistics()[2].mistake_costs == ()


def test_a_cost_that_finds_the_file_locked_is_stored_later(played, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.01)
    session = played()
    with closing(sqlite3.connect(database.database_path())) as other:
        other.execute("BEGIN IMMEDIATE")
        session.note_report(0.5, 3)
    assert statistics()[4].mistake_costs == ()
    session.saver.stop()
    assert statistics()[4].mistake_costs == (0.5,)


def test_a_damaged_cost_is_named(played):
    played().note_report(0.5, 3)
    with closing(sqlite3.connect(database.database_path(), isolation_level=None)) as db:
        db.execute("UPDATE costs SET cost = 'much'")
    with pytest.raises(SpiderError, match="damaged"):
        statistics()
