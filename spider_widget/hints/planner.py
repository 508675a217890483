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
from ..solver.stacks import Flags, Ints, scrambled
from .match_net import Finalists, match_worth
from .outlook import Outlook
from .sight import Sight
from .stacks import CARDS, EMPTY, FAMILY, GUIDE, KEY, OFFERS, WANTS, WORTH, ValuedStacks, ranks_in
from .weights import UNIT, weights_for, whole

_MOST_LAYERS: Final = 60
_MOST_CHILDREN: Final = 60_000
_SURE: Final = 9 * UNIT // 2  # a chance of 99%, where a long search has little left to gain
_PATIENCE_WHEN_SURE: Final = 5
_NEAR_BEST: Final = UNIT  # a plan that is further behind is no finalist
_VARIETY_OF_FINALISTS: Final = Variety(UNIT / 8)


class Plan(NamedTuple):
    score: int  # log-odds of winning, in UNITs
    moves: tuple[Move, ...]
    gain: int = 0  # the same for plans that gain much the same


@dataclass(frozen=True)
class Effort:
    width: int
    patience: int  # layers without a better position
    reach: Reach
    finalists: int = 20  # plans that the match network judges
    plans: int = 20  # that differ in what they gain
    closest: int = 6  # the best plans, which are returned even if they don't
    keeps_cards_to_deal: bool = True


class Lines(NamedTuple):
    """Lines of play from the root, with an entry for each in every array."""

    columns: Ints
    numbers: Ints  # in the trail, and among all lines met
    worth: Ints  # gained since the root
    score: Ints  # with the planner's style
    family: Ints
    cards: Ints  # on the table
    has_turned: Flags  # a card
    turned_by: Ints  # source and target, if the last move turned the line's first card; else 0


