"""A random tree has its shape and makes its point, by an alpha-beta that is not ours."""

from collections import Counter
from math import inf

import pytest

from spider_widget import SpiderError, search
from spider_widget.search import random_tree


def leaves(tree):
    return [leaf for child in tree for leaf in leaves(child)] if isinstance(tree, list) else [tree]


def negamax(tree, seen, alpha=-inf, beta=inf, sign=1, parents_best=inf):
    """Notes each leaf that is read, and the kinds of each cut."""
    if not isinstance(tree, list):
        seen.append("leaf")
        return sign * tree
    best = -inf
    for number, child in enumerate(tree, 1):
        best = max(best, -negamax(child, seen, -beta, -max(alpha, best), -sign, -best))
        if best >= beta and number < len(tree):
            seen += ["cut", sign, *["tie"] * (best == beta), *["deep cut"] * (best < parents_best)]
            break
    return best


@pytest.mark.parametrize(
    ("point", "branching", "depth"),
    [
        *(("cut", 2, 2), ("cut", 3, 3), ("both cuts", 2, 3), ("both cuts", 3, 3)),
        *(("deep cut", 2, 4), ("deep cut", 2, 5), ("tie", 2, 2), ("tie", 3, 3)),
    ],
)
def test_every_variant_makes_the_point_and_is_as_much_work(point, branching, depth):
    trees = [random_tree(f"student {n}", branching, depth, point=point) for n in range(15)]
    reads = set()
    for tree in trees:
        negamax(tree, seen := [])
        assert {1, -1} <= set(seen) if point == "both cuts" else point in seen
        assert len(leaves(tree)) == branching**depth
        reads.add(seen.count("leaf"))
    assert len(reads) == 1
    assert len(set(map(str, trees))) == len(trees)


@pytest.mark.parametrize(("branching", "depth"), [(2, 1), (3, 3), (5, 4)])
def test_the_leaves_differ(branching, depth):
    assert len(set(leaves(random_tree(7, branching, depth)))) == branching**depth


@pytest.mark.parametrize(("point", "branching", "depth"), [("cut", 3, 3), ("deep cut", 2, 4)])
def test_few_students_have_the_same_cuts(point, branching, depth):
    cuts = Counter()
    for student in range(40):
        tree = random_tree(student, branching, depth, point=point)
        negamax(tree, seen := [])
        cuts[tuple(seen)] += 1
    assert max(cuts.values()) <= 10


def test_a_name_keeps_its_tree():
    assert random_tree(" ada  LOVELACE", 2, 2) == [[55, 37], [2, 27]]
    assert random_tree("Ada Lovelace", 2, 4, point="deep cut") == [
        [[[51, 17], [30, 22]], [[55, 81], [98, 96]]],
        [[[42, 66], [36, 92]], [[12, 62], [80, 5]]],
    ]
    assert random_tree("a", 2, 2, chance=True) == [
        ((0.25, [61, 14]), (0.75, [9, 18])),
        ((0.75, [2, 51]), (0.25, [24, 40])),
    ]


def test_a_tree_with_chance_is_for_expectiminimax():
    result = search.expectiminimax(random_tree("a", 2, 2, chance=True))
    assert result.value == max(0.25 * 14 + 0.75 * 9, 0.75 * 2 + 0.25 * 24)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"seed": " "}, "seed must be"),
        ({"branching": 1}, "branching must be"),
        ({"depth": 0}, "depth must be"),
        ({"branching": 10**9, "depth": 16}, "at most 100,000 leaves"),
        ({"depth": 5, "point": "cut"}, "at most 100 leaves"),
        ({"point": "deep cut"}, "depth=4"),
        ({"point": "deep"}, "'deep cut'"),
        ({"point": "tie", "chance": True}, "about alpha-beta"),
        ({"depth": 1, "chance": True}, "depth=2"),
    ],
)
def test_what_can_t_be_made_is_refused(options, words):
    with pytest.raises(SpiderError, match=words):
        random_tree(**{"seed": 1} | options)
