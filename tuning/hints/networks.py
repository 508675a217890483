"""The hints' networks in PyTorch, for learning. `spider_widget/advice/model` explains them.

The package computes the same in fixed point with NumPy, and the simulator in C++.
"""

import torch
from torch import Tensor, nn

from spider_widget.advice.model.graph_net import POOLED
from spider_widget.advice.model.weights import (
    BASELINES,
    CARD_STATE,
    GUIDE,
    ROUNDS,
    STATE,
    TABLES,
    UNIT,
    Networks,
)

from .batches import Contests, Plans, Stacks
from .header import EMBEDDINGS

torch.set_num_threads(1)  # more would add up in another order, and stall on a busy machine

# The graph network's matrices, with the gain of their first guesses.
MATRICES = {"message": 0.7, "pool": 1, "broadcast": 0.5, "update": 1, "update_out": 0.5}


def clipped_relu(values: Tensor) -> Tensor:
    return nn.functional.hardtanh(values, 0, 4)


def sums_by(group: Tensor, values: Tensor, groups: int) -> Tensor:
    return values.new_zeros(groups, *values.shape[1:]).index_add(0, group, values)


class Model(nn.Module):
    """All three networks. The parameters have the names and shapes of the package's tables."""

    def __init__(self, tables: dict[str, Tensor]) -> None:
        super().__init__()
        for name in TABLES:
            self.register_parameter(name, nn.Parameter(tables[name].float()))
        self.w = dict(self.named_parameters())

    def column_value(self, plans: Plans) -> Tensor:
        """The log-odds of winning at the end of each plan's line, by the column network alone."""
        w, stage = self.w, plans.plan_stage
        columns = self._positions(plans.stacks, plans.end, prefix="")
        baseline = plans.baseline_inputs @ torch.cat([w[name].ravel() for name in BASELINES])
        gains = plans.finished * w["set_value"][stage] + plans.deals * w["deal_value"][stage]
        return columns + baseline + gains

    def guide(self, contests: Contests) -> Tensor:
        """What each position promises."""
        w, empty = self.w, contests.empty
        room = w["guide_ranks"][empty, contests.ranks] + w["guide_matches"][empty, contests.matches]
        return self._positions(contests.stacks, contests.columns, GUIDE) + room

    def graph_value(self, plans: Plans) -> Tensor:
        """What the graph network adds to the log-odds of each plan."""
        w, edges, is_run = self.w, plans.edges.ravel(), plans.is_run[:, None].float()
        has_run_above = (plans.run_depth > 0)[:, None].float()
        runs = clipped_relu(self._embedded(plans.run_inputs, "run"))
        card_inputs = self._embedded(plans.card_inputs, "card")
        global_inputs = self._embedded(plans.global_inputs, "global")

        for round_ in range(ROUNDS + 1):
            messages = (runs * is_run) @ w["message"][round_]
            cards = clipped_relu(card_inputs.index_add(0, edges, messages.view(-1, CARD_STATE)))
            pool = _pooled(plans, runs, cards)
            global_node = clipped_relu(global_inputs + pool @ w["pool"][round_])
            if round_ < ROUNDS:
                above = runs.roll(1, dims=0) * has_run_above
                linked = cards.index_select(0, edges).view(len(runs), -1) * is_run
                broadcast = (global_node @ w["broadcast"][round_]).index_select(0, plans.run_plan)
                hidden = torch.hstack([runs, above, linked]) @ w["update"][round_] + broadcast
                runs = runs + clipped_relu(hidden) @ w["update_out"][round_]

        by_kind = global_node @ w["global_readout"].T + pool @ w["pool_readout"].T
        return (
            _picked(by_kind, plans.deals) + plans.to_come * w["to_come_readout"][plans.plan_stage]
        )

    def _positions(self, stacks: Stacks, columns: Tensor, prefix: str) -> Tensor:
        """The sums of a recurrent network over the columns of positions.

        It takes one step for all stacks of a height at once, from the floor up.
        """
        w = {name.removeprefix(prefix): self.w[name] for name in TABLES if name.startswith(prefix)}
        order, sizes = stacks.height.argsort(stable=True), stacks.height.bincount()

        def by_height(values: Tensor) -> tuple[Tensor, ...]:
            return torch.split(values, sizes.tolist())

        place = torch.empty_like(order).scatter_(0, order, torch.arange(len(order)))
        place_at_height = place - (sizes.cumsum(0) - sizes)[stacks.height]
        belows = by_height(place_at_height[stacks.below[order]])[1:]
        embedded = self._embedded(stacks.inputs, "column", prefix).index_select(0, order)
        bare, *inputs = by_height(embedded)

        states = [clipped_relu(bare)]
        for below, of_runs in zip(belows, inputs, strict=True):
            beneath = states[-1].index_select(0, below)
            states.append(clipped_relu(beneath @ w["recurrent"] + of_runs))

        state, stage, shows = torch.cat(states), stacks.stage[order], stacks.height[order] > 0
        of_run = _picked(state @ w["run_readout"].T, stage)
        of_run = of_run + w["seat_bias"][stage, stacks.seat[order]]
        on_top = _picked(state @ w["top_readout"].T, stage)
        on_top = on_top + w["column_bias"][stage, shows.long(), stacks.face_down[order]]
        of_all_runs = [torch.zeros(len(bare))]
        for below, of_top_run in zip(belows, by_height(of_run)[1:], strict=True):
            of_all_runs.append(of_all_runs[-1].index_select(0, below) + of_top_run)
        values = torch.cat(of_all_runs) + on_top
        return values.index_select(0, place[columns.ravel()]).view(columns.shape).sum(dim=1)

    def _embedded(self, inputs: Tensor, kind: str, prefix: str = "") -> Tensor:
        tables = [self.w[prefix + name] for name in EMBEDDINGS[kind]]
        return inputs @ torch.cat([table.view(-1, table.shape[-1]) for table in tables])


def _pooled(plans: Plans, runs: Tensor, cards: Tensor) -> Tensor:
    count, rows = len(plans.choice), cards.view(len(plans.row_pool), -1, CARD_STATE).sum(dim=1)
    ranks_and_cards = sums_by(plans.row_pool, rows, 2 * count).view(count, -1)
    return torch.hstack([sums_by(plans.run_plan, runs, count), ranks_and_cards]) / POOLED


def _picked(rows: Tensor, columns: Tensor) -> Tensor:
    return rows.gather(1, columns[:, None])[:, 0]


def from_stored(networks: Networks) -> Model:
    return Model({name: torch.tensor(table / UNIT) for name, table in networks.tables.items()})


def untrained(seed: int) -> Model:
    """Noise inside the networks, none of which comes out yet, and common sense beside them."""
    random = torch.Generator().manual_seed(seed)
    w = {name: torch.normal(0.02, 0.15, shape, generator=random) for name, shape in TABLES.items()}
    outputs = [name for name in TABLES if name.endswith(("_readout", "_bias"))]
    for name in [*outputs, *BASELINES, "guide_ranks", "guide_matches"]:
        w[name].zero_()
    for name, gain in MATRICES.items():
        w[name].normal_(0, gain / TABLES[name][1] ** 0.5, generator=random)
    for name in "recurrent", "guide_recurrent":
        w[name] = w[name] / 2 + 0.3 * torch.eye(STATE)
    w["seat_bias"][:] = torch.tensor([-0.2, -0.35, -0.35, -0.35])
    w["column_bias"][:] = -0.15 * torch.arange(6) + torch.tensor([[0.25], [0]])
    w["set_value"][:], w["deal_value"][:], w["by_stage"][:] = 0.3, -0.2, 10
    return Model(w)
