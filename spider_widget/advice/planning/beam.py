"""Beam search on what a player sees.

A card that turns up in the search stays unknown: it neither moves nor takes a card. The search
goes on around it, to see what else is sure.

Several *roots* can be searched side by side, each with a beam of its own. That is much faster than
one after another, since a narrow beam spends its time on calling NumPy and not in it.
"""

from __future__ import annotations

import time
from dataclasses import dataclass
from typing import Final, NamedTuple

import numpy as np

from ...batch.layers import Children, Reach, Seen, Trail, legal_moves
from ...batch.selection import Variety, joined, lowest, only, size
from ...batch.stacks import Flags, Ints, scrambled
from ...common.slices import SLICE_SECONDS, Sliced
from ...engine.cards import UNKNOWN
from ...engine.position import Position
from ...engine.revealing import unnamed_columns
from ...engine.rules import fewest_cards_to_deal
from ..model.valued_stacks import CARDS, EMPTY, FAMILY, KEY, VALUE, ValuedStacks
from ..model.weights import HOPELESS, UNIT, whole

MOST_LAYERS: Final = 60
_MOST_CHILDREN: Final = 60_000
SURE: Final = 9 * UNIT // 2  # a chance of 99%, where a long search has little left to gain
IDLE_LAYERS_WHEN_SURE: Final = 5


@dataclass(frozen=True)
class Effort:
    """How hard a beam searches from each of its roots."""

    width: int
    idle_layers: int  # it stops after so many without a better position
    reach: Reach
    finalists: int = 20  # plans that the graph network judges
    keeps_cards_to_deal: bool = True


class Lines(NamedTuple):
    """Lines of play, with an entry for each in every array."""

    columns: Ints
    root: Ints
    numbers: Ints  # in the trail, and among all lines met, where the roots come first
    length: Ints  # in moves
    gain: Ints  # in value, since the root
    score: Ints  # log-odds of winning, with the planner's style
    family: Ints
    cards: Ints  # on the table
    has_turned: Flags  # a card
    turned_by: Ints  # source and target, if the last move turned the line's first card; else 0


class Beam:
    """Serves once. Its roots are all judged by what is in sight in `position`."""

    def __init__(self, position: Position, effort: Effort, roots: int = 1) -> None:
        self.position, self.effort = position, effort
        bits = (effort.width * roots).bit_length() + 6
        self.stacks = ValuedStacks(position, bits)
        self.trail, self.edges, self._seen = Trail(roots), Edges(), Seen(bits + 1)
        networks = self.stacks.networks
        self._style, self._variety = networks.style, Variety(whole(networks.style.crowding))
        self._set_value = int(networks.tables["set_value"][self.stacks.features.stage])
        self._fewest_cards = fewest_cards_to_deal(position)  # 0 where no column must be filled
        # A game refuses to deal onto a card that nobody has named yet.
        self._can_deal = bool(position.stock) and not unnamed_columns(position)
        self._salts = scrambled(np.arange(roots))  # keep the roots' hashes apart
        self._pause_at = time.perf_counter() + SLICE_SECONDS

    def lines_from(self, roots: Ints, have_turned: bool = False) -> Sliced[Lines]:
        """All the lines that the beams meet, from a layer of `stacks`.

        Roots that `have_turned` a card are the ends of plans, so only what follows is searched.
        """
        met = [layer := self.first_layer(roots, have_turned)]
        stopping = EarlyStopping(size(layer), self.effort.idle_layers)
        for _ in range(MOST_LAYERS):
            has_plan = layer.has_turned | self.may_deal(layer)
            goes_on = stopping.goes_on(layer.root, layer.score, has_plan, has_won=layer.cards == 0)
            if not goes_on.any():
                break
            layer = layer if goes_on.all() else only(layer, goes_on)
            met.append(layer := self._next_layer(layer, self.effort.reach))
            yield from self.pause_if_due()
        if self._fewest_cards and self._can_deal:
            met += self._filled(joined(met))
        return joined(met)

    def pause_if_due(self) -> Sliced[None]:
        if time.perf_counter() > self._pause_at:
            yield
            self._pause_at = time.perf_counter() + SLICE_SECONDS

    def may_deal(self, lines: Lines) -> Flags:
        may_deal: Flags = ~lines.has_turned & self._can_deal
        if self._fewest_cards:
            may_deal &= lines.columns.min(axis=0) >= self.stacks.width
        return may_deal

    def price_of_moves(self, stops: Lines, ends: Lines) -> Ints:
        """What `_gains` has charged plans, and the lines that follow them, for their length."""
        return stops.length * whole(self._style.move) + ends.length * whole(self._style.move / 4)

    def first_layer(self, roots: Ints, have_turned: bool = False) -> Lines:
        sums, each = self.stacks.sums[roots].sum(axis=0), np.arange(roots.shape[1])
        self._seen.add(sums[:, KEY] + self._salts)
        family, cards, zero = sums[:, FAMILY] + self._salts, sums[:, CARDS], 0 * each
        finished = (sum(map(len, self.position.columns)) - cards) // self.position.ranks
        score = sums[:, VALUE] + sums[:, EMPTY] * whole(self._style.empty)
        score += finished * self._set_value + self.stacks.features.baseline(self.stacks.networks)
        turned = np.full(len(each), have_turned)
        return Lines(roots, each, each, zero, zero, score, family, cards, turned, zero)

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
        cost = -(score + stacks.guide(sums))

        # Worst first, so that of two ways to one position the better is the one that stays.
        good = lowest(cost, 12 * width, root)[::-1]
        new = good[self._seen.new_among(keys[good])]
        if self.effort.keeps_cards_to_deal:
            new = new[sums[new, CARDS] >= self._fewest_cards]
        kept = new[self._variety.choose(cost[new], family[new], width, root[new])]
        children.keep(kept)
        parent, source, target, _ = children.moves
        numbers = self.trail.extend(lines.numbers[parent], children.moves)
        good = good[has_turned[good]]
        self.edges.add(lines.numbers[moves.parent[good]], keys[good], numbers, keys[kept])
        self._seen.add(keys[kept])

        exposed = np.maximum(stacks.card[children.left], stacks.card[children.landed])
        turns = (exposed == UNKNOWN) & ~has_turned[kept]
        return Lines(
            children.layer(),
            root[kept],
            numbers,
            lines.length[parent] + 1,
            lines.gain[parent] + gain[kept],
            score[kept],
            family[kept],
            sums[kept, CARDS],
            has_turned[kept] | turns,
            turns * (source << 4 | target),
        )

    def _gains(self, change: Ints, has_turned: Flags) -> tuple[Ints, Ints]:
        """What moves add to the value of their lines, and to the score."""
        style = self._style
        gain = change[:, VALUE] - change[:, CARDS] // self.position.ranks * self._set_value
        early = gain + change[:, EMPTY] * whole(style.empty) - whole(style.move)
        late = gain * whole(1 - style.discount) // UNIT
        price = whole(style.move / 4)
        return gain - price, np.where(has_turned, late, early) - price


