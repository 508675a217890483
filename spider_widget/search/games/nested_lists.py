"""A game tree that is written out as nested lists."""

from collections.abc import Hashable, Iterator
from fractions import Fraction
from functools import cached_property
from math import isclose
from typing import Any

from ...common.errors import SpiderError
from ..nodes import Leaf
from ..rules import Evaluation, GameRules
from ..states import State, is_number, number_from


class NestedLists(GameRules):
    """A list is a node and a number is a leaf. The root maximises, and a move is an index."""

    is_lettered = True

    def __init__(self, tree: State, evaluate: Evaluation | None = None) -> None:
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
        return 0

    def is_chance(self, state: State) -> bool:
        return bool(state) and all(map(_is_pair, state))

    def actions(self, state: State) -> list[int]:
        if self.is_chance(state):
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
        return state[action][1] if self.is_chance(state) else state[action]

    def probability(self, state: State, action: int, choices: int) -> Fraction | float:
        return state[action][0]  # type: ignore[no-any-return]


def read_lists(tree: State, evaluate: Evaluation | None, against_chance: bool) -> NestedLists:
    if against_chance and any(_pairs_in(tree)):
        return ChanceLists(tree, evaluate)
    if has_odds(tree):
        raise SpiderError(
            "only expectimax takes (probability, subtree) pairs: write two leaves as a list"
        )
    return NestedLists(tree, evaluate)


def is_nested(source: object) -> bool:
    return isinstance(source, list | tuple) and not hasattr(source, "initial")


def has_odds(source: object) -> bool:
    """Whether these are nested lists with a pair that can hardly be two leaves."""
    return is_nested(source) and any(0 < first < 1 for first, _ in _pairs_in(source))


def _is_pair(node: object) -> bool:
    return isinstance(node, tuple) and len(node) == 2 and is_number(node[0])


def _pairs_in(tree: State) -> Iterator[Any]:
    """Every tuple below the root that could be a probability and a subtree."""
    return filter(_is_pair, _below(tree))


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
