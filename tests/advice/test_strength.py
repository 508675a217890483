"""An alarm for hints that have become much weaker. benchmarks/hints.py measures their strength."""

from dataclasses import replace

import numpy as np
import pytest

from spider_widget.advice.model import weights
from spider_widget.advice.planning import choice
from spider_widget.common.slices import clear_caches
from tuning.hints.alarm import chosen_cases, given_away

# Networks that were trained apart from ours, and are as strong, stay well within these limits.
LIMITS = {(2, "quiet"): 0.007, (4, "quiet"): 0.005, (2, "deep"): 0.25, (4, "deep"): 0.25}


@pytest.mark.parametrize(("suits", "kind"), LIMITS)
def test_the_hints_give_little_away(suits, kind):
    assert given_away(suits, kind) < LIMITS[suits, kind]


@pytest.fixture
def damage(monkeypatch):
    """Patches that no cached plan hides or outlives."""
    clear_caches()
    yield monkeypatch.setattr
    clear_caches()


def test_a_narrow_beam_sets_the_alarm_off(damage):
    damage(choice, "USUAL", replace(choice.USUAL, width=16))
    assert given_away(2, "deep") > LIMITS[2, "deep"]


def test_noise_in_the_weights_sets_the_alarm_off(damage):
    ours, random = weights.stored_networks(2), np.random.default_rng(1)
    noisy = {name: np.rint(random.normal(t, 0.4 * t.std())) for name, t in ours.tables.items()}
    damage(weights, "stored_networks", lambda suits: replace(ours, tables=noisy))
    assert given_away(2, "quiet") > LIMITS[2, "quiet"]


def test_positions_can_be_chosen_anew():
    cases = chosen_cases(2, {"quiet": 2, "deep": 1})
    assert [min(case["plans"].values()) for case in cases["quiet"]] == [0, 0]
    assert [sorted(case) for case in cases["deep"]] == [["plan", "position"]]
