from collections import namedtuple
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.transforms import Bbox

from spider_widget import Game, Position, SpiderError
from spider_widget.draw.text import text_width
from spider_widget.draw.trees.excerpt import Excerpt
from spider_widget.draw.trees.history import history_tree
from spider_widget.draw.trees.layout import layouts_of
from spider_widget.draw.trees.page import Options
from spider_widget.draw.trees.painting import Painting
from spider_widget.draw.trees.pictures import tree_svg
from spider_widget.draw.trees.styles import SIGNS
from spider_widget.draw.trees.tidy import SLACK, tidy_places
from spider_widget.draw.trees.tree import Mark, NodeKind, Tree, TreeNode
from spider_widget.engine.history import tree_behind

from drawn import Hostile, elements_of, texts_in

TO_AND_FRO = "ranks: 3\na: (AH) 3S\nb: 2S\nc: AS 3H\nd: 2H"


def binary_tree(size):
    nodes = [TreeNode((i - 1) // 2 if i else None, f"m{i}") for i in range(size)]
    return Tree(nodes, line_end=size - 1)


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(1, 40), st.integers(1, 40)), max_size=60))
def test_nodes_keep_their_order_and_distance_and_parents_are_centred(nodes):
    parents = [None] + [max(node - back, 0) for node, (back, _, _) in enumerate(nodes)]
    reaches = [(1, 1)] + [(left, right) for _, left, right in nodes]
    places = tidy_places(dict(enumerate(parents)), dict(enumerate(reaches)))
    assert min(place - reaches[node][0] for node, place in places.items()) == pytest.approx(0)
    row = [0]
    while row:
        assert all(
            places[b] - places[a] > reaches[a][1] + reaches[b][0] - 0.001 for a, b in pairwise(row)
        )
        families = [[c for c, parent in enumerate(parents) if parent == node] for node in row]
        for node, family in zip(row, families, strict=True):
            if family:
                middle = (places[family[0]] + places[family[-1]]) / 2
                near = [places[c] for c in family if abs(places[c] - middle) < SLACK]
                assert places[node] == pytest.approx([*near, middle][0])
        row = [child for family in families for child in family]


NODES = st.builds(
    TreeNode,
    parent=st.integers(0, 3),
    move=st.sampled_from(["", "ab1", "Timisoara", "a very long way round"]),
    kind=st.sampled_from(NodeKind),
    labels=st.sampled_from([{}, {"value": 3}, {"g": 140, "h": 253, "f": 393}]),
    state=st.sampled_from(
        [None, "A", "Arad", "X O\n  X", Hostile(), Position.from_text(TO_AND_FRO)]
    ),
)


@settings(max_examples=40)
@given(st.lists(NODES, min_size=1, max_size=12), st.booleans())
def test_in_every_layout_a_nodes_texts_are_in_its_own_room(nodes, states):
    nodes = [replace(n, parent=min(n.parent, i - 1) if i else None) for i, n in enumerate(nodes)]
    excerpt = Excerpt(Tree(nodes), max_nodes=12)
    for layout in layouts_of(excerpt, range(len(nodes)), states):
        rooms = [
            Bbox.from_extents(
                x - shape.wide[0], y - shape.tall[0], x + shape.wide[1], y + shape.tall[1]
            )
            for (x, y), shape in zip(layout.places.values(), layout.shapes.values(), strict=True)
        ]
        assert not any(one.overlaps(other) for one, other in combinations(rooms, 2))
        whole = Bbox.union(rooms)
        assert min(whole.min) >= 0 and all(whole.max <= layout.size)
        for x, y, text, styles in Painting(excerpt, layout, (1, 1), 0, None).texts:
            width = text_width(text, monospace="board" in styles) - 0.1
            left = x if "beside" in styles else x - width / 2
            assert any(r.contains(left, y - 8) and r.contains(left + width, y) for r in rooms)


def test_a_very_deep_tree_is_laid_out():
    parents = dict(enumerate([None, *range(20_000)]))
    assert set(tidy_places(parents, dict.fromkeys(parents, (1, 1))).values()) == {1}


def test_a_big_tree_keeps_its_line_and_says_what_is_left_out():
    excerpt = Excerpt(binary_tree(1023), max_nodes=20)
    assert sorted(excerpt.line & excerpt.nodes.keys())[-2:] == [510, 1022]
    assert "Showing 20 of 1,023 nodes; 1,003 left out." in texts_in(
        tree_svg(excerpt.tree, Options(max_nodes=20))
    )
    assert sorted(excerpt.incomplete)[:2] == [6, 7]


