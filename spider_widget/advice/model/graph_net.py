"""What no single column shows: whether the cards that runs need are within reach.

The network looks at the position where a plan stops. Its *pieces* are the top few runs of each
column and what they lie on. Each rank has a *cell*, and so has each card. In a round, every run
tells the cells of the card that it ends in and of the card that it could go on. Then it hears from
those cells, from the piece above it and from the table as a whole, and revises its state. So news
travels along chains such as "this run can move once that one has".

This is too slow for the search, so it only judges the finalists.
"""

from __future__ import annotations

from typing import Final, NamedTuple

import numpy as np

from ...batch.stacks import Flags, Ints
from ...engine.cards import KING, RANK_BITS, SUIT_SHIFT, UNKNOWN
from .features import Sight
from .valued_stacks import WORTH, ValuedStacks
from .weights import CELL, DEPTHS, ROUNDS, Floats, Weights, activated, product

_RANKS: Final = np.arange(1, KING + 2)  # kings want the fourteenth
_NO_RUN: Final = 4  # in place of a seat
_SAME, _CHANGED, _EMPTIED, _TURNED = range(4)  # the fates of a column
_POOLED: Final = 16  # divides sums over a whole position


class Finalists(NamedTuple):
    """Plans, with an entry for each in every array."""

    stop: Ints  # the layer where they turn a card or deal
    end: Ints  # the best that is sure to be within reach from there
    to_come: Ints  # what that gains
    deals: Flags


def match_worth(stacks: ValuedStacks, sight: Sight, weights: Weights, plans: Finalists) -> Ints:
    """What to add to the scores of plans."""
    w, graph = weights.tables, _Graph(stacks, sight, weights, plans)
    pieces = activated(graph.first_pieces())
    bare_cells, bare_table = graph.bare_cells(), graph.bare_table()

    def look(round_: int) -> tuple[Floats, Floats, Floats]:
        cells = activated(bare_cells + graph.told(product(pieces, w["tell"][round_])))
        pool = graph.pooled(pieces, cells)
        return cells, pool, activated(bare_table + product(pool, w["survey"][round_]))

    for round_ in range(ROUNDS):
        cells, _, table = look(round_)
        news = product(table, w["announce"][round_])[graph.plan]
        thoughts = activated(news + product(graph.heard(pieces, cells), w["hear"][round_]))
        pieces += product(thoughts, w["revise"][round_])

    _, pool, table = look(ROUNDS)
    by_kind = product(table, w["table_worth"].T) + product(pool, w["pool_worth"].T)
    later = product(plans.to_come[:, None].astype(float), w["to_come_worth"][sight.stage, None])
    return (np.where(plans.deals, by_kind[:, 1], by_kind[:, 0]) + later).astype(np.int64)


