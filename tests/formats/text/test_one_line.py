import csv
import io
import re

import pandas
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spider_widget import Game, NotationError, Position

from support import positions

read = Position.from_text
SMALL = "ranks: 3 / deal_on_empty: yes / a: (3S) AS / b: 2S / c:"
SURROUNDINGS = [
    *(" {}\t\r\n", '"{}"', "'{}',", "“{}”", "`{}`", "```{}```", "```\n{}\n```", "> {}", "{}."),
    *("**{}**", "| {} |", "position\n{}", "{} # lost on 1/2, a: no", "{} // b: no", ';"{}";;'),
]


def whole(position):
    return position, position.done


@given(positions(), st.sampled_from(SURROUNDINGS))
def test_every_kind_of_position_comes_back_whole(position, surroundings):
    kinds = [position, position.masked()]
    for _ in range(3):  # cards come up unknown, and deals cover them
        kinds += map(kinds[-1].after, kinds[-1].legal_moves()[-1:])
    for each in kinds:
        text = each.to_text(one_line=True)
        assert re.fullmatch(r"[a-z][\w ()?:/]*[\w?:]", text, re.ASCII)
        assert whole(read(text)) == whole(read(surroundings.format(text))) == whole(each)


def test_a_small_game_keeps_its_finished_sets():
    won = read("ranks: 2 / a: 2S / b: AS").after("ba")
    assert won.to_text(one_line=True) == "ranks: 2 / done: S / a: / b:"
    assert whole(read(won.to_text(one_line=True))) == whole(won)


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL, csv.QUOTE_NONE])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_it_fits_a_cell(quoting, delimiter):
    starts, file = [read(SMALL), Game(4, 1).position, Game(2, 1).position.masked()], io.StringIO()
    rows = enumerate(start.to_text(one_line=True) for start in starts)
    csv.writer(file, delimiter=delimiter, quoting=quoting).writerows(rows)
    table = pandas.read_csv(io.StringIO(file.getvalue()), sep=delimiter, header=None)
    assert list(map(read, table[1])) == starts


def test_it_may_be_typed_and_loaded(tmp_path):
    (tmp_path / "cell.csv").write_text(f'position\r\n"{SMALL}"\r\n', encoding="utf-16")
    assert Game.load(tmp_path / "cell.csv").position == read(SMALL)
    assert read("Ranks:3/A:## a♠/B:2s/C:/", deal_on_empty=True) == read(SMALL).masked()


@pytest.mark.parametrize("title", ["N/A: no name", "Saved: 1/2: hard", "# was: 3S / a: AS"])
def test_other_slashes_part_nothing(title):
    assert read(f"{title}\n{SMALL.replace(' / ', chr(10))}") == read(SMALL)


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("2S", "2X", "part 4 (b): '2X' is not a card"),
        ("2S", "AS", "two A♠ but the deck has one: part 3 (a) and part 4 (b); missing: 2♠"),
        ("ranks: 3", "ranks: 1", "part 1 (ranks): ranks must be from 2 to 13"),
        ("b: ", "", "part 4: can't tell where '2S' belongs"),
        ("c:", "b:", "part 5 (b): column b is on part 4 (b) already"),
        ("c:", "d:", "column c (number 3) is missing"),
        ("c:", "c: / stock: 2H AH", "part 6 (stock): 2 stock cards, but a deal has 3"),
        ("c:", f"c:\n{SMALL}", "part 1 (ranks) of line 2: 'ranks' is on part 1 (ranks) already"),
        ("ranks: 3 / ", "12:00 INFO ", "part 1 (12): there is no column 12"),
    ],
)
def test_an_error_names_the_part(right, wrong, message):
    with pytest.raises(NotationError, match=re.escape(message)):
        read(SMALL.replace(right, wrong))
