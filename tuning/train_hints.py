"""Trains spider_widget/hints/weights.json on random deals. Needs a C++ compiler.

    python tuning/train_hints.py

Each round plays games, fits the value to them (regression.py), and then tunes the prospects by
playing single stages again. It takes about 25 minutes on one core.
"""

import json
from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np
from evolution import Floats, evolve
from native import Simulator
from numpy.typing import NDArray
from regression import DEALS, PART, ROW, chance, fit

from spider_widget.engine.wording import counted
from spider_widget.hints.weights import TABLES, Prospects

FILE = Path(__file__).parents[1] / "spider_widget" / "hints" / "weights.json"
NAMES = [field.name for field in fields(Prospects)]

# For each prospect: where it starts, and how far a trial strays.
PROSPECTS = {
    "turn": (0.55, 0.12),
    "turn_per_face_down": (-0.02, 0.025),
    "turn_last": (-0.17, 0.08),
    "empty": (0.35, 0.12),
    "deal": (-0.3, 0.12),
    "set": (0.25, 0.15),
    "move": (0.003, 0),  # there to keep plans short, not to win
    "mixed": (-0.045, 0.025),
    "long_run": (0.04, 0.02),
    "first": (0.2, 0.12),
    "first_empty": (0.15, 0.08),
    "first_mixed": (-0.015, 0.02),
    "first_break": (0.02, 0.04),
    "first_ace": (0, 0.04),
    "first_face_down": (-0.03, 0.02),
    "first_last": (0, 0.06),
    "guide_turn": (-0.1, 0.12),
    "guide_empty": (0.15, 0.12),
    "guide_mixed": (-0.28, 0.06),
    "guide_break": (-0.07, 0.05),
    "guide_digging": (0.07, 0.1),
    "guide_pile": (0, 0.06),
    "guide_ace": (-0.03, 0.04),
}


@dataclass(frozen=True)
class Round:
    games: int
    width: int
    generations: int = 0  # of tuning the prospects


ROUNDS = {
    4: [Round(3000, 12), Round(5000, 24), Round(9000, 40, 30), Round(14000, 48, 40)],
    2: [Round(5000, 16, 15), Round(8000, 24, 20)],
    1: [Round(3000, 6), Round(6000, 8, 25), Round(10000, 12, 25)],
}


class Trainer:
    def __init__(self) -> None:
        self.simulator, self.random = Simulator("self_play"), np.random.default_rng(1)
        start, self.spread = np.array([PROSPECTS[name] for name in NAMES], np.float32).T
        self.prospects: Floats = np.tile(start, (DEALS + 1, 1))
        self.weights: Floats = np.zeros((DEALS + 1, ROW), np.float32)
        self.weights[:, PART["seat"]] = -0.15
        self.weights[:, PART["depth"]] = np.repeat(-0.2 * np.arange(6), 6)

    def train(self, suits: int) -> None:
        played = []
        for plan in ROUNDS[suits]:
            played.append(self._play(suits, plan))
            rows, won = played[-1]
            print(f"{suits} suits, {plan}: won {won.mean():.1%}", flush=True)
            self.weights = fit(*map(np.concatenate, zip(*played[-3:], strict=True)))
            if plan.generations:
                self._tune_prospects(rows, plan)

    def stored(self) -> list[dict[str, object]]:
        return [
            {name: _rounded(weights[PART[name]]) for name in TABLES}
            | {"prospects": dict(zip(NAMES, _rounded(prospects), strict=True))}
            for weights, prospects in zip(self.weights, self._whole(self.prospects), strict=True)
        ]

    def _whole(self, prospects: Floats) -> Floats:
        """The prospects, with the fitted worth of a finished set added in."""
        is_set = np.array(NAMES) == "set"
        return np.asarray(prospects + self.weights[:, PART["finished"]] * is_set, np.float32)

    def _play(self, suits: int, plan: Round) -> tuple[Floats, NDArray[np.int32]]:
        rows, won = np.zeros((plan.games, DEALS, ROW), np.float32), np.zeros(plan.games, np.int32)
        player = self.weights, self._whole(self.prospects), plan.width
        self.simulator.call("play", *player, suits, self._seed(), plan.games, rows, won)
        return rows, won

    def _tune_prospects(self, rows: Floats, plan: Round) -> None:
        # Only stages that could go either way tell good prospects from bad.
        is_open = np.ones((plan.games, DEALS + 1), bool)
        for left in range(DEALS):
            before = chance(rows[:, left], self.weights[left + 1])
            is_open[:, left] = (rows[:, left, -1] > 0) & (before > 0.1) & (before < 0.93)
        starts = np.flatnonzero(is_open).astype(np.int32)
        is_last, has_stock = starts % (DEALS + 1) == 0, np.arange(DEALS + 1) > 0
        self._evolve(starts[~is_last], has_stock, plan.generations)
        self._evolve(starts[is_last], ~has_stock, plan.generations // 2)

    def _evolve(self, starts: NDArray[np.int32], tuned: NDArray[np.bool_], rounds: int) -> None:
        def score(prospects: Floats, seed: int) -> float:
            chosen = np.random.default_rng(seed).choice(starts, 20)
            outcomes = np.zeros(len(chosen), np.float32)
            player = self.weights, self._whole(prospects), 24
            self.simulator.call("replay_stages", *player, chosen, len(chosen), outcomes)
            return float(outcomes.mean())

        def nudge(random: np.random.Generator) -> Floats:
            level, slope = random.normal(size=(2, len(NAMES))) * self.spread
            trend = np.linspace(-0.9, 0.6, DEALS + 1)[:, None] * (tuned.sum() > 1)
            return np.asarray((level + slope * trend) * tuned[:, None], np.float32)

        self.prospects = evolve(self.prospects, score, nudge, rounds, self.random, step=0.3)

    def _seed(self) -> int:
        return int(self.random.integers(2**31))


def _rounded(values: Floats) -> list[float]:
    return [round(float(value), 3) + 0.0 for value in values]


def main() -> None:
    # Two suits start from what four have learnt. One suit has no mixed builds, and starts afresh.
    for course in (4, 2), (1,):
        trainer = Trainer()
        for suits in course:
            trainer.train(suits)
            stored = json.loads(FILE.read_bytes()) | {counted(suits, "suit"): trainer.stored()}
            FILE.write_text(json.dumps(stored, separators=(",", ":")) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
