"""A figure is written in one way wherever it stands, and a node keeps its figure and its name."""

import re
from decimal import Decimal
from itertools import pairwise
from random import Random

import pytest

from spider_widget import search
from spider_widget.common.wording import number_text

from drawn import texts_in


def fork(a, b, h_a, h_b):
    """A* has the figures of A and B on the frontier at step 1."""
    edges = {"S": {"A": a, "B": b}, "A": {"G": 10**6}, "B": {"G": 10**6}}
    return search.astar(search.Graph(edges, "S", "G", {"S": 0, "A": h_a, "B": h_b, "G": 0}))


def typed(random):
    return Decimal(random.randrange(1, 10 ** random.randint(1, 6))) / 10 ** random.randrange(4)


def test_a_typed_number_and_a_sum_of_them_are_shown_as_typed():
    random = Random(0)
    for _ in range(2000):
        terms = [typed(random) / 10 for _ in range(random.randint(1, 9))]
        if (total := sum(terms)) < 10**5:
            assert number_text(sum(map(float, terms))) == f"{total.normalize():f}"


@pytest.mark.parametrize("seed", range(20))
def test_the_map_the_tree_and_the_table_agree_and_no_sum_is_false(seed):
    random = Random(seed)
    numbers = [float(typed(random)) ** (0.5 if seed % 2 else 1) for _ in range(4)]
    texts = texts_in(fork(*numbers).svg(step=1, show="both", width=2000))
    sums = [found for text in texts if (found := re.fullmatch(r"(.+)\+(.+)([=≈])([\d.]+)", text))]
    assert len(sums) == 3
    for g, h, sign, f in (found.groups() for found in sums if found[1] != "0"):
        assert (sign == "=") == (Decimal(g) + Decimal(h) == Decimal(f))
        assert sign == "=" or seed % 2
        assert {f"g={g}", f"h={h}", f"f={f}"} <= set(" ".join(texts).split())
        assert [g, h, f] in (texts[start : start + 3] for start in range(len(texts)))


def test_a_sum_that_rounding_makes_false_says_so():
    assert "1.41+1.41≈2.83" in texts_in(fork(2**0.5, 5, 2**0.5, 5).svg(step=1, show="map"))


@pytest.mark.parametrize("algorithm", [search.bfs, search.uniform_cost])
def test_a_node_keeps_a_figure_that_equals_its_name(algorithm):
    def texts(names):
        graph = search.Graph({a: [b] for a, b in pairwise(names)}, names[0], names[-1])
        return texts_in(algorithm(graph).svg(show="tree"))

    assert len(texts([0, 1, 2, 3])) == len(texts([1, 2, 3, 4])) == len(texts("abcd"))


def test_a_long_name_stands_once_in_its_node():
    name = "Llanfair on the far side of Wales"
    picture = search.bfs(search.Graph({"S": [name]}, "S", name)).svg(show="tree")
    assert sum("Llanfair" in text for text in texts_in(picture)) == 1


def test_costs_and_estimates_on_a_map_are_as_typed():
    h = {"S": 1000.25, "A": 0, "G": 0}
    graph = search.Graph({"S": {"A": 12345.6, "G": 12345.9}}, "S", "G", h)
    assert {"12345.6", "12345.9", "h=1000.25"} <= set(texts_in(graph._repr_svg_()))


@pytest.mark.parametrize(
    ("g", "h", "said"), [(10.25, 100.25, "10.25 + 100.25 = 110.5"), (2**0.5, 2**0.5, "1.41 ≈ 2.83")]
)
def test_a_sentence_states_only_a_true_sum(g, h, said):
    assert said in fork(g, 500, h, 500)._repr_tree_().steps[1].question.reason


def test_the_bound_of_a_round_is_as_typed():
    graph = search.Graph({"S": {"G": 12345.67}}, "S", "G", {"S": 0, "G": 0})
    assert "f ≤ 12345.67" in " ".join(row["sentence"] for row in search.ida_star(graph).rows)
