"""Hints and odds where a deal may go onto an empty column."""

from statistics import fmean

import pytest

import spider_widget as spider
from spider_widget import Game, Position
from spider_widget.advice.measured import is_measured
from spider_widget.advice.odds import chances
from spider_widget.common.slices import clear_caches
from spider_widget.engine.lines import positions_along
from spider_widget.engine.position import under_rule

from support import WINS


@pytest.fixture(scope="module")
def positions():
    """Under the strict rule, with an empty column and cards enough to fill it and deal."""
    found = []
    for win in WINS:
        start = Game(win["suits"], win["seed"], deal_on_empty=True).position
        line = positions_along(start, win["moves"].split())
        with_gaps = [
            each
            for each in line
            if each.stock and not all(each.columns) and is_measured(each.masked())
        ]
        found += {len(each.stock): under_rule(each, False) for each in with_gaps}.values()
    assert len(found) >= 5
    return found[:: len(found) // 5]


def test_hints_and_their_chances_are_those_of_the_strict_game(positions):
    for strict in positions:
        expected, found = map(spider.hints, (strict, under_rule(strict, True)))
        assert found == expected
        assert [each.chance for each in found] == [each.chance for each in expected]


def test_some_of_those_hints_fill_the_columns_to_deal(positions):
    assert any(spider.hint(under_rule(each, True)).moves[-1].is_deal for each in positions)


def test_the_free_deal_is_taken_where_the_game_needs_it():
    blocked = "ranks: 3\na: 3S\nb: 3H\nc:\nd:\nstock: 2S 2H AS AH"
    assert spider.hint(Position.from_text(blocked)) is None
    game = Game(position=Position.from_text(blocked, deal_on_empty=True))
    while found := game.hint():
        game.play(found)
    assert game.status == "won"


def test_a_deal_onto_an_empty_column_is_judged_by_where_it_leads(positions, monkeypatch):
    monkeypatch.setattr(chances, "_SAMPLED_DEALS", 3)
    clear_caches()
    excused = 0
    for strict in positions:
        game = Game(position=under_rule(strict, True))
        samples = [game.position.masked().sample(seed).after("deal") for seed in range(3)]
        mean = fmean(spider.analyse(sample).chance for sample in samples)
        analysis = spider.analyse(game.position, ["deal"])
        [plan] = analysis.plans
        assert plan.chance == pytest.approx(min(max(mean, 0.001), analysis.chance))
        assert plan.basis == "estimated"

        game.deal()
        [decision] = game.report().decisions
        if decision.loss >= 0.05 and plan.interval[1] > analysis.chance - 0.05:
            assert decision.grade is None
            excused += 1
    assert excused
    clear_caches()
