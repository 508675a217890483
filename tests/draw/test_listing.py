"""Pictures of a traced function: its source, its variables, and its own labels on the nodes."""

import re
from fractions import Fraction
from io import BytesIO
from math import inf
from random import Random

import pytest
from PIL import Image

from spider_widget.draw.export import pixel_size, rgb_image
from spider_widget.draw.text import text_width
from spider_widget.draw.trees.excerpt import Excerpt
from spider_widget.draw.trees.labels import own_text
from spider_widget.draw.trees.listing import COLUMN, listing
from spider_widget.draw.trees.page import Options
from spider_widget.draw.trees.pictures import save_trees, tree_svg, trees_svg
from spider_widget.draw.trees.tree import Code, Entry, Mark, Step, Tree, TreeNode, Variable

from drawn import crowded_trace, elements_of, texts_in

TRACE = crowded_trace()
LIT, CHANGED = "#ffe9a8", "#d6e7fa"
TREES_PLACE = r'<g transform="translate[^>]*><g transform="scale[^>]*><g stroke-linecap'
LOOKS = [Options(), Options(slide=True), Options(width=400)]


def words_in(picture):
    return [text.replace("\N{NO-BREAK SPACE}", " ") for text in texts_in(picture)]


def words_on(picture, colour):
    """The texts of a listing that begin on a background of some colour."""
    boxes = [
        [float(box.get(name)) for name in ("x", "y", "width", "height")]
        for box in elements_of(picture, "rect")
        if box.get("fill") == colour
    ]
    listings = [group for group in elements_of(picture, "g") if group.get("font-family")]
    return [
        text.text.replace("\N{NO-BREAK SPACE}", " ")
        for text in listings[0]
        for x, y, width, height in boxes
        if text.text and 0 < float(text.get("x")) - x < width
        if 0 < float(text.get("y")) - y < height
    ]


def labelled(*changes):
    node = TreeNode(label_changes=list(enumerate(changes)))
    return Tree([node], steps=[Step("")] * len(changes), has_own_labels=True)


@pytest.mark.parametrize("options", LOOKS)
def test_every_step_has_its_whole_line_lit_and_its_variables(options):
    for step in (step for step in range(60) if step % 10):
        picture, code = tree_svg(TRACE, options, step), TRACE.steps[step].code
        number, *line = words_on(picture, LIT)
        assert (int(number), " ".join(line)) == (step + 1, code.lines[step].strip())
        told = {f"{each.name} = {each.text}": each.is_changed for each in code.variables}
        assert {*told, "<i>"} <= set(words_in(picture))
        assert set(words_on(picture, CHANGED)) == {text for text in told if told[text]}


def test_a_step_without_code_or_source_lights_nothing_and_the_outcome_has_no_listing():
    start, sourceless = (tree_svg(TRACE, step=step) for step in (0, 10))
    assert "def walk(problem):" in words_in(start)
    assert not any(" = 0" in text for text in words_in(start))
    assert {"Python has not kept the source.", "name_1 = 10"} <= set(words_in(sourceless))
    assert LIT not in start + sourceless
    assert "def" not in " ".join(words_in(tree_svg(TRACE)))


@pytest.mark.parametrize("options", LOOKS)
def test_the_tree_stays_in_one_place(options):
    pictures = [tree_svg(TRACE, options, step) for step in (0, 1, 10, 33, 59)]
    assert len({re.search(TREES_PLACE, picture)[0] for picture in pictures}) == 1


