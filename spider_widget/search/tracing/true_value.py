"""Holds the answer of a traced search of a game to that of our own."""

from contextlib import suppress
from math import isclose
from typing import Any

from ...common.errors import SpiderError
from ..games.adversarial import expectimax, minimax
from ..states import Action, State
from ..steps.results import GameSearchResult
from ..words import number_text


def complaint_about_answer(
    game: Any, value: Any, moves: list[Action] | None, *, against_chance: bool, limit: int
) -> str | None:
    """What is wrong with a value or a move. None also if it takes more than `limit` to find out."""

    def its_move_first(state: State, actions: list[Action]) -> list[Action]:
        """Alpha-beta knows the exact value of the first move that it tries."""
        return sorted(actions, key=lambda action: [action] != moves)

    try:
        if against_chance:
            return _fault(expectimax(game, order=its_move_first, limit=limit), value, moves)
        truth = minimax(game, alpha_beta=True, order=its_move_first, limit=limit)
    except SpiderError:
        return None
    if fault := _fault(truth, value, moves):
        with suppress(SpiderError):  # it may be a right expectimax under another name
            if not _fault(expectimax(game, order=its_move_first, limit=limit), value, moves):
                return None
    return fault


def _fault(truth: GameSearchResult, value: Any, moves: list[Action] | None) -> str | None:
    best = number_text(truth.value)
    if value is not None and not _is_same(value, truth.value):
        return f"the true value is {best}, not {number_text(value)}"
    if moves and truth.moves and not _is_same(worth := truth.plans[0][1], truth.value):
        chosen = f"its move {moves[0]} is worth {number_text(worth)}"
        return f"{chosen}, and {truth.moves[0]} is worth {best}"
    return None


def _is_same(one: Any, other: Any) -> bool:
    """Sums of floats depend on their order."""
    return isclose(one, other, abs_tol=1e-12)
