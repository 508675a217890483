"""A problem or a game is read as it was meant, or refused."""

import copy
import threading
from collections import defaultdict, deque
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import count, pairwise, product
from types import SimpleNamespace

import numpy as np
import pytest
from textbook import MAP, STRAIGHT, Route, TicTacToe

from spider_widget import SpiderError, search

SEARCHES = [
    *(search.bfs, search.dfs, search.iterative_deepening, search.uniform_cost, search.greedy),
    *(search.astar, search.ida_star, search.beam, search.state_graph, search.mcts),
]
GAME_SEARCHES = [
    *(search.minimax, partial(search.minimax, alpha_beta=True), search.expectimax),
    *(partial(search.minimax, graph=True), partial(search.mcts, iterations=30)),
]


class Plain:
    def __init__(self, cells):
        self.cells = cells


class Slotted:
    __slots__ = ("cells", "memo")

    def __init__(self, cells):
        self.cells = cells


class Hashed(Plain):
    def __eq__(self, other):
        return self.cells == other.cells

    def __hash__(self):
        return hash(tuple(self.cells))


@dataclass
class Fields:
    cells: list
    memo: object = None


class Locked(Plain):
    """It can't be pickled or copied deeply."""

    def __init__(self, cells):
        self.cells, self.lock, self.rule = cells, threading.Lock(), lambda: 0


def attribute(state):
    return state.cells


# How to make a state of three cells, and how to find the cells in it.
KINDS = {
    "list": (list, lambda state: state),
    "deque": (lambda cells: Plain(deque(cells)), attribute),
    "bytearray": (bytearray, lambda state: state),
    "array": (np.array, lambda state: state),
    "dict": (lambda cells: dict(enumerate(cells)), lambda state: state),
    "list in a tuple": (lambda cells: (0, cells), lambda state: state[1]),
    "list in a dict": (lambda cells: {"rows": [cells]}, lambda state: state["rows"][0]),
    "array in an object": (lambda cells: Plain(np.array(cells)), attribute),
    "dict in an object": (lambda cells: Plain(dict(enumerate(cells))), attribute),
    **{kind.__name__: (kind, attribute) for kind in (Plain, Slotted, Hashed, Fields, Locked)},
}


class Digits:
    """Write three digits, each 1 or 2. The goal is 2 2 2."""

    def __init__(self, make, cells, spoil=None, spoilt_at=0):
        self.make, self.cells, self.spoil, self.spoilt_at = make, cells, spoil, spoilt_at
        self.initial = make([0, 0, 0])

    def digits(self, state):
        return [int(self.cells(state)[i]) for i in range(3) if self.cells(state)[i]]

    def actions(self, state):
        return [1, 2] if len(self.digits(state)) < 3 else []

    def result(self, state, digit):
        digits = self.digits(state)
        if self.spoil and len(digits) == self.spoilt_at:
            self.cells(state)[len(digits)] = digit
            return self.spoil(state)
        return self.make([*digits, digit, 0, 0][:3])

    def is_goal(self, state):
        return self.digits(state) == [2, 2, 2]

    def h(self, state):
        return 0


class DigitsGame(Digits):
    def to_move(self, state):
        return len(self.digits(state)) % 2

    def is_terminal(self, state):
        return len(self.digits(state)) == 3

    def utility(self, state, player):
        return sum(self.digits(state)) * (-1 if player else 1)


CASES = [*product(SEARCHES, [Digits]), *product(GAME_SEARCHES, [DigitsGame])]


def plain_answer(algorithm, rules):
    return repr(algorithm(rules(tuple, lambda state: state)))


@pytest.mark.parametrize("kind", KINDS)
def test_a_change_in_place_is_refused_at_any_depth_and_a_copy_is_not(kind):
    for algorithm, rules in CASES:
        assert repr(algorithm(rules(*KINDS[kind]))) == plain_answer(algorithm, rules)
        for spoil, depth in product([lambda state: state, copy.copy], range(3)):
            with pytest.raises(SpiderError, match="changed the state that it was given"):
                algorithm(rules(*KINDS[kind], spoil, depth))


