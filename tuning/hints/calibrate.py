"""Fit the calibration that turns the planner's values into chances, and store it.

python -m tuning.hints.calibrate GAMES.jsonl

The games are kept in that file. Name a new one whenever the weights or the planner have changed.
"""

import argparse
import json
from dataclasses import asdict
from functools import partial, update_wrapper
from pathlib import Path
from typing import TypeGuard

import numpy as np
from numpy.typing import NDArray

from spider_widget import Position, SpiderError
from spider_widget.advice import model
from spider_widget.advice.model.calibration import Calibration
from spider_widget.advice.model.weights import STAGES, stored_networks, trained_suits

from .command import run_command
from .games import Log, Maker, Row, Wanted, after_tips, by_tips, from_the_start, valued_positions

Floats = NDArray[np.float64]

SHIPPED = Path(model.__file__).parent / "trained"
FIRST_SEED = 1_000_001  # far from the deals of the benchmarks
SUITS = 1, 2, 4
SURE = 4.5  # a value of 99%. Games stop there, which saves up to half of the time
TD_LAMBDA = 0.9
# Ridge penalties, on what all lines share, on what sets a number of suits apart, and a stage.
RIDGE = 0.1, 10.0, 100.0


def cut_short(make: Maker) -> Maker:
    return update_wrapper(partial(make, sure=SURE), make)  # type: ignore[call-arg]


WANTED: Wanted = {
    **{(cut_short(from_the_start), suits): n for suits, n in {4: 900, 2: 100, 1: 50}.items()},
    **{(cut_short(after_tips), suits): n for suits, n in {4: 100, 2: 100, 1: 50}.items()},
    **{(by_tips, suits): n for suits, n in {4: 120, 2: 60, 1: 20}.items()},
}


def logistic(log_odds: Floats | float) -> Floats:
    return np.asarray((1 + np.tanh(np.asarray(log_odds) / 2)) / 2)


def groups(suits: int, stage: int) -> Floats:
    """Which terms a line has: the one of all lines, that of its networks, and its own."""
    networks = SUITS.index(suits)
    own = np.eye(len(SUITS) * STAGES)[networks * STAGES + stage]
    return np.hstack([1, np.eye(len(SUITS))[networks], own])


def features(position: Position, value: float) -> Floats:
    terms = groups(trained_suits(position), len(position.stock))
    return np.hstack([terms * value, terms])


def fit_lines(games: list[Row]) -> Floats:
    """Logistic regression on TD(λ) targets. Returns what to add to a slope of 1 and intercept of 0.

    A target mixes the result with the chances on the way there. That is less noisy than the result
    alone, and makes each chance the mean of those that follow it.
    """
    steps = [
        [(position, value) for position, value in valued_positions(game) if is_estimate(value)]
        for game in games
    ]
    inputs = np.array([features(*step) for game in steps for step in game])
    values = np.array([value for game in steps for _, value in game])
    results = [result_of(game) for game in games]
    ends = np.cumsum([len(game) for game in steps])[:-1]
    ridge = np.tile(np.repeat(RIDGE, [1, len(SUITS), len(SUITS) * STAGES]), 2)
    weights = np.zeros(inputs.shape[1])
    for _ in range(60):  # Newton's method, with fresh targets for each step
        chances = logistic(values + inputs @ weights)
        targets = np.hstack([*map(td_targets, np.split(chances, ends), results)])
        gradient = inputs.T @ (targets - chances) - ridge * weights
        curvature = (inputs.T * (chances * (1 - chances))) @ inputs + np.diag(ridge)
        weights += np.linalg.solve(curvature, gradient)
    return weights


def is_estimate(value: float | None) -> TypeGuard[float]:
    return value is not None and bool(np.isfinite(value))


def result_of(game: Row) -> float:
    return float(logistic(game["values"][-1]) if game["won"] is None else game["won"])


def td_targets(chances: Floats, result: float) -> Floats:
    targets = np.full(len(chances), result)
    for step in reversed(range(len(chances) - 1)):
        targets[step] = (1 - TD_LAMBDA) * chances[step + 1] + TD_LAMBDA * targets[step + 1]
    return targets


def fit_lag_slope(games: list[Row], weights: Floats) -> float:
    """The slope at which the chance of the tips' plans best predicts the chance that follows."""

    def log_odds(position: Position, value: float | None) -> float:
        if value is None or not np.isfinite(value):
            return -np.inf if value is None else value
        return value + float(features(position, value) @ weights)

    choices = []
    for game in games:
        steps = list(valued_positions(game))
        for (position, value), own, following in zip(steps, game["own"], steps[1:], strict=False):
            if is_estimate(value):
                choices.append(
                    (log_odds(position, value), max(value - own, 0), log_odds(*following))
                )
    best, lag, after = np.array(choices).T
    slopes = np.arange(0, 2, 0.01)
    # Where the gradient of the cross-entropy is nearest to zero.
    gradients = [lag @ (logistic(after) - logistic(best - slope * lag)) for slope in slopes]
    return round(float(slopes[np.abs(gradients).argmin()]), 2)


def calibration(suits: int, weights: Floats, lag_slope: float) -> Calibration:
    terms = np.array([groups(suits, stage) for stage in range(STAGES)])
    slope, intercept = (terms @ half for half in np.split(weights, 2))
    return Calibration((1 + slope).round(3).tolist(), intercept.round(3).tolist(), lag_slope)


def fitted(rows: list[Row]) -> dict[int, Calibration]:
    weights = fit_lines([row for row in rows if "won" in row])
    lag_slope = fit_lag_slope([row for row in rows if "own" in row], weights)
    return {suits: calibration(suits, weights, lag_slope) for suits in SUITS}


def calibrate(games: Path, trained: Path, play: bool = True) -> None:
    """Fit the weights in the folder `trained`, which this process then goes on using."""
    if missing := [suits for suits in SUITS if not (trained / f"{suits}.npz").exists()]:
        raise SpiderError(f"{trained} lacks {missing[0]}.npz")
    model.weights.TRAINED = trained
    stored_networks.cache_clear()
    print(f"Calibrating on up to {sum(WANTED.values()):,} games, kept in {games}.", flush=True)
    rows = Log(games).rows(WANTED, FIRST_SEED, play)
    if not any("own" in row for row in rows):
        raise SpiderError(f"{games} holds too few games")
    lines = (f'  "{suits}": {json.dumps(asdict(each))}' for suits, each in fitted(rows).items())
    file = trained / "calibration.json"
    file.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
    print(f"The calibration is in {file}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path)
    parser.add_argument("--no-play", action="store_true", help="fit to the games in the file")
    parser.add_argument("--trained", type=Path, default=SHIPPED, help="the folder of the weights")
    options = parser.parse_args()
    calibrate(options.games, options.trained, play=not options.no_play)


if __name__ == "__main__":
    run_command(main)
