"""What each step says and shows is what the search had done by then."""

import random
from math import inf, log, sqrt

import pytest
from textbook import TWO_PLY, Route, TicTacToe, negamax, random_lists

from spider_widget import search
from spider_widget.draw.trees.tree import MOST_WAITING
from spider_widget.search import Problem, puzzles

WITH_A_FRONTIER = [
    *(search.bfs, search.dfs, search.iterative_deepening, search.uniform_cost),
    *(search.greedy, search.astar, search.ida_star, search.beam),
]


def mark_at(node, step):
    return [None, *(mark for at, mark in node.changes if at <= step)][-1]


def test_alpha_beta_takes_one_step_at_a_time():
    tree = search.minimax(TWO_PLY, alpha_beta=True)._repr_tree_()
    assert [step.sentence for step in tree.steps[8:14]] == [
        "MAX can have 3 at A, so α rises to 3.",
        "Enter C, where MIN chooses, with α = 3 and β = ∞.",
        "Read the leaf 2.",
        "MIN can hold the value to 2 at C, so β falls to 2.",
        "α = 3 ≥ β = 2, so the other two children can't matter.",
        "Return 2 from C: after a cut, it is known to be worth at most that.",
    ]
    root, c = tree.nodes[0], tree.nodes[5]
    assert [root.labels_at(step).get("α") for step in (0, 7, 8)] == [None, -inf, 3]
    assert [c.labels_at(step) for step in (10, 12)] == [{"α": 3, "β": inf}, {"α": 3, "β": 2}]
    assert c.labels_at(13)["value"] == "≤ 2"
    assert [node.state for node in tree.nodes if mark_at(node, 12) == "pruned"] == [4, 6]
    question = tree.steps[11].question
    assert (tree.nodes[question.node].state, question.is_cut) == (4, True)
    assert tree.steps[4].question.is_cut is False


def test_the_first_sentence_names_the_only_node():
    problem = Problem(puzzles["trap"])
    plain, deepening = (f(problem)._repr_tree_() for f in (search.bfs, search.iterative_deepening))
    assert plain.steps[0].sentence == "The search begins. Its only node so far is the start."
    assert deepening.steps[0].sentence.startswith("A round begins (depth ≤ 0). Its only node")


def test_the_steps_of_alpha_beta_are_true_on_random_trees():
    for seed in range(100):
        lists, read = random_lists(random.Random(seed), 3), []
        negamax(lists, read)
        plain, tree = (search.minimax(lists, alpha_beta=on)._repr_tree_() for on in (False, True))
        assert tree.structure == plain.structure is not None
        assert [node.state for node in tree.nodes] == [node.state for node in plain.nodes]
        steps = list(tree.steps)
        assert [tree.nodes[s.focus].state for s in steps if s.sentence.startswith("Read")] == read
        for number, step in enumerate(steps):
            node = tree.nodes[step.focus]
            if step.sentence.startswith("Enter") and step.focus:
                assert node.labels_at(number) == tree.nodes[node.parent].labels_at(number)
            if question := step.question:
                coming = mark_at(tree.nodes[question.node], number + 1)
                assert coming == ("pruned" if question.is_cut else "expanded")
                assert mark_at(tree.nodes[question.node], number) == "unvisited"
        for node, exact in zip(tree.nodes, plain.nodes, strict=True):
            if (shown := node.labels.get("value")) is not None:
                sign, _, bound = str(shown).rpartition(" ")
                gap = exact.labels["value"] - int(bound)
                assert {"": gap == 0, "≤": gap <= 0, "≥": gap >= 0}[sign]


def bounds_of_the_lesson(node, seen, alpha=-inf, beta=inf, is_max=True):
    """Alpha-beta as lesson 5 has it. It notes α and β at each cut and each return."""
    if not isinstance(node, list):
        return node
    values = []
    for child in node:
        if alpha >= beta:
            seen.append((alpha, beta))
            break
        values.append(bounds_of_the_lesson(child, seen, alpha, beta, not is_max))
        alpha, beta = (max(alpha, *values), beta) if is_max else (alpha, min(beta, *values))
    seen.append((alpha, beta))
    return max(values) if is_max else min(values)


