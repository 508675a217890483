"""An alarm for hints that have become much weaker. benchmarks/hints.py measures them."""

import pytest

from spider_widget import evaluate, players


# Hints that win 84% and 50% of all deals miss these marks on 6% and 1% of such sets of deals.
@pytest.mark.parametrize(("suits", "deals", "fewest_wins"), [(2, 10, 7), (4, 40, 13)])
def test_following_the_hints_wins(suits, deals, fewest_wins):
    seeds = range(9001, 9001 + deals)
    assert evaluate(players.hint, suits, seeds, progress=False).wins >= fewest_wins