def test_a_change_that_only_a_rollout_reaches_is_refused():
    for rules in Digits, DigitsGame:
        with pytest.raises(SpiderError, match="changed the state"):
            search.mcts(rules(Plain, attribute, copy.copy, 2), iterations=1)


@pytest.mark.parametrize("spoilt", range(4))
def test_a_change_that_begins_late_in_a_long_search_is_refused(spoilt):
    def result(state, move):
        if state.cells[0] > 3_000 and move == spoilt:
            state.cells[0] = 0
        return Plain([next(numbers)])

    numbers = count(1)
    tree = SimpleNamespace(initial=Plain([0]), actions=lambda _: range(4), result=result)
    tree.is_goal = lambda state: False
    with pytest.raises(SpiderError, match=f"in the move {spoilt}"):
        search.bfs(tree)


def test_a_change_that_looks_like_a_cache_is_refused_if_it_changes_the_moves():
    class Marks(TicTacToe):
        def result(self, state, move):
            state.marks[move] = state.to_move
            return SimpleNamespace(to_move="XO"[state.to_move == "X"], marks=state.marks)

    game = Marks()
    game.initial = SimpleNamespace(to_move="X", marks={})
    with pytest.raises(SpiderError, match="changed the state that it was given, in the move 0"):
        search.minimax(game)


class Lazy(Plain):
    @cached_property
    def total(self):
        return sum(self.cells)


SHARED = {}


def with_memo(kind, memo):
    def make(cells):
        state = kind(cells)
        state.memo = memo()
        return state

    return make


CACHES = {
    "property": (Lazy, lambda state, move: state.total),
    "slot": (Slotted, lambda state, move: setattr(state, "memo", 1)),
    "field": (Fields, lambda state, move: setattr(state, "memo", [1])),
    "none": (with_memo(Plain, lambda: None), lambda state, move: setattr(state, "memo", [1])),
    "by move": (with_memo(Plain, dict), lambda state, move: state.memo.setdefault(move, 1)),
    "shared": (
        with_memo(Plain, lambda: SHARED),
        lambda state, _: state.memo.setdefault(sum(state.cells)),
    ),
    "default": (with_memo(Plain, lambda: defaultdict(int)), lambda state, move: state.memo[move]),
    "not compared": (
        with_memo(Hashed, int),
        lambda state, _: setattr(state, "memo", state.memo + 1),
    ),
}


@pytest.mark.parametrize("cache", CACHES)
def test_a_state_may_fill_a_cache(cache):
    make, fill = CACHES[cache]
    for algorithm, rules in CASES:

        class Caching(rules):
            def result(self, state, move):
                fill(state, move)
                return super().result(state, move)

        SHARED.clear()
        assert repr(algorithm(Caching(make, attribute))) == plain_answer(algorithm, rules)


@pytest.mark.parametrize("in_class", [False, True])
@pytest.mark.parametrize("summary", [tuple, list, sum])
def test_a_board_that_is_kept_in_the_problem_is_refused(in_class, summary):
    for algorithm, rules in CASES:

        class OwnBoard(rules):
            board = []  # noqa: RUF012

            def digits(self, state):
                return self.board

            def result(self, state, digit):
                self.board.append(digit)
                return summary(self.board)

        problem = OwnBoard(summary, None)
        if not in_class:
            problem.board = []
        with pytest.raises(SpiderError, match="changed the OwnBoard itself"):
            algorithm(problem)


def test_a_board_in_the_problem_is_refused_though_its_states_are_tuples():
    class Lights:
        initial = 0, 0, 0

        def __init__(self):
            self.lights = [0, 0, 0]

        def actions(self, state):
            return [0, 1, 2]

        def result(self, state, light):
            self.lights[light] = 1
            return tuple(self.lights)

        def is_goal(self, state):
            return state == (0, 1, 0)

    with pytest.raises(SpiderError, match="changed the Lights itself, in the move 0"):
        search.bfs(Lights())


