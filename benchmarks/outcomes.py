"""The time that a hint's outcomes take, and how far their mean is from the hint's own chance.

python benchmarks/outcomes.py SUITS DEALS
"""

import argparse
import time

import numpy as np

import spider_widget as spider
from spider_widget.advice.hint import turned_by
from spider_widget.advice.odds.outcomes import mean_chance
from spider_widget.common.slices import clear_caches


def positions_of(suits: int, seed: int) -> list[spider.Position]:
    """Every tenth position in which the hint turns a card, in a game that follows the hints."""
    game, found = spider.Game(suits, seed), []
    while hint := game.hint():
        if turned_by(hint):
            found.append(game.position)
        game.play(hint)
    return found[(3 * seed - 1) % 10 :: 10]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suits", type=int)
    parser.add_argument("deals", type=int)
    options = parser.parse_args()
    seconds, gaps = [], []
    for seed in range(1, options.deals + 1):
        for position in positions_of(options.suits, seed):
            clear_caches()
            plan, started = spider.analyse(position).plans[0], time.process_time()
            mean = mean_chance(plan.outcomes)
            seconds.append(time.process_time() - started)
            if mean is not None and plan.chance is not None:
                gaps.append(100 * abs(mean - plan.chance))
    print(f"{len(seconds)} positions: median {np.median(seconds):.1f} s, most {max(seconds):.1f}")
    print(f"mean against chance: median {np.median(gaps):.2f} points, most {max(gaps):.2f}")


if __name__ == "__main__":
    main()
