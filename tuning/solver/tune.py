"""Tunes spider_widget/solver/weights.json on random deals. Needs a C++ compiler.

    python -m tuning.solver.tune ["4 suits, short" ...]

With no names, all six profiles are tuned, in about a quarter of an hour on one core.
"""

import json
import sys
from dataclasses import astuple, dataclass, fields
from pathlib import Path

import numpy as np

from spider_widget.solver.cost import Weights

from ..native import Floats, Simulator
from .evolution import evolve

FILE = Path(__file__).parents[2] / "spider_widget" / "solver" / "weights.json"
NAMES = [field.name for field in fields(Weights)]
START = Weights(10.2, 5.2, 7.2, 1.2, 8.0, 5.5, 4.7, 1.85, 13.4, 1.7, deal_join=0, move=0)
SHORT_START = Weights(11.5, 9.5, 10.5, 1.0, 7.5, 7.0, 3.3, 1.9, 8.0, 2.3, deal_join=8, move=0)
SPREAD = Weights(0.9, 0.8, 0.8, 1.0, 0.8, 1.0, 0.7, 0.6, 4.0, 0.7, deal_join=0, move=0)


@dataclass(frozen=True)
class Profile:
    suits: int
    width: int  # narrow, so that better weights show
    generations: int
    deals: int  # for each trial
    failure: int | None = None  # for short lines: the moves that a failed pass counts as
    move: float = 0  # its price, which only sets how far behind a line may fall


PROFILES = {
    "1 suit": Profile(1, width=4, generations=15, deals=16),
    "2 suits": Profile(2, width=6, generations=20, deals=16),
    "4 suits": Profile(4, width=16, generations=40, deals=16),
    "1 suit, short": Profile(1, width=24, generations=20, deals=3, failure=110, move=12),
    "2 suits, short": Profile(2, width=60, generations=40, deals=2, failure=125, move=11),
    "4 suits, short": Profile(4, width=100, generations=30, deals=2, failure=165, move=7),
}


def tune(simulator: Simulator, profile: Profile) -> Floats:
    def score(weights: Floats, seed: int, deals: int = profile.deals) -> float:
        results = np.zeros((deals, 3), np.int32)
        idle_layers = 3 if profile.failure else 6
        simulator.call(
            "solve", weights, profile.width, idle_layers, profile.suits, seed, deals, results
        )
        moves, layers, cards_left = results.T
        if profile.failure:
            return -float(
                np.where(moves, np.minimum(moves, profile.failure), profile.failure).mean()
            )
        # A near miss earns something; layers are time, and a lost pass has spent them all.
        return float(np.where(moves, 1.5 - layers / 300, 0.5 - cards_left / 200).mean())

    start, spread = (np.array([astuple(each)] * 2, np.float32) for each in (START, SPREAD))
    if profile.failure:
        start[:] = astuple(SHORT_START)
        spread[:, NAMES.index("deal_join")] = 1
        start[:, NAMES.index("move")] = profile.move

    def nudge(random: np.random.Generator) -> Floats:
        """Mostly the same for both stages."""
        noise = random.normal(size=len(NAMES)) + random.normal(0, 0.6, start.shape)
        return np.asarray(noise * spread, np.float32)

    tuned = evolve(start, score, nudge, profile.generations, np.random.default_rng(1))
    before, after = (score(weights, 0, 60 * profile.deals) for weights in (start, tuned))
    print(f"{profile}: {before:.3f} to {after:.3f}", flush=True)
    return tuned


def main() -> None:
    simulator = Simulator("solver/beam.cpp")
    for name in sys.argv[1:] or PROFILES:
        tuned = tune(simulator, PROFILES[name])
        tuned[1, NAMES.index("deal_join")] = 0  # it has no part after the last deal
        rows = tuned.astype(float).round(2).tolist()
        stored = json.loads(FILE.read_bytes())
        stored[name] = {
            stage: dict(zip(NAMES, row, strict=True))
            for stage, row in zip(("dealing", "endgame"), rows, strict=True)
        }
        FILE.write_text(json.dumps(stored, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