def test_alpha_and_beta_meet_at_a_cut_as_in_the_lesson():
    for seed in range(100):
        lists, seen = random_lists(random.Random(seed), 3), []
        bounds_of_the_lesson(lists, seen)
        tree = search.minimax(lists, alpha_beta=True)._repr_tree_()
        shown = [
            tree.nodes[step.focus].labels_at(number)
            for number, step in enumerate(tree.steps)
            if step.sentence.startswith(("Return", "α"))
        ]
        assert [(labels["α"], labels["β"]) for labels in shown] == seen


def test_each_round_of_ida_star_shows_the_figures_of_its_root():
    tree = search.ida_star(Route())._repr_tree_()
    assert [tree.nodes[root].labels for root in tree.rounds] == [{"g": 0, "h": 366, "f": 366}] * 6


@pytest.mark.parametrize(("leaves", "means"), [([1, 0], [0, 1]), ([1, -1], [-1, 1])])
def test_mins_rewards_are_on_the_scale_of_the_leaves(leaves, means):
    nodes = search.mcts([leaves], iterations=9)._repr_tree_().nodes
    assert [node.labels["mean"] for node in nodes[2:]] == means


@pytest.mark.parametrize("name", ["gamble", "safe-or-likely", "no-peeking"])
def test_spiders_minimax_and_alpha_beta_draw_one_tree(name):
    plain, pruned = (search.minimax(puzzles[name], alpha_beta=on) for on in (False, True))
    assert plain._repr_tree_().structure == pruned._repr_tree_().structure is not None
    for result in plain, pruned, search.expectimax(puzzles[name]):
        tree = result._repr_tree_()
        assert tree.steps[-1].counts == {"expanded": result.expanded, "evaluated": result.evaluated}
        dead = [node for node in tree.nodes if mark_at(node, inf) == "dead"]
        assert not any(node.position.legal_moves() for node in dead)


@pytest.mark.parametrize("algorithm", WITH_A_FRONTIER)
@pytest.mark.parametrize(
    "problem", [Route(), Problem(puzzles["false-friend"])], ids=["map", "cards"]
)
def test_the_frontier_is_taken_in_the_order_shown(algorithm, problem):
    result = algorithm(problem)
    tree = result._repr_tree_()
    steps = list(tree.steps)
    assert steps == [tree.steps[number] for number in reversed(range(len(steps)))][::-1]
    assert steps[-1].counts == {"expanded": result.expanded, "generated": result.generated}
    taken = {step.focus: number for number, step in enumerate(steps)}
    for number, step in list(enumerate(steps))[:60]:
        waiting = {i for i, node in enumerate(tree.nodes) if mark_at(node, number) == "frontier"}
        rows = [row.node for row in step.frontier]
        assert set(rows) <= waiting
        assert (step.waiting, len(rows)) == (len(waiting), min(len(waiting), MOST_WAITING))
        if algorithm is not search.beam or number < len(steps) - 2:  # its goal may jump the queue
            rows = [row for row in rows if algorithm is not search.beam or row != tree.line_end]
            turns = [taken[row] for row in rows if row in taken]
            assert turns == sorted(turns)
        if step.question:
            assert step.question.node == steps[number + 1].focus


def test_the_frontier_of_a_star_has_the_books_numbers():
    steps = search.astar(Route())._repr_tree_().steps
    assert [(row.name, row.labels) for row in steps[2].frontier[:2]] == [
        ("Rimnicu", {"g": 220, "h": 193, "f": 413}),
        ("Fagaras", {"g": 239, "h": 176, "f": 415}),
    ]
    assert (
        steps[2].question.reason == "The answer was Rimnicu: it has the lowest f, 220 + 193 = 413."
    )
    for step, miles in (4, [450]), (5, [418]):
        assert [r.labels["g"] for r in steps[step].frontier if r.name == "Bucharest"] == miles


