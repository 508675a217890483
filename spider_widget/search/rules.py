"""What the searches ask of a game, whether it is nested lists, a user's object or Spider."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from math import inf, isclose
from random import Random
from typing import Any, Literal

from ..common.errors import SpiderError
from ..common.wording import number_text
from .nodes import Leaf, MinimaxNode, Node, Side
from .states import Action, State, list_from, state_key

Evaluation = Callable[[State], float]
Ordering = Callable[[State, list[Action]], Iterable[Action]]
SearchName = Literal["minimax", "expectimax", "expectiminimax", "mcts"]


class GameRules(ABC):
    """One game during one search, which counts its expansions here."""

    initial: State
    first_player: object = 0  # the player at the root, to whom all values are given
    scale: tuple[Any, Any] = -inf, inf  # no utility lies outside these
    has_chance = False
    # The sides that the search plays for the other players, and for chance.
    opponent = Side.MIN
    chance = Side.CHANCE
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

    @abstractmethod
    def player(self, node: Node) -> object:
        """Who is to move at a node that is not terminal, or `Side.CHANCE`."""

    def chances(self, state: State) -> Iterable[Action]:
        """What may happen where chance is to move."""
        return self.actions(state)

    def outcome(self, state: State, chance: Action) -> State:
        return self.result(state, chance)

    @abstractmethod
    def probability(self, state: State, chance: Action) -> Fraction | float: ...

    def place(self, node: Node, state: State) -> None:
        """Give a node its state, and find out who chooses there."""
        node.state = state
        if self.is_terminal(state):
            node.leaf = self.ending
        else:
            node.player = self.player(node)
            node.side = self.side_of(node.player)

    def side_of(self, player: object) -> Side:
        if player is Side.CHANCE:
            return self.chance
        return Side.MAX if player == self.first_player else self.opponent

    def branches(self, node: Node, order: Ordering | None = None) -> Iterable[Action]:
        """A node's chances, or its moves in the order that a user's function gives them."""
        if node.player is Side.CHANCE:
            return self.chances(node.state)
        return self._ordered(node.state, order) if order else self.actions(node.state)

    def after(self, node: Node, branch: Action) -> State:
        follow = self.outcome if node.player is Side.CHANCE else self.result
        return follow(node.state, branch)

    def odds(self, node: Node, branch: Action, branches: int) -> Fraction | float | None:
        """How likely a branch is, if the search leaves it to chance. An opponent is then random."""
        if node.side is not Side.CHANCE:
            return None
        is_opponent = node.player is not Side.CHANCE
        return Fraction(1, branches) if is_opponent else self.probability(node.state, branch)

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

    def _ordered(self, state: State, order: Ordering) -> list[Action]:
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

    def play_out(
        self, node: Node, random: Random, length: int, by_odds: bool = True
    ) -> tuple[list[Action], State]:
        """Random moves to the end of the game, and the state there. They are not expansions.

        Unless it goes `by_odds`, all that can happen is equally likely.
        """
        moves: list[Action] = []
        expanded = self.expanded
        while not node.leaf:
            if len(moves) == length:
                raise SpiderError(
                    f"a random game has not ended after {length:,} moves: raise rollout"
                )
            if not (branches := list(self.branches(node))):
                self.why_no_actions(node.state)
            if node.player is Side.CHANCE:
                odds = [self.probability(node.state, chance) for chance in branches]
                moves += random.choices(branches, odds if by_odds else list(map(bool, odds)))
            else:
                moves.append(random.choice(branches))
            state, node = self.after(node, moves[-1]), Node(None, node)
            self.place(node, state)
        self.expanded = expanded
        return moves, node.state

    def reward(self, end: State, player: object) -> float:
        """What the end of a rollout is worth to a player."""
        return float(self.utility(end, player))

    def moves(self, action: Action) -> list[Action]:
        """An action as the moves that a result lists."""
        return [action]

    def best_line(self, root: MinimaxNode) -> list[MinimaxNode] | None:
        """The line that a result gives, or None if there is none to recommend."""
        return root.best_line()

    def verdict(self, value: Any) -> str:
        """What the exact value of the start means."""
        return f"the value is {number_text(value)}"


def are_odds(probabilities: list[Any]) -> bool:
    return isclose(sum(probabilities), 1, abs_tol=1e-9) and min(probabilities) >= 0


def odds_text(probabilities: list[Any]) -> str:
    """With the whole sum, since one that is rounded may seem to be 1."""
    some = ", ".join(map(number_text, probabilities[:6])) + ", …" * (len(probabilities) > 6)
    return f"{some} (in all {float(sum(probabilities)):.10g})"
