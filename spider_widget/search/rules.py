"""What the searches ask of a game, whether it is nested lists, a user's object or Spider."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from math import inf
from random import Random
from typing import Any

from ..common.errors import SpiderError
from .nodes import Leaf, MinimaxNode, Node, Side
from .states import Action, State, list_from, state_key
from .words import number_text

Evaluation = Callable[[State], float]
Ordering = Callable[[State, list[Action]], Iterable[Action]]


class GameRules(ABC):
    """One game during one search, which counts its expansions here."""

    initial: State
    first_player: object = 0  # the player at the root, to whom all values are given
    scale: tuple[Any, Any] = -inf, inf  # no utility lies outside these
    expanded = 0
    limit: float = inf
    is_estimated = False  # whether `actions` has left some out that might matter

    # The defaults of the searches' options.
    default_limit = 1_000_000
    default_graph = False
    default_rollout = 1_000

    # The game's own words.
    ending: Leaf = "over"
    chance_text = "chance chooses"
    smaller_text = "a smaller game"
    is_lettered = False  # whether nodes are called A, B, C, since their states say nothing

    @abstractmethod
    def is_terminal(self, state: State) -> bool: ...

    @abstractmethod
    def utility(self, state: State, player: object) -> Any: ...

    @abstractmethod
    def actions(self, state: State) -> Iterable[Action]:
        """A list; or an iterator with at least one action, if there are too many to list."""

    @abstractmethod
    def result(self, state: State, action: Action) -> State: ...

    def player(self, state: State, depth: int) -> object:
        """Who is to move."""
        return self.first_player

    def is_chance(self, state: State) -> bool:
        return False

    def probability(self, state: State, action: Action, choices: int) -> Fraction | float:
        """Of an action at a chance node. An opponent who is left to chance plays at random."""
        return Fraction(1, choices)

    def place(self, node: Node, state: State) -> None:
        """Give a node its state, and find out who chooses there."""
        node.state = state
        if self.is_terminal(state):
            node.leaf = self.ending
        elif self.is_chance(state):
            node.side = Side.CHANCE
        else:
            is_first = self.player(state, node.depth) == self.first_player
            node.side = Side.MAX if is_first else Side.MIN

    def why_no_actions(self, state: State) -> Leaf:
        """Of a state that is not terminal."""
        raise SpiderError(
            f"{state!r:.60} is not terminal, but has no actions: end the game there, or add a pass"
        )

    def estimate(self, state: State) -> float:
        """The worth of a state at the depth limit, if the user gives no `evaluate`."""
        raise SpiderError(
            "the search has reached its depth before the end of the game: pass evaluate, "
            "a function from a state to its worth to the player at the root"
        )

    def ordered(self, state: State, order: Ordering) -> Iterable[Action]:
        """The actions, in the order that a user's function gives them."""
        left, ordered = list(self.actions(state)), []
        for move in list_from("order", order(state, list(left))):
            if move not in left:
                raise SpiderError(f"order must return each move once, but it added {move!r:.40}")
            ordered.append(left.pop(left.index(move)))
        if left:
            raise SpiderError(f"order must return each move once, but it left out {left[0]!r:.40}")
        return ordered

    def key(self, state: State) -> Hashable:
        """Equal for states that have the same value."""
        return state_key(state)

    def is_enough(self, value: float) -> bool:
        """Whether the first player, having an action of this value, should look no further."""
        return False

    def check_size(self, state: State, levels: int | None) -> None:
        """Refuse a state below which a search that cuts nothing is known to pass the limit."""
        return

    def count_expansion(self) -> None:
        if self.expanded >= self.limit:
            raise SpiderError(
                f"this search takes more than {self.limit:,} expansions: "
                f"take {self.smaller_text}, give it a small depth, or raise the limit"
            )
        self.expanded += 1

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
                self.why_no_actions(state)
            moves.append(random.choice(actions))
            state = self.result(state, moves[-1])
        self.expanded = expanded
        return moves, state

    def reward(self, end: State, player: object) -> float:
        """What the end of a rollout is worth to a player."""
        return float(self.utility(end, player))

    def moves(self, action: Action) -> list[Action]:
        """An action as the moves that a result lists."""
        return [action]

    def best_line(self, root: MinimaxNode) -> list[MinimaxNode] | None:
        """The line that a result gives, or None if there is none to recommend."""
        return root.best_line()

    def verdict(self, value: Any, opponent: Side) -> str:
        """What the exact value of the start means."""
        return f"the value is {number_text(value)}"
