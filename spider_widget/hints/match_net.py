"""What no single column shows: whether the cards that runs need are within reach.

Each rank has a *cell*, and so has each card. A cell hears of the runs that could go on it and of
those that end in it, and of how deep they lie. The cells' opinions are added up. This is too slow
for the search, so it only judges the finalists.
"""

from __future__ import annotations

from typing import Final

import numpy as np

from ..engine.cards import RANK_BITS, SUIT_SHIFT, SUITS, UNKNOWN
from ..solver.stacks import Flags, Ints
from .sight import RANK_SLOTS, Sight
from .stacks import ValuedStacks
from .weights import CELL, Floats, Weights, activated, product

# The moments of a line: its end, its first card turned, or its end if it deals.
_END, _FIRST, _DEAL = range(3)
_DEPTHS: Final = 4
_WANTS: Final = 3 * _DEPTHS * 4  # kinds of news about runs that want a card; offers come after
_NEWS: Final = _WANTS + 3 * _DEPTHS
_RANKS: Final = np.arange(1, 15)  # kings want the fourteenth


def match_worth(
    stacks: ValuedStacks, sight: Sight, weights: Weights, end: Ints, first: Ints, deals: Flags
) -> Ints:
    """What to add to lines, given the layers where they end and where their first cards turn."""
    w, lines = weights.tables, np.arange(len(deals))
    news = np.concatenate(
        [
            *_news(stacks, sight, end, lines, np.where(deals, _DEAL, _END)),
            *_news(stacks, sight, first[:, ~deals], lines[~deals], np.full(len(lines), _FIRST)),
        ]
    )
    shape = len(lines), len(SUITS), RANK_SLOTS, _NEWS
    by_card = np.bincount(news, minlength=np.prod(shape)).reshape(shape)
    by_card = by_card[:, sight.sets > 0][:, :, _RANKS]
    empty = np.minimum((end < stacks.width).sum(axis=0), 3)
    turned = np.minimum((stacks.card[end] == UNKNOWN).sum(axis=0), 4)

    def worth(kind: int, counts: Ints, unseen: Ints) -> Floats:
        inputs = np.concatenate([w[name][kind].reshape(-1, CELL) for name in ("wants", "offers")])
        cells = (
            counts.astype(float) @ inputs
            + w["cell_stage"][kind, sight.stage]
            + w["cell_rank"][kind, _RANKS]
            + w["cell_unseen"][kind, unseen[:, _RANKS]]
            + w["cell_unseen_below"][kind, unseen[:, _RANKS - 1]]
            + (w["cell_empty"][kind, empty] + w["cell_turned"][kind, turned])[:, None, None]
        )
        opinions = product(activated(cells).sum(axis=(1, 2)), w["cell_worth"][kind].T)
        return np.where(deals, opinions[:, 1], opinions[:, 0])

    of_ranks = worth(0, by_card.sum(axis=1, keepdims=True), sight.unseen[None])
    of_cards = worth(1, by_card, sight.unseen_in_suit[sight.sets > 0])
    return (of_ranks + of_cards).astype(np.int64)


def _news(stacks: ValuedStacks, sight: Sight, layer: Ints, line: Ints, moments: Ints) -> list[Ints]:
    """An index into [line, suit, rank, kind of news] for each thing that a cell is to hear."""
    found: list[Ints] = []
    stack, line, depth = layer.ravel(), np.tile(line, len(layer)), 0
    while (is_run := stacks.length[stack] > 0).any():
        stack, line = stack[is_run], line[is_run]
        card, where = stacks.card[stack], moments[line] * _DEPTHS + depth
        row, low = (line * len(SUITS) + (card >> SUIT_SHIFT)) * RANK_SLOTS, card & RANK_BITS
        wanted = sight.role[low + stacks.length[stack]]
        found.append((row + wanted) * _NEWS + where * 4 + stacks.seat[stack])
        found.append((row + sight.role[low]) * _NEWS + _WANTS + where)
        stack, depth = stacks.below[stack], min(depth + 1, _DEPTHS - 1)
    return found or [stack[:0]]
