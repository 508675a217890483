"""Trains the weights in spider_widget/advice/model/trained further, by self-play on random deals.

    python -m tuning.hints.train SUITS [--afresh]

Each number of suits has its own networks, and takes an hour or two of one core and up to 4 GB.
Needs a C++ compiler.
"""

import argparse
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spider_widget.advice.model.weights import TABLES, UNIT, Networks, Style, stored_networks

from ..native import Floats, Simulator
from .learner import SIZE, Learner, initial_weights, table, unpacked
from .optimizers import Clipper

FOLDER = Path(__file__).parents[2] / "spider_widget" / "advice" / "model" / "trained"

STYLE = Style(move=0.008, deal=-0.1, discount=0.15, empty=0.2, crowding=0.4)
BATCH, REPLAYS = 128, 2.5  # choices in a step; times that each choice is learnt from
CHOICES_AT_ONCE, REPLAY_BUFFER = 2000, 800_000
TD_LAMBDA, FIRST_RATE = 0.65, 0.004
LEVEL = 0.1  # how much a position's chance counts, beside the differences between its plans
GUIDE_WIDTH, SHARPNESS = 60, 3.0  # of the searches that the guide learns from, and of its softmax


@dataclass(frozen=True)
class Recipe:
    choices: int
    width: int
    idle_layers: int
    sure: float  # a chance to win or lose at which a game has little more to teach
    again: float  # how often a deal that could go either way is played again
    guide_batch: int  # searches in a step


RECIPES = {
    1: Recipe(2_000_000, width=8, idle_layers=5, sure=0.99, again=1.2, guide_batch=4),
    2: Recipe(1_000_000, width=10, idle_layers=6, sure=0.98, again=0.5, guide_batch=20),
    4: Recipe(800_000, width=12, idle_layers=7, sure=0.97, again=0.3, guide_batch=24),
}


def effort(width: int, idle_layers: int = 6, finalists: int = 6) -> NDArray[np.int32]:
    return np.array([width, idle_layers, finalists], np.int32)


def packed(style: Style) -> Floats:
    return np.array(astuple(style), np.float32)


class Trainer:
    def __init__(self, suits: int, recipe: Recipe, start: Networks | None) -> None:
        self.suits, self.recipe, self.simulator = suits, recipe, Simulator("hints/self_play.cpp")
        if start:
            self.style, self.learner = start.style, Learner(unpacked(start), value_rate=0.1)
        else:
            self.style = STYLE
            self.learner = Learner(initial_weights(np.random.default_rng(1)), value_rate=0.5)
        self._value_clipper, self._guide_clipper = Clipper(), Clipper()
        self._tally, self._guide_tally = np.zeros((2, 2))

    def fit_baselines(self, choices: int = 8000) -> None:
        """Nothing else can be learnt while the first guess is far off in level."""
        for _ in range(2):
            self.play(choices, keep=choices, sure=1, trace=1)
            for _ in range(300):
                self.learner.fit_baselines(self.value_gradient(choices // 125, level=1))

    def train(self) -> None:
        for played in range(0, self.recipe.choices, CHOICES_AT_ONCE):
            self.play_and_learn(played, FIRST_RATE * (1.02 - played / self.recipe.choices))
            if played % 200_000 == 0:
                print(f"{played:,} choices: {self.report()}", flush=True)

    def play_and_learn(self, played: int, rate: float) -> None:
        keep = min(max(played // 4, 30_000), REPLAY_BUFFER)
        self.play(CHOICES_AT_ONCE, keep, self.recipe.sure, TD_LAMBDA)
        for _ in range(int(CHOICES_AT_ONCE * REPLAYS / BATCH)):
            of_values = self._value_clipper.clipped(self.value_gradient(BATCH, LEVEL))
            of_guide = self._guide_clipper.clipped(self.guide_gradient(self.recipe.guide_batch))
            self.learner.learn(of_values + of_guide, rate)

    def report(self) -> str:
        """How it went since the last report."""
        (games, wins), (loss, weight) = self._tally, self._guide_tally
        self._tally[:] = self._guide_tally[:] = 0
        return f"won {wins / games:.1%} of {games:.0f}, the guide's loss {loss / weight:.3f}"

    def guide_gradient(self, searches: int) -> Floats:
        gradient, lesson = np.zeros(SIZE, np.float32), (searches, SHARPNESS)
        player = self.learner.weights, packed(self.style), effort(GUIDE_WIDTH, 8, 3), self.suits
        self.simulator.call("guide_gradient", *player, *lesson, gradient, self._guide_tally)
        return gradient

    def value_gradient(self, choices: int, level: float) -> Floats:
        gradient = np.zeros(SIZE, np.float32)
        self.simulator.call("gradient", self.learner.weights, choices, float(level), gradient)
        return gradient

    def play(self, choices: int, keep: int, sure: float, trace: float) -> None:
        recipe = self.recipe
        player = self.learner.average, packed(self.style), effort(recipe.width, recipe.idle_layers)
        habits = float(sure), float(recipe.again), float(trace)
        self.simulator.call("play", *player, self.suits, choices, keep, *habits, self._tally)


def save(file: Path, weights: Floats, style: Style) -> None:
    whole = np.rint(weights * UNIT).clip(-32767, 32767).astype(np.int16)
    tables: dict[str, Any] = {name: table(whole, name) for name in TABLES}
    np.savez_compressed(file, style=astuple(style), **tables)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suits", type=int, choices=RECIPES)
    parser.add_argument("--afresh", action="store_true", help="forget the stored weights")
    options = parser.parse_args()
    start = None if options.afresh else stored_networks(options.suits)
    trainer = Trainer(options.suits, RECIPES[options.suits], start)
    if options.afresh:
        trainer.fit_baselines()
    trainer.train()
    save(FOLDER / f"{options.suits}.npz", trainer.learner.average, trainer.style)


if __name__ == "__main__":
    main()
