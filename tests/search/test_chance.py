"""Games with an opponent and chance, held to plain recursion."""

import json
import pickle
from collections import Counter
from fractions import Fraction
from math import inf
from random import Random
from statistics import mean

import pytest
from dice_games import FIGURE, Race, RandomDice, State, chance_lists, game_value, list_value
from textbook import TWO_PLY, Route, TicTacToe, random_lists

from spider_widget import SpiderError, search
from spider_widget.search import expectimax, expectiminimax, mcts, minimax, traced


def kinds(result):
    return [node.kind for node in result._repr_tree_().nodes]


def changed(game, **members):
    vars(game).update(members)
    return game


def test_the_books_figure():
    result = expectiminimax(FIGURE)
    assert (result.value, result.moves, result.plans) == (3, [0], [([0], 3), ([1], -1)])
    inner = [node for node in result._repr_tree_().nodes if node.kind != "plain"]
    assert [(n.state, n.kind, n.probability, n.labels["value"]) for n in inner] == [
        ("A", "max", None, 3),
        *[("B", "chance", None, 3), ("D", "min", 0.5, 2), ("E", "min", 0.5, 4)],
        *[("C", "chance", None, -1), ("F", "min", 0.5, 0), ("G", "min", 0.5, -2)],
    ]
    assert sum(bool(step.question) for step in result._repr_tree_().steps) == 14
    assert pickle.loads(pickle.dumps(result)).svg() == result.svg()


def test_lists_have_their_value_at_every_depth():
    def size(tree):
        return len(str(tree)) % 7

    for seed in range(300):
        tree = chance_lists(Random(seed), 5)
        assert expectiminimax(tree).value == list_value(tree)
        floats = chance_lists(Random(seed), 5, float)
        assert expectiminimax(floats).value == pytest.approx(list_value(tree))
        for depth in range(4):
            result = expectiminimax(tree, depth=depth, evaluate=size)
            assert result.value == list_value(tree, True, depth, size)


def test_without_chance_it_is_minimax_and_without_an_opponent_expectimax():
    for game in *(random_lists(Random(seed), 4) for seed in range(30)), TicTacToe(0, 4, 1):
        ours, plain = expectiminimax(game), minimax(game)
        assert (ours.plans, ours.moves, ours.evaluated) == (
            plain.plans,
            plain.moves,
            plain.evaluated,
        )
    gamble = expectiminimax(search.puzzles["gamble"])
    assert (gamble.value, gamble.moves) == (
        Fraction(2, 3),
        expectimax(search.puzzles["gamble"]).moves,
    )
    assert "the chance of winning is 2/3" in repr(gamble)


@pytest.mark.parametrize("start", ["cast", None])
def test_games_have_their_value_at_every_depth(start):
    def worth(state):
        return Random(str(state)).randint(-9, 9)

    for game in (RandomDice(seed, start) for seed in range(60)):
        for depth in None, 0, 1, 2, 3:
            plain = game, -1 if depth is None else depth, worth
            options = {"depth": depth, "evaluate": worth, "order": lambda _, moves: moves[::-1]}
            assert expectiminimax(game, **options).value == game_value(*plain)
        exact_mean = lambda values: Fraction(sum(values), len(values))  # noqa: E731
        assert expectimax(game).value == game_value(game, other=exact_mean)


@pytest.mark.parametrize("chance", [(1, 2), None])
def test_remembering_changes_no_value(chance):
    game = Race(4, chance)
    tree, graph = expectiminimax(game), expectiminimax(game, graph=True)
    assert tree.value == graph.value == pytest.approx(game_value(game))
    assert graph.expanded < tree.expanded
    assert (kinds(graph)[0], bool(graph.moves)) == (("max", True) if chance else ("chance", False))


def test_an_outcome_may_be_the_state_that_it_was():
    game = RandomDice(3)
    game.outcome = lambda state, chance: state if chance == "x" else state._replace(line="rolled")
    assert expectiminimax(game, graph=True).value == game_value(game)


def test_six_faces_add_up_as_floats():
    result = expectiminimax(Race(30, None, faces=6), depth=2, evaluate=lambda state: state.line[0])
    assert result.value == pytest.approx(161 / 36)  # the mean of the higher of two dice


def test_a_games_own_evaluation_is_used_if_it_names_the_player():
    def lead(state, player):
        return state.line[player] - state.line[1 - player]

    game = changed(Race(), evaluate=lead)
    assert expectiminimax(game, depth=3).value == game_value(game, 3, lambda state: lead(state, 0))
    with pytest.raises(SpiderError, match="pass evaluate"):
        expectiminimax(changed(Race(), evaluate=lambda state: 0), depth=3)


def test_a_list_of_pairs_is_chance_and_a_list_of_lists_is_a_choice():
    assert expectiminimax([list(chance) for chance in FIGURE]).value == 3
    assert expectiminimax([[0.5, [2, 4]], [0.5, [7, 4]]]).value == 0.5