def test_a_problem_may_count_its_calls_and_sees_no_others():
    class Counting(Digits):
        listed = made = 0

        def actions(self, state):
            self.listed += 1
            return super().actions(state)

        def result(self, state, digit):
            self.made += 1
            child = super().result(state, digit)
            child.problem = self
            return child

    for kind in Plain, Hashed:
        result = search.bfs(problem := Counting(kind, attribute))
        assert (result.expanded, result.generated) == (problem.listed, problem.made) == (14, 14)


def test_states_may_be_shared_and_a_move_may_stay_where_it_is():
    rooms = [Plain([]) for _ in range(3000)]  # linked too deeply to be pickled
    for room, following in pairwise(rooms):
        room.cells += [room, following]
    for start in 0, 2990:
        corridor = SimpleNamespace(initial=rooms[start], actions=lambda room: [0, 1])
        corridor.result = lambda room, door: room.cells[door]
        corridor.is_goal = lambda room: room is rooms[-1]
        assert search.bfs(corridor).cost == 2999 - start


class Roads:
    initial = "Arad"
    actions, result = Route.actions, Route.result
    roads = MAP

    def is_goal(self, town):
        return town == "Bucharest"


class Priced(Roads):
    """As the book's base class, which prices every move at 1."""

    def path_cost(self, c, state1, action, state2):
        return c + 1

    def h(self, node):
        return 0


def having(base, **members):
    return type("Mine", (base,), members)()


def miles(self, town, road, end):
    return MAP[town][end]


@pytest.mark.parametrize("base", [Roads, Priced])
@pytest.mark.parametrize("name", ["action_cost", "step_cost", "cost"])
def test_costs_and_heuristics_are_read_under_their_other_names(base, name):
    problem = having(base, **{name: miles}, heuristic=lambda self, town: STRAIGHT[town])
    for algorithm in SEARCHES:
        assert repr(algorithm(problem)) == repr(algorithm(Route()))


def test_a_helper_of_the_books_method_is_left_to_it():
    class Doubled(Roads):
        def action_cost(self, town, road, end):
            return 2 * self.cost(town, end)

    assert search.uniform_cost(having(Doubled, cost=lambda _, a, b: MAP[a][b])).cost == 836


@pytest.mark.parametrize(
    ("base", "name", "member"),
    [
        *product([Roads, Priced], ["cost", "step_cost"], [lambda self, town, road: 5]),
        *product([Roads, Priced], ["getCostOfActions", "get_cost", "stepCost", "chances"], [miles]),
        *product([Roads], ["cost", "costs", "action_cost"], [MAP]),
        (Priced, "heuristic", lambda self, town, goal: 0),
        (Roads, "action_cost", lambda self, town, road: 5),
    ],
)
def test_a_member_that_is_not_read_is_named(base, name, member):
    with pytest.raises(SpiderError, match=f"Mine has {name},"):
        search.astar(having(base, **{name: member}))


@pytest.mark.parametrize("algorithm", GAME_SEARCHES)
@pytest.mark.parametrize(
    "name", ["chances", "probability", "chance_outcomes", "outcomes", "reward"]
)
def test_chance_and_rewards_in_a_game_are_named(algorithm, name):
    with pytest.raises(SpiderError, match=f"Mine has {name},"):
        algorithm(having(TicTacToe, **{name: miles}))


def test_a_state_that_can_be_a_chance_node_is_refused_only_if_it_is():
    def game(cells):
        kind = type("State", (Plain,), {"is_chance_node": lambda state: state.cells == cells})
        return DigitsGame(kind, attribute)

    assert search.minimax(game(None)).value == 5
    with pytest.raises(SpiderError, match="is_chance_node"):
        search.minimax(game([2, 1, 0]))


@pytest.mark.parametrize(
    ("algorithm", "names"),
    [
        (search.bfs, ["getStartState", "getSuccessors", "isGoalState"]),
        (search.minimax, ["is_over", "make_move", "possible_moves", "scoring"]),
    ],
)
def test_the_shapes_of_other_libraries_are_named(algorithm, names):
    with pytest.raises(SpiderError, match="lacks initial.*don't read " + ".*".join(names)):
        algorithm(having(object, **dict.fromkeys(names, miles)))
