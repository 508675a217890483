"""A user's game in the shape of Russell and Norvig's book, and which rules any game has."""

from typing import Any, Final

from ...common.errors import SpiderError
from ...engine.position import Position
from ..rules import Evaluation, GameRules
from ..shapes import check_shape, is_helper, refuse_chance, spelt_like
from ..spider.game import HiddenCards
from ..states import Action, State, number_from, overriding
from ..transitions import Transitions
from .nested_lists import is_nested, read_lists

TERMINAL_TESTS: Final = "terminal_test", "is_terminal"


class BookGame(Transitions, GameRules):
    """A user's game, in the words of either edition."""

    def __init__(self, game: Any) -> None:
        methods = [("actions",), ("result",), ("utility",), TERMINAL_TESTS]
        # The fourth edition's own code keeps the player to move in the state.
        if not hasattr(getattr(game, "initial", None), "to_move"):
            methods.append(("to_move",))
        advice = (
            "use game.position, nested lists, or an object with initial, to_move, actions, "
            "result, utility and is_terminal"
        )
        check_shape(game, "game", methods, advice)
        refuse_chance(game, "actions", "result", "utility", "to_move", *TERMINAL_TESTS)
        for name in spelt_like(game, ("reward", "rewards")):
            if callable(getattr(game, name)) and not is_helper(game, name, "result", "utility"):
                raise SpiderError(
                    f"{type(game).__name__} has {name}, but the searches read only the utility at "
                    "the end: add the rewards up in the state, and let utility return their sum"
                )
        super().__init__(game, terminal_test := overriding(game, *TERMINAL_TESTS) or "")
        self._is_terminal = getattr(game, terminal_test)
        self._may_be_chance = bool(overriding(self.initial, "is_chance_node"))
        self._has_to_move = bool(overriding(game, "to_move"))
        self.first_player = self.player(self.initial, 0)

    def player(self, state: State, depth: int) -> object:
        return self.owner.to_move(state) if self._has_to_move else state.to_move

    def is_terminal(self, state: State) -> bool:
        return bool(self._is_terminal(state))

    def utility(self, state: State, player: object) -> Any:
        return number_from("utility", self.owner.utility(state, player))

    def actions(self, state: State) -> list[Action]:
        self.count_expansion()
        if self._may_be_chance and state.is_chance_node():  # all of OpenSpiel's states have it
            raise SpiderError(
                f"is_chance_node is true of {state!r:.40}, but no search reads chance_outcomes"
            )
        return super().actions(state)


def is_game(source: object) -> bool:
    """Whether an object is meant as nested lists or as a game of the book's, not as a problem."""
    has_players = any(hasattr(source, name) for name in ("utility", "to_move", *TERMINAL_TESTS))
    return is_nested(source) or (hasattr(source, "initial") and has_players)


def rules_of(
    source: object,
    evaluate: Evaluation | None = None,
    *,
    against_chance: bool = False,
    is_exact: bool = False,
) -> GameRules:
    if isinstance(source, Position):
        return HiddenCards(source, is_exact)
    return read_lists(source, evaluate, against_chance) if is_nested(source) else BookGame(source)
