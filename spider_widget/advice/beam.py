"""The solver's beam, on what a player sees.

A card that turns up in the search stays unknown: it neither moves nor takes a card. The search
goes on around it, to see what else is sure.

Several *roots* can be searched side by side, each with a beam of its own. That is much faster than
one after another, since a narrow beam spends its time on calling NumPy and not in it.
"""

from __future__ import annotations

import time
from collections.abc import Generator
from dataclasses import dataclass
from typing import Final, NamedTuple

import numpy as np

from ..batch.layers import Children, Reach, Seen, Trail, legal_moves
from ..batch.selection import Variety, joined, lowest, only, size
from ..batch.stacks import Flags, Ints, scrambled
from ..engine.cards import UNKNOWN
from ..engine.position import Position
from ..engine.revealing import unnamed_columns
from ..slices import SLICE_SECONDS
from .model.features import Sight
from .model.valued_stacks import (
    CARDS,
    EMPTY,
    FAMILY,
    GUIDE,
    KEY,
    OFFERS,
    WANTS,
    WORTH,
    ValuedStacks,
    ranks_in,
)
from .model.weights import UNIT, weights_for, whole
from .outlook import Outlook
from .patience import Patience

_MOST_LAYERS: Final = 60
_MOST_CHILDREN: Final = 60_000


@dataclass(frozen=True)
class Effort:
    """For each root."""

    width: int
    patience: int  # layers without a better position
    reach: Reach
    finalists: int = 20  # plans that the match network judges
    keeps_cards_to_deal: bool = True


class Lines(NamedTuple):
    """Lines of play, with an entry for each in every array."""

    columns: Ints
    root: Ints
    numbers: Ints  # in the trail, and among all lines met, where the roots come first
    worth: Ints  # gained since the root
    score: Ints  # log-odds of winning, with the planner's style
    family: Ints
    cards: Ints  # on the table
    has_turned: Flags  # a card
    turned_by: Ints  # source and target, if the last move turned the line's first card; else 0


