"""What the statistics keep of reports: costs, error rates and kinds of mistake."""

import sqlite3
from contextlib import closing
from itertools import permutations

import pytest
from saved_games import SHUTTLE, report_of

import spider_widget as spider
from spider_widget import Game, Report, SpiderError, statistics
from spider_widget.game import session_of
from spider_widget.storage import database
from spider_widget.storage.drills import own_drills

from support import WINS

TWO_EARLY_DEALS = "hd1 deal ic1 deal"  # on four-suit deal 1


@pytest.fixture
def played(watch):
    def played(suits=4, moves="deal"):
        game = Game(suits, 1)
        watch(game)
        game.play(moves)
        return game

    return played


def note(game, loss, kind=None):
    report = report_of(game, loss, kind)
    session_of(game).note_report(report)
    return report


def kept(suits=4):
    figures = statistics()[suits]
    return figures.mistake_costs, figures.error_rates, figures.mistake_kinds


def test_reviews_are_in_the_order_of_play_whenever_they_are_made(restart, played, watch):
    first, _never_reviewed, second = played(), played(), played()
    elsewhere = Game(4, 2)
    elsewhere.deal()
    watch(elsewhere)
    third = note(elsewhere, 0.3, "missed set")
    fourth = note(played(), 0.4, "early deal")
    reports = [note(second, 0.2, "missed set"), third, fourth]
    reports.insert(0, note(first, 0.1))
    note(played(suits=1), 0)
    spider.games()[-1].delete()
    restart()
    assert [figures.mistake_costs for figures in statistics().values()] == [
        (0.0,),
        (),
        (0.1, 0.2, 0.3, 0.4),
    ]
    rates = tuple(report.error_rate for report in reports)
    assert statistics()[4].error_rates == rates
    printed = repr(statistics()).splitlines()
    assert "mistake_costs, 4 suits: 0.10 0.20 0.30 0.40" in printed
    assert "error_rates, 4 suits: " + " ".join(f"{rate:.3f}" for rate in rates) in printed
    assert printed[-1] == "mistake_kinds, 4 suits: missed set 2, early deal 1"


def test_a_report_counts_once_however_often_and_wherever_it_is_made(restart, played):
    game = played(moves=TWO_EARLY_DEALS)
    report = game.report()
    expected = (report.loss,), (report.error_rate,), {"early deal": 2}
    drills = own_drills()
    assert (kept(), len(drills)) == (expected, 2)
    game.report()
    game.undo()
    game.report()
    game.restart()
    game.report()
    restart()
    again = spider.games()[0].open()
    again.play(TWO_EARLY_DEALS)
    again.report()
    assert (kept(), own_drills()) == (expected, drills)


def test_a_report_on_a_saved_game_counts_though_no_table_shows_it(restart, played, tmp_path):
    game = played(moves=TWO_EARLY_DEALS)
    game.save(tmp_path / "game.json")
    session_of(game).saver.stop()
    Game.load(tmp_path / "game.json").report()
    assert (kept(), spider.games()[0].error_rate) == (((), (), {}), None)
    report = spider.games()[0].open().report()
    restart()
    assert kept() == ((report.loss,), (report.error_rate,), {"early deal": 2})
    assert ([saved.error_rate for saved in spider.games()], len(own_drills())) == (
        [report.error_rate],
        2,
    )


def test_a_report_on_moves_that_were_never_saved_is_not_kept(restart, played):
    played(moves="deal")
    restart()
    game = spider.games()[0].open()
    game.play("deal")
    assert game.report().mistakes
    assert (kept(), own_drills()) == (((), (), {}), [])


def test_a_longer_and_better_second_try_erases_nothing(restart, played):
    game = played(moves=TWO_EARLY_DEALS)
    first = game.report()
    before = kept(), own_drills()
    game.goto(first.decisions[1].node)
    for _ in range(4):
        game.play(game.hint())
    second = game.report()
    assert len(second.decisions) > len(first.decisions)
    assert (kept(), own_drills()) == before


def test_in_any_order_a_game_keeps_its_costliest_line_and_every_mistake(restart, played):
    for number, order in enumerate(permutations(range(3)), start=1):
        game = played(moves="")
        reports = []
        for loss, kind in (0.2, "early deal"), (0.5, "missed set"), (0.1, "early deal"):
            game.deal()
            reports.append(report_of(game, loss, kind))
        for index in order:
            session_of(game).note_report(reports[index])
        kinds = {"early deal": 2 * number, "missed set": number}
        assert kept() == ((0.5,) * number, (reports[1].error_rate,) * number, kinds)


def test_faultless_play_after_a_mistake_lowers_the_error_rate(restart, played):
    game = played()
    start = note(game, 0.2)
    game.deal()
    whole = Report(start.decisions + report_of(game, 0.0).decisions, 1.0, 0.8)
    for report in whole, start:
        session_of(game).note_report(report)
        assert kept()[1] == (start.error_rate / 2,)


def test_the_solvers_moves_are_not_the_players_even_after_a_restart(restart, played):
    game = played(1, "")
    session_of(game).play(WINS[0]["moves"].split()[:12], by_solver=True)
    restart()
    assert spider.games()[0].open().report().decisions
    assert (kept(1), own_drills()) == (((), (), {}), [])


def test_only_whole_deals_with_a_decision_at_a_table_have_a_cost(played, watch):
    small = Game(position=SHUTTLE)
    watch(small)
    note(small, 0.5)
    note(Game(2, 1), 0.5)
    session_of(played(suits=2)).note_report(Report([], 0.5, 0.5))
    assert kept(2) == ((), (), {})


def test_a_review_that_finds_the_file_locked_is_stored_later(played, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.01)
    game = played()
    with closing(sqlite3.connect(database.database_path())) as other:
        other.execute("BEGIN IMMEDIATE")
        note(game, 0.5)
    assert statistics()[4].mistake_costs == ()
    session_of(game).saver.stop()
    assert statistics()[4].mistake_costs == (0.5,)


def test_without_a_table_a_locked_file_gives_a_warning_and_the_report(played, monkeypatch, caplog):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.01)
    played()
    game = spider.games()[0].open()
    with closing(sqlite3.connect(database.database_path())) as other:
        other.execute("BEGIN IMMEDIATE")
        assert len(game.report().decisions) == 1
    assert "The review was not saved" in caplog.text and "locked" in caplog.text


@pytest.mark.parametrize("damage", ["costs SET cost", "error_rates SET error_rate"])
def test_a_damaged_figure_is_named(damage, played):
    note(played(), 0.5)
    with closing(sqlite3.connect(database.database_path(), isolation_level=None)) as db:
        db.execute(f"UPDATE {damage} = 'much'")
    with pytest.raises(SpiderError, match="damaged"):
        statistics()
