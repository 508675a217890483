"""A problem with the numbers that a sheet prints, and the parts of it that a sheet may show."""

from collections.abc import Hashable, Iterable, Iterator
from fractions import Fraction
from math import ceil
from random import Random
from typing import Any, Final, NamedTuple

from ..nodes import Node
from ..states import Action, State, state_key
from ..steps.log import Setup
from .exact import Number, exact, exact_text

MOST_STATES: Final = 150
LONGEST_NUMBER: Final = 7

Ways = dict[int, tuple[int | None, Action]]  # each state's parent, and the move from there


class Successor(NamedTuple):
    target: int
    cost: Number
    action: Action


class PrintedProblem:
    """Its states are the places of the real ones in `states`. Long numbers keep some `digits`."""

    initial = 0

    def __init__(self, setup: Setup, digits: int) -> None:
        self._problem, self._h, self._digits = setup.source, setup.h, digits
        self.has_h = setup.h is not None
        self.states: list[State] = []
        self._places: dict[Hashable, int] = {}
        self._successors: dict[int, list[Successor]] = {}
        self.place_of(self._problem.initial)

    def place_of(self, state: State) -> int:
        place = self._places.setdefault(state_key(state), len(self.states))
        if place == len(self.states):
            self.states.append(state)
        return place

    def actions(self, place: int) -> list[Successor]:
        """A goal has none, since no search expands it."""
        if place not in self._successors:
            node = Node(self.states[place])
            moves = [] if self.is_goal(place) else self._problem.actions(node.state)
            self._successors[place] = [
                Successor(self.place_of(child.state), self.rounded(child.path_cost), child.action)
                for child in (self._problem.child(node, move) for move in moves)
            ]
        return self._successors[place]

    def result(self, place: int, move: Successor) -> int:
        return move.target

    def action_cost(self, place: int, move: Successor, target: int) -> Number:
        return move.cost

    def is_goal(self, place: int) -> bool:
        return bool(self._problem.is_goal(self.states[place]))

    def h(self, place: int) -> Number:
        return self.rounded(self._h(Node(self.states[place])) if self._h else 0)

    def estimate(self, place: int) -> str:
        return f"h={exact_text(self.h(place))}" if self.has_h else ""

    def rounded(self, value: Any) -> Number:
        number = exact(value)
        if number is not None and len(exact_text(number)) <= LONGEST_NUMBER:
            return number
        return Fraction(f"{float(value):.{self._digits}g}")

    def beyond(self, places: Iterable[int]) -> set[int]:
        """The successors of some states."""
        return {move.target for place in sorted(places) for move in self.actions(place)}

    def ways(self, opened: set[int]) -> Ways:
        """The states that these lead to, breadth first, each with the first way to it."""
        ways: Ways = {0: (None, "")}
        for place in (waiting := [0]):
            for target, _, action in self.actions(place) if place in opened else ():
                if target not in ways:
                    ways[target] = place, action
                    waiting.append(target)
        return ways


def disguises(problem: PrintedProblem, expanded: set[int]) -> Iterator[set[int]]:
    """Sets of states whose successors a sheet might list, those that tell the least first.

    They are the whole problem; all states to an even depth; and all that were generated, with a
    random half of those just beyond. The expanded ones alone would be the answer.
    """
    layers, seen = [{0}], {0}
    while layers[-1] and len(seen) <= MOST_STATES:
        layers.append(problem.beyond(layers[-1]) - seen)
        seen |= layers[-1]
    if not layers[-1]:
        yield seen
    opened: set[int] = set()
    for layer in layers[:-2]:
        opened |= layer
        if expanded <= opened and not all(map(problem.is_goal, opened - expanded)):
            yield opened
            break
    generated = {0} | problem.beyond(expanded)
    if len(generated) <= MOST_STATES:
        yield _with_half_more(problem, generated)


def thin_disguises(problem: PrintedProblem, expanded: set[int]) -> Iterator[set[int]]:
    """For a page that has room for no other: the frontier, or else a random half of it."""
    generated = {0} | problem.beyond(expanded)
    if len(generated) <= MOST_STATES:
        yield generated
        yield _with_half_more(problem, expanded | {0})


def _with_half_more(problem: PrintedProblem, opened: set[int]) -> set[int]:
    further = sorted(
        place for place in problem.beyond(opened) - opened if not problem.is_goal(place)
    )
    return opened | set(Random(len(opened)).sample(further, ceil(len(further) / 2)))
