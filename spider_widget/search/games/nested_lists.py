"""A game tree that is written out as nested lists."""

from collections.abc import Hashable, Iterator
from fractions import Fraction
from functools import cached_property
from typing import Any

from ...common.errors import SpiderError
from ..nodes import Leaf, Node, Side
from ..rules import Evaluation, GameRules, SearchName, are_odds, odds_text
from ..states import State, is_number, number_from


class NestedLists(GameRules):
    """A list is a choice and a number is a leaf. The root maximises, and a move is an index.

    Chance is written out as (probability, subtree) pairs, and takes no turn.
    """

    is_lettered = True

    def __init__(self, tree: State, evaluate: Evaluation | None, search: SearchName) -> None:
        self.initial, self.evaluate = tree, evaluate
        # Where a search may do without chance, a tuple may stand for a list.
        self.has_chance = (
            search == "expectiminimax"
            or (search == "expectimax" and any(map(_is_pair, _below(tree))))
            or has_odds(tree)
        )
        if self.has_chance and search == "minimax":
            raise SpiderError(
                "minimax takes no (probability, subtree) pairs: use expectiminimax, or expectimax "
                "if there is no opponent, or write two leaves as a list"
            )
        self._has_opponent = not (self.has_chance and search == "expectimax")

    def player(self, node: Node) -> object:
        if self.is_chance(node.state):
            return Side.CHANCE
        mover = node.last_choice()
        return int(self._has_opponent and mover is not None and mover.player == 0)

    def is_chance(self, state: State) -> bool:
        return self.has_chance and bool(state) and all(map(_is_pair, state))

    def is_terminal(self, state: State) -> bool:
        return not isinstance(state, list | tuple)

    def utility(self, state: State, player: object) -> Any:
        if not is_number(state):
            if not self.evaluate:
                raise SpiderError(f"a leaf of nested lists must be a number, not {state!r:.40}")
            state = number_from("evaluate", self.evaluate(state))
        return -state if player else state

    def reward(self, end: State, player: object) -> float:
        """Where all leaves lie from 0 to 1, MIN earns what MAX leaves of 1, as UCB1 assumes."""
        reward = super().reward(end, player)
        return 1 + reward if player and self._has_unit_leaves else reward

    @cached_property
    def _has_unit_leaves(self) -> bool:
        return all(0 <= leaf <= 1 for leaf in _below(self.initial) if is_number(leaf))

    def why_no_actions(self, state: State) -> Leaf:
        raise SpiderError("an empty list has no value: give it children, or put a number there")

    def actions(self, state: State) -> list[int]:
        if self.has_chance and (_is_pair(state) or (self._has_opponent and type(state) is tuple)):
            fault = "stands by itself" if _is_pair(state) else "is a tuple, but not of pairs"
            raise SpiderError(
                f"{state!r:.40} {fault}: a chance node has only (probability, subtree) pairs, "
                "each in round brackets, and a choice is a list"
            )
        self.count_expansion()
        return list(range(len(state)))

    def chances(self, state: State) -> list[int]:
        if not are_odds(odds := [probability for probability, _ in state]):
            raise SpiderError(
                "tuples are read as (probability, subtree) pairs, whose probabilities must "
                f"be 0 or more and add up to 1, but these are {odds_text(odds)}"
            )
        self.count_expansion()
        return list(range(len(state)))

    def result(self, state: State, action: int) -> State:
        return state[action][1] if self.is_chance(state) else state[action]

    def probability(self, state: State, chance: int) -> Fraction | float:
        return state[chance][0]  # type: ignore[no-any-return]

    def key(self, state: State) -> Hashable:
        """Two lists that look alike are still two places in the tree."""
        return object()


def is_nested(source: object) -> bool:
    return isinstance(source, list | tuple) and not hasattr(source, "initial")


def has_odds(tree: State) -> bool:
    """Whether nested lists have a pair that can hardly be two leaves."""
    below = [node for node in _below(tree) if isinstance(node, list | tuple)]
    if any(_is_pair(node) and 0 < node[0] < 1 for node in below):
        return True
    tuples = [node for node in (tree, *below) if isinstance(node, tuple)]
    has_lists = len(tuples) <= len(below)  # among tuples alone, ((1, 0), (0, 1)) is four leaves
    return has_lists and any(
        all(isinstance(pair, list | tuple) and _is_pair(tuple(pair)) for pair in node)
        and are_odds([first for first, _ in node])
        for node in tuples
    )


def _is_pair(node: object) -> bool:
    return isinstance(node, tuple) and len(node) == 2 and is_number(node[0])


def _below(tree: State) -> Iterator[Any]:
    """The leaves, and each list once, however often it occurs."""
    waiting, seen = [tree], {id(tree)}
    while waiting:
        for child in waiting.pop():
            if not isinstance(child, list | tuple):
                yield child
            elif id(child) not in seen:
                seen.add(id(child))
                waiting.append(child)
                yield child
