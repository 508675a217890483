from math import inf

import pytest
from search_oracle import distances

from spider_widget import Game, Position, SpiderError, search
from spider_widget.search import Problem, puzzles

from support import SMALL_GAMES, replay, small_position

OPTIMAL = [search.bfs, search.iterative_deepening, search.astar, search.ida_star]
COMPLETE = [*OPTIMAL, search.dfs, search.greedy, search.mcts]
ALL = [*COMPLETE, search.beam]
INFORMED = [search.greedy, search.astar, search.ida_star, search.beam, search.mcts]


def marked(result, wanted):
    lines = [node.solution() for _, mark, node in result.trace if mark == wanted]
    return [" ".join(map(str, line)) for line in lines]


@pytest.mark.parametrize("case", SMALL_GAMES, ids=lambda case: case["name"])
def test_optimal_searches_find_the_recorded_fewest_moves(case):
    for rule, key in (False, "fewest_moves"), (True, "fewest_moves_with_deal_on_empty"):
        start = Position.from_text(case["text"], deal_on_empty=rule)
        for algorithm in OPTIMAL:
            for graph in [True, False] if case[key] else [True]:
                moves = algorithm(Problem(start), graph=graph).moves
                assert (moves and len(moves)) == case[key]


def test_every_search_agrees_with_brute_force():
    outcomes = set()
    for seed in range(150):
        start = small_position(seed, most_cards=7)
        fewest = distances(start)[start]
        outcomes.add(fewest < inf)
        for algorithm in COMPLETE:
            result = algorithm(Problem(start))
            assert result.stopped == ("won" if fewest < inf else "exhausted")
            assert result.moves is None if fewest == inf else replay(start, result.moves).is_won
            if algorithm in OPTIMAL and fewest < inf:
                assert len(result.moves) == fewest
    assert outcomes == {True, False}


def test_the_order_of_expansion_is_the_documented_one():
    problem = Problem(Position.from_text("ranks: 3\na: 3S AS\nb: 3H AH\nc: 2H 2S"))
    assert marked(search.bfs(problem, limit=4), "expanded") == ["", "ac1", "bc1", "ac1 ca2"]
    assert marked(search.dfs(problem, limit=3), "expanded") == ["", "ac1", "ac1 ca2"]
    deepening = search.iterative_deepening(problem, limit=4)
    assert marked(deepening, "expanded") == ["", "", "ac1", "bc1"]


@pytest.mark.parametrize("algorithm", [a for a in ALL if a is not search.mcts])
@pytest.mark.parametrize("graph", [True, False])
def test_the_counts_are_calls_of_actions_and_result(algorithm, graph):
    calls = []

    class Counting(Problem):
        def actions(self, state):
            calls.append("actions")
            return super().actions(state)

        def result(self, state, action):
            calls.append("result")
            return super().result(state, action)

    result = algorithm(Counting(puzzles["trap"]), graph=graph, limit=200)
    assert result.expanded == calls.count("actions") == len(marked(result, "expanded"))
    assert result.generated == calls.count("result")


@pytest.mark.parametrize("algorithm", ALL)
def test_the_limit_is_exact(algorithm):
    problem = Problem(puzzles["crossroads"])
    whole = algorithm(problem)
    assert algorithm(problem, limit=whole.expanded).moves == whole.moves
    short = algorithm(problem, limit=whole.expanded - 1)
    assert (short.stopped, short.moves, short.expanded) == ("limit", None, whole.expanded - 1)
    assert algorithm(Problem(Game(4, 1).position), limit=20).stopped == "limit"


@pytest.mark.parametrize("algorithm", ALL)
def test_a_won_game_needs_no_moves(algorithm):
    result = algorithm(Problem(Position.from_text("ranks: 2\na: 2S\nb: AS").after("ba")))
    assert (result.moves, result.stopped, result.expanded) == ([], "won", 0)


def test_tree_search_circles_until_the_default_limit():
    result = search.dfs(Problem(puzzles["merry-go-round"]), graph=False)
    assert (result.stopped, result.expanded) == ("limit", 10_000)
    assert "left out" in result.svg()


