"""Students keep their copies of the lessons, which list functions by paths outside `__all__`."""

from inspect import getsource
from operator import attrgetter

import pytest

from spider_widget import search


@pytest.mark.parametrize(
    ("path", "shown"),
    [
        ("bfs", "search.is_new(child)"),
        ("informed.best_first", "search.is_new(child, child.path_cost)"),
        ("beam", "search.is_new(c)"),
        ("expectimax", "@tree.records"),
        ("hidden.minimax_with_pruning", "@tree.records"),
        ("mcts", "# back up"),
    ],
)
def test_a_listing_still_shows_its_algorithm(path, shown):
    assert shown in getsource(attrgetter(path)(search))