class Planner:
    def __init__(self, position: Position, effort: Effort) -> None:
        self._position, self._effort = position, effort
        bits = effort.width.bit_length() + 6
        self._sight, self._weights = sight, weights = Sight(position), weights_for(position)
        stacks = ValuedStacks(len(position.columns), position.ranks, sight, weights, bits)
        self._stacks, self._style = stacks, weights.style
        self._variety = Variety(whole(self._style.crowding))
        self._seen, self._trail, self._outlook = Seen(bits + 1), Trail(), Outlook()
        ranks, matches = weights.tables["guide_ranks"], weights.tables["guide_matches"]
        self._room_guide = (ranks[:, :, None] + matches[:, None]).astype(np.int64)
        self._must_fill = bool(position.stock) and not position.deal_on_empty

        columns = stacks.lay_out(position.columns)
        sums, zero = stacks.sums[columns].sum(axis=0), np.zeros(1, np.int64)
        self._seen.add(sums[:, KEY])
        score = sums[:, WORTH] + sums[:, EMPTY] * whole(self._style.first_empty)
        score += sight.baseline(weights)
        family, cards = sums[:, FAMILY], sums[:, CARDS]
        self._root = Lines(columns, zero, zero, score, family, cards, zero > 0, zero)

    def plans(self) -> Generator[None, None, list[Plan]]:
        """Plans, best first. Works in slices."""
        met, layer = [self._root], self._root
        record, improved_at, has_plan = -np.inf, 0, False
        pause_at = time.perf_counter() + SLICE_SECONDS
        for depth in range(_MOST_LAYERS):
            if (best := layer.score.max()) > record:
                record, improved_at = best, depth
            has_plan = has_plan or bool((layer.has_turned | self._may_deal(layer)).any())
            if depth - improved_at >= self._patience(has_plan, record) or not layer.cards.all():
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

    def _patience(self, has_plan: bool, record: float) -> int:
        patience = self._effort.patience
        if not has_plan:
            return 3 * patience
        return min(patience, _PATIENCE_WHEN_SURE) if record > _SURE else patience

    def _filled(self, lines: Lines) -> list[Lines]:
        """Carry on the best lines that have empty columns until they may deal."""
        lines = only(lines, ~lines.has_turned & ~self._may_deal(lines))
        lines = only(lines, self._variety.choose(-lines.score, lines.family, self._effort.width))
        met = []
        while size(lines):
            met.append(lines := self._next_layer(lines, Reach.FILLS))
            lines = only(lines, ~lines.has_turned & ~self._may_deal(lines))
        return met

    def _next_layer(self, lines: Lines, reach: Reach) -> Lines:
        stacks = self._stacks
        moves = legal_moves(stacks, lines.columns, reach).at_most(_MOST_CHILDREN)
        children = Children(stacks, lines.columns, moves)
        change, sums = children.change_and_total(stacks.sums)
        has_turned = lines.has_turned[moves.parent]
        gain, styled_gain = self._gains(change, has_turned)
        score = lines.score[moves.parent] + styled_gain
        cost = -(score + self._guide(sums))

        # Worst first, so that of two ways to one position the better is the one that stays.
        good = lowest(cost, 12 * self._effort.width)[::-1]
        new = good[self._seen.new_among(sums[good, KEY])]
        if self._must_fill and self._effort.keeps_cards_to_deal:
            new = new[sums[new, CARDS] >= stacks.width]
        kept = new[self._variety.choose(cost[new], sums[new, FAMILY], self._effort.width)]
        children.keep(kept)
        parent, source, target, _ = children.moves
        numbers = self._trail.extend(lines.numbers[parent], children.moves)
        good, keys = good[has_turned[good]], sums[:, KEY]
        self._outlook.add(lines.numbers[moves.parent[good]], keys[good], numbers, keys[kept])
        self._seen.add(keys[kept])

        exposed = np.maximum(stacks.card[children.left], stacks.card[children.landed])
        turns = (exposed == UNKNOWN) & ~has_turned[kept]
        return Lines(
            children.layer(),
            numbers,
            lines.worth[parent] + gain[kept],
            score[kept],
            sums[kept, FAMILY],
            sums[kept, CARDS],
            has_turned[kept] | turns,
            turns * (source << 4 | target),
        )

    def _gains(self, change: Ints, has_turned: Flags) -> tuple[Ints, Ints]:
        """What moves add to the worth of their lines, and to the score."""
        style, set_worth = self._style, int(self._weights.tables["set_worth"][self._sight.stage])
        gain = change[:, WORTH] - change[:, CARDS] // self._position.ranks * set_worth
        early = gain + change[:, EMPTY] * whole(style.first_empty) - whole(style.move)
        late = gain * whole(1 - style.first) // UNIT
        price = whole(style.move / 4)
        return gain - price, np.where(has_turned, late, early) - price

    def _guide(self, sums: Ints) -> Ints:
        offered, wanted = ranks_in(sums[:, OFFERS]), ranks_in(sums[:, WANTS])
        ranks, matches = np.bitwise_count(offered), np.bitwise_count(offered & wanted)
        room = self._room_guide[np.minimum(sums[:, EMPTY], 2), ranks, matches]
        return np.asarray(sums[:, GUIDE] + room)

    def _may_deal(self, lines: Lines) -> Flags:
        may_deal: Flags = ~lines.has_turned & bool(self._position.stock)
        if self._must_fill:
            may_deal &= lines.columns.min(axis=0) >= self._stacks.width
        return may_deal

    def _best_plans(self, lines: Lines) -> list[Plan]:
        deals = self._may_deal(lines)
        wins = (lines.cards == 0) & (not self._position.stock)
        stops = (deals | wins | (lines.turned_by > 0)).nonzero()[0]
        if not len(stops):
            stops = (lines.cards < self._root.cards).nonzero()[0]  # a set is finished, at least
        if not len(stops):
            return []
        ends = only(lines, self._outlook.best_ends(lines.worth)[stops])
        lines, deals = only(lines, stops), deals[stops]
        plans = Finalists(lines.columns, ends.columns, ends.worth - lines.worth, deals)
        deal_worth = int(self._weights.tables["deal_worth"][self._sight.stage])
        score = lines.score + plans.to_come * whole(1 - self._style.first) // UNIT
        score += deals * (deal_worth + whole(self._style.deal)) + wins[stops] * 100 * UNIT
        ranked = self._judged(plans, score, scrambled(lines.turned_by))

        gain = np.where(lines.turned_by, lines.turned_by, lines.family)[ranked]
        different = np.sort(np.unique(gain, return_index=True)[1])[: self._effort.plans]
        best = []
        for place in sorted({*different, *range(min(self._effort.closest, len(ranked)))}):
            index = ranked[place]
            moves = self._trail.line_to(int(lines.numbers[index])) + [DEAL] * int(deals[index])
            best.append(Plan(int(score[index]), tuple(moves), int(gain[place])))
        return best

    def _judged(self, plans: Finalists, score: Ints, kind: Ints) -> Ints:
        """Rank plans: first the finalists, whose scores are corrected, and then the others."""
        near = (score > score.max() - _NEAR_BEST).nonzero()[0]
        best = near[_VARIETY_OF_FINALISTS.choose(-score[near], kind[near], self._effort.finalists)]
        score[best] += match_worth(self._stacks, self._sight, self._weights, only(plans, best))
        behind = np.full(len(score), 1 << 30)
        behind[best] = 0
        return lowest(behind - score, len(score))
