"""How a training run goes, as read from a file in recipes/."""

import tomllib
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from spider_widget.advice.model.weights import Style

FOLDER = Path(__file__).parent / "recipes"


@dataclass(frozen=True)
class Round:
    """Self-play with fixed weights, and then some passes of learning from it."""

    suits: int
    choices: int
    width: int  # of the beam
    idle_layers: int
    rate: float
    finalists: int = 6
    passes: float = 2
    td_lambda: float = 0.65
    level: float = 0.1  # how much a position's chance counts, beside the gaps between its plans
    sure: float = 0.97  # a chance to win or lose at which a game has little more to teach
    again: float = 0.3  # how often a deal that could go either way is played again
    column_rate: float = 0.3  # a multiple of the rate, for the column network
    searches: int = 24  # for the guide, in each step
    guide_width: int = 60
    only_baselines: bool = False


@dataclass(frozen=True)
class Recipe:
    text: str
    suits: int
    seed: int
    from_shipped: bool  # or else from noise
    style: Style
    held_out_deals: int
    rounds: list[Round]


def read_recipe(file: Path) -> Recipe:
    """A phase is a number of like `rounds`. Its rate may move evenly to a `last_rate`."""
    text = file.read_text(encoding="utf-8")
    settings, rounds = tomllib.loads(text), list[Round]()
    for phase in settings.pop("phase"):
        count, last_rate = phase.pop("rounds"), phase.pop("last_rate", phase["rate"])
        first = Round(**{"suits": settings["suits"]} | phase)
        rates = np.linspace(first.rate, last_rate, count).round(6).tolist()
        rounds += [replace(first, rate=rate) for rate in rates]
    return Recipe(text, rounds=rounds, style=Style(**settings.pop("style")), **settings)
