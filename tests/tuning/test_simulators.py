"""The tuning scripts, run for a moment, so that they stay in step with the package."""

import shutil
import sys
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
import pytest

from spider_widget import Game, Position
from spider_widget.advice.beam import Effort
from spider_widget.advice.model.weights import GUIDE, TABLES, UNIT, networks_for
from spider_widget.advice.planner import planned
from spider_widget.batch.layers import Reach
from spider_widget.engine.cards import RANK_LETTERS, SUITS
from spider_widget.slices import finish

pytestmark = pytest.mark.skipif(not shutil.which("c++"), reason="tuning needs a C++ compiler")


@pytest.fixture(autouse=True)
def scripts(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2])


def test_solver_tuning_moves_the_weights_a_little():
    from tuning.solver import tune

    profile = replace(tune.PROFILES["1 suit"], generations=1, deals=1)
    tuned = tune.tune(tune.Simulator("solver/beam.cpp"), profile)
    assert 0 < np.abs(tuned - list(asdict(tune.START).values())).max() < 10
    assert sys.float_info.min / 2 > 0, "loading the simulator changed how Python rounds"


def trainer_with_stored_weights(suits):
    from tuning.hints import train

    stored = networks_for(Game(suits, 1).position)
    return train.Trainer(suits, train.RECIPES[suits], stored)


def trial_position(simulator, index, suits):
    """The simulator's position, as a player would type it in."""
    cards, face_down = np.zeros((11, 104), np.int32), np.zeros(10, np.int32)
    simulator.call("show_trial", index, cards, face_down)
    *columns, stock = [
        [f"{RANK_LETTERS[c & 15]}{SUITS[c >> 4]}" for c in row if c] for row in cards
    ]
    lines = [
        f"{letter}: {' '.join([*(f'({card})' for card in column[:count]), *column[count:]])}"
        for letter, column, count in zip("abcdefghij", columns, face_down, strict=True)
    ]
    lines += [f"stock: {' '.join(stock[i : i + 10])}" for i in range(0, len(stock), 10)]
    position = Position.from_text("\n".join(lines)).masked()
    return position if len(set(position.sets)) == suits else None


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_the_simulator_scores_plans_as_the_package_does(suits):
    from tuning.hints.train import effort, packed

    trainer = trainer_with_stored_weights(suits)
    player = trainer.learner.average, packed(trainer.style)
    scores = np.zeros(30, np.float32)
    trainer.simulator.call("collect_trials", *player, effort(4), suits, len(scores))
    trainer.simulator.call("search_trials", *player, effort(100, 8, 24), scores)
    gaps = []
    for index, score in enumerate(scores):
        if position := trial_position(trainer.simulator, index, suits):
            plans = finish(planned(position, Effort(100, 8, Reach.SPLITS, finalists=24)))
            gaps.append(abs(plans[0].score / UNIT - score))
    # The two beams break ties differently, so now and then one finds a better line.
    assert len(gaps) > 20
    assert np.percentile(gaps, 70) < 0.04


def test_the_gradient_of_every_table_agrees_with_a_small_step():
    from tuning.hints import learner

    trainer = trainer_with_stored_weights(2)
    trainer.play(300, keep=300, sure=1, trace=1)
    assert trainer.simulator.call("network_size") == learner.SIZE

    def value_and_slope(weights):
        values, slopes = np.zeros((40, 1), np.float32), np.zeros((40, learner.SIZE), np.float32)
        for index in range(40):
            trainer.simulator.call("show_slope", weights, 7 * index, values[index], slopes[index])
        return values.sum(dtype=float), slopes.sum(axis=0)

    weights = trainer.learner.weights
    _, slope = value_and_slope(weights)
    for name in [name for name in TABLES if not name.startswith(GUIDE)]:
        step = np.zeros_like(weights)
        learner.table(step, name)[:] = learner.table(slope, name)
        step *= 0.002 / np.linalg.norm(step)
        rise = value_and_slope(weights + step)[0] - value_and_slope(weights - step)[0]
        assert rise == pytest.approx(2 * step @ slope, rel=0.1), name


def test_a_guide_that_knows_nothing_learns_to_find_better_lines():
    from tuning.hints import learner
    from tuning.hints.train import effort, packed

    trainer = trainer_with_stored_weights(4)
    weights, style, scores = (
        trainer.learner.weights,
        packed(trainer.style),
        np.zeros((2, 600), np.float32),
    )
    trainer.simulator.call("collect_trials", weights, style, effort(8), 4, 600)
    for name in ["top_readout", "run_readout", "seat_bias", "column_bias", "ranks", "matches"]:
        learner.table(weights, GUIDE + name)[:] = 0
    trainer.simulator.call("search_trials", weights, style, effort(8), scores[0])
    for _ in range(200):
        trainer.learner.learn(trainer.guide_gradient(4), rate=0.01)
    trainer.simulator.call("search_trials", weights, style, effort(8), scores[1])
    better, worse = (scores[1] > scores[0] + 0.1).sum(), (scores[1] < scores[0] - 0.1).sum()
    assert better > 2 * worse


def test_training_afresh_moves_every_table_and_saves_it(tmp_path):
    from tuning.hints import learner, train

    recipe = replace(train.RECIPES[2], choices=6000, width=2, idle_layers=3, guide_batch=16)
    trainer = train.Trainer(2, recipe, start=None)
    trainer.fit_baselines(choices=500)
    before = trainer.learner.weights.copy()
    trainer.train()
    moved = trainer.learner.weights != before
    assert [name for name in TABLES if not learner.table(moved, name).any()] == []
    train.save(tmp_path / "2.npz", trainer.learner.weights, trainer.style)
    with np.load(tmp_path / "2.npz") as saved:
        recurrent = learner.table(trainer.learner.weights, "recurrent")
        assert saved["recurrent"] / UNIT == pytest.approx(recurrent, abs=1 / UNIT)
        assert set(saved) == {"style", *TABLES}
