"""How often the simple players win, and what each tip is worth: players.py [SUITS ...]"""

import doctest
import sys
import time
from dataclasses import fields
from pathlib import Path
from statistics import mean
from typing import Any

import spider_widget as spider
from spider_widget.common.intervals import paired_interval
from spider_widget.evaluation.referee import Player

SEEDS = range(1, 201)
MANUAL = Path(__file__).parents[1] / "docs" / "experiments.md"


def manuals_planner() -> Any:
    """The player as the manual prints it."""
    names: dict[str, Any] = {}
    for example in doctest.DocTestParser().get_examples(MANUAL.read_text(encoding="utf-8")):
        if example.source.startswith("def "):
            exec(example.source, names)
    return names["planner"]


def measured(name: str, player: Player, suits: int) -> spider.Evaluation:
    started = time.process_time()
    result = spider.evaluate(player, suits, SEEDS, numbering="pysol", progress=False)
    seconds = (time.process_time() - started) / len(SEEDS)
    (low, high), sets = result.interval, mean(row["sets"] for row in result)
    print(
        f"  {name:<26}{result.win_rate:6.1%} ({low:.1%} to {high:.1%}), "
        f"{sets:.2f} sets, {seconds * 1000:.0f} ms a deal",
        flush=True,
    )
    return result


def difference(first: spider.Evaluation, second: spider.Evaluation) -> tuple[float, float, float]:
    leads = [a["won"] - b["won"] for a, b in zip(first, second, strict=True)]
    return mean(leads), *paired_interval(leads.count(1), leads.count(-1), len(leads))


if __name__ == "__main__":
    Tips = spider.players.Tips
    players: dict[str, Player] = {"random": spider.players.random, "greedy": spider.players.greedy}
    players |= {"tips": Tips(), "planner": manuals_planner()}
    without = {f"not {tip.name}": Tips(**{tip.name: False}) for tip in fields(Tips)}
    pairs = [("tips", "greedy"), ("planner", "greedy"), *((name, "tips") for name in without)]
    for suits in map(int, sys.argv[1:] or (1, 2)):
        print(f"{suits} suit(s), PySol deals {SEEDS[0]} to {SEEDS[-1]}")
        results = {name: measured(name, each, suits) for name, each in (players | without).items()}
        for first, second in pairs:
            gap, low, high = difference(results[first], results[second])
            print(f"  {first} - {second}: {gap:+.1%} ({low:+.1%} to {high:+.1%})")