@pytest.mark.parametrize("slide", [False, True])
@pytest.mark.parametrize("children", [2, 3, 8, 59])
def test_a_tree_of_sixty_nodes_has_all_its_labels(children, slide):
    parents = [None] + [node // children for node in range(59)]
    tree = Tree(
        [TreeNode(parent, "ab1", labels={"h": 100 + n}) for n, parent in enumerate(parents)]
    )
    assert {str(100 + n) for n in range(60)} <= set(texts_in(tree_svg(tree, Options(slide=slide))))


GameState = namedtuple("GameState", "to_move utility board moves")
FREE = [(1, 2), (1, 3), (2, 1), (2, 3), (3, 1), (3, 2), (3, 3)]
CROSS_AND_NOUGHT = ["X · ·", "· O ·", "· · ·"]


class Named(GameState):
    def __str__(self):
        return "my own"


@pytest.mark.parametrize(
    ("state", "lines"),
    [
        (GameState("X", 0, {(1, 1): "X", (2, 2): "O"}, FREE), CROSS_AND_NOUGHT),
        (GameState("X", 0, "X   O    ", None), CROSS_AND_NOUGHT),
        ([["X", None, None], [None, "O", None], [None] * 3], CROSS_AND_NOUGHT),
        ((7, 2, 4, 5, 0, 6, 8, 3, 1), ["7 2 4", "5 · 6", "8 3 1"]),
        (
            GameState("X", 0, {4: "O"}, [1]),
            ["to_move=X", "utility=0", "board={4: 'O'}", "moves=[1]"],
        ),
        (Named("X", 0, "X   O    ", None), ["my own"]),
        ("Bucharest", ["Bucharest"]),
        ((3, 3, 1), ["(3, 3, 1)"]),
        ((), ["()"]),
    ],
)
def test_the_books_plain_states_can_be_read(state, lines):
    texts = texts_in(tree_svg(Tree([TreeNode(state=state)])))
    assert [text.replace("\xa0", " ") for text in texts] == lines


def test_a_state_is_drawn_as_an_image_if_it_can_and_else_as_text():
    states = Hostile(), "<b>Arad</b>", "X O\n  X", 0
    tree = Tree([TreeNode(0 if n else None, state=state) for n, state in enumerate(states)])
    picture = tree_svg(tree)
    assert texts_in(picture) == ["<b>Arad</b>", "X\xa0O", "\xa0\xa0X", "0"]
    (image,) = elements_of(picture, "image")
    assert float(image.get("width")) == 2 * float(image.get("height"))
    assert "script" not in picture and "onload" not in picture


def test_a_comment_is_shown_as_text_even_in_the_middle_of_a_long_line():
    game = Game(position=Position.from_text(TO_AND_FRO))
    game.play(["ba"] + ["ab1", "ba1"] * 10)
    list(game.history)[9].comment = "<i>why</i> not dc?"
    assert "<i>why</i> not dc?" in texts_in(game.history.svg())


def test_an_overview_spells_out_the_nodes_that_have_room():
    texts = set(texts_in(tree_svg(binary_tree(255))))
    assert {"m1", "m14", "m254"} <= texts  # the last is on the bold line
    assert "m200" not in texts


def test_a_value_is_not_shown_before_it_is_found():
    tree = Tree([TreeNode(labels={"value": 7}, changes=[(2, Mark.EXPANDED)], labelled_at=3)])
    tree.nodes[0].changes.append((3, Mark.DEAD))
    assert ["7" in texts_in(tree_svg(tree, step=step)) for step in (2, 3)] == [False, True]


def test_a_picture_shows_the_search_as_it_stood_at_a_step():
    tree = Tree(
        [
            TreeNode(labels={"g": 0, "h": 1}, changes=[(0, Mark.FRONTIER), (1, Mark.EXPANDED)]),
            TreeNode(0, "ab1", changes=[(1, Mark.FRONTIER), (2, Mark.WINNING)]),
        ],
        summary="won",
    )
    assert texts_in(tree_svg(tree, step=0)) == ["Step 0", "g=0 h=1", "frontier"]
    legend = "frontier", "expanded"
    assert texts_in(tree_svg(tree, step=1)) == ["Step 1 of 2", "g=0 h=1", "ab1", *legend]
    assert texts_in(tree_svg(tree)) == ["won", "g=0 h=1", "ab1", "expanded", "winning"]


def test_marks_differ_by_more_than_colour():
    assert len({SIGNS[mark] for mark in Mark}) == len(Mark)


def test_a_chance_tree_has_odds_on_its_edges():
    third = Fraction(1, 3)
    nodes = [
        TreeNode(kind=NodeKind.CHANCE),
        TreeNode(0, "2♠", None, {"value": 0.5}, NodeKind.MAX, third),
    ]
    assert {"2♠ 1/3", "0.5", "value", "chance", "max"} <= set(texts_in(tree_svg(Tree(nodes))))


def test_a_students_label_stays_text():
    tree = Tree([TreeNode(labels={"h": "<b>&\x00"})], title='"><i>')
    assert {"<b>&\ufffd", '"><i>'} <= set(texts_in(tree_svg(tree)))


def test_a_long_history_is_drawn_in_outline():
    game = Game(position=Position.from_text(TO_AND_FRO))
    game.play(["ba"] + ["ab1", "ba1"] * 10_000)
    game.undo()
    game.move("dc")
    assert [node.move for node in history_tree(tree_behind(game.history)).nodes] == [
        *("", "20,000 moves", "ba1", "dc1")
    ]
    assert len(game.history._repr_svg_()) < 10_000


def test_a_history_of_many_forks_is_cut_to_the_part_near_the_present():
    game = Game(position=Position.from_text(TO_AND_FRO))
    for _ in range(100):
        game.play("ba dc")
        game.undo()
        game.move("ab1")
    tree = history_tree(tree_behind(game.history))
    assert tree.nodes[tree.line_end].position == game.position
    assert len(tree.nodes) < 20
    assert len(tree.nodes) + tree.omitted == len(game.history)


def test_the_cards_in_a_tree_are_those_that_a_player_sees():
    texts = "ranks: 3\na: (3S) (AS) 2S\nb:", "ranks: 3\na: (AS) (3S) 2S\nb:"
    one, other = (tree_svg(Tree([TreeNode(state=Position.from_text(text))])) for text in texts)
    assert one == other
    assert "#spider-chip-2S" in one


@pytest.mark.parametrize(
    ("source", "options", "cause"),
    [
        (Tree([]), {}, "nothing to draw"),
        (binary_tree(3), {"max_nodes": 0}, "max_nodes must be"),
        (binary_tree(3), {"step": -1}, "step must be"),
    ],
)
def test_wrong_arguments_are_named(source, options, cause):
    with pytest.raises(SpiderError, match=cause):
        tree_svg(source, Options(max_nodes=options.get("max_nodes", 9)), options.get("step"))