class EarlyStopping:
    """Ends the search from each root some layers after it last met a better position."""

    def __init__(self, roots: int, idle_layers: int) -> None:
        self._idle_layers = idle_layers
        self._record, self._idle = np.full(roots, HOPELESS), np.zeros(roots, np.int64)
        self._has_plan = np.zeros(roots, bool)

    def goes_on(self, root: Ints, score: Ints, has_plan: Flags, has_won: Flags) -> Flags:
        """Take note of a layer, and say which of its lines to go on with."""
        before = self._record.copy()
        np.maximum.at(self._record, root, score)
        self._idle = np.where(self._record > before, 0, self._idle + 1)
        self._has_plan[root[has_plan]] = True
        allowed = np.full_like(self._idle, self._idle_layers)
        allowed[self._record > SURE] = min(self._idle_layers, IDLE_LAYERS_WHEN_SURE)
        allowed[~self._has_plan] = 3 * self._idle_layers
        allowed[root[has_won]] = 0
        return np.asarray((self._idle < allowed)[root])


class Edges:
    """The moves between a beam's positions, which go by their numbers in its trail.

    Cards can be turned in any order, and the trail keeps just one way to each position. If only
    that way got credit for what follows, the other orders would look worse than they are.
    """

    def __init__(self) -> None:
        self._edges: list[tuple[Ints, Ints]] = []

    def add(self, starts: Ints, leading_to: Ints, kept: Ints, keys_of_kept: Ints) -> None:
        """Note a layer's moves, by where they start and the key that they lead to."""
        if len(starts) and len(kept):
            order = keys_of_kept.argsort()
            found = order.take(keys_of_kept[order].searchsorted(leading_to), mode="clip")
            arrives = keys_of_kept[found] == leading_to
            self._edges.append((starts[arrives], kept[found[arrives]]))

    def best_ends(self, value: Ints) -> Ints:
        """For each position, the best that the noted moves lead to; or itself."""
        best_first = lowest(-value, len(value))
        place = np.empty_like(best_first)
        place[best_first] = np.arange(len(value))
        for starts, ends in reversed(self._edges):
            np.minimum.at(place, starts, place[ends])
        return best_first[place]
