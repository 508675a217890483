"""A key is what the search did, and what a student finds from the question alone."""

import json
from fractions import Fraction
from functools import partial
from itertools import pairwise
from random import Random

import pytest
from printed_ink import Ink
from printed_sheets import (
    marked,
    nodes_below,
    number,
    read_game,
    read_problem,
    solve_frontier,
    solve_game,
)

from spider_widget import SpiderError, search
from spider_widget.search import worksheet

alpha_beta = partial(search.minimax, alpha_beta=True)
FRONTIER_SEARCHES = {
    each.__name__: each
    for each in (
        *(search.bfs, search.dfs, search.uniform_cost, search.greedy, search.astar),
        *(search.iterative_deepening, search.ida_star),
    )
} | {"beam": partial(search.beam, width=2)}
every_search = pytest.mark.parametrize("run", FRONTIER_SEARCHES.values(), ids=FRONTIER_SEARCHES)


def ragged(random, depth=3, *, has_chance=False, is_root=True):
    """Few numbers, so that there are many ties."""
    if not depth or (not is_root and random.random() < 0.15):
        return random.randint(-2, 4)
    below = partial(ragged, random, depth - 1, has_chance=has_chance, is_root=False)
    if has_chance and random.random() < 0.4:
        odds = random.choice([(0.1, 0.9), (0.2, 0.3, 0.5), (Fraction(1, 3), Fraction(2, 3))])
        return tuple((p, below()) for p in odds)
    return [below() for _ in range(random.randint(1, 3))]


def some_graph(random):
    """With ties, one-way edges, an h that is not consistent, and sometimes no way to the goal."""
    names = list("SABCDEG")
    edges = {
        name: {end: random.randint(1, 4) for end in random.sample(names, 3) if end != name}
        for name in names
    }
    if random.random() < 0.5:
        edges = {name: dict(sorted(ends.items())) for name, ends in edges.items()}
    h = {name: random.randint(0, 5) for name in names} | {"G": 0}
    return search.Graph(edges, "S", "G", h=h)


def some_grid(random):
    cells = ["S", "G", *random.choices("....##30", k=14)]
    random.shuffle(cells)
    return search.Grid(["".join(cells[at : at + 4]) for at in range(0, 16, 4)])


class Numbers:
    """A problem of a user's own, without end, whose states are no names."""

    def __init__(self, random):
        self.initial, self.goal = (1, 0), random.randint(4, 9)

    def actions(self, state):
        return ["double", "less"] if state[0] > 1 else ["double"]

    def result(self, state, action):
        return (state[0] * 2 if action == "double" else state[0] - 1), 0

    def action_cost(self, state, action, after):
        return 1.5 if action == "double" else 1

    def is_goal(self, state):
        return state[0] == self.goal

    def h(self, state):
        return abs(state[0] - self.goal) / 4


def some_puzzle(random):
    puzzle = search.SlidingPuzzle(range(9))
    state = puzzle.initial
    for _ in range(3):
        state = puzzle.result(state, random.choice(puzzle.actions(state)))
    return search.SlidingPuzzle(state)


def check_game(result, paper="A4"):
    sheet = worksheet(result, paper=paper)
    answers, key = sheet.answers, Ink(sheet.svg(key=True))
    assert json.loads(json.dumps(answers, allow_nan=False)) == answers
    assert solve_game(Ink(sheet.svg())) == answers
    assert float(answers["value"]) == pytest.approx(float(result.value))
    if answers["best"]:
        assert key.written_in(key.boxes_of("Best child")[0]) == answers["best"]
    kinds = [kind for kind in ("values", "alpha", "beta") if kind in answers]
    for node in nodes_below(read_game(key)):
        written = [marked(number(text)) for text in map(key.written_in, node.boxes) if text]
        assert written == [answers[kind][node.name] for kind in kinds if node.name in answers[kind]]
    if "cut" in answers:
        assert key.written_in(*key.boxes_of("Cut off")) == (", ".join(answers["cut"]) or "none")
        assert len(key.lines(r"M[\d. ]+l6 6.*")) == len(answers["cut"])
    return answers


def check_frontier(result, problem, paper="A4"):
    sheet = worksheet(result, paper=paper)
    answers, question, key = sheet.answers, Ink(sheet.svg()), Ink(sheet.svg(key=True))
    assert json.loads(json.dumps(answers, allow_nan=False)) == answers
    assert solve_frontier(question) == answers
    assert [text for text in map(key.written_in, key.boxes_of("Order")) if text] == answers["order"]
    assert key.written_in(*key.boxes_of("Path")) == " → ".join(answers["path"] or ["none"])

    printed = read_problem(question)

    def names_along(moves):
        state, names = problem.initial, [printed.start]
        for move in moves:
            names.append(printed.successors[names[-1]][list(problem.actions(state)).index(move)][0])
            state = problem.result(state, move)
        return names

    expanded = [node for _, mark, node in result.trace if mark == "expanded"]
    assert answers["order"] == [names_along(node.solution())[-1] for node in expanded]
    assert answers["path"] == (None if result.moves is None else names_along(result.moves))
    assert answers["cost"] == pytest.approx(result.cost)
    return printed, answers