class _Graph:
    """The pieces of all plans in one array, their cells in another, and the links between them."""

    def __init__(self, stacks: ValuedStacks, sight: Sight, weights: Weights, plans: Finalists):
        self._stacks, self._sight, self._w, self._plans = stacks, sight, weights.tables, plans
        self._deals = plans.deals.astype(np.int64)
        levels, exists = [plans.stop.T], [np.ones(plans.stop.T.shape, bool)]
        for _ in range(DEPTHS - 1):
            exists.append(exists[-1] & (stacks.length[levels[-1]] > 0))
            levels.append(stacks.below[levels[-1]])
        self.plan, self._column, self._depth = where = np.stack(exists, axis=-1).nonzero()
        self._stack = np.stack(levels, axis=-1)[where]
        self._runs = stacks.length[self._stack].nonzero()[0]
        # A plan has a row of cells for the ranks, and then one for each suit in play.
        self._row_of_suit = np.cumsum(sight.sets > 0)
        self._rows = int(self._row_of_suit[-1]) + 1
        self._links = self._cells_of(self._stack[self._runs], self.plan[self._runs])

    def first_pieces(self) -> Floats:
        w, stacks, stack, depth = self._w, self._stacks, self._stack, self._depth
        stop, end = self._plans.stop, self._plans.end
        fate = np.select(
            [stacks.key[end] == stacks.key[stop], end < stacks.width, stacks.length[end] == 0],
            [_SAME, _EMPTIED, _TURNED],
            _CHANGED,
        )
        is_run = stacks.length[stack] > 0
        worth = stacks.sums[[stack, stacks.below[stack]], WORTH] - stacks.sums[0, WORTH]
        pieces: Floats = (
            w["piece_stage"][self._sight.stage, self._deals[self.plan]]
            + w["piece_fate"][depth, fate[self._column, self.plan]]
            + w["piece_seat"][depth, np.where(is_run, stacks.seat[stack], _NO_RUN)]
            + w["piece_face_down"][stacks.face_down[stack]]
            + product(np.stack([worth[0], worth[1] * is_run], 1).astype(float), w["piece_scales"])
        )
        card, length = stacks.card[stack[is_run]], stacks.length[stack[is_run]]
        low, role = card & RANK_BITS, self._sight.role
        pieces[is_run] += (
            w["piece_head"][role[low + length - 1]]
            + w["piece_low"][role[low]]
            + w["piece_length"][length]
            + w["piece_missing"][self._sight.missing[card >> SUIT_SHIFT]]
        )
        return pieces

    def bare_cells(self) -> Floats:
        w, sight, stacks, end = self._w, self._sight, self._stacks, self._plans.end
        unseen = np.vstack([sight.unseen, sight.unseen_in_suit[sight.sets > 0]])
        kind = np.minimum(np.arange(self._rows), 1)[:, None]
        cells = (
            w["cell_rank"][kind, _RANKS]
            + w["cell_unseen"][kind, unseen[:, _RANKS]]
            + w["cell_unseen_below"][kind, unseen[:, _RANKS - 1]]
            + w["cell_stage"][kind, sight.stage, self._deals[:, None, None]]
        )
        column, plan = stacks.length[end].nonzero()
        top = end[column, plan]
        offered = np.broadcast_to(w["cell_offered"], (len(top), 2, CELL))
        wanted = w["cell_wanted"].swapaxes(0, 1)[stacks.seat[top]]
        news = np.concatenate([offered, wanted], axis=1)
        return np.asarray(cells + self._added_up(self._cells_of(top, plan), news))

    def bare_table(self) -> Floats:
        w, (stop, end, to_come, _) = self._w, self._plans
        empty = np.minimum((np.array([stop, end]) < self._stacks.width).sum(axis=1), 3)
        turned = np.minimum((self._stacks.card[end] == UNKNOWN).sum(axis=0), 4)
        return np.asarray(
            w["table_stage"][self._sight.stage, self._deals]
            + w["table_empty"][0, empty[0]]
            + w["table_empty"][1, empty[1]]
            + w["table_turned"][turned]
            + product(to_come[:, None].astype(float), w["table_to_come"][None])
        )

    def told(self, messages: Floats) -> Floats:
        """What each cell is told, given a message from each piece for each of its links."""
        return self._added_up(self._links, messages[self._runs])

    def heard(self, pieces: Floats, cells: Floats) -> Floats:
        """For each piece: itself, the piece above, and the cells that it is linked to."""
        above = np.roll(pieces, 1, axis=0) * (self._depth > 0)[:, None]
        linked = np.zeros((len(pieces), 4, CELL))
        linked[self._runs] = cells.reshape(-1, CELL)[self._links]
        return np.hstack([pieces, above, linked.reshape(len(pieces), -1)])

    def pooled(self, pieces: Floats, cells: Floats) -> Floats:
        """For each plan, the sums of its pieces, of its ranks' cells and of its cards' cells."""
        firsts = np.flatnonzero(self._column + self._depth == 0)
        sums = np.add.reduceat(pieces, firsts), cells[:, 0].sum(1), cells[:, 1:].sum((1, 2))
        return np.asarray(np.rint(np.hstack(sums) / _POOLED))

    def _cells_of(self, run: Ints, plan: Ints) -> Ints:
        """Four cells for each run: the rank and card that it ends in, and those that it wants."""
        card, role = self._stacks.card[run], self._sight.role
        low = card & RANK_BITS
        offered, wanted = role[low] - 1, role[low + self._stacks.length[run]] - 1
        ranks = plan * self._rows * len(_RANKS)
        cards = ranks + self._row_of_suit[card >> SUIT_SHIFT] * len(_RANKS)
        return np.stack([ranks + offered, cards + offered, ranks + wanted, cards + wanted], axis=1)

    def _added_up(self, cells: Ints, news: Floats) -> Floats:
        shape = len(self._deals), self._rows, len(_RANKS), CELL
        slots = cells[..., None] * CELL + np.arange(CELL)
        return np.asarray(np.bincount(slots.ravel(), news.ravel(), np.prod(shape)), float).reshape(
            shape
        )
