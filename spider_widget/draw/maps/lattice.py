"""Places for a graph that has none: from the start on the left to the goals on the right.

Nodes stand in columns. They begin at their distance from the start, and are then moved about to
shorten the edges and undo crossings. All the arithmetic is on whole numbers, and the random numbers
have a fixed seed, so every machine finds the same places.
"""

from __future__ import annotations

from functools import lru_cache
from math import isqrt
from random import Random

Spot = tuple[int, int]  # a column, and a row; nodes in one column are at least two rows apart
Pair = tuple[int, int]
Line = tuple[int, int, int, int]  # from one spot to another
Goals = tuple[int, ...]

# What each fault costs, beside the square of an edge's length, in which a column counts as 3 rows.
CROSSING, THROUGH_NODE, BACKWARDS = 70, 90, 14
MOST_IN_ORDER, MOST_INNER_COLUMNS = 12, 4
TRIES, MOVES_PER_NODE, MOST_WORK = 4, 150, 60_000


@lru_cache(maxsize=32)
def lattice_spots(size: int, edges: tuple[Pair, ...], start: int, goals: Goals) -> tuple[Spot, ...]:
    """A spot for each of the nodes, which are numbered from 0."""
    depths = _depths(size, edges, start)
    # A two-way edge should lead away from the start, and any other the way that it points.
    lines = [
        (a, b)
        for a, b in edges
        if a != b and ((b, a) not in edges or (depths[a], a) < (depths[b], b))
    ]
    moves = min(MOVES_PER_NODE * size, MOST_WORK * 10 // (len(lines) + size))
    tries = max(min(TRIES, MOST_WORK * 4 // (moves * (len(lines) + 1))), 1)
    lattices = [_Lattice(lines, depths, start, goals) for _ in range(tries)]
    for seed, lattice in enumerate(lattices):
        lattice.improve(moves, Random(seed))
    return tuple(min(lattices, key=lambda each: each.cost(*range(size))).spots)


def _depths(size: int, edges: tuple[Pair, ...], start: int) -> list[int]:
    """The fewest moves from the start. A node that can't be reached has the depth of the first."""
    depths, queue = {start: 0}, [start]
    for node in queue:
        for source, target in edges:
            if source == node and target not in depths:
                depths[target] = depths[node] + 1
                queue.append(target)
    return [depths.get(node, 1) for node in range(size)]


class _Lattice:
    """The start is in the first column. If there is room, it is alone there, and so are the goals
    in the last. There are only so many columns and rows as make about the shape of a slide.
    """

    def __init__(self, lines: list[Pair], depths: list[int], start: int, goals: Goals) -> None:
        size, self.lines = len(depths), lines
        self.columns = [range(isqrt(3 * size // 2))] * size
        self.columns[start] = range(1)
        if size <= MOST_IN_ORDER:
            inner = [depths[node] for node in range(size) if node not in (start, *goals)]
            count = min(max([*inner, isqrt(3 * size) - 2]), MOST_INNER_COLUMNS, len(inner))
            self.columns = [range(1, count + 1)] * size
            for node in *goals, start:
                self.columns[node] = range(1) if node == start else range(count + 1, count + 2)
        column_of = [0] * size
        for columns in dict.fromkeys(self.columns):
            nodes = [node for node in range(size) if self.columns[node] == columns]
            for rank, node in enumerate(sorted(nodes, key=lambda node: depths[node])):
                column_of[node] = columns[rank * len(columns) // len(nodes)]
        self.reach = max(*map(column_of.count, column_of), 4)
        self.spots = [
            (column, 2 * column_of[:node].count(column) + 1 - column_of.count(column))
            for node, column in enumerate(column_of)
        ]

    def improve(self, moves: int, random: Random) -> None:
        """Keep a move unless it does more harm than a bound, which sinks to nothing."""
        spots = self.spots

        def below(count: int) -> int:
            return int(random.random() * count)  # only `random` is the same in every Python

        for left in range(moves, 0, -1):
            node = below(len(spots))
            column, row = spots[node][0] + below(3) - 1, below(2 * self.reach + 1) - self.reach
            column = column if column in self.columns[node] else spots[node][0]
            near = [n for n, (c, r) in enumerate(spots) if c == column and abs(r - row) < 2]
            other = next((each for each in near if each != node), node)
            if spots[node][0] not in self.columns[other]:
                continue
            before, old = self.cost(node, other), spots[:]
            spots[other], spots[node] = spots[node], (column, row) if other == node else old[other]
            if self.cost(node, other) - before > max(
                CROSSING * (5 * left - moves) // moves // 6, 0
            ):
                spots[:] = old

    def cost(self, *nodes: int) -> int:
        """Of all the faults in which these nodes have a part."""
        spots, own, others = self.spots, list[Line](), list[Line]()
        for a, b in self.lines:
            (own if a in nodes or b in nodes else others).append((*spots[a], *spots[b]))
        moved = [spots[node] for node in set(nodes)]
        cost = sum(row * row for _, row in moved) // 3
        cost += THROUGH_NODE * sum(_passed(line, moved) for line in others)
        for line in own:
            x0, y0, x1, y1 = line
            cost += 9 * (x1 - x0) ** 2 + (y1 - y0) ** 2 + BACKWARDS * max(2 * (x0 - x1) + 1, 0) // 2
            cost += THROUGH_NODE * _passed(line, spots) + CROSSING * _crossed(line, others)
            others.append(line)
        return cost


def _passed(line: Line, spots: list[Spot]) -> int:
    """How many nodes are so near to a line that it would have to bend round them."""
    x0, y0, x1, y1 = line
    across, down = x1 - x0, y1 - y0
    near = 2 * abs(across) + abs(down)
    return sum(
        1
        for x, y in spots
        if (x - x0) * (x - x1) <= 0
        and 3 * abs(across * (y - y0) - down * (x - x0)) < near
        and 9 * (x - x0) * (x - x1) + (y - y0) * (y - y1) < 0
    )


def _crossed(line: Line, others: list[Line]) -> int:
    x0, y0, x1, y1 = line
    across, down = x1 - x0, y1 - y0
    side = across * y0 - down * x0
    return sum(
        1
        for x2, y2, x3, y3 in others
        if (across * y2 - down * x2 - side) * (across * y3 - down * x3 - side) < 0
        and ((x3 - x2) * (y0 - y2) - (y3 - y2) * (x0 - x2))
        * ((x3 - x2) * (y1 - y2) - (y3 - y2) * (x1 - x2))
        < 0
    )
