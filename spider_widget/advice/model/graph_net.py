"""What no single column shows: whether the cards that runs need are within reach.

A graph network looks at the position where a plan stops. The graph has three kinds of node:

- a *run node* for each of the top few runs of a column, and for what they lie on;
- a *card node* for each card of the deck, and for each rank;
- one *global node*.

A run has edges to the card and rank that it ends in, and to those that it could go on. Each round
of message passing takes news one step along chains such as "this run can move once that one has".
The network is too slow for the search, so it only judges the finalists.
"""

from __future__ import annotations

from typing import Final, NamedTuple

import numpy as np

from ...batch.stacks import Flags, Ints
from ...engine.cards import KING, RANK_BITS, SUIT_SHIFT, UNKNOWN
from .valued_stacks import VALUE, ValuedStacks
from .weights import CARD_STATE, DEPTHS, ROUNDS, Floats, clipped_relu, matmul

_RANKS: Final = np.arange(1, KING + 2)  # kings want the fourteenth
NO_RUN: Final = 4  # in place of a seat
SAME, CHANGED, EMPTIED, TURNED = range(4)  # the fates of a column
POOLED: Final = 16  # divides sums over a whole position


class Finalists(NamedTuple):
    """Plans, with an entry for each in every array."""

    stop: Ints  # the layer where they turn a card or deal
    end: Ints  # the best that is sure to be within reach from there
    to_come: Ints  # what that gains
    deals: Flags


def graph_value(stacks: ValuedStacks, plans: Finalists) -> Ints:
    """What to add to the scores of plans."""
    w, stage, graph = stacks.networks.tables, stacks.features.stage, _Graph(stacks, plans)
    runs = clipped_relu(graph.run_inputs())
    card_inputs, global_inputs = graph.card_inputs(), graph.global_inputs()

    for round_ in range(ROUNDS + 1):
        # Runs send messages to their cards, and all nodes are pooled into the global one.
        cards = clipped_relu(card_inputs + graph.received(matmul(runs, w["message"][round_])))
        pool = graph.pooled(runs, cards)
        global_node = clipped_relu(global_inputs + matmul(pool, w["pool"][round_]))
        if round_ < ROUNDS:
            # Each run gets a residual update from its neighbours and the global node's broadcast.
            broadcast = matmul(global_node, w["broadcast"][round_])[graph.plan]
            hidden = matmul(graph.neighbourhoods(runs, cards), w["update"][round_]) + broadcast
            runs += matmul(clipped_relu(hidden), w["update_out"][round_])

    by_kind = matmul(global_node, w["global_readout"].T) + matmul(pool, w["pool_readout"].T)
    later = matmul(plans.to_come[:, None].astype(float), w["to_come_readout"][stage, None])
    return (np.where(plans.deals, by_kind[:, 1], by_kind[:, 0]) + later).astype(np.int64)


