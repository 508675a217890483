import random
import warnings
from functools import partial

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from hypothesis import given, settings

from spider_widget import Game, IllegalMoveError, Move, Position, SpiderError, encode, evaluate
from spider_widget.gym import action_mask, action_of, move_of

from support import WINS, positions, replay

NAME = "spider_widget.gym:Spider-v0"
SMALL = "ranks: 3\na: (??) ??\nb: (??) ??\nc: ??\nd:\nstock: ?? ?? ?? ??\ndeck: S S H"
TO_AND_FRO = "[ranks: 2 / a: 2S AH / b: AS 2S / c: 2H AS]"
make = partial(gymnasium.make, NAME)


@pytest.mark.parametrize(
    "options", [{"suits": 4}, {"reward": "progress"}, {"position": SMALL, "reward": "score"}]
)
def test_gymnasiums_own_checks_pass_without_a_warning(options):
    with warnings.catch_warnings(action="error"):
        check_env(make(**options).unwrapped)


@settings(max_examples=40)
@given(positions())
def test_the_mask_holds_the_legal_moves_in_the_documented_numbering(position):
    columns, ranks = len(position.columns), position.ranks
    mask, moves = action_mask(position), position.legal_moves()
    numbered = [
        len(mask) - 1 if m.is_deal else (m.source * columns + m.target) * ranks + m.count - 1
        for m in moves
    ]
    assert len(mask) == columns * columns * ranks + 1
    assert sorted(numbered) == np.flatnonzero(mask).tolist()
    assert [action_of(position, str(move)) for move in moves] == numbered
    assert [move_of(position, np.array(action)) for action in numbered] == moves


@pytest.mark.parametrize("reward", ["win", "score"])
def test_an_episode_follows_the_game_to_its_win(reward):
    suits, deal, moves = (WINS[0][key] for key in ("suits", "seed", "moves"))
    env, game, rewards = make(suits=suits, reward=reward), Game(suits, deal), []
    env.reset(options={"deal": deal})
    for move in moves.split():
        observation, gained, terminated, truncated, info = env.step(action_of(game.position, move))
        game.move(move)
        rewards.append(gained)
        assert (observation == encode(game.position)).all()
        assert (info["action_mask"] == action_mask(game.position)).all()
        assert (info["action_mask"] == env.unwrapped.action_masks()).all()
        assert (terminated, info["is_success"], truncated) == (*[game.position.is_won] * 2, False)
    assert (sum(rewards), rewards[-1]) == ((1, 1) if reward == "win" else (game.score - 500, 99))
    assert env.step(0)[1:3] == (0, True)


def last_move(position):
    return position.legal_moves()[-1]


def episode(env, player, **options):
    """The rewards, and all that the last step gave."""
    env.reset(options=options)
    rewards, terminated, truncated = [], False, False
    while not (terminated or truncated):
        seen = env.unwrapped.position
        _, reward, terminated, truncated, info = env.step(action_of(seen, player(seen)))
        rewards.append(reward)
    return rewards, terminated, truncated, info


def test_an_episode_ends_where_evaluate_ends_the_game():
    env, rows = make(suits=2), evaluate(last_move, 2, range(1, 31), progress=False).rows
    for row in rows:
        rewards, terminated, truncated, info = episode(env, last_move, deal=row["seed"])
        is_loop = row["outcome"] == "loop"
        assert (len(rewards), terminated, truncated) == (row["moves"], not is_loop, is_loop)
        assert info.get("loop") == (row["reason"] if is_loop else None)
    assert {row["outcome"] for row in rows} == {"loop", "stuck"}


@pytest.mark.parametrize(("most", "moves"), [(1, 2), (3, 6), (None, 20)])
def test_only_legal_moves_come_back_to_a_position(most, moves):
    env = make(position=TO_AND_FRO, most_returns=most, max_episode_steps=20 * 31)
    env.reset()
    for number in range(1, moves + 1):
        assert not any(env.step(0)[3] for _ in range(30))
        move = "ab1" if number % 2 else "ba1"
        _, _, _, truncated, info = env.step(action_of(env.unwrapped.position, move))
        assert (truncated, "loop" in info) == (number == moves, number == moves and bool(most))


