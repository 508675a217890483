"""Games won by following hints, with no undo, and the time that a hint takes on one core.

python benchmarks/hints.py SUITS DEALS [--first DEAL]
"""

import argparse
import time

import numpy as np

import spider_widget as spider


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suits", type=int)
    parser.add_argument("deals", type=int)
    parser.add_argument("--first", type=int, default=1)
    options = parser.parse_args()
    seconds = []

    def timed_hint(position: spider.Position) -> spider.Hint | None:
        started = time.perf_counter()
        hint = spider.hint(position)
        seconds.append(time.perf_counter() - started)
        return hint

    seeds = range(options.first, options.first + options.deals)
    result = spider.evaluate(timed_hint, options.suits, seeds)
    low, high = result.interval
    print(f"won {result.wins} of {len(result)}: {result.win_rate:.1%} ({low:.1%} to {high:.1%})")
    print("outcomes:", *sorted({row["outcome"] for row in result.rows}))
    print("median moves of a win:", np.median([row["moves"] for row in result.rows if row["won"]]))
    median, rare, longest = np.percentile(seconds, [50, 99, 100]) * 1000
    print(f"a hint: median {median:.0f} ms, 99th percentile {rare:.0f}, longest {longest:.0f}")


if __name__ == "__main__":
    main()
