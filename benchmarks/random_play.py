"""Steps of random play a second, beside python-chess in the same run."""

import random
import time
from collections.abc import Callable
from itertools import count

import chess

import spider_widget as spider

STEPS = 100_000
GAME_LENGTH = 200


def spider_game(seed: int) -> int:
    position, chooser, steps = spider.Game(4, seed).position, random.Random(seed), 0
    while steps < GAME_LENGTH and (moves := position.legal_moves()):
        position = position.after(chooser.choice(moves))
        steps += 1
    return steps


def chess_game(seed: int) -> int:
    board, chooser, steps = chess.Board(), random.Random(seed), 0
    while steps < GAME_LENGTH and (moves := list(board.legal_moves)):
        board.push(chooser.choice(moves))
        steps += 1
    return steps


def steps_a_second(play: Callable[[int], int]) -> float:
    started, steps, seeds = time.process_time(), 0, count(1)
    while steps < STEPS:
        steps += play(next(seeds))
    return steps / (time.process_time() - started)


if __name__ == "__main__":
    ours, theirs = steps_a_second(spider_game), steps_a_second(chess_game)
    print(f"spider-widget {ours:,.0f}, python-chess {theirs:,.0f}: {ours / theirs:.1f} times")
