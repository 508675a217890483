"""Training, run for a moment."""

import json
import shutil
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

pytest.importorskip("torch", reason="training needs the `train` extra")

import torch

from spider_widget import Game, SpiderError
from spider_widget.advice.model.weights import (
    GUIDE,
    TABLES,
    TRAINED,
    UNIT,
    read_networks,
    stored_networks,
)
from spider_widget.advice.planning.choice import analysing
from spider_widget.common.slices import finish
from tuning.hints import compare, recipe, train
from tuning.hints.losses import guide_loss, hindsight, value_loss
from tuning.hints.networks import from_stored, untrained
from tuning.hints.playing import Choices, Effort, Player
from tuning.hints.run import Run
from tuning.hints.trainer import tables_of

pytestmark = pytest.mark.skipif(not shutil.which("c++"), reason="training needs a C++ compiler")

NARROW = Effort(width=4, idle_layers=4, finalists=3)
TINY = """
suits = 2
seed = 5
from_shipped = false
held_out_deals = 2
style = { move = 0.008, deal = -0.1, discount = 0.15, empty = 0.2, crowding = 0.4 }

[[phase]]
rounds = 3
choices = 150
width = 3
idle_layers = 3
rate = 0.01
last_rate = 0.002
searches = 64
guide_width = 4
"""


@pytest.fixture
def read(tmp_path):
    def read(text=TINY):
        (tmp_path / "recipe.toml").write_text(text, encoding="utf-8")
        return recipe.read_recipe(tmp_path / "recipe.toml")

    return read


def finished(run):
    while not run.is_done:
        run.next_round()
    return run.trainer.average.state_dict()


def same(tables, others):
    return all(torch.equal(tables[name], others[name]) for name in TABLES)


def test_a_run_that_was_stopped_ends_at_the_same_weights_and_another_seed_does_not(read, tmp_path):
    whole = finished(Run(read(), tmp_path / "whole"))
    Run(read(), tmp_path / "stopped").next_round()
    resumed = Run(read(), tmp_path / "stopped")
    assert len(resumed.curve) == 1
    assert same(finished(resumed), whole)
    assert not same(finished(Run(replace(read(), seed=6), tmp_path / "other")), whole)
    start = untrained(5).state_dict()
    assert [name for name in TABLES if torch.equal(start[name], whole[name])] == []


def test_a_recipe_may_grow_but_its_past_may_not_change(read, tmp_path):
    Run(read(), tmp_path).next_round()
    assert len(Run(read(TINY + TINY[TINY.index("[[phase]]") :]), tmp_path).curve) == 1
    with pytest.raises(SpiderError, match="another recipe, in which width in round 1 was 3"):
        Run(read(TINY.replace("width = 3", "width = 4")), tmp_path)
    with pytest.raises(SpiderError, match="in which seed was 5"):
        Run(replace(read(), seed=6), tmp_path)


def test_a_checkpoint_that_lacks_a_setting_is_refused(read, tmp_path):
    Run(read(), tmp_path).next_round()
    stored = torch.load(tmp_path / "checkpoint.pt")
    del stored["settings"][-1]["width"]
    torch.save(stored, tmp_path / "checkpoint.pt")
    with pytest.raises(SpiderError, match="width in round 1"):
        Run(read(), tmp_path)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("width = 3", "widht = 3", "widht"),
        ("seed = 5", "", "seed"),
        ("rounds = 3", "", "rounds"),
        ("suits = 2", "suits = 3", "1, 2 or 4"),
        ("width = 3", "width = 0", "phase 1 width"),
        ("from_shipped = false", 'from_shipped = "false"', "from_shipped.*boolean"),
        ("held_out_deals = 2", "held_out_deals = 1", "held_out_deals"),
        ("rounds = 3", "rounds = 0", "phase 1 rounds"),
        ("rate = 0.01", "rate = nan", "phase 1 rate"),
        ("rate = 0.01", "rate = 0.01\ntd_lambda = 65", "phase 1 td_lambda"),
        ("width = 3", "width = 3\nsecond_widths = [9, 0]", "phase 1 second_widths 2"),
        ("width = 3", f"width = 3\nsecond_widths = {[9] * 7}", "second_widths.*at most 6"),
        ("move = 0.008", 'move = "a"', "style move"),
        ("move = 0.008", "move = nan", "style move"),
        ("move = 0.008", "move = 0.008, mvoe = 1", "style mvoe"),
        ("[[phase]]", "[phase]", "phase.*array"),
        ("choices = 150", 'choices = "150"', "choices"),
        ("[[phase]]", "[[phase]", "line 8"),
    ],
)
def test_a_bad_recipe_names_its_fault(read, old, new, cause):
    with pytest.raises(SpiderError, match=cause):
        read(TINY.replace(old, new))