def test_a_search_that_pruned_claims_no_proof():
    problem = Problem(puzzles["trap"])
    astray = search.beam(problem, lambda position: len(position.stock), width=1)
    assert (astray.stopped, astray.moves) == ("gave up", None)
    assert search.ida_star(problem, lambda p: inf if p.stock == () else 0).stopped == "gave up"
    assert len(search.beam(problem, width=100).moves) == 8


@pytest.mark.parametrize("algorithm", [search.astar, search.ida_star])
def test_an_admissible_but_inconsistent_heuristic_still_gives_a_shortest_win(algorithm):
    start = puzzles["crossroads"]
    exact = distances(start)
    for every in 2, 3, 5:
        patchy = {p: exact[p] if i % every else 0 for i, p in enumerate(sorted(exact))}
        assert len(algorithm(Problem(start), patchy.get).moves) == exact[start]


@pytest.mark.parametrize("algorithm", INFORMED)
def test_a_heuristic_may_take_a_position_or_a_node(algorithm):
    problem = Problem(puzzles["false-friend"])
    of_position = algorithm(problem, lambda position: sum(map(len, position.columns)))
    of_node = algorithm(problem, lambda node: sum(map(len, node.state.columns)))
    assert marked(of_position, "expanded") == marked(of_node, "expanded")
    with pytest.raises(AttributeError, match="colums"):
        algorithm(problem, lambda position: position.colums)


def test_a_subclass_can_change_the_costs():
    class DearSingles(Problem):
        def action_cost(self, state1, action, state2):
            return 5 if action.count == 1 else 1

    def cost(algorithm):
        moves = algorithm(DearSingles(puzzles["crossroads"])).moves
        return sum(5 if move.count == 1 else 1 for move in moves)

    assert cost(search.astar) == cost(search.ida_star) < cost(search.bfs)


def test_mcts_follows_its_seed_and_visits_add_up():
    problem = Problem(puzzles["long-haul"])
    first, again, other = (search.mcts(problem, seed=seed) for seed in (0, 0, 1))
    assert first.moves == again.moves != other.moves
    nodes = first._repr_tree_().nodes
    visits = [node.labels.get("visits", 0) for node in nodes if node.parent == 0]
    assert nodes[0].labels["visits"] == first.expanded == sum(visits)


@pytest.mark.parametrize("algorithm", ALL)
def test_the_tree_tells_the_same_story_as_the_result(algorithm):
    result = algorithm(Problem(puzzles["crossroads"]))
    tree = result._repr_tree_()
    line, index = [], tree.line_end
    while index:
        line.append(tree.nodes[index].move)
        index = tree.nodes[index].parent
    assert line[::-1][-len(result.moves) :] == list(map(str, result.moves))
    for index, node in enumerate(tree.nodes[1:], 1):
        assert node.parent < index
        assert [step for step, _ in node.changes] == sorted(step for step, _ in node.changes)
        assert node.same_as is None or tree.nodes[node.same_as].position == node.position
    assert result._repr_svg_() == result.trace._repr_svg_() != result.svg(step=1)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda _: Problem(Game(1, 1)), "game.position"),
        (lambda _: Problem(Game(1, 1).position.masked()), "sample"),
        (lambda problem: search.bfs(problem.initial), r"Problem\(position\)"),
        (lambda problem: search.dfs(problem, graph="no"), "True or False"),
        (lambda problem: search.bfs(problem, limit=None), "limit must be"),
        (lambda problem: search.astar(problem, 0), "h must be a function"),
        (lambda problem: search.greedy(problem, lambda _: None), "must return a number"),
        (lambda problem: search.ida_star(problem, lambda _: float("nan")), "must return a number"),
        (lambda problem: search.beam(problem, width=0), "width must be"),
        (lambda problem: search.mcts(problem, exploration=-1), "exploration must be"),
        (lambda problem: search.mcts(problem, rollout=1.5), "rollout must be"),
        (lambda problem: search.mcts(problem, seed="x"), "seed must be"),
        (lambda problem: search.bfs(problem).svg(step=-1), "step must be"),
        (lambda problem: search.missing_links(problem), "expected a Position"),
    ],
)
def test_wrong_arguments_are_named(call, message):
    with pytest.raises(SpiderError, match=message):
        call(Problem(puzzles["trap"]))
