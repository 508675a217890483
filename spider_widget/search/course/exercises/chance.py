"""The exercises on trees with chance."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random
from typing import Any, Final

from ...games import adversarial
from ..trial import Trial, WrongAnswerError
from .games import SCORES

ODDS: Final = (1.0,), (0.5, 0.5), (0.1, 0.9), (0.75, 0.25), (0.2, 0.3, 0.5), (0.6, 0.0, 0.1, 0.3)
# The usual mistakes in expectiminimax, by the words for them.
MISTAKES: Final = {
    "no turns": "every list were MAX's choice, but MAX and MIN take turns",
    "min first": "MIN chose first, but the first choice is MAX's",
    "chance's turn": "chance took a turn, but the side that was to move is still to move after it",
    "max after": "MAX always chose after chance, but it is the side whose turn it is",
    "min after": "MIN always chose after chance, but it is the side whose turn it is",
    "unweighted": "all outcomes were equally likely, but each has its own probability",
    "divided": "the weighted sum were divided by the number of outcomes, but it is a mean already",
}


def expectimax(trial: Trial) -> str:
    for tree in _trees(trial):
        value = adversarial.expectimax(((1, tree),)).value  # with a pair, each list is a choice
        trial.expect(trial.call(f"for the tree {tree}", tree), value)
    return "the best of a choice, and the weighted mean of a chance"


def expectiminimax(trial: Trial) -> str:
    trees = _trees(trial, [[2, 4], [1, 9]], [((0.5, [2, 4]), (0.5, [7, 4]))], ((1.0, [2, 4]),))
    for tree in trees:
        value = adversarial.expectiminimax(((1, tree),)).value  # a leaf by itself is no game
        given = trial.call(f"for the tree {tree}", tree)
        try:
            trial.expect(given, value)
        except WrongAnswerError as error:
            mistake = _mistake(trial, trees)
            trial.arguments = (tree,)
            raise WrongAnswerError(f"{error}{mistake}") from None
    return "MAX and MIN choose in turn, and chance gives the weighted mean"


def _mistake(trial: Trial, trees: list[Any]) -> str:
    """A mistake is named only if it explains the answer for every tree."""
    for mistake, words in MISTAKES.items():
        with suppress(WrongAnswerError):
            for tree in trees:
                trial.expect(trial.call("", tree), _mistaken(tree, mistake, mistake != "min first"))
            return f". It answers as if {words}"
    return ""


def _mistaken(tree: Any, mistake: str, is_max: bool) -> Any:
    if isinstance(tree, list):
        values = [_mistaken(child, mistake, mistake == "no turns" or not is_max) for child in tree]
        return max(values) if is_max else min(values)
    if not isinstance(tree, tuple):
        return tree
    turns = {"chance's turn": not is_max, "max after": True, "min after": False}
    values = [_mistaken(child, mistake, turns.get(mistake, is_max)) for _, child in tree]
    weights = [1 if mistake == "unweighted" else probability for probability, _ in tree]
    total = sum(weight * value for weight, value in zip(weights, values, strict=True))
    return total / len(tree) if mistake in ("unweighted", "divided") else total


def _trees(trial: Trial, *own: Any) -> list[Any]:
    trees = [3, -0.5, [-2, -1], ((0.25, 8), (0.75, 0)), *own, [1, [2, 5]]]
    for depth in range(1, 6):
        trees += [_chance_tree(random, depth, random.choice(SCORES)) for random in trial.lots(50)]
    return trees


def _chance_tree(random: Random, depth: int, scores: Sequence[float]) -> Any:
    if not depth:
        return random.choice(scores)
    odds = random.choice(ODDS)
    depths = random.choices((0, depth - 1, depth - 1), k=len(odds))
    children = [_chance_tree(random, below, scores) for below in depths]
    return children if random.random() < 0.5 else tuple(zip(odds, children, strict=True))
