"""The solver on PySol deals, on one core. Every winning line is replayed through the engine.

python benchmarks/solver.py [--deals 200] [--kpat CSV] [deals] [middle] [late] [shorten] [hard]
python benchmarks/solver.py known --wins JSON [--deals 200]
"""

import argparse
import csv
import json
import random
import statistics
import time
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import spider_widget as spider
from spider_widget.common import slices

# KPat's C++ solver on a 2 GHz Xeon: deals tried, won, median seconds and median moves of a win.
KPAT = {1: (20, 18, 5.3, 94.0), 2: (20, 19, 3.2, 112.0), 4: (50, 38, 2.5, 145.0)}


@dataclass(frozen=True)
class Trial:
    verdict: str
    seconds: float
    moves: int
    nodes: int


def trial(position: spider.Position, seconds: float, shorten: bool = False) -> Trial:
    started = time.perf_counter()
    solution = spider.solve(position, seconds, shorten=shorten)
    elapsed = time.perf_counter() - started
    game = spider.Game(position=position)
    game.play(solution.moves)
    if (game.status == "won") != (solution.verdict == "winnable"):
        raise AssertionError(f"a wrong verdict on\n{position.to_text()}")
    return Trial(solution.verdict, elapsed, len(solution.moves), solution.nodes)


def deal(suits: int, seed: int) -> spider.Position:
    return spider.Game(suits, seed, numbering="pysol").position


def report(label: str, trials: list[Trial], limits: Iterable[float] = ()) -> None:
    wins = [each for each in trials if each.verdict == "winnable"]
    times = [each.seconds for each in trials]
    print(
        f"{label}: {dict(Counter(str(each.verdict) for each in trials))}",
        *(f"won in {limit} s: {sum(w.seconds <= limit for w in wins)}" for limit in limits),
        f"median {statistics.median(times):.3f} s, longest {max(times):.2f} s",
        f"median moves {statistics.median(each.moves for each in wins) if wins else None}",
        f"{sum(each.nodes for each in trials) / sum(times):,.0f} nodes a second",
        sep="; ",
        flush=True,
    )


def kpat_figures(path: Path | None, suits: int) -> tuple[int, int, float, float]:
    """From a CSV of suits, solved, cpu_seconds and moves for each deal, if one is given."""
    if path is None:
        return KPAT[suits]
    table = csv.DictReader(path.read_text(encoding="utf-8").splitlines())
    rows = [row for row in table if int(row["suits"]) == suits]
    wins = [row for row in rows if row["solved"] == "1"]
    seconds, moves = (
        statistics.median(float(row[name]) for row in wins) for name in ("cpu_seconds", "moves")
    )
    return len(rows), len(wins), seconds, moves


def against_known_wins(path: Path, most: int) -> None:
    """The file is a list of objects, each with a `position` as text and the `moves` of a win."""
    known = json.loads(path.read_text(encoding="utf-8"))[:most]
    trials = [trial(spider.Position.from_text(win["position"]), 20, shorten=True) for win in known]
    report("deals with known wins", trials)
    pairs = [(ours.moves, win["moves"]) for ours, win in zip(trials, known, strict=True)]
    won = [pair for pair in pairs if pair[0]]
    ours, theirs = map(statistics.mean, zip(*won, strict=True))
    print(
        f"    mean moves {ours:.1f}, known {theirs:.1f};",
        f"shorter in {sum(a < b for a, b in won)}, longer in {sum(a > b for a, b in won)}",
    )


def badly_played(seed: int, deals: int) -> spider.Position:
    """Up to twelve random moves before each of some deals, and after the last of them."""
    position, chooser = deal(4, seed), random.Random(seed)
    for stage in range(deals + 1):
        for _ in range(12):
            if moves := [move for move in position.legal_moves() if not move.is_deal]:
                position = position.after(chooser.choice(moves))
        if stage < deals and all(position.columns):
            position = position.after("deal")
    return position


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["deals", "middle", "shorten"])
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=180, help="for each hard deal")
    parser.add_argument("--kpat", type=Path)
    parser.add_argument("--wins", type=Path, help="for the part `known`")
    options = parser.parse_args()
    if "known" in options.parts and not options.wins:
        parser.error("the part `known` needs --wins")
    seeds = range(1, options.deals + 1)
    slices.QUIET_SECONDS = float("inf")
    if "deals" in options.parts:
        for suits in 4, 2, 1:
            report(f"{suits} suits", [trial(deal(suits, s), 10) for s in seeds], (1, 2, 10))
            tried, won, seconds, moves = kpat_figures(options.kpat, suits)
            print(f"    KPat: won {won} of {tried}; median {seconds:.1f} s, {moves:.0f} moves")
    if "middle" in options.parts:
        for deals in 1, 3, 5:
            trials = [trial(badly_played(seed, deals), 2) for seed in seeds]
            report(f"badly played through {deals} deals", trials, (1, 2))
    if "late" in options.parts:
        verdicts = (spider.solve(badly_played(seed, 4), nodes=1_000_000).verdict for seed in seeds)
        print("badly played through 4 deals, 1,000,000 nodes:", dict(Counter(map(str, verdicts))))
    if "shorten" in options.parts:
        report("4 suits, shortened", [trial(deal(4, seed), 5, shorten=True) for seed in seeds])
    if "known" in options.parts:
        against_known_wins(options.wins, options.deals)
    if "hard" in options.parts:
        for seed in 1748, 14934:
            report(f"deal {seed}", [trial(deal(4, seed), options.seconds)])


if __name__ == "__main__":
    main()
