"""The search for plans: the solver's beam, on what a player sees.

A card that turns up in the search stays unknown: it neither moves nor takes a card. The search
goes on past it, to see what else is sure, but a plan stops there, since the card may change
everything.
"""

from __future__ import annotations

import time
from collections.abc import Generator
from dataclasses import dataclass
from typing import Final, NamedTuple

import numpy as np

from ..engine.cards import UNKNOWN
from ..engine.moves import DEAL, Move
from ..engine.position import Position
from ..solver.layers import Children, Reach, Seen, Trail, legal_moves
from ..solver.schedule import SLICE_SECONDS
from ..solver.selection import Variety, joined, lowest, only, size
from ..solver.stacks import Flags, Ints
from .stacks import CARDS, FAMILY, FIRST, GUIDE, KEY, LEAF, ValuedStacks
from .value import UNIT

MOST_PLANS: Final = 20
_MOST_LAYERS: Final = 60
_MOST_CHILDREN: Final = 60_000
_VARIETY: Final = Variety(0.1 * UNIT)


class Plan(NamedTuple):
    score: int
    moves: tuple[Move, ...]


@dataclass(frozen=True)
class Effort:
    width: int
    patience: int  # layers without a better position; three times as many until a plan is found
    reach: Reach
    keeps_cards_to_deal: bool = True


class Lines(NamedTuple):
    """Lines of play from the root, with an entry for each in every array."""

    columns: Ints
    numbers: Ints  # in the trail
    score: Ints
    family: Ints
    cards: Ints  # on the table
    turned_at: Ints  # the number of the position where the first card turned up, or 0
    turned_by: Ints  # the source and target of the move that did it


class Planner:
    def __init__(self, position: Position, effort: Effort) -> None:
        self._position, self._effort = position, effort
        bits = effort.width.bit_length() + 6
        self._stacks = stacks = ValuedStacks(position, bits)
        self._seen, self._trail = Seen(bits + 1), Trail()
        self._must_fill = bool(position.stock) and not position.deal_on_empty

        prospects = stacks.prospects
        self._card_bonus = prospects.set * UNIT / position.ranks
        columns = stacks.lay_out(position.columns)
        sums, zero = stacks.sums[columns].sum(axis=0), np.zeros(1, np.int64)
        self._seen.add(sums[:, KEY])
        score = sums[:, LEAF] + sums[:, FIRST]
        self._root = Lines(columns, zero, score, sums[:, FAMILY], sums[:, CARDS], zero, zero)

    def plans(self) -> Generator[None, None, list[Plan]]:
        """Plans that differ in what they gain, best first. Works in slices."""
        met, layer = [self._root], self._root
        record, improved_at, has_plan = -np.inf, 0, False
        pause_at = time.perf_counter() + SLICE_SECONDS
        for depth in range(_MOST_LAYERS):
            if (best := layer.score.max()) > record:
                record, improved_at = best, depth
            has_plan = has_plan or bool((layer.turned_at | self._may_deal(layer)).any())
            patience = self._effort.patience * (1 if has_plan else 3)
            if depth - improved_at >= patience or not layer.cards.all():
                break
            layer = self._next_layer(layer, self._effort.reach)
            if not size(layer):
                break
            met.append(layer)
            if time.perf_counter() > pause_at:
                yield
                pause_at = time.perf_counter() + SLICE_SECONDS
        if self._must_fill:
            met += self._filled(joined(met))
        return self._best_plans(joined(met))

    def _filled(self, lines: Lines) -> list[Lines]:
        """Carry on the best lines that have empty columns until they may deal."""
        lines = only(lines, (lines.turned_at == 0) & ~self._may_deal(lines))
        lines = only(lines, _VARIETY.choose(-lines.score, lines.family, self._effort.width))
        met = []
        while size(lines):
            met.append(lines := self._next_layer(lines, Reach.FILLS))
            lines = only(lines, (lines.turned_at == 0) & ~self._may_deal(lines))
        return met

    def _next_layer(self, lines: Lines, reach: Reach) -> Lines:
        stacks, prospects = self._stacks, self._stacks.prospects
        moves = legal_moves(stacks, lines.columns, reach).at_most(_MOST_CHILDREN)
        children = Children(stacks, lines.columns, moves)
        change, sums = children.change_and_total(stacks.sums)
        before_turn = lines.turned_at[moves.parent] == 0
        bonus = (change[:, CARDS] * -self._card_bonus).astype(np.int64)
        move_price = round(prospects.move * UNIT)
        score = lines.score[moves.parent] + change[:, LEAF] + bonus - move_price // 4
        score += before_turn * (
            change[:, FIRST] + (bonus * prospects.first).astype(int) - move_price
        )
        cost = -(score + sums[:, GUIDE])

        # Worst first, so that of two ways to one position the better is the one that stays.
        new = lowest(cost, 12 * self._effort.width)[::-1]
        new = new[self._seen.new_among(sums[new, KEY])]
        if self._must_fill and self._effort.keeps_cards_to_deal:
            new = new[sums[new, CARDS] >= stacks.width]
        kept = new[_VARIETY.choose(cost[new], sums[new, FAMILY], self._effort.width)]
        children.keep(kept)
        sums = sums.take(kept, axis=0)
        self._seen.add(sums[:, KEY])

        parent, source, target, _ = children.moves
        numbers = self._trail.extend(lines.numbers[parent], children.moves)
        exposed = np.maximum(stacks.card[children.left], stacks.card[children.landed])
        turns = (exposed == UNKNOWN) & before_turn[kept]
        return Lines(
            children.layer(),
            numbers,
            score[kept],
            sums[:, FAMILY],
            sums[:, CARDS],
            np.where(turns, numbers, lines.turned_at[parent]),
            np.where(turns, source << 4 | target, lines.turned_by[parent]),
        )

    def _may_deal(self, lines: Lines) -> Flags:
        may_deal: Flags = (lines.turned_at == 0) & bool(self._position.stock)
        if self._must_fill:
            may_deal &= lines.columns.min(axis=0) >= self._stacks.width
        return may_deal

    def _best_plans(self, lines: Lines) -> list[Plan]:
        deals = self._may_deal(lines)
        wins = (lines.cards == 0) & (not self._position.stock)
        ends = deals | wins | (lines.turned_at > 0)
        if not ends.any():
            ends = lines.cards < self._root.cards  # a set is finished, at least
        score = lines.score + deals * round(self._stacks.prospects.deal * UNIT) + wins * 100 * UNIT
        ranked = ends.nonzero()[0]
        ranked = ranked[lowest(-score[ranked], len(ranked))]
        gain = np.where(lines.turned_at, lines.turned_by, lines.family)[ranked]
        plans = []
        for index in ranked[np.sort(np.unique(gain, return_index=True)[1])[:MOST_PLANS]]:
            moves = self._trail.line_to(int(lines.turned_at[index] or lines.numbers[index]))
            plans.append(Plan(int(score[index]), (*moves, DEAL) if deals[index] else tuple(moves)))
        return plans
