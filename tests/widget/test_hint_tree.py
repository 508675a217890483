"""An analysis in the explorer."""

import re

import pytest

from spider_widget import Explorer, Game, Position, analyse, hints
from spider_widget.common.slices import clear_caches
from spider_widget.common.wording import percent
from spider_widget.draw.trees.labels import edge_text
from spider_widget.draw.trees.tree import NodeKind
from spider_widget.search import puzzles
from spider_widget.widget.explorer import unfolding
from widget.page import ONE_BAD_CARD, TWO_PLANS, Page


def tree_of(page):
    return page.widget._panes[0].excerpt.tree


def settled(page):
    while page.view["wake"] is not None:
        page.send("tick")
    return tree_of(page)


def below(tree, top):
    return [index for index in range(top + 1, len(tree.nodes)) if top in tree.path_to(index)]


def unfolded(page, top):
    """The tree, with all that is below a node."""
    page.send("unfold", pane=0, key=top)
    while keys := {*below(settled(page), top)} & {*page.view["folded"][0]}:
        page.send("unfold", pane=0, key=min(keys))
    return tree_of(page)


def line_to(tree, index):
    return " ".join(tree.nodes[each].move for each in tree.path_to(index)).split()


def leaves(tree):
    return sorted({*range(len(tree.nodes))} - {node.parent for node in tree.nodes})


def figure(node):
    return node.labels["chance of winning"]


@pytest.mark.parametrize("seed", range(1, 5))
def test_the_leaves_are_the_hints_and_shared_moves_stand_once(seed):
    game = Game(suits=2, seed=seed)
    for _ in range(8):
        game.play(game.hint())
    tree, plans = game.analyse()._repr_tree_(), hints(game.position, 7)
    found = {" ".join(line_to(tree, leaf)): figure(tree.nodes[leaf]) for leaf in leaves(tree)}
    assert found == {str(plan.plan): percent(plan.chance) for plan in plans}
    assert " ".join(line_to(tree, tree.line_end)) == str(plans[0].plan)
    beginnings = {tuple(plan.plan[:n]) for plan in plans for n in range(1, len(plan.plan) + 1)}
    assert sum(len(node.move.split()) for node in tree.nodes) == len(beginnings)


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_every_card_is_below_its_plan_with_its_probability_and_chance(suits):
    analysis = Game(suits, seed=1).analyse()
    page = Page(Explorer(analysis))
    top = tree_of(page).line_end
    tree = unfolded(page, top)
    cards = [tree.nodes[index] for index in below(tree, top) if index in leaves(tree)]
    assert sorted((node.move, node.probability, figure(node)) for node in cards) == sorted(
        (str(card), share, percent(chance)) for card, share, chance in analysis.plans[0].outcomes
    )
    for index in {top, *below(tree, top)} - {*leaves(tree)}:
        shares = [node.probability for node in tree.nodes if node.parent == index]
        assert sum(shares) == (tree.nodes[index].probability or 1)
        assert len(shares) <= (6 if index == top else 13)
    groups = [node for node in tree.nodes if node.parent == top]
    assert len({figure(node) for node in groups}) == len(groups)
    shares = [re.fullmatch(r".* \((\d+)/94\)", edge_text(node))[1] for node in groups]
    assert sum(map(int, shares)) == 94
    for index, node in page.widget._panes[0].excerpt.contents.items():
        drawn = [line.text for line in node.lines if line.style == "move"]
        assert " ".join(drawn) == edge_text(tree.nodes[index])


def test_the_cards_are_weighed_in_slices_and_only_while_their_plan_is_unfolded(monkeypatch):
    monkeypatch.setattr(unfolding, "_SECONDS", 0)
    analysis = Game(suits=2, seed=1).analyse()
    page = Page(Explorer(analysis))
    top, size = tree_of(page).line_end, len(tree_of(page).nodes)
    page.widget._repr_mimebundle_()
    assert page.view["working"].startswith("Working out")
    page.send("fold", pane=0, key=top)
    assert (page.view["working"], page.view["wake"], len(tree_of(page).nodes)) == (None, None, size)
    page.send("unfold", pane=0, key=top)
    assert len(settled(page).nodes) == len(settled(Page(Explorer(analysis))).nodes) > size
    assert "The mean over its cards is" in page.view["detail"]["comment"]


