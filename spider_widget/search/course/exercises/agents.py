"""The exercises on players, and on learning from play."""

from functools import partial
from typing import Any, Final

from .... import players
from ....advice.model.weights import networks_for
from ....advice.planning.choice import best_moves
from ....common.intervals import paired_interval
from ....engine.position import Position
from ....evaluation import evaluate
from ....evaluation.referee import Player, can_limit_time
from ....solver import solving
from ...watching.complaints import described
from ..trial import ADVISERS, MOST_LINES, Trial

DEALS: Final = 100
# Supervision makes a player several times slower. After these, the referee's time limit will do.
SUPERVISED_DEALS: Final = 10
PATIENCE: Final = 10
# A player that searches runs many lines, so it is left to the supervisor's limit of processor time.
MOST_LINES_OF_A_PLAYER: Final = 10_000 * MOST_LINES
# A copy of an adviser's source still calls one of the last three.
BARRED_TO_PLAYERS: Final = (*ADVISERS, best_moves, networks_for, solving)


def own_player(trial: Trial) -> str:
    trial.bar(BARRED_TO_PLAYERS)

    def player(position: Position) -> Any:
        try:
            return trial.answer(position)
        except NotImplementedError:
            raise
        except Exception as error:  # past the referee, who would only note it
            trial.arguments = (position,)
            stop = trial.supervisor.stop(described(error))
            raise stop.with_traceback(error.__traceback__) from None

    first = trial.random.randrange(1_000, 1_000_000)
    pairs: list[tuple[bool, bool]] = []
    for seed in range(first, first + DEALS):
        trial.case = f"on one-suit deal {seed}"
        if len(pairs) < SUPERVISED_DEALS or not can_limit_time():
            row = trial.run(trial.case, (), partial(_play, player, seed), MOST_LINES_OF_A_PLAYER)
        else:
            with trial.supervisor.printing_little():
                row = _play(trial.answer, seed, PATIENCE)
        if row["reason"].startswith(NotImplementedError.__name__):
            raise NotImplementedError
        trial.require(not row["reason"].startswith("no answer"), f"it gives {row['reason']}")
        trial.require(row["outcome"] != "loop", f"it goes in circles: {row['reason']}")
        trial.require(row["outcome"] != "illegal", f"it plays illegally: {row['reason']}")
        trial.require(row["outcome"] != "error", f"it raised {row['reason']}")
        pairs.append((row["won"], _play(players.greedy, seed)["won"]))
    trial.sum_up()
    yours, theirs = map(sum, zip(*pairs, strict=True))
    low, high = paired_interval(pairs.count((True, False)), pairs.count((False, True)), DEALS)
    score = f"it wins {yours} of {DEALS} deals, and players.greedy wins {theirs}"
    interval = f"the 95% interval of the lead is {100 * low:+.1f} to {100 * high:+.1f} points"
    trial.require(yours > theirs, score)
    trial.require(low > 0, f"{score}, but that may be luck: {interval}")
    return f"{score}; {interval}"


def _play(player: Player, seed: int, patience: int | None = None) -> dict[str, Any]:
    return evaluate(player, 1, [seed], jobs=1, patience=patience, progress=False).rows[0]


def td_update(trial: Trial) -> str:
    draw = trial.random.randint
    cases: list[tuple[dict[str, float], str, float, str, float]] = [
        ({"A": 0, "B": 0}, "A", 1, "B", 0.5),
        ({"A": 0, "B": 1}, "A", 0, "B", 0.5),
        ({"A": 0.5, "B": 1}, "A", 0, "B", 0.1),
    ]
    for _ in range(20):
        values = {name: draw(-10, 10) / 10 for name in "ABC"}
        state, next_state = trial.random.choices("ABC", k=2)
        cases.append((values, state, draw(-1, 1), next_state, draw(1, 10) / 10))
    for before, state, reward, next_state, alpha in cases:
        step = state, reward, next_state, alpha
        right = before[state] + alpha * (reward + before[next_state] - before[state])
        values = dict(before)
        trial.call(
            f"for values, state, reward, next_state, alpha = {(before, *step)}", values, *step
        )
        trial.arguments = before, *step
        trial.require(
            values | {state: 0} == before | {state: 0}, "it changes another state's value"
        )
        if values == before and abs(right - before[state]) > 1e-9:
            raise trial.wrong("it leaves the dict as it was: change values[state] in place")
        trial.expect(values.get(state), right)
    return "each value moves a share of the way to the reward and the next value"
