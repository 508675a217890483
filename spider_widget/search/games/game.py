"""A user's game in the shape of Russell and Norvig's book, and which rules any game has."""

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from inspect import signature
from typing import Any, Final

from ...common.errors import SpiderError
from ...common.wording import listed
from ...engine.position import Position
from ..nodes import Node, Side
from ..rules import Evaluation, GameRules, SearchName, are_odds, odds_text
from ..shapes import check_shape, check_takes, is_helper, refuse_chance, spelt_like
from ..spider.game import HiddenCards
from ..states import Action, State, list_from, number_from, overriding
from ..transitions import Transitions
from .nested_lists import NestedLists, is_nested

TERMINAL_TESTS: Final = "terminal_test", "is_terminal"
CHANCE_METHODS: Final = {
    "chances": ["state"],
    "outcome": ["state", "chance"],
    "probability": ["chance"],
}


class BookGame(Transitions, GameRules):
    """A user's game, in the words of either edition.

    If it has `chances`, chance follows each move that does not end the game. It comes first only
    if the start's `chance` is None, which is how the book's states say that no die is cast yet.
    """

    def __init__(self, game: Any, search: SearchName) -> None:
        methods = [("actions",), ("result",), ("utility",), TERMINAL_TESTS]
        # The fourth edition's own code keeps the player to move in the state.
        if not hasattr(getattr(game, "initial", None), "to_move"):
            methods.append(("to_move",))
        advice = (
            "use game.position, nested lists, or an object with initial, to_move, actions, "
            "result, utility and is_terminal"
        )
        check_shape(game, "game", methods, advice)
        self.has_chance = bool(overriding(game, "chances"))
        if self.has_chance:
            _check_chance(game, search)
        read = ["actions", "result", "utility", "to_move", *TERMINAL_TESTS]
        refuse_chance(game, *read, *(CHANCE_METHODS if self.has_chance else ()))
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
        self._evaluate = _own_evaluation(game)
        self.first_player = self.to_move(self.initial)

    def player(self, node: Node) -> object:
        if self.has_chance and _awaits_chance(node) and self._chances(node.state):
            return Side.CHANCE
        return self.to_move(node.state)

    def to_move(self, state: State) -> object:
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
        try:
            return super().actions(state)
        except Exception as error:
            self._advise(error, state)
            raise

    def result(self, state: State, action: Action) -> State:
        try:
            return self.checked("result", state, action)
        except Exception as error:
            self._advise(error, state)
            raise

    def estimate(self, state: State) -> float:
        """The game's `evaluate(state, player)`. Without `player`, its point of view is unknown."""
        return (
            self._evaluate(state, self.first_player) if self._evaluate else super().estimate(state)
        )

    def chances(self, state: State) -> list[Action]:
        self.count_expansion()
        chances = self._chances(state)
        if not are_odds(odds := [self.probability(state, chance) for chance in chances]):
            raise SpiderError(
                f"the probabilities of the chances at {state!r:.80} must be 0 or more and add up "
                f"to 1, but they are {odds_text(odds)}"
            )
        return chances

    def outcome(self, state: State, chance: Action) -> State:
        return self.checked("outcome", state, chance)

    def probability(self, state: State, chance: Action) -> Fraction | float:
        return number_from("probability", self.owner.probability(chance))  # type: ignore[no-any-return]

    def _advise(self, error: Exception, state: State) -> None:
        """A start that still waits for its roll fails in the user's own code."""
        if self.has_chance and state is self.initial and not isinstance(error, SpiderError):
            error.add_note(
                "The search begins with a move, unless initial.chance is None. If the start needs "
                "a roll, give it one: game.initial = game.outcome(game.initial, roll)"
            )

    def _chances(self, state: State) -> list[Action]:
        return list_from("chances", self.owner.chances(state))


def _own_evaluation(game: Any) -> Callable[[State, object], float] | None:
    with suppress(AttributeError, TypeError, ValueError):  # it has no function of that name
        if list(signature(game.evaluate).parameters)[1:] == ["player"]:
            return game.evaluate  # type: ignore[no-any-return]
    return None


def _awaits_chance(node: Node) -> bool:
    if node.parent:
        return node.parent.player is not Side.CHANCE
    return getattr(node.state, "chance", ...) is None


def _check_chance(game: object, search: SearchName) -> None:
    kind = type(game).__name__
    advice = "a game with chance has chances(state), outcome(state, chance) and probability(chance)"
    if absent := [name for name in CHANCE_METHODS if not overriding(game, name)]:
        raise SpiderError(f"{kind} has chances, but lacks {listed(absent)}: {advice}")
    for name, arguments in CHANCE_METHODS.items():
        check_takes(game, name, arguments, advice)
    if search == "minimax":
        raise SpiderError(
            f"{kind} has chances, outcome and probability, which minimax does not read: "
            "use expectiminimax, or mcts"
        )


def is_game(source: object) -> bool:
    """Whether an object is meant as nested lists or as a game of the book's, not as a problem."""
    has_players = any(hasattr(source, name) for name in ("utility", "to_move", *TERMINAL_TESTS))
    return is_nested(source) or (hasattr(source, "initial") and has_players)


def rules_of(
    source: object, search: SearchName, evaluate: Evaluation | None = None, is_exact: bool = False
) -> GameRules:
    """A game, as this search reads it."""
    rules: GameRules
    if isinstance(source, Position):
        rules = HiddenCards(source, is_exact)
    else:
        rules = (
            NestedLists(source, evaluate, search) if is_nested(source) else BookGame(source, search)
        )
    rules.opponent = Side.CHANCE if search == "expectimax" else Side.MIN
    rules.chance = Side.MIN if search == "minimax" else Side.CHANCE
    return rules
