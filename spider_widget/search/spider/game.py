"""Spider with hidden cards, as a game."""

from collections.abc import Hashable, Iterable
from fractions import Fraction
from itertools import pairwise
from math import prod
from random import Random
from typing import Any, Final

from ...common.errors import SpiderError
from ...common.wording import number_text
from ...engine.chance import Turn, is_turning, list_turns, without_column_order
from ...engine.moves import DEAL, Move
from ...engine.plans import Plan
from ...engine.position import Position, Status
from ..nodes import Leaf, MinimaxNode, Node, Side
from ..rules import GameRules
from .plans import Planner, fewest_outcomes

LOSS: Final = Fraction(0)
WIN: Final = Fraction(1)


class HiddenCards(GameRules):
    """The player carries out a plan, and then a card is turned."""

    scale = LOSS, WIN
    has_chance = True
    default_limit = 50_000  # its expansions cost far more than those of other games
    default_graph = True
    default_rollout = 20
    ending = "won"
    chance_text = "a card is turned"
    smaller_text = "a position with fewer hidden cards"

    def __init__(self, position: Position, is_exact: bool) -> None:
        self.initial = position.masked()
        self._planner = Planner(self.count_expansion, is_exact)

    def is_terminal(self, state: Position) -> bool:
        return state.is_won

    def player(self, node: Node) -> object:
        return Side.CHANCE if is_turning(node.state) else self.first_player

    def utility(self, state: Position, player: object) -> Fraction:
        return WIN if state.is_won else LOSS

    def actions(self, state: Position) -> Iterable[Plan | Turn]:
        if is_turning(state):
            self.count_expansion()
            return list_turns(state)
        plans = self._planner.plans(state)
        self.is_estimated = bool(self._planner.unfinished)
        return plans

    def result(self, state: Position, action: Plan | Turn) -> Position:
        return action.end

    def probability(self, state: Position, chance: Turn) -> Fraction:
        return chance.probability

    def why_no_actions(self, state: Position) -> Leaf:
        if state in self._planner.unfinished:
            return "horizon"
        return "lost" if state.legal_moves() else "dead"

    def estimate(self, state: Position) -> float:
        """The share of the links that have been made, those of finished sets included."""
        links = sum(
            card.face_up and card.is_known and beneath == card + 1
            for column in state.columns
            for beneath, card in pairwise(column)
        )
        done = len(state.done)
        return (done + links / (state.ranks - 1)) / (done + len(state.sets))

    def key(self, state: Position) -> Hashable:
        return without_column_order(state) if self._planner.takes_shortcuts else state

    def is_enough(self, value: float) -> bool:
        return self._planner.takes_shortcuts and value == WIN

    def check_size(self, state: Position, levels: int | None) -> None:
        """Each way in which a deal can fall is an expansion, if the depth reaches beyond it."""
        if state.stock and not is_turning(state) and DEAL in state.legal_moves():
            # Only a sure win spares an exact search the deal. To find one it turns the cards in
            # every order, and so expands a position for each part of them that may be left.
            if levels is None and prod(n + 1 for n in state.unseen.values()) - 1 <= self.limit:
                return
            state, levels = state.after(DEAL), levels and levels - 1
        cards = len(state.columns) if levels is None else min(len(state.columns), levels - 1)
        if (outcomes := fewest_outcomes(state, cards)) > self.limit:
            depth = "a small depth, such as depth=2" if levels is None else "a smaller depth"
            raise SpiderError(
                f"this search takes more than {self.limit:,} expansions, and one deal can fall in "
                f"{outcomes:,} ways or more: give it {depth}, take a position with fewer hidden "
                "cards, use mcts, or raise the limit"
            )

    def play_out(
        self, node: Node, random: Random, length: int, by_odds: bool = True
    ) -> tuple[list[Move], Position]:
        """Guess the unknown cards, and make single moves: to list plans would take too long."""
        state, moves = node.state.sample(random.getrandbits(32)), list[Move]()
        while len(moves) < length and (legal := state.legal_moves()):
            moves.append(random.choice(legal))
            state = state.after(moves[-1])
        return moves, state.masked()

    def reward(self, end: Position, player: object) -> float:
        return 0 if end.status is Status.STUCK else self.estimate(end)

    def moves(self, action: Plan | Turn) -> list[Move]:
        return action.moves if isinstance(action, Plan) else []

    def best_line(self, root: MinimaxNode) -> list[MinimaxNode] | None:
        """One plan, since the next depends on the card that it turns."""
        if root.state.is_won:
            return []
        is_lost = self._planner.is_exact and not root.value
        return None if is_lost or is_turning(root.state) else root.best_line()[:1] or None

    def verdict(self, value: Any) -> str:
        if self.chance is Side.CHANCE:
            return f"the chance of winning is {number_text(value)}"
        return f"the win is {'' if value else 'not '}guaranteed"