def test_among_tuples_alone_minimax_and_mcts_take_odds_of_0_and_1_for_leaves():
    assert minimax(((1, 5), (0, 9))).moves == mcts(((1, 5), (0, 9))).moves == [0, 0]


@pytest.mark.parametrize("algorithm", [expectiminimax, mcts])
@pytest.mark.parametrize(
    ("game", "cause"),
    [
        ([((0.5, 1), (0.4, 2))], r"add up to 1, but these are 0.5, 0.4 \(in all 0.9\)"),
        ([((0.333333, 1),) * 3], r"in all 0.999999\)"),
        ([((1.5, 1), (-0.5, 2), (0.5, 0), (-0.5, 0))], "0 or more"),
        ([([0.5, [2, 4]], [0.5, [7, 4]])], "not of pairs"),
        ([((0.5, [2, 4]), [0.5, [7, 4]])], "not of pairs"),
        ([((0.5, (2, 4, 6)), (0.5, 1))], "not of pairs"),
        ([(0.5, [2, 4]), 3], "stands by itself"),
        ([((0.5, []), (0.5, 1))], "empty list"),
        (changed(Race(), probability=lambda _: 0.1), r"chances at State\(.*in all 0.6"),
        (changed(Race(), probability=str), "probability must return a number"),
        (changed(Race(), probability=lambda state, chance: 1), r"not take \(chance\)"),
        (changed(Race(), probability=None), "has chances, but lacks probability"),
        (changed(Race(), chances=lambda _: None), "chances must return a list"),
        (changed(Race(), outcome=lambda state, chance: None), "outcome must return"),
        (changed(Race(), is_chance=len), "has is_chance, which this search does not read"),
    ],
)
def test_what_is_wrong_with_the_chance_is_named(algorithm, game, cause):
    with pytest.raises(SpiderError, match=cause):
        algorithm(game)


def test_an_outcome_may_not_change_its_state():
    def outcome(state, chance):
        state.line.append(chance)
        return state._replace(chance=chance)

    game = changed(Race(), initial=State(0, [0, 0], None), outcome=outcome)
    with pytest.raises(SpiderError, match="outcome has changed the state"):
        expectiminimax(game)


def test_a_start_that_waits_for_its_roll_unseen_gets_advice():
    game = changed(Race(), initial=(0, 0, None), is_terminal=lambda _: False, to_move=len)
    with pytest.raises(AttributeError) as error:
        expectiminimax(game)
    assert "game.outcome(game.initial" in error.value.__notes__[0]


def test_a_win_and_a_loss_that_are_infinite_have_no_mean():
    with pytest.raises(SpiderError, match="no mean"):
        expectiminimax([((0.5, inf), (0.5, -inf)), 1])


@pytest.mark.parametrize("game", [FIGURE, [((1, [2, 4]),)], [([0.5, 2], [0.5, 4])], Race()])
def test_minimax_names_the_search_that_takes_chance(game):
    with pytest.raises(SpiderError, match="use expectiminimax"):
        minimax(game)


def test_a_search_of_a_problem_takes_no_chances():
    with pytest.raises(SpiderError, match="expectiminimax takes"):
        search.bfs(changed(Route(), chances=len, outcome=len, probability=len))


def test_mcts_comes_to_the_move_of_expectiminimax():
    games = [chance_lists(Random(seed), 4) for seed in range(60)]
    games += [RandomDice(seed, length=4) for seed in range(20)]
    tried = 0
    for game in games:
        exact = expectiminimax(game)
        worths = sorted(value for _, value in exact.plans)
        if exact.moves and len(worths) > 1 and worths[-1] - worths[-2] >= 1:
            assert mcts(game).moves[0] == exact.moves[0]
            tried += 1
    assert tried >= 20


def test_mcts_lets_the_opponent_choose_below_chance():
    # A random or a helpful MIN would make the first move the better one.
    trap = [((0.5, [0, 9, 9]), (0.5, ((0.5, [1, 9, 9]), (0.5, [0, 8])))), ((0.9, 2), (0.1, [3, 4]))]
    for seed in range(5):
        result = mcts(trap, seed=seed)
        assert (result.moves, result.value) == ([1], pytest.approx(2.1, abs=0.1))


@pytest.mark.parametrize(
    "gamble",
    [
        [3, ((0.5, 10), (0.5, 0))],
        [1.5, ((0.1, 100), (0.9, 0))],
        [((0.9, [20, 20]), (0.1, [30, 30])), ((0.9, [1, 1]), (0.1, [400, 400]))],
    ],
)
def test_mcts_returns_to_a_good_gamble_that_began_badly(gamble):
    assert [mcts(gamble, seed=seed).moves for seed in range(10)] == [[1]] * 10


def test_rollouts_draw_by_the_odds():
    tree = [[((0.9, 0), (0.1, 1))]]
    assert mean(mcts(tree, iterations=1, seed=s).value for s in range(400)) == pytest.approx(
        0.1, abs=0.05
    )


