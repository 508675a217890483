import math
from dataclasses import replace

import pytest

from spider_widget import Game, Position
from spider_widget.advice.model.weights import UNIT, networks_for
from spider_widget.advice.planning.beam import Effort
from spider_widget.advice.planning.choice import analysing
from spider_widget.advice.planning.planner import planned
from spider_widget.batch.layers import Reach
from spider_widget.common.slices import finish


def test_hints_are_the_plans_of_the_analysis():
    game = Game(2, 1)
    plans = finish(analysing(game.position, 4))
    assert [list(plan.moves) for plan in plans] == [found.moves for found in game.hints(4)]
    assert all(-5 < plan.value < 5 for plan in plans)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        pytest.param("a: 3S AS\nb: 3H AH\nc: 2H 2S", math.inf, id="won"),
        pytest.param("a: 3S 2S\nb: 2H 3H AH 2D 3D AD AS", -math.inf, id="lost"),
    ],
)
def test_a_proof_gives_an_infinite_value(text, value):
    [plan] = finish(analysing(Position.from_text("ranks: 3\n" + text), 1))
    assert plan.value == value


def test_the_price_of_moves_lowers_the_score_and_not_the_value(monkeypatch):
    position = Position.from_text("ranks: 3\ndeck: S H\na: ?? 2S AH\nb: 3H\nc: 3S 2H")
    stored = networks_for(position)

    def best_plan(price):
        weights = replace(stored, style=replace(stored.style, move=price))
        monkeypatch.setattr(
            "spider_widget.advice.model.valued_stacks.networks_for", lambda _: weights
        )
        return finish(planned(position, Effort(20, 5, Reach.SPLITS)))[0]

    free, dear = best_plan(0), best_plan(1 / 32)
    assert free.moves == dear.moves
    assert free.score == free.value * UNIT
    assert dear.score < free.score - UNIT / 16
    assert dear.value == pytest.approx(free.value, abs=0.02)


def test_plans_that_the_graph_network_did_not_judge_are_marked_and_come_last():
    plans = finish(planned(Game(1, 1).position.masked(), Effort(50, 5, Reach.SPLITS, finalists=2)))
    assert [plan.is_rough for plan in plans[:4]] == [False, False, True, True]
