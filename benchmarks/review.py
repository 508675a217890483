"""How often a report names a bad move that was planted among good ones, and what that takes.

python -m benchmarks.review FIGURE ROWS.jsonl [--games N4 N2 N1] [--first-seed 7001]

Good moves are those of a search five times as wide as the hints', so they are often not the
report's own. A bad move has a good one before it and good ones after it, and is of two kinds:

- a spoiler: a card could be turned before it, and trying every line shows that none can after it;
- a costly move: the wide search finds 10 points less after it than before it.

The plants are kept in the file. `--games` says how many deals to take at four, two and one suits.
"""

import argparse
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from random import Random

import spider_widget as spider
from benchmarks.odds import WIDER, Sizes, timed
from spider_widget.advice.measured import is_measured
from spider_widget.advice.model.calibration import calibration_for
from spider_widget.advice.planning.planner import planned
from spider_widget.advice.review.decision import ends_a_decision
from spider_widget.advice.review.report import reporting
from spider_widget.common.slices import finish
from spider_widget.engine.chance import distinct_moves, is_turning, tidiest_first
from spider_widget.engine.lines import positions_along
from spider_widget.solver.review import way_back
from tuning.hints.games import Log, Row, tips_game

POSITIONS = 8  # in each game
TRIES = 3  # moves that the wide search judges in each position
COSTLY = 0.1
MOST_LINES = 300  # a spoiler is one only if there are no more to try

Line = list[spider.Move]


def good_plan(seen: spider.Position) -> tuple[Line, float]:
    """The wide search's plan and its chance. Empty unless it comes to a new card."""
    for plan in finish(planned(seen, WIDER))[:1]:
        if is_turning(positions_along(seen, plan.moves)[-1]):
            return list(plan.moves), calibration_for(seen).chance(seen, plan.value)
    return [], 0


def can_turn_no_card(seen: spider.Position) -> bool:
    def card_moves(position: spider.Position) -> Line:
        return [move for move in distinct_moves(position) if not move.is_deal]

    lines = list(islice(tidiest_first(seen, card_moves), MOST_LINES))
    return len(lines) < MOST_LINES and not any(is_turning(line.end) for line in lines)


def planted_in(
    seen: spider.Position, good: Line, chance: float, chooser: Random
) -> Iterator[tuple[str, Line, int]]:
    """At most one plant of each kind: its kind, all the moves, and the bad one's number."""
    options = [
        (made, move, after)
        for made, before in enumerate(positions_along(seen, good)[1:-1], 1)
        for move in distinct_moves(before)
        if not (way_back(before, move) or is_turning(after := before.after(move)))
    ]
    chooser.shuffle(options)
    for made, move, after in [] if good[-1].is_deal else options[: 10 * TRIES]:
        if can_turn_no_card(after) and (rest := good_plan(after)[0]):
            yield "spoiler", [*good[:made], move, *rest], made + 1
            break
    for made, move, after in options[:TRIES]:
        rest, kept = good_plan(after)
        if rest and kept < chance - COSTLY:
            yield "costly", [*good[:made], move, *rest], made + 1
            break


def plants(suits: int, seed: int) -> Row:
    """In positions of a game of the tips that is still open: good plans, and spoilt ones."""
    chooser, found = Random(seed), list[Row]()
    nodes = [node for node in tips_game(suits, seed).history if ends_a_decision(node)]
    chooser.shuffle(nodes)
    for node in nodes:
        seen = node.position.masked()
        if not is_measured(seen) or len({each["depth"] for each in found}) == POSITIONS:
            continue
        good, chance = good_plan(seen)
        if len(good) > 1 and 0.03 < chance < 0.995:
            for kind, moves, bad in [("good", good, 0), *planted_in(seen, good, chance, chooser)]:
                text = " ".join(map(str, moves))
                found.append({"depth": node.depth, "plant": kind, "moves": text, "bad": bad})
    return {"plants": found}


def verdict(start: spider.Position, moves: list[str], bad: int) -> str:
    game = spider.Game(position=start)
    game.play(moves)
    [decision] = finish(reporting(list(game.history))).decisions
    if decision.blamed is None:
        return "no grade"
    return "named" if decision.blamed.depth == bad else "another move blamed"


def blame(log: Log, sizes: Sizes, first_seed: int) -> None:
    """What the report says of each plant, of each good plan, and of the first half of that."""
    for suits, n in sizes.items():
        counts = {kind: Counter[str]() for kind in ("spoiler", "costly", "good", "half of good")}
        for row in log.rows({(plants, suits): n}, first_seed):
            nodes = list(tips_game(suits, row["seed"]).history)
            for each in row["plants"]:
                start, moves = nodes[each["depth"]].position, each["moves"].split()
                counts[each["plant"]][verdict(start, moves, each["bad"])] += 1
                if each["plant"] == "good":
                    counts["half of good"][verdict(start, moves[: len(moves) // 2], 0)] += 1
        for kind, verdicts in counts.items():
            print(f"{suits} suits, {kind}, {verdicts.total()} times: {dict(verdicts)}")


def speed(log: Log, sizes: Sizes, first_seed: int) -> None:
    """CPU time of reports on games of the tips. Run it in another commit to compare."""
    for suits, n in sizes.items():
        games = [tips_game(suits, seed) for seed in range(first_seed, first_seed + n)]
        times = [timed(lambda g: finish(reporting(list(g.history))), game) for game in games]
        print(f"{suits} suits: {sum(times):.1f} s for {n} reports:", *(f"{t:.1f}" for t in times))


FIGURES: dict[str, Callable[[Log, Sizes, int], None]] = {
    each.__name__: each for each in (blame, speed)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("figure", choices=FIGURES)
    parser.add_argument("file", type=Path)
    parser.add_argument("--games", type=int, nargs="+", default=[20, 20, 20], metavar="N")
    parser.add_argument("--first-seed", type=int, default=7001)
    options = parser.parse_args()
    sizes = {suits: n for suits, n in zip((4, 2, 1), options.games, strict=False) if n}
    FIGURES[options.figure](Log(options.file), sizes, options.first_seed)


if __name__ == "__main__":
    main()