def test_a_recipe_may_begin_with_a_byte_order_mark(read):
    assert read("\ufeff" + TINY) == read()


@pytest.mark.parametrize(
    ("name", "cause"),
    [("checkpoint.pt", "is damaged"), ("curve.csv", "belongs to no run"), ("2.npz", "no run")],
)
def test_other_files_in_the_folder_are_not_overwritten(read, tmp_path, name, cause):
    (tmp_path / name).write_text("mine")
    with pytest.raises(SpiderError, match=f"{name}.*{cause}"):
        Run(read(), tmp_path)
    assert (tmp_path / name).read_text() == "mine"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["3.npz"], "must be called"), (["2.npz"], "does not hold"), (["2.npz", "--deals=1"], "2 d")],
)
def test_compare_names_what_is_wrong(tmp_path, monkeypatch, capsys, arguments, cause):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", ["compare", *arguments])
    (tmp_path / "2.npz").write_text("no weights")
    with pytest.raises(SystemExit):
        compare.main()
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_each_number_of_suits_has_a_recipe_and_weights_that_say_how_they_were_made(suits):
    found = recipe.read_recipe(recipe.FOLDER / f"{suits}.toml")
    assert found.suits == found.rounds[-1].suits == suits
    with np.load(TRAINED / f"{suits}.npz") as stored:
        assert "recipe" in str(stored["origin"])


WITH_FEW_GAMES = """
from tuning.hints import calibrate, games, train
calibrate.WANTED = {(games.from_the_start, 2): 1, (games.by_tips, 2): 1}
train.main()
"""


def test_the_command_leaves_weights_a_curve_a_comparison_and_a_calibration(read, tmp_path):
    folder, shipped = tmp_path / "run", {file: file.read_bytes() for file in TRAINED.iterdir()}
    plan, command = read(), [sys.executable, "-c", WITH_FEW_GAMES, tmp_path / "recipe.toml", folder]
    printed = subprocess.check_output(command, cwd=recipe.FOLDER.parents[2], text=True)
    assert "difference: " in printed
    learnt = Run(plan, folder).trainer.average.state_dict()
    for name, table in read_networks(folder / "2.npz").tables.items():
        assert table / UNIT == pytest.approx(learnt[name].numpy(), abs=1 / UNIT)
    with np.load(folder / "2.npz") as stored:
        assert TINY in str(stored["origin"])
    assert len((folder / "curve.csv").read_text().splitlines()) == 4
    assert (folder / "curve.png").exists()

    [calibrated], [games] = folder.glob("calibrated-*"), folder.glob("games-*")
    assert (calibrated / "2.npz").read_bytes() == (folder / "2.npz").read_bytes()
    assert list(json.loads((calibrated / "calibration.json").read_bytes())) == ["1", "2", "4"]
    game = json.loads(games.read_text().splitlines()[0])
    [by_shipped] = finish(analysing(Game(2, game["seed"]).position, 1))
    assert abs(game["values"][0] - by_shipped.value) > 0.1
    assert {file: file.read_bytes() for file in TRAINED.iterdir()} == shipped


def test_a_comparison_is_made_again_only_when_other_weights_are_shipped(
    read, tmp_path, monkeypatch, capsys
):
    shipped, results = shutil.copytree(TRAINED, tmp_path / "shipped"), iter(["first", "second"])
    monkeypatch.setattr(train, "SHIPPED", shipped)
    monkeypatch.setattr(train, "comparison", lambda *_: next(results))
    run = Run(read(), tmp_path / "run")

    def compared():
        train.train(run, until="compare")
        return capsys.readouterr().out.split()[-1]

    assert [compared(), compared()] == ["first", "first"]
    shutil.copy(run.weights, shipped)
    assert compared() == "second"