def test_a_picture_waits_for_the_hints_cards(monkeypatch, tmp_path):
    monkeypatch.setattr(unfolding, "_SECONDS", 0)
    analysis = analyse(Position.from_text(ONE_BAD_CARD))
    Explorer(analysis).save(tmp_path / "tree.svg")
    picture = (tmp_path / "tree.svg").read_text(encoding="utf-8")
    assert all(
        f">{words}<" in picture for words in ("2♥ (1/3)", "A♠ (1/3)", "A♥ (1/3)", "100%", "50%")
    )


def test_positions_that_look_alike_send_the_page_the_same():
    seen, sent = Game(suits=2, seed=2).position.masked(), []
    for seed in 1, 2:
        clear_caches()
        page = Page(Explorer(analyse(seen.sample(seed))))
        sent.append(([node.position for node in settled(page).nodes], page.widget._scenes))
    assert sent[0] == sent[1]


def test_each_own_plan_has_its_name_and_all_its_moves_even_if_it_begins_or_repeats_another():
    mine = ["ie1 bd1", "deal", "bd1", "bd1 ie1", "ie1 bd1", "ie1", "ie1 ch1"]
    tree = Game(suits=2, seed=1).analyse(mine)._repr_tree_()
    named = {name: leaf for leaf in leaves(tree) for name in tree.nodes[leaf].comment.split(", ")}
    assert [" ".join(line_to(tree, named[f"plans[{i}]"])) for i in range(len(mine))] == mine
    assert named["the hint"] == named["plans[5]"] == tree.line_end
    for node in tree.nodes[1:]:
        assert node.move
        assert (node.kind is NodeKind.MAX) == all(c[-1].is_known for c in node.position.columns)


def test_a_plan_that_turns_two_cards_says_whose_card_is_below_and_why_there_is_no_figure():
    page = Page(Explorer(Game(suits=2, seed=1).analyse(["ie bd"])))
    page.send("unfold", pane=0, key=1)
    tree = settled(page)
    assert tree.nodes[1].comment == "plans[0], the card in column b"
    (below_it,) = (node for node in tree.nodes if node.parent == 1)
    assert (edge_text(below_it), figure(below_it)) == ("any card (94/94)", "?")
    for node in tree.nodes[1], below_it:
        assert "no estimate until the card in column i is named" in node.note


def test_a_chance_that_was_played_out_keeps_its_interval():
    analysis = analyse(puzzles["no-peeking"], playouts=30)
    picture = Explorer(analysis).svg()
    for each in analysis, *analysis.plans:
        assert ">{} to {}<".format(*map(percent, each.interval)) in picture


def test_the_second_of_two_cards_can_be_unfolded_too():
    page = Page(Explorer(analyse(Position.from_text("ranks: 3\na: (AH) 3S 2S\nb: (3H) (2H) AS"))))
    tree = unfolded(page, tree_of(page).line_end)
    assert len(leaves(tree)) == 3 * 2


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("ranks: 3\na: 2S AS 3S\nb: 2S AS 3S", "no way forward was found"),
        ("ranks: 3\na: 3S 2S\nb: AS", "chances are exact"),
        (TWO_PLANS, "chances are exact"),
    ],
)
def test_small_games(text, words):
    assert words in Explorer(analyse(Position.from_text(text))).svg()


def test_a_won_game_and_unknown_chances():
    won = Position.from_text("ranks: 3\na: 3S 2S\nb: AS").after("ba")
    assert "the game is won" in Explorer(analyse(won)).svg()
    unnamed = Game(suits=2, seed=1).position.masked().after("ie")
    assert {figure(node) for node in analyse(unnamed)._repr_tree_().nodes} == {"?"}


def test_two_analyses_share_an_explorer_and_few_nodes_may_be_allowed():
    one, other = (Game(suits=2, seed=seed).analyse() for seed in (1, 2))
    page = Page(Explorer(one, other))
    settled(page)
    assert all(pane.excerpt.tree.nodes[-1].probability for pane in page.widget._panes)
    for most in 1, 2, 9:
        page = Page(Explorer(one, max_nodes=most))
        settled(page)
        assert len(page.widget._scenes[0]["nodes"]) == most
