import random
from functools import partial
from math import comb
from statistics import fmean
from xml.etree import ElementTree

import pytest

import spider_widget as spider
from spider_widget import SpiderError, players
from spider_widget.common.intervals import paired_interval
from spider_widget.draw.looks import PAPER
from spider_widget.evaluation.referee import Played
from spider_widget.evaluation.starts import Start

from support import WINS

compare = partial(spider.compare, progress=False)
WINNABLE = spider.Game(WINS[0]["suits"], WINS[0]["seed"]).position


def winning(pattern):
    """A player that wins the games marked 1, and resigns the others."""
    marks = iter(pattern)
    return lambda _: WINS[0]["moves"] if next(marks) == "1" else None


def on_one_deal(**patterns):
    games = len(next(iter(patterns.values())))
    named = {name: winning(pattern) for name, pattern in patterns.items()}
    return compare(named, positions=[WINNABLE] * games)


def test_every_player_gets_the_same_deals():
    both = compare({"greedy": players.greedy, "tips": players.tips}, 2, iter([4, 2]))
    alone = spider.evaluate(players.tips, 2, [4, 2], progress=False)
    assert both.results["tips"].game(2).moves == alone.game(2).moves
    played = [(row["player"], row["seed"]) for row in both.rows]
    assert played == [("greedy", 4), ("greedy", 2), ("tips", 4), ("tips", 2)]


def test_a_difference_is_paired_by_deal():
    three = on_one_deal(a="1111110000", alike="1111000000", unlike="0000001111")
    gap, low, high = three.difference("a", "alike")
    assert three.difference("alike", "a") == (-gap, -high, -low)
    same_gap, lower, higher = three.difference("a", "unlike")
    assert lower < low < gap == same_gap == 0.2 < high < higher
    with pytest.raises(SpiderError, match="must be 'a', 'alike' or 'unlike', not 'b'"):
        three.difference("a", "b")


def test_the_plot_shows_the_figures_and_any_faults():
    named = {"<a>": winning("1" * 9), "b": winning("1" * 8 + "0"), "c": lambda _: 1 / 0}
    three = compare(named, positions=[WINNABLE] * 9)
    picture = ElementTree.fromstring(three.svg())
    words = " ".join(picture.itertext())
    assert "<a> 100.0% (70.1% to 100.0%)" in words
    assert "<a> \N{MINUS SIGN} b +11.1 (" in words
    assert "c: lost by error: 9" in words
    dots = list(picture.iterfind(".//{*}circle"))
    is_hollow = [dot.get("fill") == PAPER for dot in dots]
    assert is_hollow == [False] * 3 + [True, False, False] + [True, True]  # a - b in sets, score
    a, b, c = (float(dot.get("cx")) for dot in dots[:3])
    assert (b - c) / (a - c) == pytest.approx(8 / 9, abs=0.001)


@pytest.mark.parametrize("games", [10, 60])
@pytest.mark.parametrize(("first", "second"), [(0.05, 0), (0.1, 0.1), (0.3, 0.1), (0.5, 0.4)])
def test_the_interval_holds_the_true_gap_about_95_times_in_100(games, first, second):
    covered = 0
    for ahead in range(games + 1):
        for behind in range(games + 1 - ahead):
            low, high = paired_interval(ahead, behind, games)
            assert low <= (ahead - behind) / games <= high
            ways = comb(games, ahead) * comb(games - ahead, behind)
            ties = (1 - first - second) ** (games - ahead - behind)
            covered += (low <= first - second <= high) * ways * first**ahead * second**behind * ties
    assert covered > 0.93
    assert games < 60 or first < 0.1 or covered < 0.97


@pytest.mark.parametrize("of", ["sets", "score"])
def test_sets_and_score_are_paired_by_deal_too(of):
    both = compare({"tips": players.tips, "greedy": players.greedy}, 2, range(1, 41))
    tips, greedy = ([row[of] for row in result] for result in both.results.values())
    gap, low, high = both.difference("tips", "greedy", of=of)
    assert 0 < low < gap == pytest.approx(fmean(tips) - fmean(greedy))
    assert gap < high
    assert both.difference("greedy", "tips", of) == (-gap, -high, -low)
    with pytest.raises(SpiderError, match="of must be 'won', 'sets' or 'score', not 'moves'"):
        both.difference("tips", "greedy", of="moves")


def test_one_deal_shows_no_lead_and_none_beyond_the_sets_of_a_game():
    assert on_one_deal(a="1", b="0").difference("a", "b", "sets")[::2] == (8, 8)
    assert on_one_deal(a="1", b="0").difference("a", "b", "sets")[1] < 0


@pytest.mark.parametrize("games", [5, 20, 80])
@pytest.mark.parametrize(
    "leads", [[0] * 79 + [1], [0] * 6 + [1, 1, 2, 3, 4, 8], [-7, -3, 0, 0, 0, 1, 5, 6]]
)
def test_the_interval_of_the_sets_holds_the_true_mean(games, leads):
    start, chooser = Start(1, spider.Game().position), random.Random(0)

    def is_covered():
        drawn = chooser.choices(leads, k=games)
        played = {
            name: [Played(start, "stuck", "", [], max(sign * lead, 0), 0) for lead in drawn]
            for name, sign in {"a": 1, "b": -1}.items()
        }
        _, low, high = spider.Comparison(played).difference("a", "b", "sets")
        return low <= fmean(leads) <= high

    assert sum(is_covered() for _ in range(200)) >= 186


def test_sets_and_score_are_shown_where_the_wins_do_not_tell():
    both = compare({"tips": players.tips, "greedy": players.greedy}, 4, range(1, 6))
    picture = " ".join(ElementTree.fromstring(both.svg()).itertext())
    for shown in repr(both), picture.replace("\N{MINUS SIGN}", "-"):
        assert "neither won a deal" in shown
        assert "giving up sooner" in shown
        assert "0.0 points" not in shown
        for of, decimals in ("sets", 2), ("score", 1):
            _, low, high = both.difference("tips", "greedy", of)
            assert f"{low:+.{decimals}f} to {high:+.{decimals}f})" in shown
    assert "a - b: both won the same deals\n  mean sets: 4.00" in repr(on_one_deal(a="10", b="10"))
    assert "sets" not in repr(on_one_deal(a="1" * 9, b="0" * 9))


def test_games_that_begin_won_can_be_drawn():
    won = spider.Position.from_text("[ranks: 2 / a: 2S AS]")
    assert "both won the same deals" in compare({"a": min, "b": max}, positions=[won]).svg()


@pytest.mark.parametrize("wrong", [[players.tips] * 2, {"a": players.tips}, {1: min, 2: max}])
def test_players_come_by_name(wrong):
    with pytest.raises(SpiderError, match="two or more players by name"):
        compare(wrong)
