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
from .match_net import match_worth
from .sight import Sight
from .stacks import CARDS, EMPTY, FAMILY, GUIDE, KEY, OFFERS, WANTS, WORTH, ValuedStacks, ranks_in
from .weights import UNIT, weights_for, whole

MOST_PLANS: Final = 20
_MOST_LAYERS: Final = 60
_MOST_CHILDREN: Final = 60_000
_NEAR_BEST: Final = UNIT // 2  # a line that is further behind is no finalist


class Plan(NamedTuple):
    score: int
    moves: tuple[Move, ...]


@dataclass(frozen=True)
class Effort:
    width: int
    patience: int  # layers without a better position; three times as many until a plan is found
    reach: Reach
    finalists: int = 48
    keeps_cards_to_deal: bool = True


class Lines(NamedTuple):
    """Lines of play from the root, with an entry for each in every array."""

    columns: Ints
    numbers: Ints  # in the trail, and among all lines met
    score: Ints
    family: Ints
    cards: Ints  # on the table
    turned_at: Ints  # the number of the position where the first card turned up, or 0
    turned_by: Ints  # the source and target of the move that did it


class Planner:
    def __init__(self, position: Position, effort: Effort) -> None:
        self._position, self._effort = position, effort
        bits = effort.width.bit_length() + 6
        self._sight, self._weights = sight, weights = Sight(position), weights_for(position)
        stacks = ValuedStacks(len(position.columns), position.ranks, sight, weights, bits)
        self._stacks, self._style = stacks, weights.style
        self._variety = Variety(whole(self._style.crowding))
        self._seen, self._trail = Seen(bits + 1), Trail()
        self._must_fill = bool(position.stock) and not position.deal_on_empty

        columns = stacks.lay_out(position.columns)
        sums, zero = stacks.sums[columns].sum(axis=0), np.zeros(1, np.int64)
        self._seen.add(sums[:, KEY])
        score = sums[:, WORTH] + sums[:, EMPTY] * whole(self._style.first_empty)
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
        lines = only(lines, self._variety.choose(-lines.score, lines.family, self._effort.width))
        met = []
        while size(lines):
            met.append(lines := self._next_layer(lines, Reach.FILLS))
            lines = only(lines, (lines.turned_at == 0) & ~self._may_deal(lines))
        return met

    def _next_layer(self, lines: Lines, reach: Reach) -> Lines:
        stacks = self._stacks
        moves = legal_moves(stacks, lines.columns, reach).at_most(_MOST_CHILDREN)
        children = Children(stacks, lines.columns, moves)
        change, sums = children.change_and_total(stacks.sums)
        before_turn = lines.turned_at[moves.parent] == 0
        score = lines.score[moves.parent] + self._gain(change, before_turn)
        cost = -(score + self._guide(sums))

        # Worst first, so that of two ways to one position the better is the one that stays.
        new = lowest(cost, 12 * self._effort.width)[::-1]
        new = new[self._seen.new_among(sums[new, KEY])]
        if self._must_fill and self._effort.keeps_cards_to_deal:
            new = new[sums[new, CARDS] >= stacks.width]
        kept = new[self._variety.choose(cost[new], sums[new, FAMILY], self._effort.width)]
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

    def _gain(self, change: Ints, before_turn: Flags) -> Ints:
        """What moves add to the scores of their lines."""
        style, set_worth = self._style, int(self._weights.tables["set_worth"][self._sight.stage])
        gain = change[:, WORTH] - change[:, CARDS] // self._position.ranks * set_worth
        early = gain + change[:, EMPTY] * whole(style.first_empty) - whole(style.move)
        late = gain * whole(1 - style.first) // UNIT
        return np.where(before_turn, early, late) - whole(style.move / 4)

    def _guide(self, sums: Ints) -> Ints:
        offered, wanted = ranks_in(sums[:, OFFERS]), ranks_in(sums[:, WANTS])
        ranks, matches = np.bitwise_count([offered, offered & wanted]).astype(np.int64)
        bonus = ranks * whole(self._style.ranks) + matches * whole(self._style.matches)
        return np.asarray(sums[:, GUIDE] + bonus)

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
        deal_worth = int(self._weights.tables["deal_worth"][self._sight.stage])
        score = lines.score + deals * (deal_worth + whole(self._style.deal)) + wins * 100 * UNIT
        ranked = ends.nonzero()[0]
        if not len(ranked):
            return []
        ranked = ranked[lowest(-score[ranked], len(ranked))]

        best = ranked[: self._effort.finalists]
        best = best[score[best] > score[best[0]] - _NEAR_BEST]
        end, first = lines.columns[:, best], lines.columns[:, lines.turned_at[best]]
        score[best] += match_worth(
            self._stacks, self._sight, self._weights, end, first, deals[best]
        )
        ranked[: len(best)] = best[lowest(-score[best], len(best))]

        gain = np.where(lines.turned_at, lines.turned_by, lines.family)[ranked]
        plans = []
        for index in ranked[np.sort(np.unique(gain, return_index=True)[1])[:MOST_PLANS]]:
            moves = self._trail.line_to(int(lines.turned_at[index] or lines.numbers[index]))
            plans.append(Plan(int(score[index]), (*moves, DEAL) if deals[index] else tuple(moves)))
        return plans
