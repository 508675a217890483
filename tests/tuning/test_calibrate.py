import json

import numpy as np
import pytest

from spider_widget import Game, SpiderError
from spider_widget.advice.model.calibration import calibration_for
from tuning.hints import calibrate
from tuning.hints.games import Log, by_hints, valued_positions
from tuning.hints.reliability import Reliability


def test_the_fit_finds_a_line_that_is_planted_in_the_results(monkeypatch):
    position, random = Game(4, 1).position, np.random.default_rng(1)
    monkeypatch.setattr(calibrate, "valued_positions", lambda row: [(position, row["values"][0])])
    games = [
        {"values": [value], "won": random.random() < calibrate.logistic(1.4 * value + 0.6)}
        for value in random.normal(size=4000)
    ]
    found = calibrate.calibration(4, calibrate.fit_lines(games), lag_slope=1)
    assert (found.slope[5], found.intercept[5]) == pytest.approx((1.4, 0.6), abs=0.15)


def test_the_stored_calibration_keeps_the_order_of_values():
    for suits in 1, 2, 4:
        stored = calibration_for(Game(suits, 1).position)
        assert min(*stored.slope, stored.lag_slope) > 0.3


def test_a_recorded_game_is_replayed_and_never_played_twice(tmp_path):
    made = []

    def short_game(suits, seed):
        made.append(seed)
        return {"lead": "", **by_hints(Game(suits, seed).position, sure=-100)}

    path = tmp_path / "games.jsonl"
    [row] = Log(path).rows({(short_game, 2): 1}, first_seed=7)
    assert Log(path).rows({(short_game, 2): 2}, first_seed=7, play=False) == [row]
    assert (made, json.loads(path.read_text())) == ([7], row)
    assert list(valued_positions(row)) == [(Game(2, 7).position.masked(), row["values"][0])]


def test_the_mean_gap_weighs_each_tenth_by_its_count():
    games = [([0.25], False)] * 2 + [([0.25], True), ([0.95], True)]
    assert Reliability(games).gap == pytest.approx((3 * (100 / 3 - 25) + 5) / 4)


@pytest.mark.parametrize("line", [b'{"kind": "by_tips", "su', b"[1]", b"{}", b"\xff\xfe\xfa"])
def test_a_line_that_is_no_game_is_named_and_the_file_is_kept(line, tmp_path):
    content = b'{"kind": "by_tips", "suits": 2, "seed": 1}\n' + line
    (path := tmp_path / "games.jsonl").write_bytes(content)
    with pytest.raises(SpiderError, match=r"Line 2 of .* is not a game"):
        Log(path)
    assert path.read_bytes() == content
