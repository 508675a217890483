"""The package (NumPy, in fixed point), the simulator (C++) and the model (PyTorch) must agree."""

import shutil
from functools import cache

import numpy as np
import pytest

pytest.importorskip("torch", reason="training needs the `train` extra")

from spider_widget import Game, players
from spider_widget.advice.model.graph_net import Finalists, graph_value
from spider_widget.advice.model.valued_stacks import EMPTY
from spider_widget.advice.model.weights import UNIT, networks_for, whole
from spider_widget.advice.planning import beam as beams
from spider_widget.batch.layers import Reach
from spider_widget.common.slices import finish
from spider_widget.engine.lines import positions_along
from spider_widget.engine.moves import MOVES
from tuning.hints.networks import from_stored
from tuning.hints.playing import Effort, Player

pytestmark = pytest.mark.skipif(not shutil.which("c++"), reason="training needs a C++ compiler")

ROUNDING = 0.05  # in log-odds: the most that the package's fixed point may cost
USUAL = Effort(width=30, idle_layers=8, finalists=10)


@cache
def positions(suits):
    """Where the hints are asked in one game, while a card is hidden."""
    game, met = Game(suits, 2), []
    while not game.position.masked().is_known:
        met.append(game.position)
        game.play(players.hint(game.position.masked()))
    return met[::3]


def moves_of(rows, finalist):
    return [MOVES[source][count][target] for i, source, target, count in rows if i == finalist]


def in_the_package(seen, to_stop, to_end, deals):
    """The value of a line, and the guide at its end."""
    beam, networks = beams.Beam(seen, beams.Effort(1, 1, Reach.SPLITS)), networks_for(seen)
    stacks, style = beam.stacks, networks.style
    stop, end = (
        beam.first_layer(stacks.lay_out(positions_along(seen, moves)[-1].columns))
        for moves in (to_stop, to_end)
    )
    at_stop, at_end = (stacks.sums[each.columns].sum(axis=0) for each in (stop, end))
    price = (len(to_end) - len(to_stop)) * whole(style.move / 4)
    to_come = end.score - stop.score - (at_end - at_stop)[:, EMPTY] * whole(style.empty) - price
    for_dealing = networks.tables["deal_value"][len(seen.stock)] + whole(style.deal)
    value = stop.score + to_come * (1 - style.discount) + price + deals * for_dealing
    value += graph_value(stacks, Finalists(stop.columns, end.columns, to_come, np.array([deals])))
    return value[0] / UNIT, stacks.guide(at_end)[0] / UNIT


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_all_three_value_every_line_alike(suits):
    # A player of four suits must take up the networks for the suits that are left.
    player, lines = Player(4), 0
    for position in positions(suits):
        found, model = player.search(position, USUAL), from_stored(networks_for(position))
        if found is None:
            continue
        plans = found.plans
        learnt = model.column_value(plans) + plans.style + model.graph_value(plans)
        assert learnt.tolist() == pytest.approx(found.values, abs=1e-3)
        for i, deals in enumerate(plans.deals.bool().tolist()):
            to_stop, to_end = moves_of(found.to_stop, i), moves_of(found.to_end, i)
            value, guide = in_the_package(position.masked(), to_stop, to_end, deals)
            assert value == pytest.approx(found.values[i], abs=ROUNDING)
            if to_end:
                assert guide == pytest.approx(found.guides[i], abs=ROUNDING)
            lines += 1
    assert lines > 100


def test_the_simulator_stops_as_early_as_the_package_when_it_is_sure():
    player, effort, met = Player(1), beams.Effort(30, 20, Reach.SPLITS), []
    for position in positions(1):
        beam = beams.Beam(position.masked(), effort)
        lines = finish(beam.lines_from(beam.stacks.lay_out(position.masked().columns)))
        if lines.score.max() > beams.SURE and (found := player.search(position, Effort(30, 20, 1))):
            met.append((len(lines.score), found.positions_met))
    package, simulator = np.sum(met, axis=0)
    assert len(met) > 8
    assert simulator == pytest.approx(package, rel=0.15)  # ties are broken differently


def test_a_beam_that_is_never_full_meets_as_many_positions_as_the_package():
    player, width, met = Player(4), 2000, []
    for position in positions(4)[:8]:
        beam = beams.Beam(position.masked(), beams.Effort(width, 8, Reach.SPLITS))
        lines = finish(beam.lines_from(beam.stacks.lay_out(position.masked().columns)))
        if np.bincount(lines.length).max() < width:
            met.append(player.search(position, Effort(width, 8, 1)).positions_met)
            assert met[-1] == pytest.approx(len(lines.score), rel=0.05)  # both forget a few
    assert max(met) > 2 * width


def test_the_model_has_the_simulators_guide():
    player = Player(4)
    player.self_play(seed=1, count=100, effort=Effort(4, 4, 2), sure=1, again=0)
    contests = player.contests(np.arange(100), USUAL)
    behind = contests.score + from_stored(networks_for(Game(4, 1).position)).guide(contests)
    # Scores are given as the distance from the simulator's winner.
    winners = [behind[contests.contest == i].max().item() for i in range(len(contests.at_stake))]
    assert len(winners) > 50
    assert winners == pytest.approx([0] * len(winners), abs=1e-3)
