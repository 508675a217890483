"""The odds meter between two new cards."""

import spider_widget as spider
from widget.page import page_of

# Where the tips lose this deal. A search from two moves into the best plan misses the rest of it.
MOVES_BY_THE_TIPS = 87


def test_the_meter_is_level_along_the_best_plan_and_falls_with_the_report():
    page = page_of(suits=2, seed=1)
    while moves := spider.players.tips(page.game.position):
        page.game.play(moves)
    start = list(page.game.history)[MOVES_BY_THE_TIPS]
    page.game.goto(start)
    page.send("option", name="odds", on=True)
    shown = [page.think()["odds"]["text"]]
    for move in page.game.hint().moves[:-1]:
        page.game.move(move)
        shown.append(page.think()["odds"]["text"])
    assert shown == ["84% to win"] * 14

    page.game.goto(start)
    page.game.play("bh1 db1 dj6 ab1 ca1 cd1")
    assert page.think()["odds"]["chance"] == page.game.report().end < 0.81
