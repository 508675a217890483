"""What a static picture shows of one step of a search."""

from dataclasses import replace
from xml.etree import ElementTree

import pytest
from textbook import EightPuzzle, Route, manhattan

from spider_widget import Explorer, SpiderError, search
from spider_widget.draw.trees.excerpt import Excerpt
from spider_widget.draw.trees.tree import Lazy

from drawn import TEXTBOOK, Romania, elements_of, texts_in

ALPHA_BETA = search.minimax(TEXTBOOK, alpha_beta=True)
ASTAR = search.astar(Romania())
PUZZLE = search.Problem(search.puzzles["false-friend"])


def step_that_says(result, words):
    return next(n for n, step in enumerate(result._repr_tree_().steps) if words in step.sentence)


def test_a_cut_is_explained_and_greyed_where_it_stands():
    cut = step_that_says(ALPHA_BETA, "can't matter")
    before, after = (ALPHA_BETA.svg(step=step) for step in (cut - 1, cut))
    assert "α = 3 ≥ β = 2, so the other two children can't matter." in texts_in(after)
    assert "α=3 β=∞" in texts_in(after) and "α=3 β=∞" not in texts_in(ALPHA_BETA.svg(step=1))

    def greyed(picture):
        return {e.text for e in elements_of(picture, "text") if e.get("fill-opacity")}

    assert (greyed(before), greyed(after)) == (set(), {"4", "6"})


def test_minimax_and_alpha_beta_side_by_side_have_one_layout():
    both = ElementTree.fromstring(Explorer(search.minimax(TEXTBOOK), ALPHA_BETA).svg())
    one, other = (
        {e.text: (e.get("x"), e.get("y")) for e in half.iter() if e.text in ("4", "6", "12", "14")}
        for half in both.findall("{*}g")
    )
    assert one == other and len(one) == 4


def test_two_games_of_one_shape_keep_their_own_leaves():
    texts = texts_in(Explorer(search.minimax([[11, 12]]), search.minimax([[21, 22]])).svg())
    assert (texts.count("12"), texts.count("22")) == (1, 1)


def test_the_frontier_is_listed_in_order_unless_the_student_is_asked():
    def listed(**options):
        texts = texts_in(ASTAR.svg(step=1, **options))
        start = next(n for n, text in enumerate(texts) if text.startswith("Frontier"))
        return [text for text in texts[start:] if text in ("Sibiu", "Timisoara", "Zerind", "393")]

    assert listed() == ["Sibiu", "393", "Timisoara", "Zerind"]
    assert "Which node is taken next?" in " ".join(texts_in(ASTAR.svg(step=2, predict=True)))
    told, asked = (texts_in(ASTAR.svg(step=3, predict=predict)) for predict in (False, True))
    towns = "Fagaras", "Pitesti", "Timisoara", "Zerind"
    assert "Frontier, next first" in told and "Frontier, from A to Z" in asked
    assert tuple(text for text in asked if text in towns)[-4:] == towns


def test_the_counts_run_with_the_step_and_appear_once():
    picture = " | ".join(texts_in(ASTAR.svg(step=2)))
    assert "2 expanded, 5 generated" in picture
    assert picture.count("expanded") == 2  # the count, and the legend's word


def test_monte_carlo_shows_the_visits_of_the_step_and_its_rollout():
    result = search.mcts(PUZZLE, rollout=3, limit=8)
    steps = result._repr_tree_().steps

    def most_visits(step):
        texts = texts_in(result.svg(step=step))
        return max((int(t[7:]) for t in texts if t.startswith("visits=")), default=0)

    rollouts = [n for n, step in enumerate(steps) if step.rollout]
    assert most_visits(rollouts[1]) < most_visits(rollouts[4]) < most_visits(len(steps))
    assert "Rollout" in texts_in(result.svg(step=rollouts[1]))


@pytest.mark.parametrize("result", [ALPHA_BETA, ASTAR, search.mcts(PUZZLE, rollout=3, limit=4)])
def test_slides_are_16_by_9_and_the_tree_stays_where_it_is(result):
    slides = [ElementTree.fromstring(result.svg(step=step, slide=True)) for step in range(6)]
    assert {(slide.get("width"), slide.get("height")) for slide in slides} == {("1280", "720")}
    trees = [slide.find(".//*[@stroke-linecap]/../..") for slide in slides]
    assert len({(tree.get("transform"), tree[0].get("transform")) for tree in trees}) == 1


def test_an_early_step_of_a_big_search_is_laid_out_by_itself():
    texts = texts_in(search.dfs(PUZZLE).svg(step=2))
    assert {"ab1", "ac1"} <= set(texts)
    assert not any("left out" in text for text in texts)


@pytest.mark.parametrize("name", ["slide", "predict", "positions"])
def test_a_wrong_switch_is_named(name):
    with pytest.raises(SpiderError, match=f"{name} must be True or False"):
        ASTAR.svg(**{name: "yes"})


def test_only_the_nodes_that_are_shown_are_made():
    tree = search.dfs(PUZZLE)._repr_tree_()
    whole, made = list(tree.nodes), set()
    lazy = replace(tree, nodes=Lazy(len(whole), lambda n: made.add(n) or whole[n]))
    excerpt = Excerpt(lazy, max_nodes=30)
    assert len(made) < 45 < len(whole) / 3
    plain = Excerpt(replace(tree, nodes=whole), max_nodes=30)
    assert (excerpt.nodes, excerpt.omission) == (plain.nodes, plain.omission)
    assert excerpt.incomplete == plain.incomplete & plain.nodes.keys() != set()


def test_the_steps_can_be_counted():
    assert ALPHA_BETA.steps == range(23)
    assert "Step" in ASTAR.svg(step=ASTAR.steps[-2]) and "Step" not in ASTAR.svg(
        step=ASTAR.steps[-1]
    )


@pytest.mark.parametrize("step", [12, None])
def test_a_crowded_slide_spells_out_the_round_that_is_going_on(step):
    texts = texts_in(search.ida_star(Route()).svg(step=step, slide=True))
    assert {"f ≤ 366", "f ≤ 415", "Fagaras", "g=239 h=176", "f=671"} <= set(texts)
    assert texts.count("Fagaras") == 1 and any("left out" in text for text in texts)


def test_a_crowded_slide_keeps_the_boards_of_what_has_grown_so_far():
    result = search.astar(EightPuzzle((1, 4, 2, 6, 5, 8, 7, 3, 0)), manhattan)
    tree = result._repr_tree_()
    texts = texts_in(result.svg(step=2, slide=True))
    grown = sum(node.changes[0][0] <= 2 for node in tree.nodes)
    assert sum("·" in text for text in texts) == grown


def test_the_frontier_has_room_for_its_names():
    roads = {"Arad": {"Rimnicu Vilcea": 220}, "Rimnicu Vilcea": {}}
    result = search.astar(Route(goal="Rimnicu Vilcea", roads=roads), lambda town: 193)
    assert texts_in(result.svg(step=1, slide=True)).count("Rimnicu Vilcea") == 2
