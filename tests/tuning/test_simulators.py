"""The tuning scripts, run for a moment, so that they stay in step with the package."""

import shutil
import sys
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
import pytest

from spider_widget.hints.weights import TABLES, Prospects, _stored_weights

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


def test_the_simulator_reads_the_stored_weights_as_the_package_does():
    import train_hints

    trainer = train_hints.Trainer()
    trainer.weights[:] = 0
    for left, stored in enumerate(_stored_weights()["2 suits"]):
        trainer.prospects[left] = list(asdict(stored.prospects).values())
        for name in TABLES:
            trainer.weights[left, train_hints.PART[name]] = stored.tables[name].ravel()
    rows, won = trainer._play(2, train_hints.Round(games=60, width=24))
    assert won.mean() > 0.5
    # Each of the ten columns has one exposed rank, wherever the table is said to start.
    assert set(rows[:, -1, train_hints.PART["exposed"]].sum(axis=1)) == {10}

    trainer.weights = train_hints.fit(rows, won)
    assert Prospects(**trainer.stored()[0]["prospects"]).move > 0
