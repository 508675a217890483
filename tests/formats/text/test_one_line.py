import csv
import io
import re
import textwrap
from contextlib import suppress

import pandas
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from spider_widget import Game, NotationError, Position

from support import positions

read = Position.from_text
SMALL = "[ranks: 3 / deal_on_empty: yes / a: (3S) AS / b: 2S / c:]"
SURROUNDINGS = [
    *(" {}\t\r\n", '"{}"', "'{}',", "“{}”", "`{}`", "```{}```", "```\n{}\n```", "> {}", "{}."),
    *("**{}**", "| {} |", "position\n{}", "{} # lost on 1/2", "{} // no", ';"{}";;'),
    *("INFO:root:{}", "12:00 INFO {}", "[31/12 12:00:01] [INFO] game #5: {} lost", "<ann> try {}?"),
    *("17,{},won", r"C:\logs\run.py:3: {}", "['{}']"),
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
        assert re.fullmatch(r"\[[\w ()?:/]*\]", text, re.ASCII)
        assert whole(read(text)) == whole(read(surroundings.format(text))) == whole(each)


def damaged(test):
    """Run a test on generated positions, and on some whose first parts make a game too."""
    for text in [
        "[done: S S S S S S S S / a: / b: / c: / d: / e: / f: / g: / h: / i: / j:]",
        "[deal_on_empty: yes / done: S S S S S S S / a: KS..2S / b: AS / c: / d:]",
        "[ranks: 2 / a: 2S / b: AS / stock: 2H AH / stock: 2S AS]",
        "[ranks: 2 / suits: 1 / done: S S S S S S / a: ## ## ?? / b: ??]",
    ]:
        test = example(read(text))(test)
    masked = positions().map(Position.masked)
    return settings(max_examples=10)(given(positions() | masked)(test))


@damaged
def test_every_cut_is_refused(position):
    line = position.to_text(one_line=True)
    for at in range(1, len(line)):
        for cut in line[:at], line[:at] + "...", line[at:], f"{line[:at]}…{line[at + 9 :]}":
            with pytest.raises(NotationError):
                read(cut)


@damaged
def test_a_slip_never_gives_another_position(position):
    line = position.to_text(one_line=True)
    slips = [line[:at] + sign + line[at:] for at in range(len(line)) for sign in ("/", "# ", "\n")]
    for width in range(1, 30):
        slips += [textwrap.fill(line, width), re.sub(f"(.{{{width}}})", "\\1\n", line)]
    for slip in [*slips, line.replace("??", "?\n?", 2)]:
        with suppress(NotationError):
            assert whole(read(slip)) == whole(position), slip


@damaged
def test_every_wrap_between_words_is_read(position):
    line = position.to_text(one_line=True)
    for width in range(1, 121):
        assert whole(read(textwrap.fill(line, width, break_long_words=False))) == whole(position)


def test_a_small_game_keeps_its_finished_sets():
    won = read("[ranks: 2 / a: 2S / b: AS]").after("ba")
    assert won.to_text(one_line=True) == "[ranks: 2 / done: S / a: / b:]"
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
    assert read("[Ranks:3/A:## a♠/B:2s/C:]", deal_on_empty=True) == read(SMALL).masked()


@pytest.mark.parametrize(
    "title",
    [
        "N/A: no name",
        "Saved: 1/2: hard",
        "# was: [ranks: 2 / a: 2S / b: AS]",
        "[a: hard / b: easy]",
    ],
)
def test_other_slashes_part_nothing(title):
    text = f"{title}\n{read(SMALL).to_text()}"
    assert read(text) == read(SMALL)


def test_a_position_in_a_comment_does_not_stand_in_for_a_mistyped_one():
    with pytest.raises(NotationError, match="line 4: '2X' is not a card"):
        read(f"# was {SMALL}\nranks: 3\na: 3S AS\nb: 2X")


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("2S", "2X", "part 4 (b): '2X' is not a card"),
        ("2S", "AS", "two A♠ but the deck has one: part 3 (a) and part 4 (b); missing: 2♠"),
        ("ranks: 3", "ranks: 1", "part 1 (ranks): ranks must be from 2 to 13"),
        ("b: ", "", "part 4: '2S' needs a label"),
        ("c:", "b:", "part 5 (b): column b is given twice, first in part 4"),
        ("c:", "d:", "column c (number 3) is missing"),
        ("c:", "c: / stock: 2H AH", "part 6 (stock): 2 stock cards, but a deal has 3"),
        ("c:", "c: / ranks: 3", "part 6 (ranks): 'ranks' is given twice, first in part 1"),
        ("ranks", "rank", "part 1: 'rank: 3' needs a label"),
        ("(3S)", "#", "part 3 (a): put a comment after the ]"),
        ("2S", "2S # nice", "part 4 (b): put a comment after the ]"),
        ("/ c:", "// c:", "part 5: it is empty"),
        ("]", "", "cut short: its closing ] is missing"),
        ("(3S) AS / b: 2S", "3S...AS / b:", "cut short: '...'"),
        ("[", "", "stands in square brackets"),
        (SMALL, "ranks: 3 / 3S AS / 2S", "stands in square brackets"),
        (SMALL, "INFO:root:ranks: 3 / a: (3S) AS / b: 2S / c:", "stands in square brackets"),
        (SMALL, "done: S S S S S S / a: /", "stands in square brackets"),
        ("]", "] deal on empty columns: no", "outside the brackets"),
        ("]", "] / d:", "'d:' is outside the brackets"),
        ("[", "done: S\n[", "'done: S' is outside the brackets"),
        ("]", f"]\n{SMALL}", "more than one position"),
    ],
)
def test_an_error_names_the_part(right, wrong, message):
    with pytest.raises(NotationError, match=re.escape(message)):
        read(SMALL.replace(right, wrong))
