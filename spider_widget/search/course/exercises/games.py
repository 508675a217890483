"""The exercises on game trees."""

from collections.abc import Iterator
from functools import partial
from math import inf, log, sqrt
from random import Random
from string import ascii_letters
from typing import Any, Final

from ....common.errors import as_int
from ...games import adversarial
from ..tree_games import Ambush, Line, TreeGame, random_tree
from ..trial import MOST_LINES, Trial

TREES: Final = (
    [2, 7, 4],
    [[-4, -2], [-3, -6]],
    [[5, 9, 7], [4, 8, 6], [9, 6, 1]],
    [[4, 4], [4, 9]],  # a tie is enough for a cut
    [[[3, 1], [5, 2]]],  # only β cuts
    [[[3, 1], [3, 2]]],
    [5, [[[4, 9], 7], 8]],  # α cuts three levels further down
    [[5, [[[6, 1], 3], 2]]],  # and so does β
)
MCTS_GAMES, MCTS_WINS, ITERATIONS = 20, 18, 400


def minimax(trial: Trial) -> str:
    for case, game, state in _game_cases(trial.random):
        trial.expect(trial.call(case, game, state), _value(game.subtree(state)))
    return "MAX takes the highest value, and MIN the lowest"


def alpha_beta_game(trial: Trial) -> str:
    for case, game, state in _game_cases(trial.random):
        model = TreeGame(game.subtree(state))
        value = adversarial.minimax(model, alpha_beta=True).value
        needed = [state + end for end in model.read]
        trial.expect(trial.call(case, game, state), value)
        read = list(dict.fromkeys(game.read))
        if read != needed:
            given, right = ([game.worth(end) for end in ends] for ends in (read, needed))
            raise trial.wrong(f"it reads the leaves {given}, and should read {right}")
    return "the same values as minimax, from fewer leaves"


def depth_limit(trial: Trial) -> str:
    for case, game, state in _game_cases(trial.random):
        for depth in range(5):
            estimates: dict[Line, int] = {}
            value = _value(_cut_off(game, state, depth, estimates, trial.random))

            def evaluate(at: Line, game: TreeGame = game, known: Any = estimates) -> Any:
                if at not in known:
                    fault = "a finished game" if game.is_terminal(at) else "not at the limit"
                    raise ValueError(f"evaluate was given {at!r:.40}, which is {fault}")
                return known[at]

            told = f", where evaluate gives {list(estimates.values())}," if estimates else ""
            given = trial.call(f"{case} to depth {depth}{told}", game, state, depth, evaluate)
            trial.expect(given, value)
    return "estimates at the limit, and utilities where the game is over"


def alpha_beta(trial: Trial) -> str:
    for numbers in _trees(trial.random):
        scores: dict[str, int] = {}
        tree, scored = _with_names(numbers, scores), list[str]()

        def score(leaf: str, scores: Any = scores, scored: list[str] = scored) -> Any:
            scored.append(leaf)
            return scores[leaf]

        value = adversarial.minimax(tree, alpha_beta=True, evaluate=score).value
        needed = "".join(dict.fromkeys(scored))
        scored.clear()
        case = f"for the tree {tree}, whose leaves score {numbers},"
        trial.expect(trial.call(case, tree, score), value)
        looked = "".join(dict.fromkeys(scored))
        trial.require(looked == needed, f"it scores {looked}, and should score {needed}")
    return "the same values as minimax, from fewer leaves"


def expectimax(trial: Trial) -> str:
    trees = [3, -0.5, [-2, -1], ((0.25, 8), (0.75, 0)), [1, [2, 5]]]
    trees += [_chance_tree(trial.random, depth) for depth in (2, 3, 4) for _ in range(15)]
    for tree in trees:
        value = _mean_value(tree)
        trial.expect(trial.call(f"for the tree {tree}", tree), value)
    return "the best of a choice, and the weighted mean of a chance"


def ucb1(trial: Trial) -> str:
    cases: list[tuple[float, int, int, float]] = [(3, 4, 10, 0), (3, 4, 10, 2), (0, 0, 10, 2)]
    for _ in range(20):
        visits, draw = trial.random.randint(1, 30), trial.random.randint
        cases.append((draw(-visits, visits), visits, visits + draw(0, 50), draw(1, 6) / 2))
    for numbers in [*cases, (0, 5, 9, 1), (0, 0, 0, 1)]:
        total, visits, parent_visits, c = numbers
        right = total / visits + c * sqrt(log(parent_visits) / visits) if visits else inf
        given = trial.call(f"for total, visits, parent_visits, c = {numbers}", *numbers)
        trial.expect(given, right)
    return "the mean, and a bonus that shrinks with every visit"


