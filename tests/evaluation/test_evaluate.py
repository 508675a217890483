import itertools
import os
import signal
import subprocess
import sys
import threading
from functools import partial

import joblib
import pandas
import pytest

import spider_widget as spider
from spider_widget import Game, Move, Position, SpiderError, players

from support import WINS

evaluate = partial(spider.evaluate, progress=False)


def but_for_time(result):
    return [row | {"seconds": 0} for row in result.rows]


def test_a_win_is_played_out_and_can_be_replayed():
    win = WINS[0]
    result = evaluate(lambda _: win["moves"] + " deal", win["suits"], [win["seed"]])
    [row] = result.rows
    assert (row["won"], row["outcome"], row["sets"], row["score"]) == (True, "won", 8, win["score"])
    game = result.game(win["seed"])
    assert (game.status, game.seed, len(game.moves)) == ("won", win["seed"], row["moves"])
    with pytest.raises(SpiderError, match="not among the seeds"):
        result.game(99)


def test_a_player_sees_masked_positions_under_the_given_rules():
    seen = []
    result = evaluate(seen.append, 2, [5, 3], numbering="pysol", deal_on_empty=True)
    starts = [Game(2, seed, numbering="pysol", deal_on_empty=True).position for seed in (5, 3)]
    assert seen == [start.masked() for start in starts]
    assert result.game(3).position == starts[1]


@pytest.mark.parametrize(
    ("player", "outcome", "reason"),
    [
        (lambda _: None, "resigned", "no move"),
        (lambda _: [], "resigned", "no move"),
        (lambda _: 1 / 0, "error", "ZeroDivisionError: division by zero (in <lambda>, line"),
        (lambda _: (1 / 0 for _ in "x"), "error", "ZeroDivisionError"),
        (lambda _: sys.exit(), "error", "SystemExit"),
        (lambda _: ["if", "ab"], "illegal", "move 2 (ab): 7♠ can't go on 3♠"),
        (lambda _: 7, "illegal", "expected moves, such as"),
        (lambda _: Move("a", "b", 1), "error", "source must be a whole number"),
        (lambda _: itertools.repeat("deal"), "illegal", "the stock is empty"),
        (lambda position: position.legal_moves()[0], "loop", "same position 25 times"),
    ],
)
def test_a_faulty_player_loses_the_deal_and_the_run_goes_on(player, outcome, reason):
    result = evaluate(player, positions=[Game(1, 1).position] * 2)
    assert [(row["outcome"], reason in row["reason"]) for row in result] == [(outcome, True)] * 2
    assert (outcome in repr(result)) == (outcome != "resigned")


def test_the_move_limit():
    [row] = evaluate(players.greedy, 1, [1], max_moves=7)
    assert (row["outcome"], row["moves"]) == ("loop", 7)


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs signals")
def test_an_endless_loop_is_ended():
    def stubborn(position):
        while True:
            try:
                position.after("ab")
            except Exception:
                continue

    [row] = evaluate(stubborn, 1, [1], patience=1)
    assert (row["outcome"], row["reason"]) == ("loop", "no answer in 1 s of processor time")
    assert signal.getsignal(signal.SIGVTALRM) == signal.SIG_DFL


