"""Which node of a search each place of its map shows.

A place can have several nodes. It shows the first that it has of these: the goal that was taken;
the cheapest node that waits, and of equals the oldest; the node that was expanded last; one that
was only generated; one that was dropped. A search that starts over clears the map.
"""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Hashable
from heapq import heappop, heappush
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from .tree import Mark, Tree

_RANKS = {
    Mark.WINNING: 0,
    Mark.FRONTIER: 1,
    Mark.EXPANDED: 2,
    Mark.DEAD: 2,
    Mark.UNVISITED: 3,
    Mark.PRUNED: 4,
    Mark.REPEATED: 5,
}


class Occupant(NamedTuple):
    """The node that a place shows, by its index in the tree."""

    node: int
    mark: Mark


class Occupants:
    """Of every place, at every step. What it says of a step follows from that and earlier ones."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        states = set(tree.map.states if tree.map else ())
        self.places: dict[int, Hashable] = {
            index: node.state
            for index, node in enumerate(tree.nodes)
            if node.changes and _is_in(node.state, states)
        }
        """The place of each node that has one."""
        self.changes: dict[Hashable, list[tuple[int, Occupant | None]]] = defaultdict(list)
        """For each place that is ever reached, (step, what it shows from then on)."""
        self._replay()

    def at(self, step: int) -> dict[Hashable, Occupant]:
        return {
            place: occupant
            for place, changes in self.changes.items()
            if (done := bisect_right(changes, step, key=itemgetter(0)))
            and (occupant := changes[done - 1][1])
        }

    def _replay(self) -> None:
        tree, marks, first = self.tree, dict[int, Mark](), 0
        events = [(step, i, mark) for i in self.places for step, mark in tree.nodes[i].changes]
        claims: dict[Hashable, list[tuple[Any, Occupant]]] = defaultdict(list)  # heaps
        rounds = set(tree.rounds)
        for step, news in groupby(sorted(events, key=itemgetter(0)), key=itemgetter(0)):
            touched: list[Hashable] = []
            for _, index, mark in news:
                if index in rounds and index > first:
                    first, touched = index, [*touched, *claims]
                    claims.clear()
                if index >= first or mark is Mark.WINNING:
                    marks[index], place = mark, self.places[index]
                    heappush(claims[place], (self._rank(index, mark, step), Occupant(index, mark)))
                    touched.append(place)
            for place in dict.fromkeys(touched):
                heap, changes = claims.get(place, []), self.changes[place]
                while heap and marks[heap[0][1].node] is not heap[0][1].mark:
                    heappop(heap)
                occupant = heap[0][1] if heap else None
                if not changes or changes[-1][1] != occupant:
                    changes.append((step, occupant))

    def _rank(self, index: int, mark: Mark, step: int) -> tuple[int, object]:
        """The lowest is shown, and of equals the oldest node."""
        if mark in (Mark.EXPANDED, Mark.DEAD):
            return _RANKS[mark], -step
        labels = {} if self.tree.has_own_labels else self.tree.nodes[index].labels
        return _RANKS[mark], labels.get("g", 0)


def _is_in(state: object, states: set[Hashable]) -> bool:
    """A traced function may make up states of its own, and even ones that can't be hashed."""
    try:
        return state in states
    except TypeError:
        return False
