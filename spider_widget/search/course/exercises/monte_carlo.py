"""The exercises on Monte Carlo tree search."""

from itertools import product
from math import inf, log, sqrt
from numbers import Integral
from random import Random
from typing import Any, Final

from ..tree_games import Ambush, TreeGame
from ..trial import Trial

# The tree soon reaches the ends of these games. The first move wins, and every other loses.
SHORT_GAMES: Final = (
    [1, -1, -1],
    [[1, 1], [1, -1]],
    [[[-1, 1]], [1, -1], -1],
    [1, [1, 1, 1, -1]],
    # The mean of the leaves misleads, so an end has to count each time that it is reached.
    [[[-1, -1, 1], [1, -1, -1]], [1, -1, 1, 1]],
    [[[-1, [1, 1], -1]], [[[1, 1, -1]], 1], [-1, [1, 1]]],
)
SHORT_ITERATIONS: Final = 200
LINES_PER_ITERATION: Final = 7_500
GAMES, WINS, ITERATIONS = 20, 18, 400


def ucb1(trial: Trial) -> str:
    cases: list[tuple[float, int, int, float]] = [(3, 4, 10, 0), (3, 4, 10, 2), (0, 0, 10, 2)]
    for visits, others, mean, c in product(range(4), range(4), (0, 1, -1, 0.25), (1, 0, 1.4)):
        cases.append((mean * visits, visits, visits + others, c))
    for random in trial.lots(50):
        visits, draw = random.randint(1, 99), random.randint
        cases.append((draw(-999, 999), visits, visits + draw(0, 999), draw(1, 6) / 2))
    for numbers in cases:
        total, visits, parent_visits, c = numbers
        right = total / visits + c * sqrt(log(parent_visits) / visits) if visits else inf
        given = trial.call(f"for total, visits, parent_visits, c = {numbers}", *numbers)
        trial.expect(given, right)
    return "the mean, and a bonus that shrinks with every visit"


def mcts(trial: Trial) -> str:
    """Every seed has the same games and lots, or chance would give one answer two verdicts."""

    def choice(game: TreeGame | Ambush, iterations: int, seed: int) -> Any:
        game.read.clear()
        case = f"on {game} with {iterations} iterations"
        move = trial.call(
            case, game, iterations, Random(seed), lines=iterations * LINES_PER_ITERATION
        )
        moves = game.actions(game.initial)
        if not isinstance(move, str | Integral) or move not in moves:
            raise trial.wrong(f"it gives {move!r:.40}, and should give one of the moves {moves}")
        ends = len(set(game.read))
        trial.require(ends <= iterations, f"it plays {ends:,} games to their end")
        return move

    for tree in SHORT_GAMES:
        for place, best in enumerate(TreeGame.moves[: len(tree)]):
            game = TreeGame([*tree[1 : place + 1], tree[0], *tree[place + 1 :]])
            move = choice(game, SHORT_ITERATIONS, trial.fixed.getrandbits(32))
            trial.require(move == best, f"it chooses move {move}, but only move {best} wins")
    ambush, runs = Ambush(trial.fixed), []
    for seed in 0, 0, 1:
        choice(ambush, 50, seed)
        runs.append(list(ambush.read))
    trial.require(runs[0] == runs[1], "two runs from one seed differ: draw only from `random`")
    is_random = runs[0] != runs[2] and len({end[-1] for end in runs[0]}) > 1
    trial.require(is_random, "it draws no lots in its rollouts: play each at random")
    games = [Ambush(trial.fixed) for _ in range(GAMES)]
    wins = sum(choice(g, ITERATIONS, trial.fixed.getrandbits(32)) == g.winning_move for g in games)
    trial.sum_up()
    score = f"it finds the winning move in {wins} of {GAMES} games that mislead random play"
    trial.require(
        wins >= WINS,
        f"{score}, and needs {WINS}. Does its tree grow, does it explore, and does each node "
        "count the rewards of the player who moved to it? Those are the usual faults",
    )
    return score
