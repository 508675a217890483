"""The odds meter, the tutor, the report and comments, on the table."""

import pytest

import spider_widget as spider
from spider_widget.common.wording import percent
from widget.page import KNIFE_EDGE, LOSING_MOVE, TWO_PLANS, page_of

TOO_BIG_TO_SETTLE = """
    ranks: 6
    a: (4H) (AS) 3S
    b: (6S) (2H) 4S
    c: (5H) (3H) 5S
    d: (AH) (6H) 2S
    e: (2S) 6S
    stock: 4S 3S 5H AH 2H
    stock: 6H 5S AS 3H 4H
"""


def with_option(name, text=KNIFE_EDGE):
    page = page_of(text)
    page.send("option", name=name, on=True)
    page.think()
    return page


@pytest.fixture
def reviewed():
    page = page_of(KNIFE_EDGE)
    page.game.move(LOSING_MOVE)
    page.send("report")
    page.think()
    return page


def test_the_meter_is_off_until_asked_and_counts_as_a_hint_in_each_game():
    page = page_of(suits=2, seed=1)
    assert (page.think()["odds"], page.game.hint_count) == (None, 0)
    page.send("option", name="odds", on=True)
    chance = spider.analyse(page.game.position).chance
    assert page.think()["odds"]["text"] == f"{percent(chance)} to win"
    assert page.game.hint_count == 1
    page.send("new")
    page.think()
    assert page.game.hint_count == 1


def test_the_meter_waits_for_an_unknown_card_to_be_named():
    page = with_option("odds", "ranks: 3\na: (??) 2S\nb: 3S")
    page.move("a")
    assert page.think()["odds"]["chance"] is None


def test_where_no_chance_is_known_the_table_says_so_and_still_hints():
    page = page_of(TOO_BIG_TO_SETTLE)
    for name in "odds", "tutor":
        page.send("option", name=name, on=True)
    page.send("hint")
    coach = page.think()
    assert (coach["odds"]["chance"], coach["odds"]["text"]) == (None, "Odds unknown")
    assert coach["hint"]["heading"].endswith("chance not known")
    assert coach["hint"]["steps"]

    page.game.deal()
    tutor = page.think()["tutor"]
    assert "not known" in tutor["text"]
    assert not (tutor["canUndo"] or tutor["canShow"])
    page.game.play(page.game.hint())
    assert page.think()["tutor"] is None  # it has said so once

    page.send("report")
    report = page.think()["report"]
    assert {figure for _, figure in report["totals"]} == {"?"}
    assert {each["chance"] for each in report["chances"]} == {None}
    assert "none could be judged" in report["note"]


def test_the_meter_does_not_wait_for_the_tutor():
    page = page_of(KNIFE_EDGE)
    for name in "odds", "tutor":
        page.send("option", name=name, on=True)
    page.game.move(LOSING_MOVE)
    while page.view["coach"]["odds"]["chance"] is None:
        assert page.view["coach"]["tutor"] is None
        page.send("tick")
    assert page.think()["tutor"]


def test_each_hint_shows_its_chance():
    page = page_of(TWO_PLANS)
    hints = spider.hints(page.game.position, 4)
    for number, hint in enumerate(hints, 1):
        page.send("hint")
        heading = page.think()["hint"]["heading"]
        assert heading == f"Hint {number} of {len(hints)}, {percent(hint.chance)} to win"


def test_the_tutor_says_what_a_mistake_cost_and_takes_it_back():
    page = with_option("tutor")
    page.game.move(LOSING_MOVE)
    loss = page.game.report().loss
    assert f"move 1 cost about {round(100 * loss)} points" in page.think()["tutor"]["text"]
    page.send("takeBack")
    assert (page.table.moves, page.think()["tutor"]) == (0, None)
    page.game.play(page.game.hint())
    assert page.think()["tutor"] is None


def test_a_mistake_in_the_report_leads_to_the_better_plan(reviewed):
    (decision,) = reviewed.game.report().decisions
    (mistake,) = reviewed.view["coach"]["report"]["mistakes"]
    assert (mistake["depth"], mistake["grade"]) == (0, decision.grade)
    reviewed.send("mistake", index=0)
    assert reviewed.table.moves == 0
    reviewed.send("playHint")
    assert reviewed.game.moves == decision.best.moves[:1]


def test_a_second_try_shows_nothing_and_is_marked(reviewed):
    best = spider.hint(reviewed.game.history.root.position)
    reviewed.send("retry", index=0)
    coach = reviewed.think()
    assert (coach["hint"], coach["marks"]) == (None, [])
    assert coach["tutor"]["text"].startswith("Look for a better plan")
    reviewed.game.move(LOSING_MOVE)
    assert reviewed.think()["tutor"]["canUndo"]
    reviewed.send("takeBack")
    reviewed.game.play(best)
    coach = reviewed.think()
    assert coach["tutor"]["text"].startswith("Well found")
    assert (coach["report"]["isStale"], coach["report"]["sharedTo"]) == (True, 0)
    reviewed.send("mistake", index=0)
    reviewed.send("redo")
    assert [str(move) for move in reviewed.game.moves] == [LOSING_MOVE]


def test_a_second_try_is_not_asked_for_further_along_the_old_line():
    page = page_of(suits=2, seed=1)
    page.game.play("deal deal deal")
    end = page.game.history.current
    page.send("report")
    page.think()
    page.send("retry", index=0)
    assert page.think()["tutor"]["text"].startswith("Look for a better plan")
    page.game.goto(end)
    assert not (page.think()["tutor"] or {"text": ""})["text"].startswith("Look for")


def test_the_solvers_moves_are_not_held_against_the_player(data_home):
    page = page_of(suits=1, seed=475363930, autosave=True)
    for name in "verdict", "tutor":
        page.send("option", name=name, on=True)
    page.think()
    for _ in range(20):
        page.send("playSolution")
    assert page.think()["tutor"] is None
    page.send("report")
    report = page.think()["report"]
    assert (report["mistakes"], dict(report["totals"])["Play"]) == ([], "0")
    assert "solver's moves" in report["note"]
    assert not page.send("statistics")["costs"]
    assert page.game.report().loss > 0.01


def test_the_report_follows_new_moves_when_asked_and_ends_with_its_game(reviewed):
    reviewed.game.undo()
    reviewed.game.play(reviewed.game.hint())
    reviewed.think()
    reviewed.send("report")
    assert reviewed.think()["report"]["mistakes"] == []
    reviewed.send("new")
    assert reviewed.think()["report"] is None
    assert "refused" in reviewed.send("mistake", index=0)


def test_a_report_on_the_table_reaches_the_statistics(data_home):
    page = page_of(suits=2, seed=1, autosave=True)
    page.send("deal")
    page.send("report")
    page.think()
    (costs,) = page.send("statistics")["costs"]
    assert costs["values"] == pytest.approx([page.game.report().loss])


def test_a_comment_is_a_bookmark_on_any_line():
    page = page_of(suits=2, seed=1)
    page.game.move("ie")
    page.send("comment", game=0, node=page.view["node"], text="<b>try</b> this")
    page.send("undo")
    page.send("deal")
    (bookmark,) = page.send("list", start=0, count=9, branches=9)["list"]["comments"]
    assert (bookmark["depth"], bookmark["isOnLine"]) == (1, False)
    page.send("bookmark", node=bookmark["node"])
    assert page.view["comment"] == page.game.history.current.comment == "<b>try</b> this"
    page.send("new")
    assert "refused" in page.send("comment", game=0, node=0, text="late")
