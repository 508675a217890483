"""How far exact odds reach: two shuffled sets in columns, with three cards face down."""

import random
import statistics
import time

from spider_widget import Position, SpiderError, search
from spider_widget.engine.cards import turned_down
from spider_widget.engine.deck import cards_of
from spider_widget.engine.position import make_position

SEEDS = range(10)


def endgame(seed: int, used: int, empty: int) -> Position:
    chooser, cards = random.Random(seed), cards_of("SH", 13)
    chooser.shuffle(cards)
    columns = [cards[index::used] for index in range(used)]
    for column in chooser.sample(columns, 3):
        column[0] = turned_down(column[0])
    return make_position(columns + [[]] * empty)


def main() -> None:
    print("used + empty columns, solved, sure wins, expanded and seconds (median and most)")
    for used, empty in (5, 5), (10, 0), (4, 2):
        results, seconds = [], []
        for seed in SEEDS:
            began = time.process_time()
            try:
                results.append(search.expectimax(endgame(seed, used, empty)))
            except SpiderError:
                continue
            seconds.append(time.process_time() - began)
        expanded = [result.expanded for result in results]
        print(
            f"{used} + {empty}, {len(results)} of {len(SEEDS)}, "
            f"{sum(r.value == 1 for r in results)}, "
            f"{statistics.median(expanded):.0f} and {max(expanded)}, "
            f"{statistics.median(seconds):.1f} and {max(seconds):.1f}"
        )


if __name__ == "__main__":
    main()
