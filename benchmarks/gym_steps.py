"""Steps of random play a second in the Gymnasium environment, beside the bare engine."""

import random
import time
from collections.abc import Callable
from statistics import median

import gymnasium

from benchmarks.random_play import GAME_LENGTH, spider_game

ROUNDS, GAMES_A_ROUND = 9, 50

env = gymnasium.make("spider_widget.gym:Spider-v0", suits=4, max_episode_steps=GAME_LENGTH)


def episode(seed: int) -> int:
    _, info = env.reset(options={"deal": seed})
    chooser, steps, terminated, truncated = random.Random(seed), 0, False, False
    while not (terminated or truncated):
        action = chooser.choice(info["action_mask"].nonzero()[0])
        _, _, terminated, truncated, info = env.step(action)
        steps += 1
    return steps


def steps_a_second(play: Callable[[int], int]) -> float:
    started = time.process_time()
    return sum(map(play, range(1, GAMES_A_ROUND + 1))) / (time.process_time() - started)


if __name__ == "__main__":
    # They take turns, so that a busy moment of the machine slows both.
    rounds = [(steps_a_second(episode), steps_a_second(spider_game)) for _ in range(ROUNDS)]
    ours, bare = map(median, zip(*rounds, strict=True))
    print(f"environment {ours:,.0f}, bare engine {bare:,.0f}: {ours / bare:.0%}")