def test_mcts_shows_the_numbers_of_each_step():
    result = search.mcts(Problem(puzzles["long-haul"]), rollout=2, exploration=1, iterations=40)
    tree, rewards = result._repr_tree_(), {}
    assert (result.stopped, len(tree.steps)) == ("limit", 161)
    for start in range(1, 161, 4):
        select, expand, simulate, back_up = tree.steps[start : start + 4]
        verbs = [step.sentence.split()[0] for step in (select, expand, simulate, back_up)]
        assert verbs == ["Select", "Expand", "Simulate", "Back"]
        for index, node in enumerate(tree.nodes):
            labels, own = node.labels_at(start), rewards.get(index, [])
            assert labels.get("visits", 0) == len(own)
            if own and "UCB" in labels:
                mean, bonus = sum(own) / len(own), sqrt(log(len(rewards[node.parent])) / len(own))
                assert (labels["mean"], labels["UCB"]) == pytest.approx(
                    (mean, mean + bonus), abs=0.006
                )
        for index in select.path[1:]:
            siblings = [n for n in tree.nodes if n.parent == tree.nodes[index].parent]
            best = max(node.labels_at(start).get("UCB", -inf) for node in siblings)
            assert tree.nodes[index].labels_at(start)["UCB"] == best
        if question := tree.steps[start - 1].question:  # none where the labels would mislead
            assert question.node == select.focus
        for index in back_up.path:
            rewards.setdefault(index, []).append(simulate.rollout.reward)
    assert tree.steps[-1].counts["expanded"] == result.expanded


def test_the_rollout_of_a_game_can_be_replayed():
    game = TicTacToe()
    tree = search.mcts(game, iterations=20)._repr_tree_()
    for step in tree.steps[3::4]:
        state = tree.nodes[step.focus].state
        for move in step.rollout.moves:
            state = game.result(state, int(move))
        assert (state, game.utility(state, "X")) == (step.rollout.end, step.rollout.reward)


def selected_by_the_labels(tree, step):
    """Where a student ends who follows the highest UCB shown, and of equals the first."""
    here = 0
    while bounds := {
        index: node.labels_at(step)["UCB"]
        for index, node in enumerate(tree.nodes)
        if node.parent == here and node.first_step <= step and "UCB" in node.labels_at(step)
    }:
        here = max(bounds, key=bounds.get)
    return here


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("source", [TicTacToe(), TWO_PLY, Problem(puzzles["long-haul"])])
def test_a_question_about_mcts_can_be_answered_from_what_is_shown(source, seed):
    tree = search.mcts(source, iterations=60, seed=seed, rollout=9)._repr_tree_()
    asked = {n: step.question.node for n, step in enumerate(tree.steps) if step.question}
    assert len(asked) > len(tree.steps) // 8
    assert asked == {n: selected_by_the_labels(tree, n) for n in asked}


def test_mcts_says_when_a_tie_decided_and_when_its_limit_did():
    tree = search.mcts([1, 1], iterations=3)._repr_tree_()
    assert "it is the first with the highest UCB" in tree.steps[9].sentence
    assert "stopped at the limit" in repr(search.mcts(TicTacToe(), limit=20))
    assert "limit" not in repr(search.mcts(TicTacToe(), iterations=20, limit=20))


def test_a_tree_too_large_to_unfold_does_not_show_its_cuts_at_the_start():
    tree = search.minimax(TicTacToe(), alpha_beta=True)._repr_tree_()
    assert [node.first_step for node in tree.nodes].count(0) == 1
    for node in tree.nodes[1:]:
        assert tree.nodes[node.parent].mark_at(node.first_step) == "expanded"
        assert node.mark_at(node.first_step) == "unvisited"


def test_a_chance_node_spells_its_mean_out():
    rows = search.expectiminimax([((0.25, -4), (0.75, 8))]).rows
    assert rows[-2]["sentence"] == "Return 5 from B: the weighted mean, 0.25 · (-4) + 0.75 · 8."


def test_a_sentence_tells_the_round_and_that_a_state_is_expanded_again():
    edges = {"S": {"A": 4, "B": 1}, "B": {"A": 1}, "A": {"G": 5}}
    graph = search.Graph(edges, "S", "G", {"S": 0, "A": 0, "B": 5, "G": 0})
    said = [row["sentence"].split(":")[0] for row in search.astar(graph).rows[1:-1]]
    assert said == ["Expand S", "Expand A", "Expand B", "Expand A again"]
    said = [row["sentence"].split(":")[0] for row in search.ida_star(graph).rows]
    assert said[1::2][:2] == ["Expand S (f ≤ 0)", "Expand S (f ≤ 4)"]


def test_a_board_does_not_run_into_the_full_stop():
    rows = search.minimax(search.TicTacToe("XOX.O..X.")).rows
    assert rows[0]["sentence"].endswith("the value of “XOX.O..X.”.")