def test_an_interrupt_is_not_a_loss():
    def interrupted(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        evaluate(interrupted)


@pytest.mark.parametrize(
    ("wins", "low", "high"), [(0, 0, 0.2775), (3, 0.1078, 0.6032), (10, 0.7225, 1)]
)
def test_the_interval_is_wilsons(wins, low, high):
    answers = iter([WINS[0]["moves"]] * wins + [None] * (10 - wins))
    result = evaluate(lambda _: next(answers), positions=[Game(1, WINS[0]["seed"]).position] * 10)
    assert (result.wins, result.win_rate) == (wins, wins / 10)
    assert result.interval == pytest.approx((low, high), abs=1e-4)


def test_processes_give_the_same_rows_for_a_function_that_no_module_has():
    namespace = {"__name__": "__main__", "walk": players.random}
    exec("def mine(position): return walk(position)", namespace)
    alone, shared = (evaluate(namespace["mine"], 1, range(1, 7), jobs) for jobs in (1, 2))
    assert but_for_time(alone) == but_for_time(shared)
    assert list(pandas.DataFrame(shared.rows).seed) == [1, 2, 3, 4, 5, 6]
    lock = threading.Lock()
    with pytest.raises(SpiderError, match="use jobs=1"):
        evaluate(lambda _: lock.locked(), 1, [1, 2], jobs=2)


def test_joblibs_multiprocessing_backend_gives_the_same_rows():
    alone, lock = evaluate(players.greedy, 2, [1, 2, 3]), threading.Lock()
    with joblib.parallel_config(backend="multiprocessing", n_jobs=2):
        shared = evaluate(lambda position: players.greedy(position), 2, [1, 2, 3])
        with pytest.raises(SpiderError, match="use jobs=1"):
            evaluate(lambda _: lock.locked(), 1, [1, 2])
    assert but_for_time(alone) == but_for_time(shared)


def test_positions_in_place_of_seeds():
    win = WINS[0]
    game = Game(win["suits"], win["seed"])
    game.play(win["moves"].split()[:-1])
    stuck = Position.from_text("ranks: 2\ndeal_on_empty: yes\na: (AS) 2S")
    seen = []

    def last_move(position):
        seen.append(position)
        return win["moves"].split()[-1]

    result = evaluate(last_move, positions=iter([stuck, game.position]))
    assert seen == [game.position.masked()]
    found = [(row["seed"], row["outcome"], row["sets"], row["score"]) for row in result]
    assert found == [(0, "stuck", 0, 500), (1, "won", 1, 599)]
    assert (result.game(0).position, result.game(1).score) == (stuck, 599)
    assert not evaluate(min, positions=[stuck], deal_on_empty=False).game(0).position.deal_on_empty


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"positions": [Game().position], "seeds": [1]}, "not both"),
        ({"positions": Game().position}, "a list of positions"),
        ({"positions": [Game().position.masked()]}, "position 0 has unknown cards"),
        ({"player": "greedy"}, "a player is a function"),
        ({"player": players.Tips}, "a player is a function"),
        ({"seeds": 100}, r"such as range\(1, 101\)"),
        ({"seeds": [2, 1, 3, 1]}, "seed 1 is given 2 times"),
        ({"positions": [Game().position.to_text()]}, "Position.from_text"),
        ({"seeds": []}, "seeds is empty"),
        ({"seeds": range(5)}, "seed must be"),
        ({"suits": 3}, "suits must be"),
        ({"jobs": 0}, "jobs must be"),
    ],
)
def test_bad_arguments(options, message):
    with pytest.raises(SpiderError, match=message):
        evaluate(**{"player": players.greedy} | options)


def test_one_job_starts_no_thread():
    script = (
        "import threading, spider_widget as spider\n"
        "spider.evaluate(spider.players.greedy, seeds=[1])\n"
        "assert threading.active_count() == 1"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_a_long_error_keeps_its_beginning_and_its_end():
    def player(position):
        raise ValueError(f"in {'a long position ' * 100} there is no king")

    [row] = evaluate(player, seeds=[1], progress=False).rows
    assert row["reason"].startswith("ValueError: in a long position")
    assert "there is no king (in player, line" in row["reason"]
    assert len(row["reason"]) < 400


CACHED_HELPERS = """
from functools import cache, lru_cache, partial

@cache
def steps(number):
    return number and 1 + steps(number - 1)

class Weights:
    @lru_cache(maxsize=3, typed=True)
    def of(self, rank):
        return rank

def shifted(by):
    return cache(lambda number: number + by)

renamed, weights, plus_one = cache(partial(walk)), Weights(), shifted(1)

def mine(position):
    assert (steps(5), weights.of(2), plus_one(1)) == (5, 2, 2)
    assert Weights.of.cache_parameters() == {"maxsize": 3, "typed": True}
    return renamed(position)
"""


@pytest.mark.parametrize("backend", ["loky", "multiprocessing", "threading"])
def test_cached_helpers_from_a_cell_give_the_same_rows(backend):
    cell = {"__name__": "__main__", "walk": players.greedy}
    exec(CACHED_HELPERS, cell)
    with joblib.parallel_config(backend=backend):
        alone, shared = (evaluate(cell["mine"], 1, [1, 2, 3], jobs) for jobs in (1, 2))
    assert but_for_time(alone) == but_for_time(shared)
    assert all(row["outcome"] != "error" for row in shared)


def test_threads_need_nothing_pickled():
    lock = threading.Lock()
    with joblib.parallel_config(backend="threading"):
        result = evaluate(lambda _: lock.locked() or None, 1, [1, 2], jobs=2)
    assert [row["outcome"] for row in result] == ["resigned"] * 2


def test_what_goes_wrong_between_processes_is_named_and_the_next_run_works():
    class Unwelcome:
        def __call__(self, position):
            return None

        def __reduce__(self):
            return __import__, ("only_in_the_notebook",)

    numbers = (number for number in range(3))
    for player, cause in [
        (lambda _: next(numbers), "can't be sent.*'generator'"),
        (Unwelcome(), "can't rebuild.*No module named 'only_in_the_notebook'"),
        (lambda _: os._exit(7), "ended in the middle of a game"),
    ]:
        with pytest.raises(SpiderError, match=cause):
            evaluate(player, 1, [1, 2], jobs=2)
    assert evaluate(players.greedy, 1, [1, 2], jobs=2).wins == 2
