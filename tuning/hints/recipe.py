"""How a training run goes, as read from a file in recipes/."""

import tomllib
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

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

    def __post_init__(self) -> None:
        # The simulator checks nothing.
        if self.suits not in (1, 2, 4):
            raise ValueError(f"suits must be 1, 2 or 4, not {self.suits!r}")
        for name in "choices", "width", "idle_layers", "finalists", "guide_width":
            if not isinstance(value := getattr(self, name), int) or value < 1:
                raise ValueError(f"{name} must be a whole number from 1 up, not {value!r}")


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
    text = file.read_text(encoding="utf-8")
    try:
        settings = tomllib.loads(text)
        phases, style = settings.pop("phase"), Style(**settings.pop("style"))
        rounds = [
            each for phase in phases for each in _rounds({"suits": settings["suits"]} | phase)
        ]
        return Recipe(text, rounds=rounds, style=style, **settings)
    except KeyError as error:
        raise ValueError(f"{file} lacks {error}") from None
    except (TypeError, ValueError) as error:
        raise ValueError(f"{file}: {error}") from None


def _rounds(phase: dict[str, Any]) -> list[Round]:
    """A phase is a number of like `rounds`. Its rate may move evenly to a `last_rate`."""
    count, last_rate = phase.pop("rounds"), phase.pop("last_rate", phase["rate"])
    first, rates = Round(**phase), np.linspace(phase["rate"], last_rate, count)
    return [replace(first, rate=rate) for rate in rates.round(6).tolist()]
