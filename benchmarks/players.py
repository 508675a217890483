"""How often the simple players win, and what each tip is worth."""

from dataclasses import fields
from statistics import mean

import spider_widget as spider
from spider_widget.evaluation.referee import Player

SEEDS = range(1, 301)

if __name__ == "__main__":
    Tips = spider.players.Tips
    players: dict[str, Player] = {"random": spider.players.random, "greedy": spider.players.greedy}
    players["tips"] = Tips()
    players |= {f"not {tip.name}": Tips(**{tip.name: False}) for tip in fields(Tips)}
    for suits in 1, 2:
        print(f"{suits} suit(s), PySol deals {SEEDS[0]} to {SEEDS[-1]}")
        for name, player in players.items():
            result = spider.evaluate(player, suits, SEEDS, numbering="pysol", progress=False)
            low, high = result.interval
            sets, seconds = (mean(row[key] for row in result) for key in ("sets", "seconds"))
            print(
                f"  {name:<26}{result.win_rate:6.1%} ({low:.1%} to {high:.1%}), "
                f"{sets:.2f} sets, {seconds * 1000:.0f} ms a deal"
            )