@pytest.mark.parametrize("run", [search.minimax, alpha_beta, search.expectiminimax])
def test_the_key_of_nested_lists_is_their_rows(run):
    for seed in range(25):
        result = run(ragged(Random(seed), has_chance=run is search.expectiminimax))
        answers = check_game(result, ["A4", "Letter"][seed % 2])
        returns = {row["node"]: row for row in result.rows if row["action"] == "return"}
        assert answers["values"] == pytest.approx({n: row["value"] for n, row in returns.items()})
        if result.moves:
            assert answers["best"] == next(
                r["node"] for r in result.rows if r["path"] == result.moves[:1]
            )
        if run is alpha_beta:
            for bound in "alpha", "beta":
                assert answers[bound] == {n: marked(row[bound]) for n, row in returns.items()}
            assert answers["cut"] == [name for row in result.rows for name in row["cut"]]


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize(
    "run",
    [
        lambda: alpha_beta(search.random_tree("x", 3, 3)),
        lambda: alpha_beta(search.random_tree("x", 2, 4, point="deep cut")),
        lambda: alpha_beta(search.random_tree("x", 2, 5)),
        lambda: alpha_beta([[float("inf"), 2], [float("-inf"), 0.5], 1 / 3]),
        lambda: alpha_beta([[1, 9], [[4, 5], [6]]], depth=2, evaluate=max),
        lambda: search.expectimax(search.random_tree("x", 3, 3)),
        lambda: search.expectiminimax(search.random_tree("x", 2, 3, chance=True)),
        lambda: search.minimax(search.TicTacToe("XOX OO. .X."), graph=True),
        lambda: alpha_beta(search.TicTacToe("XOX OO. .X.")),
        lambda: alpha_beta(search.TicTacToe("XOX .O. .X.")),
        lambda: alpha_beta(
            game := search.TicTacToe("XOX .O. ..."), depth=2, evaluate=game.evaluate
        ),
        lambda: search.expectimax(search.puzzles["gamble"]),
        lambda: alpha_beta(search.puzzles["gamble"], graph=False),
    ],
)
def test_the_usual_games_fit_and_can_be_solved(run, paper):
    check_game(run(), paper)


@every_search
@pytest.mark.parametrize("make", [some_graph, some_grid, Numbers, some_puzzle])
def test_the_key_of_a_frontier_search_is_its_trace(make, run):
    for seed in range(6):
        problem = make(Random(seed))
        options = [{"limit": 12}, {"limit": 6, "graph": False}, {"limit": 3}][seed % 3]
        if make in (some_graph, some_grid) and not seed % 3:
            options = {}
        check_frontier(run(problem, **options), problem, ["A4", "Letter"][seed % 2])


def test_a_state_that_is_reached_again_more_cheaply_is_listed_again():
    edges = {"S": {"A": 2, "B": 5}, "A": {"B": 2}, "B": {"G": 4}}
    graph = search.Graph(edges, "S", "G", h={"S": 0, "A": 6, "B": 0, "G": 0})
    _, answers = check_frontier(search.astar(graph), graph)
    assert answers == {"order": [*"SBAB"], "path": [*"SABG"], "cost": 8}


def test_a_large_map_has_as_many_boxes_as_fit_however_near_the_goal_is():
    def boxes(column):
        grid = search.Grid(["S".ljust(column, ".") + "G".ljust(16 - column, "."), *["." * 16] * 15])
        check_frontier(search.bfs(grid), grid)
        question = Ink(worksheet(search.bfs(grid)).svg())
        assert "A cell is named" in question.words
        return len(question.boxes_of("Order"))

    assert boxes(1) == boxes(7) > 35


def test_a_start_that_is_the_goal_expands_nothing():
    for problem in search.Graph({"S": ["A"]}, "S", "S"), search.SlidingPuzzle(range(9)):
        _, answers = check_frontier(search.bfs(problem), problem)
        assert answers == {"order": [], "path": ["S"], "cost": 0}


SMALL_PUZZLES = [name for name in search.puzzles if name not in ("long-haul", "labyrinth")]


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize("run", [search.astar, search.greedy, search.bfs])
def test_spiders_small_puzzles_fit_and_can_be_solved(run, paper):
    for name in SMALL_PUZZLES:
        if (name, run) == ("crossroads", search.bfs):  # 73 expansions, of 94 states
            continue
        problem = search.Problem(search.puzzles[name])
        check_frontier(run(problem), problem, paper)


