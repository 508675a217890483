"""One false "unwinnable" is worse than any number of "unknown"."""

from collections import Counter
from contextlib import suppress
from math import inf

import pytest
from hypothesis import given

from spider_widget import Game, SpiderError, search, solve
from spider_widget.engine.position import under_rule
from spider_widget.solver.proof import prove
from spider_widget.solver.relaxation import Relaxation, children, outline_of

from support import positions, small_position, wander


def outline(position):
    return outline_of(map(bytes, position.columns))


def result(steps):
    try:
        while True:
            next(steps)
    except StopIteration as end:
        return end.value


def is_lost(position, relaxation=None):
    return result((relaxation or Relaxation(position.ranks)).is_lost(outline(position)))


@given(positions())
def test_the_easier_game_can_follow_every_move(position):
    """The step on which the argument rests, at full size too. It does not look at the stock."""
    before = outline(position)
    followed = {before, *children(before)}
    for move in position.legal_moves():
        if not move.is_deal and len(position.after(move).done) > len(position.done):
            assert any(map(Relaxation(position.ranks).is_goal, followed))
        elif not move.is_deal:
            assert outline(position.after(move)) in followed


def small_games(count, deal_on_empty):
    """Each with its whole state graph, which the engine alone has listed."""
    for seed in range(count):
        start = under_rule(small_position(seed, most_cards=15), deal_on_empty)
        with suppress(SpiderError):
            yield start, search.state_graph(start, limit=300)


@pytest.mark.parametrize("deal_on_empty", [False, True])
def test_no_position_of_a_small_game_is_wrongly_called_lost(deal_on_empty):
    tally = Counter()
    for start, graph in small_games(1500, deal_on_empty):
        line, relaxation = result(prove(start)), Relaxation(start.ranks)
        assert (inf if line is None else len(line)) == graph.distance(start), start.to_text()
        tally["games"] += 1
        for position in graph:
            if not position.stock and not position.is_won:
                tally[is_lost(position, relaxation), graph.distance(position) == inf] += 1
    assert tally[True, False] == 0
    assert min(tally["games"], tally[True, True], tally[False, False]) > 1000


def test_a_loss_among_many_rearrangements_is_proved_in_few_nodes():
    position = wander(Game(4, 4).position, 60, seed=4)
    assert solve(position, nodes=30_000).verdict == "unwinnable"
    with pytest.raises(SpiderError):
        search.state_graph(position, limit=5_000)
