import io
import random
from contextlib import suppress

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from PIL import Image

from spider_widget import Game, NotationError, Position
from spider_widget.formats.text.decoding import decoded

from support import positions

MARKED = ["utf-8", "utf-8-sig", "utf-16", "utf-32"]
UNMARKED = ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]
SIGNS = "A7K10 :()?#\n\t♠♥♦♣♤❤\ufe0f→…\u2013“”\xa0•éüЖ蜘🂡"


@example("deal7♠", "utf-8")
@example("…", "utf-16")
@given(st.text(SIGNS, max_size=12), st.sampled_from(MARKED))
def test_short_texts_with_symbols_are_read_as_written(text, encoding):
    assert decoded(text.encode(encoding), "a text", 100) == text


@pytest.mark.parametrize("encoding", UNMARKED)
def test_wide_text_without_a_byte_order_mark_is_refused(encoding):
    with pytest.raises(NotationError, match="save a text file as UTF-8"):
        Position.from_text("ranks: 2\na: 2♠\nb: A♠".encode(encoding))


@example("7\xa0")
@example("•")
@example("ed # très sûr")
@given(st.text("A7 :…\u2013“”\xa0•", max_size=12))
def test_short_texts_from_windows_are_read_as_written(text):
    assert decoded(text.encode("cp1252"), "a text", 100) == text


def test_an_encoding_that_a_text_names_is_not_believed():
    text = "# coding: cp1252\n7♠"
    assert decoded(text.encode(), "a text", 100) == text


@given(positions(), st.sampled_from(MARKED), st.integers(0, 2000))
def test_a_stray_byte_never_gives_another_position(position, encoding, place):
    with_symbols = position.to_text().translate(str.maketrans("SHDC", "♠♥♦♣"))
    data = with_symbols.encode(encoding)
    place %= len(data) + 1
    with suppress(NotationError):
        assert Position.from_text(data[:place] + b"\xa0" + data[place:]) == position


def test_the_first_line_of_damaged_utf_8_is_not_lost_as_a_title():
    data = "ranks: 2\na: (??) AS\nb:".encode("utf-8-sig") + " # sûr".encode("cp1252")
    with pytest.raises(NotationError, match="save a text file as UTF-8"):
        Position.from_text(data)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "GIF", "BMP", "TIFF", "PDF"])
def test_a_photo_is_refused_by_every_reader(kind, tmp_path):
    file = io.BytesIO()
    Image.frombytes("RGB", (60, 60), random.Random(1).randbytes(10_800)).save(file, kind)
    photo = file.getvalue()
    (tmp_path / "photo").write_bytes(photo)
    for read in Position.from_text, Game().play, lambda _: Game.load(tmp_path / "photo"):
        with pytest.raises(NotationError, match="not plain text"):
            read(photo)
