import threading

import pytest

from spider_widget import Game
from spider_widget.widget import coach
from widget.page import KNIFE_EDGE, LOSING_MOVE, TWO_PLANS, page_of


def with_verdict(text=None, **options):
    page = page_of(text, **options)
    page.send("option", name="verdict", on=True)
    return page


def test_a_table_left_alone_thinks_of_nothing_and_tells_nothing():
    page = page_of(suits=2, seed=1)
    assert page.view["wake"] is None
    assert not any(page.view["coach"].values())


def test_the_hint_is_the_one_a_cell_gets_and_is_played_move_by_move(monkeypatch):
    monkeypatch.setattr(threading.Thread, "start", lambda _: pytest.fail("a thread was started"))
    page = page_of(suits=2, seed=1)
    expected = Game(2, 1).hint()
    page.send("hint")
    shown = page.think()["hint"]
    assert (shown["reason"], len(shown["steps"])) == (expected.reason, len(expected.moves))
    for _ in expected.moves:
        assert page.send("playHint") == {}
    assert page.game.moves == expected.moves
    assert (page.view["coach"]["hint"], page.game.hint_count) == (None, 1)
    assert "no hint" in page.send("playHint")["refused"]


def test_asking_again_shows_another_plan():
    page = page_of(TWO_PLANS)
    page.send("hint")
    first = page.think()["hint"]
    page.send("hint")
    assert page.view["coach"]["hint"]["steps"] != first["steps"]


def test_instant_hints_do_not_depend_on_hidden_cards():
    masked, views = Game(2, 1).position.masked(), []
    for seed in 1, 2:
        page = page_of(position=masked.sample(seed))
        page.send("option", name="instantHints", on=True)
        views.append(page.think())
        assert page.game.hint_count == 1
    assert views[0] == views[1]
    assert views[0]["marks"]


def test_thinking_is_dropped_when_the_position_changes(monkeypatch):
    searches = []

    def endless(position, **_):
        searches.append(position)
        try:
            while True:
                yield
        finally:
            searches.remove(position)

    monkeypatch.setattr(coach, "solving", endless)
    page = with_verdict(seed=1)
    page.send("tick")
    page.game.deal()
    page.send("tick")
    assert (searches, page.view["coach"]["verdict"]) == ([page.game.position], "thinking")
    page.table.close()
    assert searches == []


def test_a_search_that_fails_is_reported_and_not_tried_for_ever(monkeypatch):
    monkeypatch.setattr(coach, "solving", lambda *_, **__: 1 / 0)
    page = with_verdict(seed=1)
    assert "ZeroDivisionError" in page.send("tick")["refused"]
    assert page.think()["verdict"] == "unknown"


def test_a_search_that_runs_out_never_calls_the_game_lost(monkeypatch):
    monkeypatch.setattr(coach, "VERDICT_SECONDS", 1e-6)
    assert with_verdict(suits=4, seed=1).think()["verdict"] == "unknown"


def test_the_verdict_follows_the_game_and_leads_back_to_the_win():
    page = with_verdict(KNIFE_EDGE)
    assert page.think()["verdict"] == "winnable"
    page.game.move(LOSING_MOVE)
    assert page.view["coach"]["verdict"] == "thinking"
    assert page.think()["review"] == {"winnableTo": 0, "lostFrom": 1, "summary": None}
    assert page.view["coach"]["verdict"] == "unwinnable"
    page.send("rescue")
    assert (page.think()["verdict"], page.table.moves) == ("winnable", 0)
    while page.table.status != "won":
        assert page.send("playSolution") == {}
    assert page.game._session.record.solves == 1


def test_the_review_names_the_losing_move_and_marks_a_better_one():
    page = page_of(KNIFE_EDGE)
    page.game.move(LOSING_MOVE)
    page.send("review")
    assert f"move 1 ({LOSING_MOVE}) lost the win" in page.think()["review"]["summary"]
    page.send("undo")
    assert len(page.view["coach"]["marks"]) == 1
    page.send("hush")
    assert page.view["coach"]["review"] is None


def test_finishing_is_offered_only_when_nothing_is_hidden():
    page = page_of("ranks: 3\na: (2S) AS\nb: 3S\nc:")
    assert not page.think()["canFinish"]
    page.move("a", "c")
    assert page.think()["canFinish"]
    assert page.game._session.record.solves == 0


def test_a_notice_comes_when_only_pointless_moves_remain():
    page = page_of("ranks: 3\na: (3S) (3S) (AS) 2S AS\nb: 2S")
    assert page.think()["notice"].endswith("turn a card or finish a set, and the stock is empty.")
    assert page.view["coach"]["verdict"] is None


def test_winnable_deals_only_checks_random_deals_and_not_chosen_ones():
    page = page_of(seed=1)
    page.send("option", name="winnableOnly", on=True)
    page.send("new")
    assert (page.game.seed, page.view["coach"]["working"]) == (1, "Finding a winnable deal…")
    page.think()
    assert page.game.seed != 1
    page.send("new", seed="5")
    assert page.game.seed == 5
