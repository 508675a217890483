import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import TextPath

from spider_widget.draw.text import fitted, text_width, wrapped

WORDS = st.text("il mW1.界\n", max_size=80)


@pytest.mark.parametrize("bold", [False, True])
@pytest.mark.parametrize("text", ["g=10 h=3", "mean=0.35", "α=-∞ β=∞", "Rimnicu Vilcea", "4♠ 1/3"])
def test_there_is_room_for_a_text_in_a_wide_font(text, bold):
    font = FontProperties(family="DejaVu Sans", weight="bold" if bold else "normal")
    drawn = TextPath((0, 0), text, size=15, prop=font).get_extents()
    assert drawn.width <= text_width(text, 15, bold=bold) < drawn.width * 1.2


@given(WORDS, st.integers(15, 200), st.integers(1, 9))
def test_wrapped_lines_fit_and_lose_nothing_unless_they_say_so(text, width, most):
    lines = wrapped(text, width, 12, most)
    assert len(lines) <= most and all(text_width(line, 12) < width + 0.01 for line in lines)
    kept, whole = "".join("".join(lines).split()), "".join(text.split())
    assert kept == whole or (len(lines) == most and kept[-1] == "…" and whole.startswith(kept[:-1]))


@given(WORDS)
def test_a_text_is_left_alone_in_the_room_that_was_measured_for_it(text):
    assert fitted(text, text_width(text, 15, bold=True), 15, bold=True) == text
