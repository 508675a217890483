"""The solver's tuning, run for a moment, so that it stays in step with the package."""

import shutil
import sys
from dataclasses import asdict, replace

import numpy as np
import pytest

from tuning.solver import tune

pytestmark = pytest.mark.skipif(not shutil.which("c++"), reason="tuning needs a C++ compiler")


def test_solver_tuning_moves_the_weights_a_little():
    profile = replace(tune.PROFILES["1 suit"], generations=1, deals=1)
    tuned = tune.tune(tune.Simulator("solver/beam.cpp"), profile)
    assert 0 < np.abs(tuned - list(asdict(tune.START).values())).max() < 10
    assert sys.float_info.min / 2 > 0, "loading the simulator changed how Python rounds"
