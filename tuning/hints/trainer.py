"""Rounds of self-play and gradient descent."""

from collections import defaultdict
from copy import deepcopy
from typing import Any

import numpy as np
import torch
from torch.nn.utils import clip_grad_norm_

from spider_widget.advice.model.weights import (
    BASELINES,
    GRAPH_TABLES,
    GUIDE,
    TABLES,
    stored_networks,
)

from ..native import Floats
from .losses import guide_loss, hindsight, value_loss
from .networks import MATRICES, Model, from_stored, untrained
from .playing import Effort, Player
from .recipe import Recipe, Round

BATCH = 128  # choices in a step
WARM_UP = 200  # steps
MOST_AVERAGED = 2000  # steps
WEIGHT_DECAY = 0.05  # in the graph network
LARGEST_GRADIENT = {"value": 2, "guide": 150}  # about twice the usual: a long column can blow up

# Learning rates, as multiples of the round's. Tables that are added up many times must be slow.
RATES = dict.fromkeys(GRAPH_TABLES, 2.0) | dict.fromkeys(MATRICES, 0.5)
RATES |= dict.fromkeys(["global_readout", "pool_readout", "to_come_readout"], 0.5)
RATES |= {"top_readout": 0.06, "run_readout": 0.03}
RATES |= dict.fromkeys(["seat_bias", "column_bias", "set_value", "deal_value"], 0.2)
RATES |= {name: 1.5 for name in TABLES if name.startswith(GUIDE)}
RATES |= {GUIDE + "top_readout": 0.2, GUIDE + "run_readout": 0.15}
RATES |= {
    GUIDE + name: 0.45 for name in ("recurrent", "seat_bias", "column_bias", "ranks", "matches")
}
RATES |= dict.fromkeys(["by_rivals", "by_unseen", "by_missing"], 0.1)


class Trainer:
    """`model` follows each batch. `average` lags behind it, is less noisy, and plays.

    A round depends only on the state and on its own number, so a run can stop between any two.
    """

    def __init__(self, recipe: Recipe) -> None:
        self.recipe, self.rounds_done, self._steps = recipe, 0, 0
        shipped = stored_networks(recipe.suits)
        self.model = from_stored(shipped) if recipe.from_shipped else untrained(recipe.seed)
        self.average = deepcopy(self.model).requires_grad_(False)
        groups = defaultdict(list)
        for name, table in self.model.w.items():
            groups[_part_of(name), RATES.get(name, 1.0)].append(table)
        self._optimizer = torch.optim.AdamW(
            [
                {"params": tables, "part": part, "multiple": multiple}
                | {"weight_decay": WEIGHT_DECAY / multiple * (part == "graph")}
                for (part, multiple), tables in groups.items()
            ],
            betas=(0.9, 0.998),
            eps=1e-5,
            fused=True,
        )

    def next_round(self) -> dict[str, float]:
        """Play and learn. Returns the round's point on the learning curve."""
        now = self.recipe.rounds[self.rounds_done]
        random = np.random.default_rng([self.recipe.seed, self.rounds_done])
        player = Player(now.suits)
        effort = Effort(now.width, now.idle_layers, now.finalists, now.second_widths or ())
        player.use(tables_of(self.average), self.recipe.style)
        choices = player.self_play(
            int(random.integers(1 << 31)), now.choices, effort, now.sure, now.again
        )
        later, count = hindsight(choices, now.td_lambda), len(choices.chance)

        order = np.hstack([random.permutation(count) for _ in range(int(now.passes) + 1)])
        sums = np.zeros(3)
        for start in (starts := range(0, int(now.passes * count), BATCH)):
            batch = order[start : start + BATCH]
            loss = value_loss(self.model, player.plans(batch), later[batch], now.level)
            sums[0] += loss.item()
            player.use(tables_of(self.model), self.recipe.style)
            searched = batch[: 0 if now.only_baselines else now.searches]
            if contests := player.contests(searched, Effort(now.guide_width, 8, 3)):
                of_guide = guide_loss(self.model, contests)
                sums[1:] += of_guide.item(), contests.at_stake.sum().item()
                loss = loss + of_guide
            self._step(loss, now)
        self.rounds_done += 1
        return {
            "suits": now.suits,
            "width": now.width,
            "choices": count,
            "won": round(float(choices.results.mean()), 4),
            "value_loss": round(float(sums[0]) / len(starts), 4),
            "guide_loss": round(float(sums[1] / max(sums[2], 1e-9)), 4),
        }

    def _step(self, loss: torch.Tensor, now: Round) -> None:
        self._steps += 1
        self._optimizer.zero_grad()
        torch.autograd.backward(loss)
        for kind, largest in LARGEST_GRADIENT.items():
            own = [
                t for name, t in self.model.w.items() if name.startswith(GUIDE) == (kind == "guide")
            ]
            clip_grad_norm_(own, largest, error_if_nonfinite=True)
        rate = now.rate * min(self._steps / WARM_UP, 1)
        for group in self._optimizer.param_groups:
            multiple = group["multiple"] * (now.column_rate if group["part"] == "column" else 1)
            is_frozen = now.only_baselines and group["part"] != "baseline"
            group["lr"] = 0.0 if is_frozen else rate * multiple
        self._optimizer.step()
        for mean, table in zip(self.average.parameters(), self.model.parameters(), strict=True):
            mean.lerp_(table.detach(), max(20 / (self._steps + 20), 1 / MOST_AVERAGED))

    def state(self) -> dict[str, Any]:
        return {
            "model": self.model.state_dict(),
            "average": self.average.state_dict(),
            "optimizer": self._optimizer.state_dict(),
            "rounds_done": self.rounds_done,
            "steps": self._steps,
        }

    def restore(self, state: dict[str, Any]) -> None:
        self.model.load_state_dict(state["model"])
        self.average.load_state_dict(state["average"])
        self._optimizer.load_state_dict(state["optimizer"])
        self.rounds_done, self._steps = state["rounds_done"], state["steps"]


def tables_of(model: Model) -> dict[str, Floats]:
    return {name: table.detach().numpy() for name, table in model.named_parameters()}


def _part_of(name: str) -> str:
    if name in GRAPH_TABLES:
        return "graph"
    return "baseline" if name in BASELINES else "guide" if name.startswith(GUIDE) else "column"