@every_search
def test_the_first_expansions_of_a_large_puzzle_fit(run):
    for name in "long-haul", "labyrinth":
        problem = search.Problem(search.puzzles[name])
        check_frontier(run(problem, limit=8), problem)


def test_straight_lines_are_rounded_only_as_far_as_the_order_stays():
    places = {"S": (0, 0), "A": (100.06, 100), "B": (100.08, -100), "G": (300, 0)}
    graph = search.Graph(
        {"S": {"A": 150, "B": 150}, "A": {"G": 230}, "B": {"G": 230}}, "S", "G", places=places
    )
    printed, answers = check_frontier(search.greedy(graph), graph)
    assert answers["order"] == ["S", "B"] and printed.h["B"] == Fraction("223.5")


def test_a_subclass_with_other_moves_is_not_set_on_its_map():
    class OneWay(search.Grid):
        def actions(self, state):
            return [move for move in super().actions(state) if move != "left"]

    class Backwards(search.Grid):
        def actions(self, state):
            return super().actions(state)[::-1]

    for kind, words in (OneWay, "lists its successors"), (Backwards, "right, left, down, up"):
        grid = kind("...\n.S.\n..G")
        check_frontier(search.bfs(grid), grid)
        assert words in Ink(worksheet(search.bfs(grid)).svg()).words


def test_a_tie_that_only_floats_break_is_refused():
    edges = {"S": {"A": 0.1, "B": 0.15}, "A": {"C": 0.2}, "B": {"D": 0.15}, "C": ["G"], "D": ["G"]}
    with pytest.raises(SpiderError, match="floats break no tie"):
        worksheet(search.uniform_cost(search.Graph(edges, "S", "G")))
    with pytest.raises(SpiderError, match="rounding of floats"):
        worksheet(alpha_beta([[0.3], [0.1 + 0.2, 5]]))
    gamble = (0.1, 3), (0.9, 0)
    with pytest.raises(SpiderError, match="rounding of floats"):
        worksheet(search.expectiminimax([0.3, gamble]))
    assert check_game(search.expectiminimax([gamble, 0.3]))["best"] == "B"


def test_the_question_on_a_game_is_the_same_whatever_is_cut():
    def without_leaves(tree):
        svg = worksheet(alpha_beta(tree)).svg()
        ink = Ink(svg)
        places = [(round(each.x), round(each.y), each.size) for each in ink.texts]
        return len(svg), ink.words, ink.frames, places, [data for data, _, _ in ink.paths]

    def tree(random):
        return [[[random.randint(1, 9) for _ in "abc"] for _ in "ab"] for _ in "abc"]

    trees = [tree(Random(seed)) for seed in range(15)]
    assert len({alpha_beta(each).evaluated for each in trees}) > 4
    assert all(without_leaves(each) == without_leaves(trees[0]) for each in trees)


@pytest.mark.parametrize("make", [some_graph, some_grid])
def test_a_map_and_its_boxes_are_the_same_whatever_is_expanded(make):
    def below_the_print(result):
        ink = Ink(worksheet(result).svg())
        return [each.text for each in ink.figure], [round(f.bottom - f.top) for f in ink.frames]

    counts = set()
    for seed in range(8):
        results = [run(make(Random(seed))) for run in (search.bfs, search.dfs, search.uniform_cost)]
        assert all(below_the_print(each) == below_the_print(results[0]) for each in results)
        counts.add(len({each.expanded for each in results}))
    assert max(counts) > 1


@pytest.mark.parametrize("run", [search.astar, search.greedy, search.bfs, search.dfs])
def test_the_states_that_list_successors_are_not_those_that_were_expanded(run):
    problems = [
        search.Problem(search.puzzles[name]) for name in ("trap", "crossroads", "long-haul")
    ]
    problems += [make(Random(seed)) for make in (some_puzzle, Numbers) for seed in range(5)]
    for problem in problems:
        question = Ink((sheet := worksheet(run(problem, limit=10))).svg())
        printed = read_problem(question)
        named = {end for moves in printed.successors.values() for end, _ in moves}
        is_whole = named <= printed.successors.keys() | printed.goals
        assert is_whole or set(sheet.answers["order"]) < set(printed.successors)


def test_the_names_do_not_spell_out_the_order():
    order = worksheet(search.bfs(search.Problem(search.puzzles["no-peeking"]))).answers["order"]
    rises = sum(a < b for a, b in pairwise(order[1:]))
    assert len(order) / 4 < rises < len(order) * 3 / 4