def test_a_slide_of_a_growing_trace_takes_smaller_type_rather_than_move():
    labels = {"priority": 12, "cost": 3}
    nodes = [
        TreeNode((n - 1) // 2 if n else None, "down", (n, n), labels, changes=[(n, Mark.FRONTIER)])
        for n in range(20)
    ]
    tree = Tree(nodes, steps=TRACE.steps, has_own_labels=True)
    slides = [tree_svg(tree, Options(slide=True), step) for step in (3, 12, 25)]
    assert len({re.search(TREES_PLACE, slide)[0] for slide in slides}) == 1
    assert texts_in(slides[-1]).count("priority=12") == 20


def test_a_slide_has_the_whole_of_a_short_function():
    code = Code("f", [f"line_{n}" for n in range(17)], 0, [Variable("n", "1")])
    tree = Tree([TreeNode()], steps=[Step("", code=code)], has_own_labels=True)
    assert set(code.lines) <= set(texts_in(tree_svg(tree, Options(slide=True), 0)))


def test_slides_and_the_frames_of_a_gif_have_one_size(tmp_path):
    for trees in [TRACE], [TRACE, TRACE]:
        slides = [trees_svg(trees, Options(slide=True), step) for step in (0, 10, 33)]
        assert set(map(pixel_size, slides)) == {(1280, 720)}
    save_trees(tmp_path / "a.gif", [TRACE], Options(), [0, 10, 33], 1)
    gif = Image.open(BytesIO((tmp_path / "a.gif").read_bytes()))
    assert (gif.n_frames, gif.size) == (3, pixel_size(tree_svg(TRACE, step=33)))


def test_a_png_keeps_the_indents():
    def start_of(line):
        code = Code("f", ["def f():", line], 1, [])
        picture = tree_svg(
            Tree([TreeNode()], steps=[Step("", code=code)], has_own_labels=True), step=0
        )
        image = rgb_image(picture)
        pixels = [(x, y) for y in range(image.height) for x in range(150)]
        rows = {y for x, y in pixels if image.getpixel((x, y)) == (255, 233, 168)}
        return min(x for x, y in pixels if y in rows and x > 44 and image.getpixel((x, y))[0] < 160)

    starts = [start_of(line) for line in ("    HH", "        HH", "\t\t\tHH")]
    assert starts == pytest.approx([starts[0] + 4 * n * COLUMN for n in range(3)], abs=1.5)


def test_a_listing_keeps_to_its_room_whatever_it_holds():
    random = Random(0)

    def text():
        return "".join(random.choices("ab <&語", k=random.choice([0, 3, 20, 150])))

    for _ in range(60):
        lines = [" " * random.randrange(50) + text() for _ in range(random.randrange(1, 70))]
        variables = [
            Variable("v", text(), random.choice([None, [Entry(text()) for _ in range(n)]]))
            for n in range(random.randrange(20))
        ]
        width, height = random.randrange(300, 700), random.randrange(160, 700)
        code = Code(text(), lines, random.randrange(len(lines)), variables)
        part = listing(code, width, height)
        picture = f'<svg xmlns="http://www.w3.org/2000/svg">{part.body}</svg>'
        assert part.height <= height
        assert int(words_on(picture, LIT)[0]) == code.running + 1
        for each in elements_of(picture, "text"):
            assert float(each.get("x")) + (len(each.text) + each.text.count("語")) * COLUMN <= width
            assert float(each.get("y")) <= part.height


def test_a_list_without_room_keeps_both_of_its_ends():
    stack = Variable("stack", "list of 30", [Entry(f"item number {n}") for n in range(30)])
    body = listing(Code("f", ["def f():"], 0, [stack]), 300, 140).body
    words = words_in(f'<svg xmlns="http://www.w3.org/2000/svg">{body}</svg>')
    assert {"item number 0", "…", "item number 29"} <= set(words)


@pytest.mark.parametrize("name", ["value", "order", "g", "α", "visits", "a_rather_long_name"])
def test_an_own_label_has_its_name_even_alone(name):
    assert texts_in(tree_svg(labelled({name: 12345}))) == [f"{name}=12345"]


def test_our_two_labels_differ_from_variables_and_none_is_left_out():
    labels = {"returns": 3, "value": 3, "order": 1, "#": 2, "alpha": -inf, "beta": 4, "depth": 2}
    assert texts_in(tree_svg(labelled(labels))) == [
        *("#2", "value=3", "order=1", "alpha=-∞", "beta=4", "depth=2", "returns 3"),
        "order of expansion",
    ]


def test_an_own_number_is_exact_or_says_that_it_is_not():
    random = Random(0)
    for _ in range(500):
        top, bottom = random.randrange(-(10 ** random.randrange(14)), 99), random.randrange(1, 99)
        for value in top, top / bottom, Fraction(top, bottom), 1 - 0.1 ** (bottom % 15):
            text = own_text(value)
            if text.startswith("≈"):
                assert float(text[1:]) == pytest.approx(value, rel=0.01)
            else:
                assert type(value)(text) == value
    assert own_text(10**5000) == "≈1.00e+5000"


def test_a_node_has_room_for_labels_that_it_has_for_one_step():
    changes = [{"n": 1}] * 100
    changes[50] = {"n": 1, "longest": 123456}
    contents = Excerpt(labelled(*changes), 1).contents[0]
    assert (contents.label_rows, contents.label_width) == (2, text_width("longest=123456"))


def test_the_legend_claims_no_more_than_was_seen():
    words = set(texts_in(tree_svg(TRACE, step=3)))
    assert {"not expanded", "pruned"} <= words
    assert not {"unvisited", "value"} & words
