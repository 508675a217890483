"""The odds meter, the tutor and comments, on the table."""

import spider_widget as spider
from spider_widget.advice.review.decision import cost_in_words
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


def test_the_tutor_names_the_move_says_why_and_takes_it_back():
    page = with_option("tutor")
    page.game.move(LOSING_MOVE)
    (mistake,) = page.game.report().mistakes
    text = page.think()["tutor"]["text"]
    assert text.startswith(f"move 1 (A♥ from b to c) is a {mistake.grade}")
    assert cost_in_words(mistake) in text
    assert text.endswith(mistake.why)
    page.send("takeBack")
    assert (page.table.moves, page.think()["tutor"]) == (0, None)
    page.game.play(page.game.hint())
    assert page.think()["tutor"] is None


def test_the_tutor_takes_back_only_the_blamed_move():
    page = page_of(suits=4, seed=1)
    page.game.play("hd1 deal")
    page.send("option", name="tutor", on=True)
    page.game.move("ic1")
    assert page.think()["tutor"] is None
    page.game.deal()
    assert page.think()["tutor"]["text"].startswith("move 4 (the deal)")
    page.send("showBetter")
    assert page.table.moves == 3
    assert page.view["coach"]["hint"]["heading"] == "Better than move 4 (the deal)"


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