def test_progress_pays_once_for_each_card_that_is_turned():
    env, chooser, returns = make(suits=2, reward="progress"), random.Random(0), set()
    for deal in range(1, 11):
        rewards, *_ = episode(env, lambda seen: chooser.choice(seen.legal_moves()), deal=deal)
        end = env.unwrapped.position
        turned = 44 - sum(not card.face_up for column in end.columns for card in column)
        assert sum(rewards) == pytest.approx(len(end.done) + turned / 100)
        assert min(rewards) == 0
        returns.add(turned)
    assert len(returns) > 3


@pytest.mark.parametrize("played", [0, 60])
def test_progress_pays_for_every_set_that_the_episode_finishes(played):
    suits, deal, moves = WINS[0]["suits"], WINS[0]["seed"], WINS[0]["moves"].split()
    start, rest = replay(Game(suits, deal).position, moves[:played]), iter(moves[played:])
    rewards, _, _, info = episode(make(reward="progress"), lambda _: next(rest), position=start)
    assert sum(rewards) == pytest.approx(len(start.sets) + sum(start.face_down) / 100)
    assert info["is_success"]


def test_a_position_serves_for_one_episode_and_the_seed_deals_its_unknown_cards():
    env, seen = make(suits=1), Game(4, 1, deal_on_empty=True).position.masked()

    def after_a_deal(seed=None, **options):
        assert (env.reset(seed=seed, options=options)[0] == encode(seen)).all()
        env.step(1300)
        return env.unwrapped.position

    first = after_a_deal(1, position=seen)
    assert first == after_a_deal(1, position=seen.to_text(one_line=True))
    assert len({first, after_a_deal(position=seen), after_a_deal(2, position=seen)}) == 3
    assert after_a_deal(position=seen, deal=17) == seen.sample(17).after("deal").masked()
    env.reset(options={"deal": 1})
    assert env.unwrapped.position == Game(1, 1).position.masked()


def test_a_refused_position_changes_nothing():
    env, twin = (
        make(position="[ranks: 2 / a: 2S ?? / b: / c: / d: / e: / f: / deck: S]") for _ in "ab"
    )
    env.reset(seed=1), twin.reset(seed=1)
    as_many_actions = "[ranks: 8 / a: 8S..2S / b: AS / c:]"
    with pytest.raises(SpiderError, match="3 columns and 8 ranks"):
        env.reset(seed=2, options={"position": as_many_actions})
    assert env.unwrapped.position == twin.unwrapped.position
    assert env.np_random.random() == twin.np_random.random()


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("mode", ["sync", "async"])
def test_vector_environments_take_a_position_and_report_a_loop(mode):
    envs = gymnasium.make_vec(NAME, 2, mode, position=TO_AND_FRO, most_returns=1)
    start = Position.from_text(TO_AND_FRO).after("ab")
    try:
        observations, _ = envs.reset(seed=0, options={"position": start})
        envs.step(np.array([action_of(start, "ba1"), 0]))
        _, _, _, truncated, info = envs.step(np.array([action_of(start.after("ba1"), "ab"), 0]))
    finally:
        envs.close()
    assert (observations == encode(start)).all()
    assert truncated.tolist() == info["_loop"].tolist() == [True, False]


def test_an_illegal_action_only_uses_up_a_step():
    env = make(reward="score", max_episode_steps=2)
    start, _ = env.reset(options={"deal": 1})
    for is_last in False, True:
        observation, reward, terminated, truncated, info = env.step(0)
        assert (reward, terminated, truncated) == (-1, False, is_last)
        assert info["illegal"] == "the cards are on column a already"
        assert (observation == start).all()
    with pytest.raises(SpiderError, match="action must be a whole number, from 0 to 1300"):
        env.step(1301)
    with pytest.raises(IllegalMoveError):
        action_of(env.unwrapped.position, Move(0, 0, 1))


