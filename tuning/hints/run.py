"""The folder of a training run: its checkpoint, its learning curve and its weights."""

from dataclasses import astuple, fields
from pathlib import Path
from typing import Any

import numpy as np
import pandas
import torch
from matplotlib.figure import Figure

from spider_widget import SpiderError
from spider_widget.advice.model.weights import UNIT, Style

from .recipe import Recipe
from .trainer import Trainer, tables_of


class Run:
    """Goes on from the folder's checkpoint, if there is one. The recipe may have grown since."""

    def __init__(self, recipe: Recipe, folder: Path) -> None:
        self.recipe, self.folder, self.trainer = recipe, folder, Trainer(recipe)
        self.curve: list[dict[str, float]] = []
        self.weights, self._checkpoint = folder / f"{recipe.suits}.npz", folder / "checkpoint.pt"
        folder.mkdir(parents=True, exist_ok=True)
        if self._checkpoint.exists():
            self._restore()
        elif others := [*folder.glob("curve.*"), *folder.glob("*.npz")]:
            raise SpiderError(f"{others[0]} belongs to no run. Name a new folder.")

    def _restore(self) -> None:
        try:
            stored = torch.load(self._checkpoint)
            self.trainer.restore(stored["trainer"])
            self.curve, settings = stored["curve"], stored["settings"]
        except Exception as error:  # PyTorch raises a different kind for each kind of damage
            raise SpiderError(f"{self._checkpoint} is damaged, or is no checkpoint") from error
        was, now = _by_name(settings), _by_name(self._settings_so_far())
        if changed := next((name for name in was | now if was.get(name) != now.get(name)), None):
            raise SpiderError(
                f"{self.folder} holds {len(self.curve)} rounds of another recipe, "
                f"in which {changed} was {was.get(changed)}. "
                "Name a new folder, or change only the rounds that are still to come."
            )

    @property
    def is_done(self) -> bool:
        return self.trainer.rounds_done == len(self.recipe.rounds)

    def next_round(self) -> dict[str, float]:
        self.curve.append(point := self.trainer.next_round())
        state = {"trainer": self.trainer.state(), "curve": self.curve}
        unfinished = self._checkpoint.with_suffix(".part")
        torch.save(state | {"settings": self._settings_so_far()}, unfinished)
        unfinished.replace(self._checkpoint)
        self.write_curve()
        return point

    def write_weights(self) -> None:
        tables: dict[str, Any] = {
            name: np.rint(table * UNIT).clip(-32767, 32767).astype(np.int16)
            for name, table in tables_of(self.trainer.average).items()
        }
        origin = (
            f"By {self.trainer.rounds_done} rounds of tuning.hints.train, "
            f"with PyTorch {torch.__version__} and this recipe:\n\n{self.recipe.text}"
        )
        np.savez_compressed(self.weights, style=astuple(self.recipe.style), origin=origin, **tables)

    def _settings_so_far(self) -> list[Any]:
        recipe, done = self.recipe, self.recipe.rounds[: self.trainer.rounds_done]
        start = recipe.suits, recipe.seed, recipe.from_shipped, *astuple(recipe.style)
        return [*start, *(each.model_dump(exclude_none=True) for each in done)]

    def write_curve(self) -> None:
        curve = pandas.DataFrame(self.curve)
        curve["choices_so_far"] = curve["choices"].cumsum()
        curve.to_csv(self.folder / "curve.csv", index=False)
        axes = (figure := Figure(layout="constrained")).subplots()
        for (suits, width), rounds in curve.groupby(["suits", "width"], sort=False):
            label = f"suits: {suits}, beam width: {width}"
            axes.plot(rounds["choices_so_far"], 100 * rounds["won"], ".", label=label)
        axes.set(xlabel="Choices played", ylabel="Estimated wins in a round of self-play, per cent")
        axes.legend()
        figure.savefig(self.folder / "curve.png")


def _by_name(settings: list[Any]) -> dict[str, Any]:
    """A checkpoint's settings, under the names that a recipe's author knows."""
    names = ["suits", "seed", "from_shipped", *(f"style {each.name}" for each in fields(Style))]
    return dict(zip(names, settings, strict=False)) | {
        f"{name} in round {number}": value
        for number, of_round in enumerate(settings[len(names) :], 1)
        for name, value in of_round.items()
    }
