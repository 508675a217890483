"""What the networks are trained to do. docs/training.md gives the reasons."""

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from .batches import Contests, Plans
from .networks import Model, sums_by
from .playing import Choices

DEAL_GAPS = 0.6  # count less than those between turning plans, since one deal tells less
SHARPNESS = 3.0  # of the guide's softmax


def hindsight(choices: Choices, td_lambda: float) -> Tensor:
    """TD(λ): what the later surprises of each choice's game add to the chances just after it."""
    surprise, later = choices.chance - choices.expected, np.zeros(len(choices.chance), np.float32)
    for step in reversed(np.flatnonzero(~choices.is_last)):
        later[step] = td_lambda * (later[step + 1] + surprise[step + 1])
    return torch.from_numpy(later)


def value_loss(model: Model, plans: Plans, later: Tensor, level: float) -> Tensor:
    """Cross-entropy, for the column network alone and for the graph network on top of it.

    Among the turning plans of a choice, or its dealing plans, the shared error is mostly luck. So
    their mean learns only `level` times as fast as the gaps between them.
    """
    target, kind = plans.chance + later[plans.choice], 2 * plans.choice + plans.deals
    count = kind.bincount()[kind]

    def mean(values: Tensor) -> Tensor:
        return sums_by(kind, values, 2 * len(later))[kind] / count

    # The end of a turning plan's line is never reached as it stands, so its gaps would mislead.
    columns = model.column_value(plans)
    was_played = plans.choice.diff(prepend=torch.tensor([-1])) > 0
    alone = _learning_from(columns, 4 * level * was_played * columns)
    alone = _learning_from(alone, alone + plans.deals * (columns - mean(columns)))

    graph = model.graph_value(plans)
    gaps = (graph - mean(graph)) * torch.where(plans.deals > 0, DEAL_GAPS, 1)
    both = _learning_from(columns + plans.style + graph, gaps + level * mean(graph) / count)
    return (_cross_entropy(alone, target) + _cross_entropy(both, target)) / len(later)


def guide_loss(model: Model, contests: Contests) -> Tensor:
    """Minus the log of the good positions' share of a softmax, weighted by what is at stake.

    The contests must come from a search with this model, so that each winner's term is 1.
    """
    shares = (SHARPNESS * (contests.score + model.guide(contests))).clamp(-60, 30).exp()
    count = len(contests.at_stake)
    of_all = sums_by(contests.contest, shares, count)
    of_good = sums_by(contests.contest, shares * contests.is_good, count)
    return contests.at_stake @ (of_all.log() - of_good.log())


def _learning_from(values: Tensor, other: Tensor) -> Tensor:
    """The same values, with the gradient of the other tensor."""
    return values.detach() + other - other.detach()


def _cross_entropy(log_odds: Tensor, target: Tensor) -> Tensor:
    return binary_cross_entropy_with_logits(log_odds, target, reduction="sum")
