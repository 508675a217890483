"""Games as the searches see them: nested lists, or an object in the shape of the book's."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator
from fractions import Fraction
from math import inf, isclose
from random import Random
from typing import Any, Final

from ..common.errors import SpiderError
from .states import (
    Action,
    State,
    Transitions,
    check_shape,
    is_number,
    number_from,
    overriding,
    state_key,
)

CHANCE: Final = "the deck"
TERMINAL_TESTS: Final = "terminal_test", "is_terminal"


class Game(ABC):
    """One game during one search, which counts its expansions here."""

    initial: State
    first_player: object
    """The player at the root, to whom all values are given."""
    bounds: tuple[Any, Any] = -inf, inf
    """No value lies outside these."""
    is_spider = False
    rollout_length = 1_000
    expanded = 0
    limit: float = inf

    @abstractmethod
    def player(self, state: State, depth: int) -> object:
        """Who is to move."""

    @abstractmethod
    def is_terminal(self, state: State) -> bool: ...

    @abstractmethod
    def utility(self, state: State, player: object) -> Any: ...

    @abstractmethod
    def actions(self, state: State) -> Iterable[Action]:
        """A list; or an iterator with at least one action, if there are too many to list."""

    @abstractmethod
    def result(self, state: State, action: Action) -> State: ...

    @property
    def is_estimated(self) -> bool:
        """Whether `actions` has left some out that might matter."""
        return False

    def worth_without_actions(self, state: State) -> Any:
        """Of a state that is not terminal, and yet has no actions. None if it is unknown."""
        raise SpiderError(
            f"{state!r:.60} is not terminal, but has no actions: end the game there, or add a pass"
        )

    def estimate(self, state: State) -> float:
        """The worth of a state at the depth limit, if the user gives no `evaluate`."""
        raise SpiderError(
            "the search has reached its depth before the end of the game: pass evaluate, "
            "a function from a state to its worth to the player at the root"
        )

    def moves(self, action: Action) -> list[Action]:
        """An action as the moves that a result lists."""
        return [action]

    def probability(self, state: State, action: Action, choices: int) -> Fraction | float:
        """Of an action at a chance node. An opponent who is left to chance plays at random."""
        return Fraction(1, choices)

    def key(self, state: State) -> Hashable:
        """Equal for states that have the same value."""
        return state_key(state)

    def is_enough(self, value: float) -> bool:
        """Whether the first player, having an action of this value, should look no further."""
        return False

    def play_out(self, state: State, random: Random, length: int) -> tuple[list[Action], State]:
        """Random moves to the end of the game, and the state there. They are not expansions."""
        moves: list[Action] = []
        expanded = self.expanded
        while not self.is_terminal(state):
            if len(moves) == length:
                raise SpiderError(
                    f"a random game has not ended after {length:,} moves: raise rollout"
                )
            if not (actions := list(self.actions(state))):
                self.worth_without_actions(state)
            moves.append(random.choice(actions))
            state = self.result(state, moves[-1])
        self.expanded = expanded
        return moves, state

    def reward(self, end: State, player: object) -> float:
        """What the end of a rollout is worth to a player."""
        return float(self.utility(end, player))

    def check_size(self, state: State, levels: int | None) -> None:
        """Refuse a state below which a search that cuts nothing is known to pass the limit."""
        return

    def count_expansion(self) -> None:
        if self.expanded >= self.limit:
            smaller = "a position with fewer hidden cards" if self.is_spider else "a smaller game"
            raise SpiderError(
                f"this search takes more than {self.limit:,} expansions: "
                f"take {smaller}, give it a small depth, or raise the limit"
            )
        self.expanded += 1


class NestedLists(Game):
    """A list is a node and a number is a leaf. The root maximises, and a move is an index."""

    first_player = 0

    def __init__(self, tree: State, evaluate: Callable[[State], float] | None = None) -> None:
        self.initial, self.evaluate = tree, evaluate

    def player(self, state: State, depth: int) -> int:
        return depth % 2

    def is_terminal(self, state: State) -> bool:
        return not isinstance(state, list | tuple)

    def utility(self, state: State, player: object) -> Any:
        if not is_number(state):
            if not self.evaluate:
                raise SpiderError(f"a leaf of nested lists must be a number, not {state!r:.40}")
            state = number_from("evaluate", self.evaluate(state))
        return -state if player else state

    def worth_without_actions(self, state: State) -> Any:
        raise SpiderError("an empty list has no value: give it children, or put a number there")

    def actions(self, state: State) -> list[int]:
        self.count_expansion()
        return list(range(len(state)))

    def result(self, state: State, action: int) -> State:
        return state[action]

    def key(self, state: State) -> Hashable:
        """Two lists that look alike are still two places in the tree."""
        return object()


class ChanceLists(NestedLists):
    """Nested lists in which chance is written out as (probability, subtree) pairs.

    Every other list is then the player's choice, at whichever level it is.
    """

    def player(self, state: State, depth: int) -> int:
        return int(are_pairs(state))

    def actions(self, state: State) -> list[int]:
        if are_pairs(state):
            odds = [probability for probability, _ in state]
            if min(odds) < 0 or not isclose(sum(odds), 1, abs_tol=1e-9):
                raise SpiderError(
                    "tuples are read as (probability, subtree) pairs, whose probabilities must "
                    f"be 0 or more and add up to 1, but these are {', '.join(map(str, odds)):.60}"
                )
        elif _is_pair(state):
            raise SpiderError(
                f"{state!r:.40} stands by itself: a chance node has only (probability, subtree) "
                "pairs, and a choice is a list"
            )
        return super().actions(state)

    def result(self, state: State, action: int) -> State:
        return state[action][1] if are_pairs(state) else state[action]

    def probability(self, state: State, action: int, choices: int) -> Fraction | float:
        return state[action][0]  # type: ignore[no-any-return]


def _is_pair(node: object) -> bool:
    return isinstance(node, tuple) and len(node) == 2 and is_number(node[0])


def are_pairs(node: State) -> bool:
    return bool(node) and all(map(_is_pair, node))


def _pairs_in(tree: State) -> Iterator[Any]:
    """Every tuple below the root that could be a probability and a subtree."""
    waiting, seen = [tree], {id(tree)}
    while waiting:
        for child in waiting.pop():
            if isinstance(child, list | tuple) and id(child) not in seen:
                seen.add(id(child))
                waiting.append(child)
                if _is_pair(child):
                    yield child


def has_odds(source: object) -> bool:
    """Whether these are nested lists with a pair that can hardly be two leaves."""
    return _is_nested(source) and any(0 < first < 1 for first, _ in _pairs_in(source))


def _is_nested(source: object) -> bool:
    return isinstance(source, list | tuple) and not hasattr(source, "initial")


class BookGame(Game):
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
        self.owner, self.initial = game, game.initial
        self._transitions = Transitions(game)
        self._is_terminal = getattr(game, overriding(game, *TERMINAL_TESTS) or "")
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
        return self._transitions.actions(state)

    def result(self, state: State, action: Action) -> State:
        return self._transitions.result(state, action)


def is_game(source: object) -> bool:
    """Whether an object is meant as nested lists or as a game of the book's, not as a problem."""
    if not hasattr(source, "initial"):
        return isinstance(source, list | tuple)
    return any(hasattr(source, name) for name in ("utility", "to_move", *TERMINAL_TESTS))


def as_game(
    source: object,
    evaluate: Callable[[State], float] | None = None,
    *,
    against_chance: bool = False,
) -> Game:
    if not _is_nested(source):
        return BookGame(source)
    if against_chance and any(_pairs_in(source)):
        return ChanceLists(source, evaluate)
    if has_odds(source):
        raise SpiderError(
            "only expectimax takes (probability, subtree) pairs: write two leaves as a list"
        )
    return NestedLists(source, evaluate)
