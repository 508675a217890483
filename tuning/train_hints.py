"""Trains spider_widget/hints/weights.json by self-play on random deals. Needs a C++ compiler.

    python tuning/train_hints.py SUITS

Each number of suits has its own networks, and takes up to 70 minutes of one core and 4 GB.
"""

import argparse
import json
from dataclasses import asdict, astuple, dataclass, replace
from pathlib import Path

import numpy as np
from evolution import Floats
from learner import SIZE, Learner, table
from native import Simulator
from numpy.typing import NDArray

from spider_widget.engine.wording import counted
from spider_widget.hints.weights import TABLES, UNIT, Style

FILE = Path(__file__).parents[1] / "spider_widget" / "hints" / "weights.json"

GUIDE = {  # before tuning
    "crowding": 0.4,
    "turned": 0.4,
    "empty": 0.25,
    "mixed": -0.35,
    "broken": -0.3,
    "floor": -0.25,
    "ranks": 0.12,
    "matches": 0.12,
}
STYLE = Style(move=0.003, deal=-0.1, first=0.15, first_empty=0.2, **GUIDE)
BATCH, REPLAYS = 400, 5  # lines in a step; times that each line is learnt from
LINES_AT_ONCE, MOST_REMEMBERED = 4000, 5_000_000
TRACE, FIRST_RATE = 0.75, 0.002


@dataclass(frozen=True)
class Round:
    lines: int
    width: int
    trials: int = 0  # positions to tune the guide on afterwards


@dataclass(frozen=True)
class Course:
    rounds: list[Round]
    sure: float = 0.99  # a chance to win or lose at which a game has little more to teach
    again: float = 0  # how often a deal that could go either way is played again
    cooling: float = 1  # the share of the first rate of learning that is gone by the end


COURSES = {
    1: Course([Round(1_500_000, 12, 1500), Round(4_000_000, 16), Round(1_500_000, 32)], 0.996, 1),
    2: Course([Round(1_000_000, 10, 1500), Round(3_500_000, 12), Round(800_000, 28)]),
    4: Course([Round(1_500_000, 10, 1500), Round(6_500_000, 12)], 0.97, 0.5, cooling=8 / 9.2),
}


def effort(width: int, patience: int = 6, finalists: int = 12) -> NDArray[np.int32]:
    return np.array([width, patience, finalists], np.int32)


def packed(style: Style) -> Floats:
    return np.array(astuple(style), np.float32)


class Trainer:
    def __init__(self, suits: int, course: Course) -> None:
        self.suits, self.course, self.style = suits, course, STYLE
        self.simulator, self.learner = Simulator("self_play"), Learner(np.random.default_rng(1))
        self._played, self._to_play = 0, sum(each.lines for each in course.rounds)

    def train(self, each: Round) -> None:
        tally, gradient = np.zeros(2), np.zeros(SIZE, np.float32)
        for _ in range(each.lines // LINES_AT_ONCE):
            self._played += LINES_AT_ONCE
            keep = min(max(self._played * 4 // 5, 100_000), MOST_REMEMBERED)
            player = self.learner.average, packed(self.style), effort(each.width), self.suits
            habits = float(self.course.sure), float(self.course.again)
            self.simulator.call("play", *player, LINES_AT_ONCE, keep, *habits, tally)
            rate = FIRST_RATE * (1.02 - self.course.cooling * self._played / self._to_play)
            for _ in range(LINES_AT_ONCE * REPLAYS // BATCH):
                self.simulator.call("gradient", self.learner.weights, BATCH, TRACE, gradient)
                self.learner.learn(gradient, rate)
            if self._played % 500_000 == 0:
                games, wins = tally
                print(f"{self._played:,} lines: won {wins / games:.1%} of {games:.0f}", flush=True)
                tally[:] = 0
        if each.trials:
            self._tune_guide(each.trials)

    def _tune_guide(self, trials: int) -> None:
        """Bring what a narrow beam finds close to what a wide one finds, one weight at a time."""
        network, stakes = self.learner.average, np.zeros(trials, np.float32)
        player = network, packed(self.style), effort(16), self.suits
        self.simulator.call("collect_trials", *player, trials, stakes)

        def scores(style: Style, width: int) -> Floats:
            found = np.zeros(trials, np.float32)
            self.simulator.call("search_trials", network, packed(style), effort(width, 8, 0), found)
            return found

        def regret(style: Style) -> float:
            return float(np.average((best - scores(style, 16)).clip(-1, 1), weights=stakes))

        best = scores(self.style, 200)
        least = regret(self.style)
        for size in 0.2, 0.07:
            for name, step in [(name, sign * size) for name in GUIDE for sign in (1, -1)]:
                while True:
                    value = round(getattr(self.style, name) + step, 2)
                    style = replace(self.style, **{name: value})
                    if style.crowding < 0 or (tried := regret(style)) > least - 2e-4:
                        break
                    self.style, least = style, tried
        print(f"regret {least:.3f} with {self.style}", flush=True)

    def stored(self) -> dict[str, object]:
        whole = np.rint(self.learner.average * UNIT)
        tables = {name: table(whole, name).astype(int).ravel().tolist() for name in TABLES}
        return {"style": asdict(self.style), **tables}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suits", type=int, choices=COURSES)
    suits = parser.parse_args().suits
    trainer = Trainer(suits, COURSES[suits])
    for each in trainer.course.rounds:
        trainer.train(each)
        stored = json.loads(FILE.read_bytes()) | {counted(suits, "suit"): trainer.stored()}
        FILE.write_text(json.dumps(stored, separators=(",", ":")) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
