"""Pictures as files, and in renderers other than a browser."""

import sys
from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageColor, ImageSequence, ImageStat

from spider_widget import Game, Position, SpiderError, search
from spider_widget.draw.export import pixel_size
from spider_widget.draw.looks import TEXT
from spider_widget.draw.trees.excerpt import Excerpt
from spider_widget.draw.trees.page import Options, Page
from spider_widget.draw.trees.pictures import tree_svg
from spider_widget.draw.trees.tree import Tree, TreeNode

from drawn import Hostile

START = Game(suits=4, seed=1).position
RESULT = search.astar(search.Problem(search.puzzles["first-steps"]))


def in_cairo(picture):
    try:
        import cairosvg
    except OSError:
        pytest.skip("CairoSVG needs the Cairo library")
    return Image.open(BytesIO(cairosvg.svg2png(picture.encode(), scale=2))).convert("RGB")


def in_resvg(picture, folder):
    picture.save(folder / "picture.png")
    return Image.open(folder / "picture.png").convert("RGB")


def test_a_picture_is_saved_as_its_own_text(tmp_path):
    START.svg().save(str(tmp_path / "start.SVG"))
    assert (tmp_path / "start.SVG").read_text(encoding="utf-8") == START.svg()


def test_cairo_and_resvg_draw_the_same_cards(tmp_path):
    picture = START.svg(width=400)
    one, other = in_cairo(picture), in_resvg(picture, tmp_path)
    assert one.size == other.size and one.width == 800
    assert min(ImageStat.Stat(one).stddev) > 50
    assert max(ImageStat.Stat(ImageChops.difference(one, other)).mean) < 8


@pytest.mark.parametrize(
    ("name", "cause"),
    [("start.jpg", r"must end in \.svg or \.png"), ("nowhere/start.svg", "no such folder")],
)
def test_a_file_that_cannot_be_made_says_why(tmp_path, name, cause):
    with pytest.raises(SpiderError, match=cause):
        START.svg().save(tmp_path / name)
    assert list(tmp_path.iterdir()) == []


def test_a_huge_png_is_refused(tmp_path):
    with pytest.raises(SpiderError, match="too large"):
        START.svg(width=100_000).save(tmp_path / "start.png")


def test_without_the_course_extra_it_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "resvg_py", None)
    with pytest.raises(SpiderError, match=r"needs resvg_py: pip install .spider-widget\[course\]"):
        START.svg().save(tmp_path / "start.png")


def test_cairo_and_resvg_draw_a_trees_text_and_states(tmp_path):
    tree = Tree([TreeNode(state=Hostile()), TreeNode(0, state="MMMMMM\nMMMMMM")])
    for image in in_cairo(tree_svg(tree)), in_resvg(tree_svg(tree), tmp_path):
        counts = {colour: count for count, colour in image.getcolors(2**24)}
        assert counts[255, 0, 255] > 1000  # the state's own picture
        assert counts[ImageColor.getrgb(TEXT)] > 200


def frames_of(path):
    with Image.open(path) as gif:
        return [frame.convert("RGB") for frame in ImageSequence.Iterator(gif)]


def test_a_search_is_saved_with_a_frame_of_one_size_for_every_step(tmp_path):
    RESULT.save(tmp_path / "search.gif", width=400)
    frames = frames_of(tmp_path / "search.gif")
    assert len(frames) == RESULT.trace[-1].step + 1
    assert {frame.width for frame in frames} == {400}
    # A GIF has one size whatever it is given, so look at the pictures that it was made from.
    page = Page(Excerpt(RESULT._repr_tree_(), 99), Options(), range(len(frames)))
    assert len({pixel_size(page.draw(step)) for step in range(len(frames))}) == 1


def test_a_games_line_is_saved_without_its_hidden_cards(tmp_path):
    saved = []
    for hidden in "(2S) (AH)", "(AH) (2S)":
        game = Game(position=Position.from_text(f"ranks: 3\na: {hidden} 3S\nb: 3H AS\nc: 2H"))
        game.play("bc1")
        game.history.save(tmp_path / "game.gif", slide=True, width=320)
        saved.append((tmp_path / "game.gif").read_bytes())
    assert saved[0] == saved[1]
    assert [frame.size for frame in frames_of(tmp_path / "game.gif")] == [(320, 180)] * 2


def test_a_result_and_a_history_are_saved_as_still_pictures_too(tmp_path):
    for drawable in RESULT, Game(seed=1).history:
        drawable.save(tmp_path / "tree.svg")
        assert (tmp_path / "tree.svg").read_text(encoding="utf-8") == drawable.svg()


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("search.mp4", {}, r"must end in \.gif, \.svg or \.png"),
        ("search.png", {"steps": [1]}, r"steps are for a \.gif"),
        ("search.gif", {"steps": 3}, "steps must be a range or a list"),
        ("search.gif", {"steps": [99]}, "each step must be a whole number, from 0 to"),
        ("search.gif", {"steps": range(10**9)}, "at most 500 frames"),
        ("search.gif", {"seconds": 0}, "seconds must be a number"),
    ],
)
def test_an_animation_that_cannot_be_made_says_why(tmp_path, name, options, cause):
    with pytest.raises(SpiderError, match=cause):
        RESULT.save(tmp_path / name, **options)
    assert list(tmp_path.iterdir()) == []
