"""How often the simple players win, and what each tip is worth: players.py [SUITS ...]"""

import doctest
import sys
from dataclasses import fields
from pathlib import Path
from statistics import mean
from typing import Any

import spider_widget as spider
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


def summary(result: spider.Evaluation) -> str:
    low, high = result.interval
    sets, seconds = (mean(row[key] for row in result) for key in ("sets", "seconds"))
    return (
        f"{result.win_rate:6.1%} ({low:.1%} to {high:.1%}), "
        f"{sets:.2f} sets, {seconds * 1000:.0f} ms a deal"
    )


if __name__ == "__main__":
    Tips = spider.players.Tips
    players: dict[str, Player] = {"random": spider.players.random, "greedy": spider.players.greedy}
    players |= {"tips": Tips(), "planner": manuals_planner()}
    without = {f"not {tip.name}": Tips(**{tip.name: False}) for tip in fields(Tips)}
    pairs = [("tips", "greedy"), ("planner", "greedy"), *((name, "tips") for name in without)]
    for suits in map(int, sys.argv[1:] or (1, 2)):
        print(f"{suits} suit(s), PySol deals {SEEDS[0]} to {SEEDS[-1]}")
        compared = spider.compare(players | without, suits, SEEDS, jobs=1, numbering="pysol")
        for name, result in compared.results.items():
            print(f"  {name:<26}{summary(result)}")
        for first, second in pairs:
            gap, low, high = compared.difference(first, second)
            print(f"  {first} - {second}: {gap:+.1%} ({low:+.1%} to {high:+.1%})")
