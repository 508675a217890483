"""An alarm for hints that have become much weaker. benchmarks/hints.py measures them."""

import pytest

from spider_widget import evaluate, players


# Hints that win 87% and 52% of all deals miss each mark on fewer than one set of deals in thirty.
@pytest.mark.parametrize(("suits", "deals", "fewest_wins"), [(2, 10, 7), (4, 14, 4)])
def test_following_the_hints_wins(suits, deals, fewest_wins):
    seeds = range(9001, 9001 + deals)
    assert evaluate(players.hint, suits, seeds, progress=False).wins >= fewest_wins
