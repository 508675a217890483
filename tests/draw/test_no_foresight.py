"""What is seen at a step does not depend on what the search does later.

Each test takes two searches that are alike up to some step, and compares what they show until then.
"""

import random
import re
from itertools import pairwise

import pytest

from spider_widget import Explorer, search
from spider_widget.draw.trees.excerpt import Excerpt
from spider_widget.draw.trees.in_step import in_step
from spider_widget.draw.trees.layout import layouts_of
from spider_widget.draw.trees.tree import Mark

SEEDS = range(12)


def nested(leaves, shape):
    """Lists with a branching for each level."""
    leaves = iter(leaves)
    return [nested(leaves, shape[1:]) for _ in range(shape[0])] if shape else next(leaves)


def games_alike(seed):
    """Two searches of trees whose last leaves are in another order, and how many are not."""
    rng = random.Random(seed)
    shape = rng.choice([(3, 3), (2, 2, 2), (2, 3, 2), (2, 2, 2, 2)])
    leaves = [
        rng.randint(10, 40) for _ in range(len(re.findall("0", str(nested([0] * 99, shape)))))
    ]
    same = rng.randrange(len(leaves) // 2)
    others = leaves[:same] + rng.sample(leaves[same:], len(leaves) - same)
    return [search.minimax(nested(each, shape), alpha_beta=True) for each in (leaves, others)]


def graphs_alike(seed):
    """The edges of two graphs that differ only in where the goal can be reached from."""
    rng = random.Random(seed)
    names = "SABCDEFH"
    edges = {name: {to: rng.randint(1, 9) for to in rng.sample(names[1:], 2)} for name in names}
    for name, to in pairwise(names):
        edges[name][to] = rng.randint(1, 9)
    return [edges | {last: edges[last] | {"G": 1}} for last in rng.sample(names[2:], 2)]


def steps_alike(one, other):
    """The steps before the first at which two searches say different things."""
    told = zip(*(each._repr_tree_().steps for each in (one, other)), strict=False)
    return range(next((n for n, (a, b) in enumerate(told) if news(a) != news(b)), 1))


def news(step):
    return step.sentence, step.counts, step.frontier


def without_leaves(picture):
    return re.sub(r">\d\d<", "><", picture)


def on_the_page(explorer, step):
    """What the page has to show a step of predict mode with, less what it holds for later steps."""
    explorer.step = step
    scene, story = explorer._scenes[-1], explorer._stories[-1]
    nodes = [
        (
            key,
            [change for change in changes if change[0] <= step],
            left_out is not None and left_out <= step,
        )
        for key, *_, changes, left_out, _ in scene["nodes"]
        if not changes or changes[0][0] <= step
    ]
    legend = [entry for entry in scene["legend"] if entry[-1] <= step]
    layouts = [layout | {"until": None} for layout in explorer._layouts[-1]]
    return nodes, legend, layouts, story["steps"][step - story["first"]]


@pytest.mark.parametrize("slide", [False, True])
def test_step_0_is_the_same_whatever_will_be_cut(slide):
    lengths = set()
    for seed in SEEDS:
        pair = games_alike(seed)
        lengths.add(len(pair[0].steps) - len(pair[1].steps))
        one, other = (without_leaves(each.svg(step=0, slide=slide)) for each in pair)
        assert one == other
    assert len(lengths) > 2


def test_a_tree_without_a_cut_begins_like_one_with():
    cut, uncut = (
        search.minimax(game, alpha_beta=True) for game in ([[3, 4], [2, 5]], [[2, 4], [3, 5]])
    )
    assert (cut.evaluated, uncut.evaluated) == (3, 4)
    assert re.sub(r">\d<", "", cut.svg(step=0)) == re.sub(r">\d<", "", uncut.svg(step=0))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_question_about_a_game_is_the_same_whatever_is_yet_to_be_read(seed):
    pair = games_alike(seed)
    explorers = [Explorer(each, predict=True) for each in pair]
    for step in steps_alike(*pair):
        one, other = (without_leaves(each.svg(step=step, predict=True)) for each in pair)
        assert one == other
        assert on_the_page(explorers[0], step) == on_the_page(explorers[1], step)


class Roads:
    """A problem without a map, on which the two graphs would differ from the start."""

    initial = "S"

    def __init__(self, edges):
        self.edges = edges

    def actions(self, state):
        return list(self.edges.get(state, ()))

    def result(self, state, action):
        return action

    def action_cost(self, state, action, after):
        return self.edges[state][action]

    def is_goal(self, state):
        return state == "G"


@pytest.mark.parametrize("max_nodes", [5, 400])
@pytest.mark.parametrize("name", ["bfs", "dfs", "uniform_cost", "iterative_deepening"])
def test_a_question_about_a_frontier_is_the_same_wherever_the_goal_is(name, max_nodes):
    compared = 0
    for seed in SEEDS[:6]:
        pair = [getattr(search, name)(Roads(edges)) for edges in graphs_alike(seed)]
        for step in steps_alike(*pair)[:6]:
            one, other = (each.svg(step=step, predict=True, max_nodes=max_nodes) for each in pair)
            assert one == other
            compared += 1
    assert compared > 12


@pytest.mark.parametrize("name", ["bfs", "dfs", "uniform_cost", "iterative_deepening"])
def test_the_explorer_keeps_no_gap_for_children_to_come(name):
    for seed in SEEDS:
        pair = [getattr(search, name)(Roads(edges)) for edges in graphs_alike(seed)]
        one, other = (Explorer(each, predict=True) for each in pair)
        for step in steps_alike(*pair):
            assert on_the_page(one, step) == on_the_page(other, step)


def test_a_map_is_the_same_whichever_way_the_search_will_go():
    edges = {"S": {"A": 1, "B": 2}, "A": {"C": 1, "G": 9}, "B": {"G": 1}, "C": {"G": 5}}
    graph = search.Graph(edges, "S", "G")
    whole, stopped = search.uniform_cost(graph), search.uniform_cost(graph, limit=3)
    assert len(steps_alike(whole, stopped)) == 3
    for step in range(3):
        assert whole.svg(step=step, predict=True) == stopped.svg(step=step, predict=True)


@pytest.mark.parametrize(
    "result",
    [
        search.bfs(search.Problem(search.puzzles["trap"])),
        search.mcts(nested(range(10, 37), (3, 3, 3)), limit=9),
    ],
)
def test_nodes_that_wait_have_one_height_whether_or_not_their_turn_comes(result):
    excerpt = Excerpt(result._repr_tree_(), 400)
    nodes = [i for i, node in excerpt.nodes.items() if i and node.same_as is None]
    assert len({len(excerpt.nodes[index].labels) for index in nodes}) > 1
    assert len({excerpt.contents[index].label_rows for index in nodes}) == 1


@pytest.mark.parametrize("seed", SEEDS)
def test_inner_nodes_of_one_level_have_one_shape(seed):
    game = search.random_tree(seed, 2, 4, point="deep cut")
    excerpt = Excerpt(search.minimax(game, alpha_beta=True)._repr_tree_(), 400)
    level = [i for i in excerpt.nodes if len(excerpt.tree.path_to(i)) == 4]
    for layout in layouts_of(excerpt, list(excerpt.nodes)):
        assert len({layout.shapes[index] for index in level}) == 1


def test_a_node_that_is_kept_for_the_solutions_sake_comes_only_at_the_end():
    tree = search.bfs(search.Problem(search.puzzles["false-friend"]))._repr_tree_()
    excerpt = Excerpt(tree, max_nodes=20)
    early = [index for index, node in excerpt.nodes.items() if node.first_step < tree.last_step]
    assert early == list(range(len(early))) and excerpt.line - set(early)
    for index in excerpt.incomplete.intersection(early):
        assert tree.nodes[index].mark_at(excerpt.incomplete_from(index) - 1) is not Mark.EXPANDED
        assert tree.nodes[index].mark_at(excerpt.incomplete_from(index)) is Mark.EXPANDED


@pytest.mark.parametrize("seed", SEEDS)
def test_minimax_does_not_go_on_while_alpha_beta_beside_it_is_asked(seed):
    game = search.random_tree(seed, point="cut")
    trees = (search.minimax(game, alpha_beta=cuts)._repr_tree_() for cuts in (False, True))
    plain, pruned = in_step(*trees)
    asked = [
        (n, s.question)
        for n, s in enumerate(pruned.steps)
        if s.question and s.question.is_cut is not None
    ]
    assert {question.is_cut for _, question in asked} == {True, False}
    for step, question in asked:
        assert plain.nodes[question.node].mark_at(step) is Mark.UNVISITED


def test_alpha_beta_is_the_one_that_is_asked_about_even_if_it_will_cut_nothing():
    game = [[2, 4], [3, 5]]
    explorer = Explorer(search.minimax(game, alpha_beta=True), search.minimax(game))
    assert [scene["asks"] for scene in explorer._scenes] == [True, False]


def test_a_game_too_large_to_unfold_does_not_show_its_cuts_by_missing_children():
    tree = search.minimax(search.TicTacToe(), alpha_beta=True, depth=5)._repr_tree_()
    assert tree.structure is None
    parents = {node.parent for node in tree.nodes if node.first_step == 0}
    cut = {i for i, node in enumerate(tree.nodes) if node.changes[-1][1] is Mark.PRUNED}
    assert cut and not any(tree.nodes[index].parent in parents for index in cut)


@pytest.mark.parametrize(
    ("game", "depth"), [(search.puzzles["safe-or-likely"].masked(), None), (search.TicTacToe(), 2)]
)
def test_a_game_begins_alike_for_minimax_and_alpha_beta(game, depth):
    results = [search.minimax(game, alpha_beta=cuts, depth=depth) for cuts in (False, True)]
    excerpts = [Excerpt(result._repr_tree_(), 400) for result in results]
    assert results[0].evaluated > results[1].evaluated
    for excerpt in excerpts:
        inner = {node.parent for node in excerpt.nodes.values()}
        rooms = {(i in inner, c.label_width, c.label_rows) for i, c in excerpt.contents.items()}
        assert len(rooms) == 2
    plain, pruned = ([(n.kind, n.state, n.mark_at(0)) for n in e.nodes.values()] for e in excerpts)
    assert plain == pruned
