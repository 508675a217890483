"""What `traced` draws is what the programs themselves log, at every line that logs."""

from enum import Enum
from itertools import pairwise
from random import Random

import pytest
from logged_games import ON_GAMES, ON_LISTS
from logged_searches import RECORDS, SEARCHES

from spider_widget.search import traced

Town = Enum("Town", list("ABCDEFGH"))
# All but the pairs are one object for each state, however the state is reached.
STATES = {
    "letters": lambda number: "ABCDEFGHIJKLMNOPQRSTUVWXYZ"[number],
    "numbers": lambda number: number,
    "pairs": lambda number: (number // 3, number % 3),
    "members": lambda number: Town(number + 1),
}


class Map:
    """Random one-way roads, with cycles. A road to a letter is named after it."""

    def __init__(self, seed, kind):
        random, self.state = Random(seed), STATES[kind]
        self.numbers = {self.state(number): number for number in range(8)}
        self.names = [self.state(n) if kind == "letters" else f"to{n}" for n in range(8)]
        self.roads = [
            {
                self.names[end]: random.randint(1, 4)
                for end in random.sample(ends, random.randint(1, 3))
            }
            for ends in ([end for end in range(8) if end != start] for start in range(8))
        ]
        self.initial = self.state(0)
        self.moves_in = str.split

    def actions(self, state):
        return list(self.roads[self.numbers[state]])

    def result(self, state, move):
        return self.state(self.names.index(move))

    def action_cost(self, state, move, end):
        return self.roads[self.numbers[state]][move]

    def is_goal(self, state):
        return self.numbers[state] == 7


class Race:
    """A token moves down a track, so lines meet again. The last digit of a number is the turn."""

    def __init__(self, seed, kind):
        random = Random(seed)
        self.state = {
            "numbers": int,
            "pairs": lambda n: divmod(n, 2),
            "letters": STATES["letters"],
        }[kind]
        self.numbers = {self.state(number): number for number in range(20)}
        self.worths = [random.randint(-3, 3) for _ in range(10)]
        self.strides = [random.sample([1, 2, 3], random.randint(2, 3)) for _ in range(10)]
        self.initial = self.state(0)

    def to_move(self, state):
        return "MIN" if self.numbers[state] % 2 else "MAX"

    def actions(self, state):
        return list(self.strides[self.numbers[state] // 2])

    def result(self, state, stride):
        return self.state((self.numbers[state] ^ 1) + 2 * stride)

    def is_terminal(self, state):
        return self.numbers[state] >= 8

    def utility(self, state, player):
        return self.worths[self.numbers[state] // 2] * (1 if player == "MAX" else -1)


def random_lists(random, depth=3):
    """With few values, so that leaves are often equal to each other, to α and to a depth."""
    return [
        random_lists(random, depth - 1)
        if depth > 1 and random.random() < 0.8
        else random.randint(0, 3)
        for _ in range(random.randint(1, 3))
    ]


class Picture:
    """A trace as it is drawn, beside the log of the same run."""

    def __init__(self, function, source, **options):
        RECORDS.clear()
        self.result = traced(function, source, **options)
        self.tree, self.records = self.result._repr_tree_(), list(RECORDS)
        self.steps = list(self.tree.steps)
        self.logging = [
            number
            for number, step in enumerate(self.steps[:-1])
            if step.code and step.code.lines[step.code.running].strip().startswith("log(")
        ]

    def line_to(self, index):
        line = []
        for parent, child in zip(path := self.tree.path_to(index), path[1:], strict=False):
            siblings = [i for i, node in enumerate(self.tree.nodes) if node.parent == parent]
            line.append(self.tree.nodes[child].move or str(siblings.index(child)))
        return line[bool(line and line[0].startswith("round")) :]

    def marked(self, step, *marks):
        nodes = enumerate(self.tree.nodes)
        return sorted(self.line_to(i) for i, node in nodes if node.mark_at(step) in marks)

    def check_variables(self):
        assert len(self.logging) == len(self.records) > 0
        for number, record in zip(self.logging, self.records, strict=True):
            step = self.steps[number]
            shown = {variable.name: variable.text for variable in step.code.variables}
            own = {
                n: v for n, v in record.items() if n not in ("at", "expands", "waiting", "let_go")
            }
            for name, value in own.items():
                if name in shown and " of " in shown[name]:  # a list whose items are shown in rows
                    assert shown[name] == f"list of {len(value)}"
                elif len(repr(value)) < 30:
                    assert shown[name] == repr(value)
            if "at" in record:
                assert self.line_to(step.focus) == record["at"]
                labels = self.tree.nodes[step.focus].labels_at(number)
                numbers = {n: v for n, v in own.items() if isinstance(v, int | float)}
                assert {name: labels.get(name) for name in numbers} == numbers


def name_of(function):
    return getattr(function, "__name__", type(function).__name__)


def test_there_are_enough_programs():
    assert len(SEARCHES + ON_GAMES + ON_LISTS) >= 30


@pytest.mark.parametrize("kind", STATES)
@pytest.mark.parametrize("function", SEARCHES, ids=name_of)
def test_a_search_is_drawn_as_it_logs_itself(function, kind):
    for seed in range(8):
        picture = Picture(function, Map(seed, kind), limit=14)
        picture.check_variables()
        records = list(zip(picture.logging, picture.records, strict=True))
        logged = [list(record["expands"]) for _, record in records if "expands" in record]
        trace = picture.result.trace
        assert [node.solution() for _, mark, node in trace if mark == "expanded"] == logged[:14]
        # Only a walk keeps nothing that shows which of two equal states it is at.
        assert "not known" not in repr(picture.result) or "walk" in name_of(function)
        for step, record in records:
            if "waiting" in record:
                waiting = sorted(map(list, record["waiting"]))
                assert picture.marked(step, "frontier") == waiting, (seed, step)
                if not picture.tree.rounds:
                    assert not any(
                        way in waiting for way in picture.marked(step, "pruned", "repeated")
                    )
        for (_, record), (step, _) in pairwise(records):
            dropped = picture.marked(step, "pruned", "repeated")
            assert all(way in dropped for way in record.get("let_go", ())), seed


def check_game(function, game):
    picture = Picture(function, game)
    picture.check_variables()
    visited = {tuple(record["at"]) for record in picture.records} | {()}
    last = picture.tree.last_step
    assert set(map(tuple, picture.marked(last, "expanded"))) == visited
    assert picture.marked(last, "unvisited") == []
    RECORDS.clear()
    assert picture.result.answer == function(game)


@pytest.mark.parametrize("function", ON_LISTS, ids=name_of)
def test_a_search_of_nested_lists_is_drawn_as_it_logs_itself(function):
    for seed in range(20):
        check_game(function, random_lists(Random(seed)))


@pytest.mark.parametrize("kind", ["letters", "numbers", "pairs"])
@pytest.mark.parametrize("function", ON_GAMES, ids=name_of)
def test_a_search_of_a_game_is_drawn_as_it_logs_itself(function, kind):
    for seed in range(6):
        check_game(function, Race(seed, kind))
