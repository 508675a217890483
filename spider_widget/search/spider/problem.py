"""Spider as the searches see it: a problem if every card is known, and else a game.

A card is *linked* when it lies on the face-up card of its suit that is one rank higher. A set
leaves the table only when all its cards but the highest are linked.
"""

from collections.abc import Hashable, Iterable, Iterator
from fractions import Fraction
from itertools import pairwise
from math import inf, prod
from random import Random
from typing import Any, Final

from ...common.errors import SpiderError, instance_of
from ...engine.cards import HIDDEN, UNKNOWN, Card, turned_up
from ...engine.chance import Turn, is_turning, list_turns, without_column_order
from ...engine.columns import Column
from ...engine.moves import DEAL, Move
from ...engine.plans import Plan
from ...engine.position import Position, Status, cards_in, check_position
from ..problems.problem import Node
from ..rules import CHANCE, Game
from .plans import Planner, fewest_outcomes

LOSS: Final = Fraction(0)
WIN: Final = Fraction(1)


class Problem:
    """Win from `position` in the fewest moves. States are positions and actions are moves.

    It has the method names of the book's third and fourth editions. To change the problem,
    override `actions`, `goal_test` or `is_goal`, `action_cost` or `h`.

    >>> problem = Problem(Position.from_text("ranks: 3\\na: 3S 2S\\nb: AS"))
    >>> [move] = problem.actions(problem.initial)
    >>> problem.goal_test(problem.result(problem.initial, move))
    True
    """

    def __init__(self, position: Position) -> None:
        self.initial = known_position(position)

    def actions(self, state: Position) -> list[Move]:
        """The legal moves, ordered by source, then count, then target; the deal comes last."""
        return _check_state(state).legal_moves()

    def result(self, state: Position, action: Move) -> Position:
        """The position after a move."""
        return _check_state(state).after(action)

    def goal_test(self, state: Position) -> bool:
        """Whether the game is won."""
        return _check_state(state).is_won

    def is_goal(self, state: Position) -> bool:
        """The fourth edition's name for `goal_test`."""
        return self.goal_test(state)

    def action_cost(self, state1: Position, action: Move, state2: Position) -> float:
        """Every move and every deal costs 1."""
        return 1

    def path_cost(self, c: float, state1: Position, action: Move, state2: Position) -> float:
        """The cost of a line that cost `c` as far as `state1`, and goes on to `state2`."""
        return c + self.action_cost(state1, action, state2)

    def h(self, node: Any) -> float:
        """`missing_links` of a node's state, or of a position. It never overestimates."""
        return missing_links(node)

    def value(self, state: Position) -> float:
        """What hill climbing and simulated annealing maximise: 0 for a win, else less."""
        return -self.h(Node(state))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.initial!r})"


def missing_links(position: Any) -> int:
    """One move for each card on the table that still has to be linked, and one for each deal.

    Admissible, because a move makes at most one link: only the first card of the run that moves
    comes to lie on something new. A deal can make several, but only of the cards that it deals,
    which is why cards in the stock are not counted. It takes a position or a search node.

    Unknown cards count as few moves as they might: some may be the highest of their sets.

    >>> missing_links(Position.from_text("ranks: 3\\na: 2S AS\\nb: 3S"))
    1
    """
    position = _position_of(position)
    return len(position.stock) + _unknown_links(position) + sum(1 for _ in _unlinked(position))


def blocked_links(position: Any) -> int:
    """`missing_links`, and one more move for each card that buries every card it could link to.

    Admissible, because such a card has to move twice: out of the way, and then onto its link.

    >>> position = Position.from_text("ranks: 3\\na: 3S AS 2S\\nb:")
    >>> missing_links(position), blocked_links(position)
    (2, 3)
    """
    position = _position_of(position)
    moves = len(position.stock) + _unknown_links(position)
    for card, beneath in _unlinked(position):
        buried = sum(turned_up(other) == turned_up(card) + 1 for other in beneath)
        moves += 2 if buried == position.sets.count(card.suit) else 1
    return moves


class HiddenCards(Game):
    """Spider as a game of two: the player carries out a plan, and then a card is turned."""

    first_player = "player"
    is_spider = True
    rollout_length = 20

    def __init__(self, position: Position, *, is_exact: bool) -> None:
        self.initial = position.masked()
        self.bounds = (LOSS, WIN) if is_exact else (-inf, inf)
        self._planner = Planner(self.count_expansion, is_exact)

    @property
    def is_estimated(self) -> bool:
        return bool(self._planner.unfinished)

    def player(self, state: Position, depth: int) -> object:
        return CHANCE if is_turning(state) else self.first_player

    def is_terminal(self, state: Position) -> bool:
        return state.is_won

    def utility(self, state: Position, player: object) -> Fraction:
        return WIN

    def worth_without_actions(self, state: Position) -> Fraction | None:
        return None if state in self._planner.unfinished else LOSS

    def estimate(self, state: Position) -> float:
        """The share of the links that have been made, those of finished sets included."""
        links = sum(
            card.face_up and card.is_known and beneath == card + 1
            for column in state.columns
            for beneath, card in pairwise(column)
        )
        done = len(state.done)
        return (done + links / (state.ranks - 1)) / (done + len(state.sets))

    def actions(self, state: Position) -> Iterable[Plan | Turn]:
        if not is_turning(state):
            return self._planner.plans(state)
        self.count_expansion()
        return list_turns(state)

    def result(self, state: Position, action: Plan | Turn) -> Position:
        return action.end

    def moves(self, action: Plan | Turn) -> list[Move]:
        return action.moves if isinstance(action, Plan) else []

    def probability(self, state: Position, action: Turn, choices: int) -> Fraction:
        return action.probability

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

    def play_out(self, state: Position, random: Random, length: int) -> tuple[list[Move], Position]:
        """Guess the unknown cards, and make single moves: to list plans would take too long."""
        state, moves = state.sample(random.getrandbits(32)), list[Move]()
        while len(moves) < length and (legal := state.legal_moves()):
            moves.append(random.choice(legal))
            state = state.after(moves[-1])
        return moves, state.masked()

    def reward(self, end: Position, player: object) -> float:
        return 0 if end.status is Status.STUCK else self.estimate(end)


def known_position(position: object) -> Position:
    """Return an argument that has to be a position without unknown cards."""
    checked = check_position(position)
    if not checked.is_known:
        raise SpiderError(
            "this search needs every card to be known: fill in the unknown ones with "
            "position.sample(seed), or use expectimax or minimax"
        )
    return checked


def _unlinked(position: Position) -> Iterator[tuple[Card, Column]]:
    """Each known card on the table that surely lacks its link, with the cards beneath it."""
    ranks = position.ranks
    for column in position.columns:
        for index, card in enumerate(column):
            is_linked = index and column[index - 1] in (card + 1, UNKNOWN) and card.face_up
            if not is_linked and 0 < card.rank < ranks:
                yield card, column[:index]


def _unknown_links(position: Position) -> int:
    """The fewest links that the unknown cards on the table need."""
    unlinked = sum(
        not card.is_known and not (index and column[index - 1].face_up)  # or it may be linked
        for column in position.columns
        if HIDDEN in column or UNKNOWN in column
        for index, card in enumerate(column)
    )
    if not unlinked:
        return 0
    known_highest = sum(card.rank == position.ranks for card in cards_in(position))
    return max(unlinked - (len(position.sets) - known_highest), 0)


def _position_of(position_or_node: object) -> Position:
    return check_position(getattr(position_or_node, "state", position_or_node))


def _check_state(state: object) -> Position:
    return instance_of(state, Position, "a state is problem.initial, a result, or a node's .state")
