"""Game trees made from a seed, so that each student can have a question of their own."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice
from random import Random
from statistics import mode
from typing import Any, Final

from ...common.errors import SpiderError, one_of, switch, whole_number
from ..course.generator import seed_number
from ..games.adversarial import minimax
from ..steps.base import Row

MOST_LEAVES: Final = 100_000
MOST_LEAVES_WITH_A_POINT: Final = 100
HIGHEST_LEAF: Final = 99
ODDS: Final = 0.25, 0.5, 0.75  # a float holds these exactly, and so the values too
SAMPLE: Final = 60


def random_tree(
    seed: int | str,
    branching: int = 3,
    depth: int = 3,
    *,
    point: str | None = None,
    chance: bool = False,
) -> list[Any]:
    """Nested lists whose leaves are different whole numbers. A seed always gives the same ones.

    >>> random_tree("Ada Lovelace", branching=2, depth=2)
    [[55, 37], [2, 27]]

    Args:
        seed: A number or a name. A name counts without its case and spaces.
        branching: How many moves MAX and MIN have.
        depth: How many moves lead to a leaf. A tree has at most 100,000 leaves.
        point: What alpha-beta has to meet in the tree, which may then have at most 100 leaves.
            It reads the same number of leaves for every seed, so that no variant is more work.
            "cut" is any cut. "both cuts" has one at a MAX node and one at a MIN node, and needs
            a depth of 3. "deep cut" has one that only a bound from above the node's parent
            allows, and needs a depth of 4. "tie" has one where α = β, so its leaves repeat.
        chance: Whether a chance node with two outcomes stands between each move and the next,
            as in the book's figure for `expectiminimax`.
    """
    random = Random(seed_number(seed))
    branching, depth = whole_number("branching", branching, 2), whole_number("depth", depth, 1, 16)
    chance, point = switch("chance", chance), one_of("point", point, [*POINTS, None])
    if chance and (point or depth == 1):
        why = "a point is about alpha-beta" if point else "chance stands between two moves"
        raise SpiderError(f"{why}: give {'no point' if point else 'depth=2'}, or chance=False")
    leaves = branching**depth * (2 ** (depth - 1) if chance else 1)
    if leaves > (most := MOST_LEAVES_WITH_A_POINT if point else MOST_LEAVES):
        kind = "a tree that makes a point" if point else "a tree"
        raise SpiderError(f"{kind} has at most {most:,} leaves: lower the branching or the depth")
    if not point:
        return _grown(random, _numbers(random, leaves), branching, depth, chance)  # type: ignore[no-any-return]
    if depth < (least := POINTS[point][0]):
        raise SpiderError(
            f"the point {point!r} needs a deeper tree: try branching=2, depth={least}"
        )
    usual = _usual_reads(branching, depth, point)
    return next(
        tree for tree, read in _making(random, branching, depth, point) if len(read) == usual
    )


def _numbers(random: Random, count: int, highest: int = HIGHEST_LEAF) -> list[int]:
    # Of a generator's methods, only `random` is promised to be the same in every Python.
    return sorted(range(1, max(count, highest) + 1), key=lambda _: random.random())[:count]


def _grown(random: Random, leaves: list[int], branching: int, depth: int, chance: bool) -> Any:
    def below() -> Any:
        return _grown(random, leaves, branching, depth - 1, chance)

    def gamble() -> Any:
        odds = ODDS[int(random.random() * len(ODDS))]
        return (odds, below()), (1 - odds, below())

    if not depth:
        return leaves.pop()
    return [gamble() if chance and depth > 1 else below() for _ in range(branching)]


def _making(
    random: Random, branching: int, depth: int, point: str
) -> Iterator[tuple[list[Any], tuple[str, ...]]]:
    """Trees without end that make the point, each with the leaves that are read."""
    count = branching**depth
    while True:
        leaves = _numbers(random, count)
        if point == "tie":  # each number stands twice
            leaves = [leaves[(place - 1) // 2] for place in _numbers(random, count, count)]
        tree = _grown(random, leaves, branching, depth, chance=False)
        rows = minimax(tree, alpha_beta=True).rows
        if POINTS[point][1](rows):
            yield tree, tuple(row["node"] for row in rows if row["action"] == "read")


@cache
def _usual_reads(branching: int, depth: int, point: str) -> int:
    """The number that a fixed sample reaches in the most ways, so that neighbours' cuts differ."""
    sample = islice(_making(Random(0), branching, depth, point), SAMPLE)
    return mode(map(len, dict.fromkeys(read for _, read in sample)))


def _cuts(rows: list[Row]) -> list[Row]:
    return [row for row in rows if row["action"] == "cut"]


def _has_deep_cut(rows: list[Row]) -> bool:
    """A cut below a node that has not moved its own bound rests on a bound from further up."""
    moved = set()
    for row in rows:
        if row["action"] == "bound":
            moved.add(tuple(row["path"]))
        elif row["action"] == "cut" and tuple(row["path"][:-1]) not in moved:
            return True
    return False


# The least depth at which each point can be made, and its test.
POINTS: Final[dict[str, tuple[int, Callable[[list[Row]], bool]]]] = {
    "cut": (2, lambda rows: bool(_cuts(rows))),
    "both cuts": (3, lambda rows: len({row["side"] for row in _cuts(rows)}) == 2),
    "deep cut": (4, _has_deep_cut),
    "tie": (2, lambda rows: any(row["alpha"] == row["beta"] for row in _cuts(rows))),
}
