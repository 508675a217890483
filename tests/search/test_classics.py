"""What the ready-made problems and the game have in common."""

import pickle
from xml.etree import ElementTree

import pytest

from spider_widget import SpiderError, search
from spider_widget.draw.trees.contents import state_lines
from spider_widget.search import Graph, Grid, SlidingPuzzle, TicTacToe

ROADS = {"S": {"<A>": 2, "G": 9}, "<A>": {"S": 2, "G": 4}}
# Each with the cost of its cheapest win.
PROBLEMS = {
    "graph": (Graph(ROADS, "S", "G"), 6),
    "graph with a lambda": (Graph(ROADS, "S", "G", lambda node: 2 * (node != "G")), 6),
    "graph of numbers": (
        Graph({0: [1, 2], 2: [3]}, 0, [3], places={n: (n, n % 2) for n in range(4)}),
        2,
    ),
    "grid": (Grid("S9G\n.0."), 3),
    "2 by 2": (SlidingPuzzle([1, 3, 2, 0]), 2),
    "2 by 3": (SlidingPuzzle([[1, 4, 2], [3, 5, 0]]), 3),
}
each_problem = pytest.mark.parametrize(("problem", "cost"), PROBLEMS.values(), ids=PROBLEMS)
CHEAPEST = search.uniform_cost, search.astar, search.ida_star
OTHERS = search.bfs, search.dfs, search.iterative_deepening, search.greedy, search.beam, search.mcts


def texts(picture):
    return [each.text for each in ElementTree.fromstring(picture).findall(".//{*}text")]


@each_problem
def test_every_search_wins_and_its_result_can_be_pickled_and_drawn(problem, cost):
    for algorithm in CHEAPEST + OTHERS:
        result = pickle.loads(pickle.dumps(algorithm(pickle.loads(pickle.dumps(problem)))))
        state, paid = problem.initial, 0
        for move in result.moves:
            after = problem.result(state, move)
            state, paid = after, problem.path_cost(paid, state, move, after)
        assert problem.goal_test(state)
        assert state == problem.goal
        assert paid == cost or algorithm in OTHERS
        assert texts(result.svg(step=1, max_nodes=20))


@each_problem
def test_the_state_graph_finds_no_fault_with_h(problem, cost):
    assert search.state_graph(problem).distance(problem.initial) == cost
    assert search.find_overestimate(problem.h, problem) is None
    assert search.find_overestimate(lambda state: problem.h(state) + 1, problem)


def own_a_star(problem):
    frontier, expanded = [(0, problem.initial, [])], set()
    while frontier:
        frontier.sort(key=lambda node: node[0] + problem.h(node[1]))
        g, state, line = frontier.pop(0)
        if problem.is_goal(state):
            return line
        if state not in expanded:
            expanded.add(state)
            for move in problem.actions(state):
                after = problem.result(state, move)
                frontier.append((g + problem.action_cost(state, move, after), after, [*line, move]))
    return None


@each_problem
def test_a_students_search_is_traced(problem, cost):
    result = search.traced(own_a_star, problem)
    assert (result.cost, result.complaint) == (cost, None)


@pytest.mark.parametrize("source", [*(each for each, _ in PROBLEMS.values()), TicTacToe()])
def test_a_move_that_is_not_offered_is_refused(source):
    for move in "nowhere", -1, ["up"]:
        with pytest.raises(SpiderError, match="is not among the actions of"):
            source.result(source.initial, move)


def test_the_game_is_searched_traced_and_pickled():
    def value(game, state):
        if game.is_terminal(state):
            return game.utility(state, "MAX")
        values = [value(game, game.result(state, move)) for move in game.actions(state)]
        return max(values) if game.to_move(state) == "MAX" else min(values)

    game = pickle.loads(pickle.dumps(TicTacToe("XX. OO. X..")))
    for algorithm in search.minimax, search.expectimax, search.expectiminimax, search.mcts:
        assert algorithm(game).moves[0] == 5
    assert search.traced(value, game, game.initial, against="minimax").complaint is None


def test_each_draws_itself_in_a_notebook():
    def shown(source):
        return texts(source._repr_mimebundle_()["image/svg+xml"])

    assert {"S", "<A>", "G", "2", "9", "4"} <= {*shown(PROBLEMS["graph"][0])}
    assert "h is 0" in shown(PROBLEMS["graph"][0])
    assert "the straight line" in " ".join(shown(PROBLEMS["graph of numbers"][0]))
    assert {"S", "G", "9", "0"} <= {*shown(PROBLEMS["grid"][0])}
    assert shown(PROBLEMS["2 by 3"][0]) == ["Start", *"14235", "Goal", *"12345"]
    assert shown(TicTacToe("X.. .O. ..X")) == ["O to move", *"X123O567X"]


@pytest.mark.parametrize("rows", range(2, 8))
@pytest.mark.parametrize("columns", range(2, 8))
def test_a_tree_draws_a_puzzle_of_any_size_as_its_board(rows, columns):
    tiles = [[row * columns + column for column in range(columns)] for row in range(rows)]
    puzzle = SlidingPuzzle(tiles)
    lines, is_board = state_lines(puzzle.result(puzzle.initial, "right"))
    tiles[0][:2] = 1, "·"
    assert is_board
    assert [line.split() for line in lines] == [[str(tile) for tile in row] for row in tiles]
