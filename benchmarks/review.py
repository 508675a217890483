"""How often a report names a bad move that was planted among good ones, and what that takes.

python -m benchmarks.review FIGURE ROWS.jsonl [--games N4 N2 N1]

Good moves are those of a search five times as wide as the hints', so they are often not the
report's own. A bad move comes after good ones, and is of three kinds:

- a spoiler: a card could be turned before it, and trying every line shows that none can after it;
- a costly move: the wide search finds log-odds lower by 0.4 after it, as from 55% to 45%;
- an early deal, in the middle of a plan that turns a card. The others have good moves after them.

The plants are kept in the file. `--games` says how many deals to take at four, two and one suits.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice
from random import Random

import spider_widget as spider
from benchmarks.command import Sizes, run
from benchmarks.grades import game_of, report_on
from benchmarks.odds import timed, wider
from spider_widget.advice.model.calibration import calibration_for
from spider_widget.advice.odds.chances import odds_after, odds_of
from spider_widget.advice.planning.planner import planned
from spider_widget.advice.review.stretches import moves_along, stretches_of
from spider_widget.common.slices import finish
from spider_widget.engine.chance import distinct_moves, is_turning, tidiest_first
from spider_widget.engine.lines import positions_along
from spider_widget.engine.moves import DEAL
from spider_widget.solver.review import way_back
from tuning.hints.games import Log, Row, tips_game

TRIES = 5  # moves that the wide search judges in each position
COSTLY = 0.4
OPEN = 3.5  # the log-odds within which a game is in doubt: from 3% to 97%
FIRST_SEED = 7001
MOST_LINES = 300  # a spoiler is one only if there are no more to try

Line = list[spider.Move]


def good_plan(seen: spider.Position) -> tuple[Line, float]:
    """The wide search's plan and the log-odds of winning. Empty unless it comes to a new card."""
    for plan in finish(planned(seen, wider(seen)))[:1]:
        if is_turning(positions_along(seen, plan.moves)[-1]):
            chance = calibration_for(seen).chance(seen, plan.value)
            return list(plan.moves), math.log(chance / (1 - chance))
    return [], 0


def can_turn_no_card(seen: spider.Position) -> bool:
    def card_moves(position: spider.Position) -> Line:
        return [move for move in distinct_moves(position) if not move.is_deal]

    lines = list(islice(tidiest_first(seen, card_moves), MOST_LINES))
    return len(lines) < MOST_LINES and not any(is_turning(line.end) for line in lines)


def planted_in(
    seen: spider.Position, good: Line, value: float, chooser: Random
) -> Iterator[tuple[str, Line, int]]:
    """At most one plant of each kind: its kind, all the moves, and the bad one's number."""
    options = [
        (made, move, after)
        for made, before in enumerate(positions_along(seen, good)[1:-1], 1)
        for move in distinct_moves(before)
        if not (way_back(before, move) or is_turning(after := before.after(move)))
    ]
    chooser.shuffle(options)
    if not good[-1].is_deal:
        for made, move, after in options:
            if can_turn_no_card(after) and (rest := good_plan(after)[0]):
                yield "spoiler", [*good[:made], move, *rest], made + 1
                options.remove((made, move, after))
                break
        made = chooser.randrange(1, len(good))
        if DEAL in positions_along(seen, good)[made].legal_moves():
            yield "early deal", [*good[:made], DEAL], made + 1
    for made, move, after in options[:TRIES]:
        rest, kept = good_plan(after)
        if rest and kept < value - COSTLY:
            yield "costly", [*good[:made], move, *rest], made + 1
            break


def dealt_in(suits: int, seed: int) -> list[spider.Position]:
    """The position after each deal of a weak player. The tips are too strong at one suit."""
    game = game_of(spider.players.greedy if suits == 1 else spider.players.tips, suits, seed)
    return [node.position for node in game.history if node.move == DEAL]


def plants(suits: int, seed: int) -> Row:
    """Good plans, and the same with a bad move, where the game is in doubt."""
    chooser, found = Random(seed), []
    for deal, position in enumerate(dealt_in(suits, seed)):
        good, value = good_plan(seen := position.masked())
        if len(good) > 1 and abs(value) < OPEN:
            for kind, moves, bad in [("good", good, 0), *planted_in(seen, good, value, chooser)]:
                text = " ".join(map(str, moves))
                found.append({"deal": deal, "plant": kind, "moves": text, "bad": bad})
    return {"plants": found}


def verdict(start: spider.Position, moves: list[str], bad: int) -> str:
    game = spider.Game(position=start)
    game.play(moves)
    [decision] = report_on(game).decisions
    if decision.blamed is None:
        return "no grade"
    return "named" if decision.blamed.depth == bad else "another move blamed"


def blame(log: Log, sizes: Sizes) -> None:
    """What the report says of each plant, of each good plan, and of the first half of that."""
    for suits, n in sizes.items():
        counts = defaultdict[str, Counter[str]](Counter)
        for row in log.rows({(plants, suits): n}, FIRST_SEED):
            starts = dealt_in(suits, row["seed"])
            for each in row["plants"]:
                start, moves = starts[each["deal"]], each["moves"].split()
                counts[each["plant"]][verdict(start, moves, each["bad"])] += 1
                if each["plant"] == "good":
                    counts["half of good"][verdict(start, moves[: len(moves) // 2], 0)] += 1
        for kind, verdicts in sorted(counts.items()):
            print(f"{suits} suits, {kind}, {verdicts.total()} times: {dict(verdicts)}")


def costs_alone(game: spider.Game) -> None:
    """What a report needs for its costs and its luck, without naming a move."""
    for stretch in stretches_of(list(game.history)):
        finish(odds_after(stretch[0].position.masked(), moves_along(stretch)))
        finish(odds_of(stretch[-1].position.masked()))


def speed(log: Log, sizes: Sizes) -> None:
    """CPU time of reports on games of the tips, against that of their costs alone."""
    for suits, n in sizes.items():
        games = [tips_game(suits, seed) for seed in range(FIRST_SEED, FIRST_SEED + n)]
        whole, costs = (sum(timed(work, g) for g in games) / n for work in (report_on, costs_alone))
        print(f"{suits} suits: {whole:.1f} s against {costs:.1f} s, or {whole / costs:.2f} times")


if __name__ == "__main__":
    run(__doc__, [blame, speed], games=[20, 20, 20])