def mcts(trial: Trial) -> str:
    def choice(game: TreeGame | Ambush, iterations: int, seed: int) -> int:
        game.read.clear()
        case = f"on {game} with {iterations} iterations"
        given = trial.call(case, game, iterations, Random(seed), lines=30 * MOST_LINES)
        move, moves = as_int(given), game.actions(game.initial)
        if move is None or move not in moves:
            raise trial.wrong(f"it gives {given!r:.40}, and should give one of the moves {moves}")
        ends = len(set(game.read))
        trial.require(ends <= iterations, f"it plays {ends:,} games to their end")
        return move

    # Here the tree soon reaches the end of the game.
    for tree, best in ([-1, 1, -1], 1), ([[1, 1], [1, -1]], 0), ([[1, -1], -1, [[-1, 1]]], 2):
        move = choice(TreeGame(tree), 200, 0)
        trial.require(move == best, f"it chooses move {move}, but only move {best} wins")
    game, runs = Ambush(trial.random), []
    for seed in 0, 0, 1:
        choice(game, 50, seed)
        runs.append(list(game.read))
    trial.require(runs[0] == runs[1], "two runs from one seed differ: draw only from `random`")
    trial.require(runs[0] != runs[2], "it draws no lots: play each rollout at random")
    games = [Ambush(trial.random) for _ in range(MCTS_GAMES)]
    wins = sum(choice(g, ITERATIONS, trial.random.getrandbits(32)) == g.winning_move for g in games)
    trial.sum_up()
    score = f"it finds the winning move in {wins} of {MCTS_GAMES} games that mislead random play"
    trial.require(
        wins >= MCTS_WINS,
        f"{score}, and needs {MCTS_WINS}. Does its tree grow, does it explore, and does each node "
        "count the rewards of the player who moved to it? Those are the usual faults",
    )
    return score


def _trees(random: Random) -> Iterator[Any]:
    yield from TREES
    for depth in 2, 3, 4, 5:
        for _ in range(12):
            scale = random.choice((1, 1, 1, 10_000))  # for those who take 999 for infinity
            tree = random_tree(random, depth, partial(_score, random, scale))
            if str(tree).count(",") < len(ascii_letters):
                yield tree


def _score(random: Random, scale: int = 1) -> int:
    return scale * random.randint(-5, 5)


def _game_cases(random: Random) -> Iterator[tuple[str, TreeGame, Line]]:
    """Each game from its start, and from a state two moves on."""
    for tree in _trees(random):
        game = TreeGame(tree)
        yield f"on {game}", game, game.initial
        if game.width((0,)):
            yield f"on {game} from the state (0, 0)", TreeGame(tree), (0, 0)


def _value(tree: Any) -> Any:
    return adversarial.minimax(TreeGame(tree)).value


def _cut_off(
    game: TreeGame, state: Line, depth: int, estimates: dict[Line, int], random: Random
) -> Any:
    """The tree that a search to this depth sees. It notes the estimates that it makes up."""
    if game.is_terminal(state):
        return game.worth(state)
    if not depth:
        return estimates.setdefault(state, _score(random))
    return [_cut_off(game, (*state, m), depth - 1, estimates, random) for m in game.actions(state)]


def _with_names(tree: Any, scores: dict[str, int]) -> Any:
    """The tree with a letter for each leaf. It notes what the letters score."""
    if isinstance(tree, list):
        return [_with_names(child, scores) for child in tree]
    name = ascii_letters[len(scores)]
    scores[name] = tree
    return name


def _chance_tree(random: Random, depth: int) -> Any:
    if not depth:
        return _score(random)
    odds = random.choice([(0.5, 0.5), (0.1, 0.9), (0.75, 0.25), (0.2, 0.3, 0.5), (1.0,)])
    children = [_chance_tree(random, random.choice((0, depth - 1, depth - 1))) for _ in odds]
    return children if random.random() < 0.5 else tuple(zip(odds, children, strict=True))


def _mean_value(tree: Any) -> Any:
    if isinstance(tree, tuple):
        return sum(chance * _mean_value(child) for chance, child in tree)
    return max(map(_mean_value, tree)) if isinstance(tree, list) else tree
