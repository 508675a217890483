import numpy as np
import pytest

from spider_widget import Game
from spider_widget.advice.model.weights import UNIT
from spider_widget.advice.planning.beam import Beam, EarlyStopping, Edges, Effort
from spider_widget.advice.planning.planner import ranked_stops
from spider_widget.batch.layers import Reach
from spider_widget.batch.selection import Variety, lowest
from spider_widget.common.slices import finish
from spider_widget.engine.lines import turned_columns

from support import replay

NARROW = Effort(width=6, idle_layers=5, reach=Reach.SPLITS, finalists=3)


def best_stops(position, tables):
    """The score and the moves of the best plan for each table, all searched at once."""
    search = Beam(position, NARROW, roots=len(tables))
    roots = np.hstack([search.stacks.lay_out(table.columns) for table in tables])
    stops, _, _ = finish(ranked_stops(search, roots))
    _, best = np.unique(stops.root, return_index=True)
    return stops.score[best].tolist(), [search.trail.line_to(int(n)) for n in stops.numbers[best]]


def test_roots_that_are_searched_together_do_not_disturb_each_other():
    game, alike = Game(1, 3), []
    for _ in range(25):
        seen = game.position.masked()
        children = [seen.after(move) for move in seen.legal_moves() if not move.is_deal]
        tables = [seen, seen, *(each for each in children if not turned_columns(seen, each))][:5]
        scores, lines = best_stops(seen, tables)
        for table, score, line in zip(tables, scores, lines, strict=True):
            end = replay(table, line)
            assert turned_columns(table, end) or all(end.columns)
            alike.append([score] == best_stops(seen, [table])[0])
        game.play(game.hint())
    # Ties are broken by hashes, which differ from root to root.
    assert len(alike) > 70
    assert np.mean(alike) > 0.9


def test_each_group_keeps_its_own_best():
    cost, group = np.array([9, -3, 7, 8, -5, -4]), np.array([1, 0, 1, 1, 0, 0])
    assert lowest(cost, 2, group).tolist() == [4, 5, 2, 3]
    family = np.array([1, 2, 3, 3, 4, 4]) << 50
    assert Variety(10).choose(cost, family, 2, group).tolist() == [4, 1, 2, 0]


@pytest.mark.parametrize(
    ("log_odds", "has_plan", "has_won", "layers"),
    [(0, True, False, 10), (5, True, False, 5), (5, False, False, 30), (0, True, True, 0)],
    ids=["in doubt", "all but won", "without a plan", "won"],
)
def test_how_long_a_beam_goes_on_without_a_gain(log_odds, has_plan, has_won, layers):
    stopping, lasted = EarlyStopping(roots=2, idle_layers=10), np.zeros(2, int)
    flags = np.array([has_plan, True]), np.array([has_won, False])
    for rising in range(40):
        lasted += stopping.goes_on(np.arange(2), np.array([log_odds * UNIT, rising]), *flags)
    assert lasted.tolist() == [layers, 40]


def test_every_way_to_a_position_gets_credit_for_what_follows():
    # 1 and 2 both lead to 3, and so to 5. The move from 4 leads out of the beam.
    edges = Edges()
    edges.add(np.array([1, 2]), np.array([30, 30]), np.array([3, 4]), np.array([30, 40]))
    edges.add(np.array([3, 4]), np.array([50, 99]), np.array([5]), np.array([50]))
    assert edges.best_ends(np.array([0, 1, 9, -4, 2, 7])).tolist() == [0, 5, 2, 5, 4, 5]