@pytest.mark.parametrize("game", [TWO_PLY, FIGURE])
def test_mcts_letters_lists_as_the_other_searches_do(game):
    grown, whole = (
        r._repr_tree_().nodes for r in (mcts(game, exploration=9), expectiminimax(game))
    )

    def edges(nodes):
        return Counter((nodes[n.parent or 0].state, n.move, n.state, n.probability) for n in nodes)

    assert edges(grown) == edges(whole)


@pytest.mark.parametrize("source", [FIGURE, Race(), Route(), search.puzzles["gamble"]])
def test_the_rows_of_mcts_are_its_pictures_figures(source):
    result = mcts(source, iterations=30, **({"rollout": 1} if isinstance(source, Route) else {}))
    tree, rows = result._repr_tree_(), result.rows
    assert json.loads(json.dumps(rows)) == rows
    assert {tuple(row) for row in rows} == {tuple(rows[0])}
    assert [row["action"] for row in rows[:5]] == [
        "begin",
        "select",
        "expand",
        "simulate",
        "back up",
    ]
    for number, (row, step) in enumerate(zip(rows, tree.steps, strict=True)):
        figures = {"visits": row["visits"], "mean": row["mean"], "UCB": row["ucb"]}
        shown = {name: round(each, 2) for name, each in figures.items() if each is not None}
        assert shown == tree.nodes[step.focus].labels_at(number) or row["action"] == "goal"
        assert sum(row["root_visits"].values()) == number // 4
    if source is FIGURE:
        rewards = [
            row["reward"] for row in rows if row["action"] == "back up" and row["path"][0] == 0
        ]
        assert (mean(rewards), len(rewards)) == (result.value, rows[-1]["root_visits"]["B"])


def test_a_traced_function_on_lists_is_held_to_the_right_value():
    def alone(tree):
        if isinstance(tree, tuple):
            return sum(p * alone(child) for p, child in tree)
        return max(map(alone, tree)) if isinstance(tree, list) else tree

    right = traced(list_value, FIGURE)
    assert "it returned 3; that is the expectiminimax value; 7 expanded" in repr(right)
    assert {row["node"] for row in right.rows} == {
        row["node"] for row in expectiminimax(FIGURE).rows
    }
    assert kinds(right) == kinds(expectiminimax(FIGURE))
    assert "that is the expectimax value" in repr(traced(alone, FIGURE))
    assert kinds(traced(alone, FIGURE)) == kinds(expectimax(FIGURE))
    neither = traced(list_value, FIGURE, depth=2, evaluate=len)
    assert "the expectiminimax value is 3, and the expectimax value is 5.5" in repr(neither)
    assert (neither.complaint, "min" in kinds(neither)) == (None, False)
    for tree in (chance_lists(Random(seed), 4) for seed in range(25)):
        for function in list_value, alone:
            complaint = traced(function, tree, against="expectiminimax").complaint
            assert (complaint is None) == (function(tree) == list_value(tree))


@pytest.mark.parametrize("start", ["cast", None])
def test_a_traced_function_on_a_game_draws_the_librarys_tree(start):
    def edges(result):
        return [(n.parent, n.move, n.kind, n.probability) for n in result._repr_tree_().nodes]

    for game in (RandomDice(seed, start, length=4) for seed in range(15)):
        own, ours = traced(game_value, game, against="expectiminimax"), expectiminimax(game)
        assert (own.complaint, own.value, own.evaluated) == (None, ours.value, ours.evaluated)
        assert (own.expanded, edges(own)) == (ours.expanded, edges(ours))
        hopeful = traced(game_value, game, other=max, against="expectiminimax")
        assert (hopeful.complaint is None) == (hopeful.answer == ours.value)


def rolls_in_place(game, state, player=0):
    """It begins with a move, and gives `outcome` the last outcome, as aima-python does."""
    values = []
    for move in game.actions(state):
        after = game.result(state, move)
        values.append(game.utility(after, player) if game.is_terminal(after) else 0)
        for chance in () if game.is_terminal(after) else game.chances(after):
            after = game.outcome(after, chance)
            values[-1] += game.probability(chance) * rolls_in_place(game, after)
    return max(values) if state.to_move == player else min(values)


def test_a_roll_in_the_place_of_the_last_is_drawn_beside_it():
    own, ours = traced(lambda g: rolls_in_place(g, g.initial), Race(3)), expectiminimax(Race(3))
    assert "that is the expectiminimax value" in repr(own)
    assert (own.expanded, Counter(kinds(own))) == (ours.expanded, Counter(kinds(ours)))


def test_a_function_that_begins_elsewhere_is_compared_with_nothing():
    def rolls_first(game):
        starts = {roll: game.outcome(game.initial, roll) for roll in game.chances(game.initial)}
        return sum(game.probability(r) * rolls_in_place(game, start) for r, start in starts.items())

    result = traced(rolls_first, Race(3), against="expectiminimax")
    assert (result.complaint, "since it began with chance" in repr(result)) == (None, True)
    assert "that is the expectiminimax value" in repr(traced(rolls_first, Race(3, None)))
