"""Whatever is done to a file, a reader gives a sound game or a SpiderError."""

import json
from contextlib import suppress

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from saved_games import kpat_save

from spider_widget import Game, SpiderError
from spider_widget.formats import read_record, record_text

from support import DATA

RECORD = (DATA / "record-version-3.json").read_bytes()
SAMPLES = {
    "record": RECORD,
    "kpat": kpat_save(1, 1, Game.load(DATA / "record-version-1.json").moves).encode(),
    "masked": Game(2, 1).position.masked().to_text().encode(),
    **{name: (DATA / "typed" / name).read_bytes() for name in ("grid.txt", "spreadsheet.csv")},
}
scraps = st.binary(max_size=3) | st.text('()<>[]{}?#.:;,"\n\t 019aAST♥').map(str.encode)
edits = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 12), scraps), min_size=1, max_size=3)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: (
        st.lists(inner) | st.dictionaries(st.sampled_from(["from", "moves", "node", "text"]), inner)
    ),
    max_leaves=4,
)


def edited(data, edits):
    for place, length, scrap in edits:
        at = int(place * len(data))
        data = data[:at] + scrap + data[at + length :]
    return data


def check(data):
    try:
        record = read_record(data)
    except SpiderError as error:
        assert 0 < len(str(error).encode()) < 1000
        return
    text = record_text(record)
    assert record_text(read_record(text)) == text


@pytest.mark.parametrize("name", SAMPLES)
@settings(max_examples=80)
@given(edits)
def test_damaged_files(name, edits):
    check(edited(SAMPLES[name], edits))


@example("history", [{"from": 0, "moves": "\ud800"}])
@given(st.sampled_from(list(json.loads(RECORD))), values)
def test_any_value_in_any_field(name, value):
    check(json.dumps(json.loads(RECORD) | {name: value}))


@given(edits)
def test_damaged_move_lists_play_whole_or_not_at_all(edits):
    game = Game(1, 1)
    with suppress(SpiderError):
        game.play(edited(b"1. if, gf1 # two\nb-d deal", edits))
        return
    assert len(game.history) == 1
