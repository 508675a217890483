"""A traced function has the very objects that it would have had, and does the same with them."""

from collections import defaultdict, deque, namedtuple
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from functools import cache, partial, wraps
from types import SimpleNamespace

import numpy as np
import pytest

from spider_widget.search import traced


class Tagged(defaultdict):
    def __init__(self, number):
        self[number], self.tag = True, number


class Slots:
    __slots__ = ("number",)

    def __init__(self, number):
        self.number = number


class Touchy:
    def __init__(self, number):
        self.number = number

    def __str__(self):
        return "step"

    def __repr__(self):
        raise RuntimeError("no text")

    def __getattr__(self, name):
        raise AttributeError(name)


Frozen = dataclass(frozen=True)(type("Frozen", (), {"__annotations__": {"number": int}}))
Member = Enum("Member", list("abcdef"), start=0)
KINDS = [
    *(int, float, str, Fraction, Tagged, Slots, Touchy, Frozen, Member),
    *(namedtuple("Pair", "number"), lambda n: [n], lambda n: {"n": n}, lambda n: np.array([n, n])),
    *(
        lambda n: bytes([n]),
        lambda n: frozenset({n}),
        lambda n: (n,),
        lambda n: [False, True, 2, 3, 4, 5][n],
    ),
]


class Stairs:
    """Its states are told apart by identity alone, so no copy or stand-in would do."""

    def __init__(self, kind):
        self.states = [kind(number) for number in range(6)]
        self.initial, self.goal = self.states[0], self.states[5]

    def height(self, state):
        return [each is state for each in self.states].index(True)

    def actions(self, state):
        return [step for step in (1, 2, -1) if 0 <= self.height(state) + step <= 5]

    def result(self, state, step):
        return self.states[self.height(state) + step]

    def is_goal(self, state):
        return state is self.goal


def by_identity(problem):
    frontier, seen = deque([(problem.initial, [])]), {id(problem.initial)}
    while frontier:
        state, line = frontier.popleft()
        assert type(problem) is Stairs and any(state is each for each in problem.states)
        if state is problem.goal:
            return line
        for move in problem.actions(state):
            if id(child := problem.result(state, move)) not in seen:
                seen.add(id(child))
                frontier.append((child, [*line, move]))
    return None


def from_the_goal(problem):
    state, line = problem.goal, []
    while state is not problem.initial:
        state = problem.result(state, problem.actions(state)[-1])
        line.append(1)
    return line


def climb(problem):
    state = problem.initial
    while not problem.is_goal(state):
        state = max((problem.result(state, m) for m in problem.actions(state)), key=problem.height)
    return state


@pytest.mark.parametrize("kind", KINDS)
def test_states_of_any_class_give_the_same_answer(kind):
    problem = Stairs(kind)
    for function, expanded in (by_identity, 5), (from_the_goal, 5):
        result = traced(function, problem)
        assert (result.moves, result.complaint) == (function(problem), None)
        assert (result.expanded, "broke off" in repr(result)) == (expanded, False)
        assert "<svg" in result.svg(step=8)
    result = traced(climb, problem)
    assert (result.answer is problem.goal, result.complaint) == (True, None)


def decorated(function):
    @wraps(function)
    def wrapper(*arguments):
        return function(*arguments)

    return wrapper


def generating(function):
    def generate(state):
        yield from function(state)

    return generate


@pytest.mark.parametrize("wrap", [cache, partial, decorated, generating])
def test_members_of_any_kind_are_seen_every_time_and_left_as_they_were(wrap):
    def bfs(problem):
        frontier = [(problem.initial, [])]
        for state, line in frontier:
            if problem.is_goal(state):
                return line
            frontier += [(problem.result(state, m), [*line, m]) for m in problem.actions(state)]
        return None

    stairs = Stairs(int)
    result = stairs.result if wrap is generating else wrap(stairs.result)
    members = {
        "initial": 0,
        "actions": wrap(stairs.actions),
        "result": result,
        "is_goal": stairs.is_goal,
    }
    problem, plain = SimpleNamespace(**members), traced(bfs, stairs)
    for _ in range(2):
        result = traced(bfs, problem)
        assert (result.moves, result.expanded, result.generated) == (
            plain.moves,
            plain.expanded,
            plain.generated,
        )
        assert vars(problem) == members


def test_what_a_function_prints_and_changes_is_as_without(capsys):
    def noisy(tree):
        print("x" * 5_000)
        tree.append(type(tree[0]) is list)
        return 1

    tree = [[1, 2]]
    traced(noisy, tree, against=None)
    assert (tree, len(capsys.readouterr().out)) == ([[1, 2], True], 5_001)
