"""The exercises on game trees."""

from collections.abc import Iterator, Sequence
from random import Random
from string import ascii_letters
from typing import Any, Final

from ...games import adversarial
from ..tree_games import Line, TreeGame, random_tree
from ..trial import Trial

TREES: Final = (
    [2, 7, 4],
    [[-4, -2], [-3, -6]],
    [[5, 9, 7], [4, 8, 6], [9, 6, 1]],
    [[4, 4], [4, 9]],  # a tie is enough for a cut
    [[[3, 1], [5, 2]]],  # only β cuts
    [[[3, 1], [3, 2]]],
    [5, [[[4, 9], 7], 8]],  # α cuts three levels further down
    [[5, [[[6, 1], 3], 2]]],  # and so does β
    [5, [[2, [3, 1]]]],  # a worse move leaves α as it is
    [[5, [[8, [7, 9]]]]],  # and β
)
# Many ties and few, one sign only, fractions, and large ones for those who take 999 for infinity.
SCORES: Final[tuple[Sequence[float], ...]] = (
    *(range(-1, 2), range(-5, 6), range(-9, 10), range(1, 20), range(-19, 0)),
    (-0.5, -0.25, 0, 0.25, 0.5, 1.5),
    range(-5 * 10**9, 6 * 10**9, 10**9),
)


def minimax(trial: Trial) -> str:
    for case, game, state in _game_cases(trial, 30):
        trial.expect(trial.call(case, game, state), _value(game.subtree(state)))
    return "it gives the minimax value in every case"


def alpha_beta_game(trial: Trial) -> str:
    for case, game, state in _game_cases(trial, 80):
        model = TreeGame(game.subtree(state))
        value = adversarial.minimax(model, alpha_beta=True).value
        needed = [state + end for end in model.read]
        trial.expect(trial.call(case, game, state), value)
        read = list(dict.fromkeys(game.read))
        if read != needed:
            given, right = ([game.worth(end) for end in ends] for ends in (read, needed))
            raise trial.wrong(f"it reads the leaves {given}, and should read {right}")
    return "the minimax values, from just the leaves that alpha-beta needs"


def depth_limit(trial: Trial) -> str:
    for case, game, state in _game_cases(trial, 15):
        estimates = dict(_estimates(game, state, Random(case)))

        def evaluate(at: Line, game: TreeGame = game, estimates: Any = estimates) -> Any:
            if not isinstance(at, tuple) or at not in estimates:
                is_over = isinstance(at, tuple) and game.is_terminal(at)
                fault = "a finished game" if is_over else "not a state of this search"
                raise ValueError(f"evaluate was given {at!r:.40}, which is {fault}")
            return estimates[at]

        for depth in range(max(map(len, estimates), default=len(state)) - len(state) + 3):
            at_limit = [estimates[at] for at in estimates if len(at) == len(state) + depth]
            told = f", where evaluate gives {at_limit}," if at_limit else ""
            given = trial.call(f"{case} to depth {depth}{told}", game, state, depth, evaluate)
            trial.expect(given, _value(_cut_off(game, state, depth, estimates)))
    return "the minimax value at every depth. The check does not see what is pruned or kept"


def alpha_beta(trial: Trial) -> str:
    for numbers in _trees(trial, 80):
        scores: dict[str, float] = {}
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
    return "the minimax values, from just the leaves that alpha-beta needs"


def _trees(trial: Trial, of_each_depth: int) -> Iterator[Any]:
    yield from TREES
    for depth in range(1, 7):
        lots = trial.lots(of_each_depth)
        trees = [random_tree(random, depth, random.choice(SCORES)) for random in lots]
        for tree in sorted(trees, key=lambda tree: len(str(tree))):
            if str(tree).count(",") < len(ascii_letters):
                yield tree


def _game_cases(trial: Trial, of_each_depth: int) -> Iterator[tuple[str, TreeGame, Line]]:
    """Each game from its start, and from a state two moves on."""
    for tree in _trees(trial, of_each_depth):
        game = TreeGame(tree)
        yield f"on {game}", game, game.initial
        if game.width(("a",)):
            yield f"on {game} after the moves a and a", TreeGame(tree), ("a", "a")


def _value(tree: Any) -> Any:
    return adversarial.minimax(TreeGame(tree)).value


def _estimates(game: TreeGame, state: Line, random: Random) -> Iterator[tuple[Line, float]]:
    """One for each state at which the game goes on, since a search may order its moves by them."""
    if not game.is_terminal(state):
        yield state, random.randint(-20, 20) / 2
        for move in game.actions(state):
            yield from _estimates(game, (*state, move), random)


def _cut_off(game: TreeGame, state: Line, depth: int, estimates: dict[Line, float]) -> Any:
    """The tree that a search to this depth sees."""
    if game.is_terminal(state):
        return game.worth(state)
    if not depth:
        return estimates[state]
    return [_cut_off(game, (*state, move), depth - 1, estimates) for move in game.actions(state)]


def _with_names(tree: Any, scores: dict[str, float]) -> Any:
    """The tree with a letter for each leaf. It notes what the letters score."""
    if isinstance(tree, list):
        return [_with_names(child, scores) for child in tree]
    name = ascii_letters[len(scores)]
    scores[name] = tree
    return name