class _Graph:
    """The graphs of all plans at once: run nodes in one array, card nodes in another, and edges."""

    def __init__(self, stacks: ValuedStacks, plans: Finalists) -> None:
        self._stacks, self._features, self._w = stacks, stacks.features, stacks.networks.tables
        self._plans, self._deals = plans, plans.deals.astype(np.int64)
        levels, exists = [plans.stop.T], [np.ones(plans.stop.T.shape, bool)]
        for _ in range(DEPTHS - 1):
            exists.append(exists[-1] & (stacks.length[levels[-1]] > 0))
            levels.append(stacks.below[levels[-1]])
        self.plan, self._column, self._depth = where = np.stack(exists, axis=-1).nonzero()
        self._stack = np.stack(levels, axis=-1)[where]
        self._real_runs = stacks.length[self._stack].nonzero()[0]
        # A plan has a row of card nodes for the ranks, and then one for each suit in play.
        self._row_of_suit = np.cumsum(stacks.features.sets > 0)
        self._rows = int(self._row_of_suit[-1]) + 1
        self._edges = self._edges_of(self._stack[self._real_runs], self.plan[self._real_runs])

    def run_inputs(self) -> Floats:
        w, stacks, stack, depth = self._w, self._stacks, self._stack, self._depth
        stop, end = self._plans.stop, self._plans.end
        fate = np.select(
            [stacks.key[end] == stacks.key[stop], end < stacks.width, stacks.length[end] == 0],
            [SAME, EMPTIED, TURNED],
            CHANGED,
        )
        is_run = stacks.length[stack] > 0
        value = stacks.sums[[stack, stacks.below[stack]], VALUE] - stacks.sums[0, VALUE]
        runs: Floats = (
            w["run_stage"][self._features.stage, self._deals[self.plan]]
            + w["run_fate"][depth, fate[self._column, self.plan]]
            + w["run_seat"][depth, np.where(is_run, stacks.seat[stack], NO_RUN)]
            + w["run_face_down"][stacks.face_down[stack]]
            + matmul(np.stack([value[0], value[1] * is_run], 1).astype(float), w["run_scales"])
        )
        card, length = stacks.card[stack[is_run]], stacks.length[stack[is_run]]
        low, role = card & RANK_BITS, self._features.role
        runs[is_run] += (
            w["run_head"][role[low + length - 1]]
            + w["run_low"][role[low]]
            + w["run_length"][length]
            + w["run_missing"][self._features.missing[card >> SUIT_SHIFT]]
        )
        return runs

    def card_inputs(self) -> Floats:
        w, features, stacks, end = self._w, self._features, self._stacks, self._plans.end
        unseen = np.vstack([features.unseen, features.unseen_in_suit[features.sets > 0]])
        kind = np.minimum(np.arange(self._rows), 1)[:, None]
        cards = (
            w["card_rank"][kind, _RANKS]
            + w["card_unseen"][kind, unseen[:, _RANKS]]
            + w["card_unseen_below"][kind, unseen[:, _RANKS - 1]]
            + w["card_stage"][kind, features.stage, self._deals[:, None, None]]
        )
        column, plan = stacks.length[end].nonzero()
        top = end[column, plan]
        offered = np.broadcast_to(w["card_offered"], (len(top), 2, CARD_STATE))
        wanted = w["card_wanted"].swapaxes(0, 1)[stacks.seat[top]]
        messages = np.concatenate([offered, wanted], axis=1)
        return np.asarray(cards + self._scatter_add(self._edges_of(top, plan), messages))

    def global_inputs(self) -> Floats:
        w, (stop, end, to_come, _) = self._w, self._plans
        empty = np.minimum((np.array([stop, end]) < self._stacks.width).sum(axis=1), 3)
        turned = np.minimum((self._stacks.card[end] == UNKNOWN).sum(axis=0), 4)
        return np.asarray(
            w["global_stage"][self._features.stage, self._deals]
            + w["global_empty"][0, empty[0]]
            + w["global_empty"][1, empty[1]]
            + w["global_turned"][turned]
            + matmul(to_come[:, None].astype(float), w["global_to_come"][None])
        )

    def received(self, messages: Floats) -> Floats:
        """The sum of the messages to each card node, given one from each run for each edge."""
        return self._scatter_add(self._edges, messages[self._real_runs])

    def neighbourhoods(self, runs: Floats, cards: Floats) -> Floats:
        """For each run node: itself, the one above, and the card nodes at the ends of its edges."""
        above = np.roll(runs, 1, axis=0) * (self._depth > 0)[:, None]
        linked = np.zeros((len(runs), 4, CARD_STATE))
        linked[self._real_runs] = cards.reshape(-1, CARD_STATE)[self._edges]
        return np.hstack([runs, above, linked.reshape(len(runs), -1)])

    def pooled(self, runs: Floats, cards: Floats) -> Floats:
        """For each plan, the sums over its nodes for runs, for ranks and for cards."""
        firsts = np.flatnonzero(self._column + self._depth == 0)
        sums = np.add.reduceat(runs, firsts), cards[:, 0].sum(1), cards[:, 1:].sum((1, 2))
        return np.asarray(np.rint(np.hstack(sums) / POOLED))

    def _edges_of(self, run: Ints, plan: Ints) -> Ints:
        """Four nodes for each run: the rank and card that it ends in, and those that it wants."""
        card, role = self._stacks.card[run], self._features.role
        low = card & RANK_BITS
        offered, wanted = role[low] - 1, role[low + self._stacks.length[run]] - 1
        ranks = plan * self._rows * len(_RANKS)
        cards = ranks + self._row_of_suit[card >> SUIT_SHIFT] * len(_RANKS)
        return np.stack([ranks + offered, cards + offered, ranks + wanted, cards + wanted], axis=1)

    def _scatter_add(self, nodes: Ints, messages: Floats) -> Floats:
        shape = len(self._deals), self._rows, len(_RANKS), CARD_STATE
        slots = nodes[..., None] * CARD_STATE + np.arange(CARD_STATE)
        sums = np.bincount(slots.ravel(), messages.ravel(), np.prod(shape))
        return np.asarray(sums, float).reshape(shape)