@pytest.mark.parametrize(("cards", "reward"), [("AS 2S", 0), ("2S AS", 1)])
def test_a_game_that_is_over_at_the_start_ends_at_the_first_step(cards, reward):
    env = make(position=f"ranks: 2\na: {cards}")
    assert not env.reset()[1]["action_mask"].any()
    assert env.step(0)[1:3] == (reward, True)


def test_seeds_repeat_and_deals_are_those_of_the_rest_of_the_package():
    env = make(position=SMALL, deal_on_empty=True)
    runs = [[env.reset(seed=seed)[0].tobytes() for seed in (5, None, None, None)] for _ in "ab"]
    assert runs[0] == runs[1]
    assert len(set(runs[0])) > 1
    env.reset(options={"deal": 17})
    expected = Position.from_text(SMALL, deal_on_empty=True).sample(17)
    assert env.unwrapped.position == expected.masked()
    env = make(suits=2, numbering="pysol")
    env.reset(seed=1, options={"deal": 17})
    assert env.unwrapped.position == Game(2, 17, numbering="pysol").position.masked()


@pytest.mark.parametrize("mode", ["ansi", "rgb_array"])
def test_nothing_tells_two_games_apart_that_differ_in_hidden_cards(mode):
    seen = Game(4, 1).position.masked()
    shown = []
    for sample in 1, 2:
        env = make(position=seen.sample(sample), render_mode=mode)
        shown.append([env.reset(), env.step(13), env.render(), env.unwrapped.position])
    np.testing.assert_equal(*shown)


def test_frames_keep_their_size_as_a_column_grows():
    ranks = " ".join(f"{rank}S" for rank in "A23456789TJQK")
    frames = []
    for columns in f"a: {ranks}\nb:", f"a: {ranks} {ranks} {ranks}\nb:":
        env = make(position=columns, render_mode="rgb_array")
        env.reset()
        frames.append(env.render())
    assert frames[0].shape == frames[1].shape == (512, 192, 3)
    assert (frames[1][-40:] > 240).all(axis=2).any()  # the white of the last card


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("mode", ["sync", "async"])
def test_vector_environments_play_many_episodes(mode):
    envs = gymnasium.make_vec(NAME, 2, mode, position=Position.from_text(SMALL))
    chooser, wins = random.Random(0), 0
    try:
        observations, info = envs.reset(seed=0)
        for _ in range(150):
            legal = [np.flatnonzero(mask).tolist() or [0] for mask in info["action_mask"]]
            observations, rewards, _, _, info = envs.step(np.array([*map(chooser.choice, legal)]))
            assert (rewards == info["is_success"]).all()
            wins += rewards.sum()
    finally:
        envs.close()
    assert observations in envs.observation_space
    assert wins > 1


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ({"suits": 3}, {}, "suits must be 1, 2 or 4"),
        ({"suits": 1, "position": SMALL}, {}, "not both"),
        ({"position": Game()}, {}, "expected a Position"),
        ({"reward": "points"}, {}, "reward must be 'win', 'progress' or 'score'"),
        ({"most_returns": 0}, {}, "most_returns must be a whole number"),
        ({}, {"position": Game()}, "expected a Position"),
        ({}, {"position": SMALL}, "has 4 columns and 3 ranks, but .* 10 columns and 13 ranks"),
        ({"deal_on_empty": "no"}, {}, "must be True or False"),
        ({}, {"seed": 17}, "options can only name a deal"),
        ({}, {"deal": 0}, "deal must be a whole number"),
        ({}, 17, "options can only name a deal"),
    ],
)
def test_wrong_arguments(arguments, options, message):
    with pytest.raises(SpiderError, match=message):
        make(**arguments).reset(options=options)
