"""Pictures as files, and in renderers other than a browser."""

import os
import sys
from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageStat

from spider_widget import Game, SpiderError

START = Game(suits=4, seed=1).position


def in_cairo(picture):
    try:
        import cairosvg
    except OSError:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("CairoSVG needs the Cairo library")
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
