"""The folder of a training run: its checkpoint, its learning curve and its weights."""

import shutil
from dataclasses import asdict, astuple
from pathlib import Path
from typing import Any

import numpy as np
import pandas
import torch
from matplotlib.figure import Figure

from spider_widget.advice.model.weights import UNIT

from .calibrate import SHIPPED
from .recipe import Recipe
from .trainer import Trainer, tables_of


class Run:
    """Goes on from the folder's checkpoint, if there is one. The recipe may have grown since."""

    def __init__(self, recipe: Recipe, folder: Path) -> None:
        self.recipe, self.folder, self.trainer = recipe, folder, Trainer(recipe)
        self.curve: list[dict[str, float]] = []
        self.trained, self._checkpoint = folder / "trained", folder / "checkpoint.pt"
        if self._checkpoint.exists():
            stored = torch.load(self._checkpoint)
            self.trainer.restore(stored["trainer"])
            self.curve = stored["curve"]
            if stored["settings"] != self._settings_so_far():
                raise ValueError(
                    f"{folder} holds {len(self.curve)} rounds of another recipe. "
                    "Name a new folder, or change only the rounds that are still to come."
                )

    @property
    def is_done(self) -> bool:
        return self.trainer.rounds_done == len(self.recipe.rounds)

    def next_round(self) -> dict[str, float]:
        self.curve.append(point := self.trainer.next_round())
        state = {"trainer": self.trainer.state(), "curve": self.curve}
        self.folder.mkdir(parents=True, exist_ok=True)
        unfinished = self._checkpoint.with_suffix(".part")
        torch.save(state | {"settings": self._settings_so_far()}, unfinished)
        unfinished.replace(self._checkpoint)
        self._write_curve()
        return point

    def write_weights(self) -> Path:
        """Make `trained`, which is the package's folder of that name with the new weights in it."""
        shutil.copytree(SHIPPED, self.trained, dirs_exist_ok=True)
        tables: dict[str, Any] = {
            name: np.rint(table * UNIT).clip(-32767, 32767).astype(np.int16)
            for name, table in tables_of(self.trainer.average).items()
        }
        origin = (
            f"By {self.trainer.rounds_done} rounds of tuning.hints.train, "
            f"with PyTorch {torch.__version__} and this recipe:\n\n{self.recipe.text}"
        )
        file = self.trained / f"{self.recipe.suits}.npz"
        np.savez_compressed(file, style=astuple(self.recipe.style), origin=origin, **tables)
        return file

    def _settings_so_far(self) -> list[Any]:
        recipe, done = self.recipe, self.recipe.rounds[: self.trainer.rounds_done]
        start = recipe.suits, recipe.seed, recipe.from_shipped, *astuple(recipe.style)
        return [*start, *map(asdict, done)]

    def _write_curve(self) -> None:
        curve = pandas.DataFrame(self.curve)
        curve["choices"] = curve["choices"].cumsum()
        curve.to_csv(self.folder / "curve.csv", index=False)
        axes = (figure := Figure(layout="constrained")).subplots()
        for (suits, width), phase in curve.groupby(["suits", "width"], sort=False):
            label = f"suits: {suits}, beam width: {width}"
            axes.plot(phase["choices"], 100 * phase["won"], ".-", label=label)
        axes.set(xlabel="Choices played", ylabel="Games won in each round of self-play, per cent")
        axes.legend()
        figure.savefig(self.folder / "curve.png")