class Search:
    """Serves once. Its roots are all judged by what is in sight in `position`."""

    def __init__(self, position: Position, effort: Effort, roots: int = 1) -> None:
        self.position, self.effort = position, effort
        bits = (effort.width * roots).bit_length() + 6
        self.sight, self.weights = sight, weights = Sight(position), weights_for(position)
        self.stacks = ValuedStacks(len(position.columns), position.ranks, sight, weights, bits)
        self.trail, self.outlook, self._seen = Trail(roots), Outlook(), Seen(bits + 1)
        self._style, self._variety = weights.style, Variety(whole(weights.style.crowding))
        ranks, matches = weights.tables["guide_ranks"], weights.tables["guide_matches"]
        self._room_guide = (ranks[:, :, None] + matches[:, None]).astype(np.int64)
        self._set_worth = int(weights.tables["set_worth"][sight.stage])
        self._must_fill = bool(position.stock) and not position.deal_on_empty
        # A game refuses to deal onto a card that nobody has named yet.
        self._can_deal = bool(position.stock) and not unnamed_columns(position)
        self._salts = scrambled(np.arange(roots))  # keep the roots' hashes apart
        self._pause_at = time.perf_counter() + SLICE_SECONDS

    def lines_from(self, roots: Ints) -> Generator[None, None, Lines]:
        """All the lines that the beams meet, from a layer of `stacks`. Works in slices."""
        met = [layer := self._first_layer(roots)]
        patience = Patience(size(layer), self.effort.patience)
        for _ in range(_MOST_LAYERS):
            has_plan = layer.has_turned | self.may_deal(layer)
            goes_on = patience.lasts(layer.root, layer.score, has_plan, has_won=layer.cards == 0)
            if not goes_on.any():
                break
            layer = layer if goes_on.all() else only(layer, goes_on)
            met.append(layer := self._next_layer(layer, self.effort.reach))
            yield from self.pause_if_due()
        if self._must_fill and self._can_deal:
            met += self._filled(joined(met))
        return joined(met)

    def pause_if_due(self) -> Generator[None, None, None]:
        if time.perf_counter() > self._pause_at:
            yield
            self._pause_at = time.perf_counter() + SLICE_SECONDS

    def may_deal(self, lines: Lines) -> Flags:
        may_deal: Flags = ~lines.has_turned & self._can_deal
        if self._must_fill:
            may_deal &= lines.columns.min(axis=0) >= self.stacks.width
        return may_deal

    def _first_layer(self, roots: Ints) -> Lines:
        sums, each = self.stacks.sums[roots].sum(axis=0), np.arange(roots.shape[1])
        self._seen.add(sums[:, KEY] + self._salts)
        family, cards, zero = sums[:, FAMILY] + self._salts, sums[:, CARDS], 0 * each
        finished = (sum(map(len, self.position.columns)) - cards) // self.position.ranks
        score = sums[:, WORTH] + sums[:, EMPTY] * whole(self._style.first_empty)
        score += finished * self._set_worth + self.sight.baseline(self.weights)
        return Lines(roots, each, each, zero, score, family, cards, zero > 0, zero)

    def _filled(self, lines: Lines) -> list[Lines]:
        """Carry on the best lines that have empty columns until they may deal."""
        lines = only(lines, ~lines.has_turned & ~self.may_deal(lines))
        best = self._variety.choose(-lines.score, lines.family, self.effort.width, lines.root)
        lines, met = only(lines, best), []
        while size(lines):
            met.append(lines := self._next_layer(lines, Reach.FILLS))
            lines = only(lines, ~lines.has_turned & ~self.may_deal(lines))
        return met

    def _next_layer(self, lines: Lines, reach: Reach) -> Lines:
        stacks, width = self.stacks, self.effort.width
        moves = legal_moves(stacks, lines.columns, reach).at_most(_MOST_CHILDREN)
        children = Children(stacks, lines.columns, moves)
        change, sums = children.change_and_total(stacks.sums)
        root, has_turned = lines.root[moves.parent], lines.has_turned[moves.parent]
        keys, family = sums[:, KEY] + self._salts[root], sums[:, FAMILY] + self._salts[root]
        gain, styled_gain = self._gains(change, has_turned)
        score = lines.score[moves.parent] + styled_gain
        cost = -(score + self._guide(sums))

        # Worst first, so that of two ways to one position the better is the one that stays.
        good = lowest(cost, 12 * width, root)[::-1]
        new = good[self._seen.new_among(keys[good])]
        if self._must_fill and self.effort.keeps_cards_to_deal:
            new = new[sums[new, CARDS] >= stacks.width]
        kept = new[self._variety.choose(cost[new], family[new], width, root[new])]
        children.keep(kept)
        parent, source, target, _ = children.moves
        numbers = self.trail.extend(lines.numbers[parent], children.moves)
        good = good[has_turned[good]]
        self.outlook.add(lines.numbers[moves.parent[good]], keys[good], numbers, keys[kept])
        self._seen.add(keys[kept])

        exposed = np.maximum(stacks.card[children.left], stacks.card[children.landed])
        turns = (exposed == UNKNOWN) & ~has_turned[kept]
        return Lines(
            children.layer(),
            root[kept],
            numbers,
            lines.worth[parent] + gain[kept],
            score[kept],
            family[kept],
            sums[kept, CARDS],
            has_turned[kept] | turns,
            turns * (source << 4 | target),
        )

    def _gains(self, change: Ints, has_turned: Flags) -> tuple[Ints, Ints]:
        """What moves add to the worth of their lines, and to the score."""
        style = self._style
        gain = change[:, WORTH] - change[:, CARDS] // self.position.ranks * self._set_worth
        early = gain + change[:, EMPTY] * whole(style.first_empty) - whole(style.move)
        late = gain * whole(1 - style.first) // UNIT
        price = whole(style.move / 4)
        return gain - price, np.where(has_turned, late, early) - price

    def _guide(self, sums: Ints) -> Ints:
        offered, wanted = ranks_in(sums[:, OFFERS]), ranks_in(sums[:, WANTS])
        ranks, matches = np.bitwise_count(offered), np.bitwise_count(offered & wanted)
        room = self._room_guide[np.minimum(sums[:, EMPTY], 2), ranks, matches]
        return np.asarray(sums[:, GUIDE] + room)
