"""The tuning scripts, run for a moment, so that they stay in step with the package."""

import shutil
import sys
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
import pytest

from spider_widget import Game, Position
from spider_widget.engine.cards import RANK_LETTERS, SUITS
from spider_widget.hints.planner import Effort, Planner
from spider_widget.hints.weights import TABLES, UNIT, weights_for
from spider_widget.solver.layers import Reach
from spider_widget.solver.progress import finish

pytestmark = pytest.mark.skipif(not shutil.which("c++"), reason="tuning needs a C++ compiler")


@pytest.fixture(autouse=True)
def scripts(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "tuning")


def test_solver_tuning_moves_the_weights_a_little():
    import tune_solver

    profile = replace(tune_solver.PROFILES["1 suit"], generations=1, deals=1)
    tuned = tune_solver.tune(tune_solver.Simulator("beam"), profile)
    assert 0 < np.abs(tuned - list(asdict(tune_solver.START).values())).max() < 10
    assert sys.float_info.min / 2 > 0, "loading the simulator changed how Python rounds"


def trainer_with_stored_weights(suits):
    import learner
    import train_hints

    trainer = train_hints.Trainer(suits, train_hints.COURSES[suits])
    stored = weights_for(Game(suits, 1).position)
    trainer.style = stored.style
    for name in TABLES:
        learner.table(trainer.learner.average, name)[:] = stored.tables[name] / UNIT
    return trainer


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
    from train_hints import effort, packed

    trainer = trainer_with_stored_weights(suits)
    player = trainer.learner.average, packed(trainer.style)
    stakes, scores = np.zeros((2, 30), np.float32)
    trainer.simulator.call("collect_trials", *player, effort(4), suits, len(stakes), stakes)
    trainer.simulator.call("search_trials", *player, effort(100, 8, 24), scores)
    gaps = []
    for index, score in enumerate(scores):
        if position := trial_position(trainer.simulator, index, suits):
            plans = finish(Planner(position, Effort(100, 8, Reach.SPLITS, finalists=24)).plans())
            gaps.append(abs(plans[0].score / UNIT - score))
    # The two beams break ties differently, so now and then one finds a better line.
    assert len(gaps) > 20
    assert np.percentile(gaps, 70) < 0.04


def test_the_gradient_leads_downhill():
    import learner
    import train_hints

    trainer = train_hints.Trainer(2, train_hints.Course([train_hints.Round(40_000, 2)]))
    assert trainer.simulator.call("network_size") == learner.SIZE
    before = trainer.learner.weights.copy()
    trainer.train(trainer.course.rounds[0])

    def error_of_level(weights):
        gradient = np.zeros(learner.SIZE, np.float32)
        trainer.simulator.call("gradient", weights, 20_000, 1.0, gradient)
        return np.abs(learner.table(gradient, "by_stage")).sum()

    assert error_of_level(trainer.learner.weights) < error_of_level(before) / 2
    assert set(trainer.stored()) == {"style", *TABLES}