def chances_in_a_game(suits, effort):
    return Player(suits).self_play(seed=1, count=1, effort=effort, sure=1, again=0).expected


def test_a_second_search_decides_until_the_first_is_sure():
    wide = NARROW._replace(width=40, idle_layers=7)
    twice = NARROW._replace(second_widths=(40,) * 6, second_idle_layers=7)
    by_wide, by_twice = (chances_in_a_game(1, effort) for effort in (wide, twice))
    sure = (by_wide > 0.98).argmax()
    assert sure > 1
    assert by_twice[:sure].tolist() == by_wide[:sure].tolist()
    assert by_twice.tolist() != by_wide.tolist()


def test_second_widths_go_by_the_deals_that_are_left():
    once = chances_in_a_game(4, NARROW)

    def first_change(widths):
        twice = chances_in_a_game(4, NARROW._replace(second_widths=widths))
        return next(i for i, (a, b) in enumerate(zip(once, twice, strict=False)) if a != b)

    assert first_change((40,) * 6) < first_change((40,) * 3) < first_change((40,))


def test_a_recipe_passes_its_second_widths_to_the_player(read, tmp_path):
    recipes = TINY, TINY + "second_widths = [9, 9, 9, 9]"
    once, twice = (
        Run(read(text), tmp_path / str(i)).next_round() for i, text in enumerate(recipes)
    )
    assert once != twice
    with pytest.raises(SpiderError, match="second_widths in round 1"):
        Run(read(), tmp_path / "1")


def test_hindsight_fades_with_distance_and_ends_with_the_game():
    expected, chance = np.array([[0.5, 0.6, 0.4, 0.5], [0.6, 0.4, 1.0, 0.9]], np.float32)
    choices = Choices(expected, chance, np.array([False, False, True, True]), np.zeros(2))
    assert hindsight(choices, 0.5).tolist() == pytest.approx([0.5 * (0.3 - 0.2), 0.3, 0, 0])


def test_descent_brings_the_values_to_their_targets():
    player, model = Player(4), from_stored(stored_networks(4))
    player.self_play(seed=1, count=30, effort=NARROW, sure=1, again=0)
    plans, optimizer = player.plans(np.arange(30)), torch.optim.Adam(model.parameters(), 0.001)

    def error():
        value = model.column_value(plans) + plans.style + model.graph_value(plans)
        return (value.sigmoid() - plans.chance).abs().mean().item()

    before = error()
    for _ in range(100):
        optimizer.zero_grad()
        value_loss(model, plans, torch.zeros(30), level=1).backward()
        optimizer.step()
    assert error() < before / 2


def test_a_guide_that_knows_nothing_learns_to_rank_the_contests_of_other_games():
    player, model = Player(4), from_stored(stored_networks(4))
    for name in ["top_readout", "run_readout", "seat_bias", "column_bias", "ranks", "matches"]:
        model.w[GUIDE + name].detach().zero_()
    player.self_play(seed=1, count=1200, effort=NARROW, sure=0.95, again=0)
    wide, optimizer = Effort(30, 8, 1), torch.optim.Adam(model.parameters(), 0.003)

    def loss(choices):
        player.use(tables_of(model), stored_networks(4).style)
        contests = player.contests(choices, wide)
        return guide_loss(model, contests) / contests.at_stake.sum()

    held_out = np.arange(900, 1200)
    before = loss(held_out).item()
    for first in range(30):
        optimizer.zero_grad()
        loss(np.arange(first, 800, 30)).backward()
        optimizer.step()
    assert loss(held_out).item() < 0.9 * before


def test_luck_evens_out_and_explains_much_of_the_results():
    won, without_luck = compare.played(4, stored_networks(4), 100, Effort(12, 6, 3)).T
    luck = won - without_luck
    assert abs(luck.mean()) < 3 * luck.std() / 10
    assert without_luck.var() < 0.75 * won.var()
