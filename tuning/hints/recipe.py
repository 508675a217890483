"""How a training run goes, as read from a file in recipes/.

A recipe has the keys of `_File`, and each `[[phase]]` those of `_Phase` and `Round`.
"""

import json
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt, PositiveInt, ValidationError

from spider_widget import SpiderError
from spider_widget.advice.model.weights import STAGES, Style

FOLDER = Path(__file__).parent / "recipes"

Suits = Literal[1, 2, 4]
Share = Annotated[float, Field(ge=0, le=1)]
ByDealsLeft = Annotated[tuple[PositiveInt, ...], Field(max_length=STAGES)]
Rate = Annotated[float, Field(gt=0, le=0.1)]


class _Checked(BaseModel):
    """The simulator checks nothing, and a slip may cost hours."""

    model_config = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False, frozen=True)


class Round(_Checked):
    """Self-play with fixed weights, and then some passes of learning in batches of 128 choices."""

    suits: Suits  # by default the recipe's
    choices: PositiveInt  # the decisions to play
    width: PositiveInt  # of the beam
    idle_layers: PositiveInt  # how many moves the beam goes on without finding anything better
    rate: Rate  # of learning
    finalists: PositiveInt = 6  # the plans that the graph network judges
    second_widths: ByDealsLeft | None = None  # of a second search, as in `playing.Effort`
    passes: Annotated[float, Field(ge=1)] = 2  # how often each choice is learnt from
    td_lambda: Share = 0.65  # 0 learns from the next estimate alone, and 1 from the result
    level: Share = 0.1  # the weight of an error that all of a position's plans share: mostly luck
    sure: Annotated[float, Field(gt=0.5, le=1)] = 0.97  # most games are cut short at this chance
    again: Annotated[float, Field(ge=0, le=2)] = 0.3  # how often an even deal is played again
    column_rate: Share = 0.3  # a multiple of the rate, for the column network
    searches: NonNegativeInt = 24  # for the guide, in each batch
    guide_width: PositiveInt = 60  # of those searches
    only_baselines: bool = False  # learn only the terms that no move changes, as for deals left


class _Phase(Round):
    rounds: PositiveInt
    last_rate: Rate | None = None  # the rate moves evenly to this one

    def as_rounds(self) -> list[Round]:
        settings = self.model_dump(exclude={"rounds", "last_rate", "rate"})
        rates = np.linspace(self.rate, self.last_rate or self.rate, self.rounds)
        return [Round(rate=rate, **settings) for rate in rates.round(6).tolist()]


class _File(_Checked):
    suits: Suits
    seed: NonNegativeInt  # for the first weights, the deals and the order of learning
    from_shipped: bool  # or else from noise
    style: Style  # stored with the weights, and not learnt
    held_out_deals: Annotated[int, Field(ge=2)]  # for the comparison
    phase: Annotated[list[_Phase], Field(min_length=1)]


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
    try:
        settings = tomllib.loads(text := file.read_text(encoding="utf-8-sig"))
        if isinstance(phases := settings.get("phase"), list):
            for phase in filter(lambda phase: isinstance(phase, dict), phases):
                phase.setdefault("suits", settings.get("suits"))
        # Only in JSON does strict checking take a table for a dataclass.
        read = _File.model_validate_json(json.dumps(settings, default=str))
    except ValidationError as error:
        faults = (f"{_place(fault['loc'])}: {fault['msg']}" for fault in error.errors())
        raise SpiderError(f"{file}: {'; '.join(faults)}") from None
    except ValueError as error:
        raise SpiderError(f"{file} is not TOML in UTF-8: {error}") from None
    rounds = [each for phase in read.phase for each in phase.as_rounds()]
    return Recipe(
        text, read.suits, read.seed, read.from_shipped, read.style, read.held_out_deals, rounds
    )


def _place(keys: tuple[int | str, ...]) -> str:
    """Such as "phase 1 width"."""
    return " ".join(str(key + 1) if isinstance(key, int) else key for key in keys)
