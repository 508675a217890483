import re
from itertools import zip_longest

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spider_widget import Game, NotationError, Position

from support import DATA, WINS, positions, replay

CLEAN = (DATA / "typed/clean.txt").read_text(encoding="utf-8")
GRID = (DATA / "typed/grid.txt").read_text(encoding="utf-8")
SHEET = (DATA / "typed/spreadsheet.csv").read_text(encoding="utf-8-sig")
DEAL = Game(4, 1).position
read = Position.from_text


def relabelled(labels):
    return re.sub(r"(?m)^([a-j]):", lambda match: labels["abcdefghij".index(match[1])], CLEAN)


def as_grid(position, pad):
    """The text of a position with its columns running down the page."""
    lines = position.to_text().splitlines()
    columns = [line.replace(":", "").split() for line in lines if line[1] == ":"]
    rows = [pad(row) for row in zip_longest(*columns, fillvalue="")]
    return "\n".join([*rows, *(line for line in lines if line[1] != ":"), "stock:"])


@pytest.mark.parametrize("path", sorted((DATA / "typed").iterdir()), ids=lambda path: path.name)
def test_each_typed_file(path):
    assert read(path.read_bytes()) == Game.load(path).position == DEAL


SAME = {
    "zero for ten": re.sub(r"T(?=[SHDC])", "0", CLEAN),
    "suit letter first": re.sub(r"([2-9ATJQK])([SHDC])", r"\2\1", CLEAN),
    "semicolons": CLEAN.replace(" ", ";"),
    "tabs": CLEAN.replace(" ", "\t"),
    "no spaces": CLEAN.replace(" ", ""),
    "hard spaces": CLEAN.replace(" ", "\xa0"),
    "one pair of brackets": CLEAN.replace(") (", " "),
    "old Mac lines": CLEAN.replace("\n", "\r"),
    "terminal colours": CLEAN.replace("7C", "\x1b[32m7C\x1b[0m"),
    "numbered from 1": relabelled([f"{n}:" for n in range(1, 11)]),
    "numbered from 0": relabelled([f"{n}." for n in range(10)]),
    "numbered as keys": relabelled([f"{n})" for n in "1234567890"]),
    "named columns": relabelled([f"Column {n} :" for n in range(1, 11)]),
    "any order": "\n".join(CLEAN.splitlines()[9::-1] + CLEAN.splitlines()[10:]),
    "stock first": "\n".join(CLEAN.splitlines()[10:] + CLEAN.splitlines()[:10]),
    "stock on one line": CLEAN.replace("\nstock:", " ").replace("9C  KC", "9C\nstock: KC"),
    "stock under a heading": CLEAN.replace("stock:", "").replace("\n KC", "\nStock:\nKC"),
    "titles": f"A hard deal\nAs played on: 3 May\nStock photo\n=====\n\n{CLEAN}",
    "comments": "## Notes\n" + CLEAN.replace("\n", " # 7H // x\n\n// 2S\n"),
    "code fence": f"```text\n{CLEAN}```\n",
    "settings": f"Suits = 4\nranks;13;;\nDeal on empty: No\n{CLEAN}",
    "rows of a sheet": "\n".join(
        ",".join(f'"{cell}"' for cell in line.replace(":", "").split()) + ",,"
        for line in CLEAN.splitlines()
    ),
    "grid by number": re.sub("^.*", "".join(f"{n:<6}" for n in range(1, 11)), GRID, count=1),
    "grid with tabs": re.sub(" +", "\t", GRID),
    "double-spaced grid": GRID.replace("\n", "\n\n"),
    "sheet with commas": "sep=,\nMy deal,,,\n" + SHEET.replace(";", ","),
    "sheet with a margin": "".join(f";{line}\n" for line in SHEET.splitlines()),
    "Markdown table": "".join(f"| {line} |\n" for line in SHEET.replace(";", " | ").splitlines()),
}


@pytest.mark.parametrize("name", SAME)
def test_other_ways_to_write_a_deal(name):
    assert read(SAME[name]) == DEAL


def test_the_punctuation_of_windows():
    text = "ranks: 4\n• a: 4S\xa0AS\nb: 3H…AH\nc: \u2013\nd: “3S” “2S” “4H”"
    assert read(text.encode("cp1252")) == read(text)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_encodings(encoding):
    assert read(f"Partie très dure\n{CLEAN}".replace("\n", "\r\n").encode(encoding)) == DEAL


@given(
    positions(),
    st.sampled_from(
        [
            ";".join,
            "\t".join,
            lambda row: "".join(f"{cell:<6}" for cell in row),
            lambda row: "".join(f"{cell:>6}" for cell in row),
            lambda row: "".join(f"{cell:^7}" for cell in row),
            lambda row: " ".join(cell or "-" for cell in row),
        ]
    ),
)
def test_ragged_grids(position, pad):
    if any(position.columns):
        assert read(as_grid(position, pad)) == position


@given(positions())
def test_a_grid_that_lost_its_spacing_is_never_misread(position):
    try:
        found = read(as_grid(position, lambda row: " ".join(filter(None, row))))
    except NotationError:
        return
    assert found == position


@pytest.mark.parametrize("suits", [1, 2, 4])
@pytest.mark.parametrize("numbering", ["kpat", "pysol"])
def test_a_masked_deal_reads_back(suits, numbering):
    masked = Game(suits, 7, numbering=numbering, deal_on_empty=True).position.masked()
    assert read(masked.to_text()) == masked
    assert not read(masked.to_text(), deal_on_empty=False).deal_on_empty
    assert read(f"suits: {suits}\n{masked}", deal_on_empty=True) == masked


def test_what_print_shows_reads_back_with_its_finished_sets():
    win = next(win for win in WINS if win["suits"] == 4)
    position = Game(4, win["seed"]).position
    for move in win["moves"].split():
        position = position.after(move)
        if not position.is_won:
            found = read(f"suits: 4\n{position}")
            assert (found, found.done) == (position.masked(), position.done)


def test_runs_and_empty_columns():
    expected = read("ranks: 4\na: (4S) (3S) 2S\nb: 3H 2H AH\nc:\nd:\ne: AS 4H")
    assert read("ranks: 4\na: <4S..3S> 2s\nb: 3♥…A♥\nc: -\nd: empty\ne: as 4h") == expected


def test_lower_case_is_face_up_and_an_exposed_card_turns():
    position = read("ranks: 3\na: as 3s\nb: (2s)")
    assert all(card.face_up for column in position.columns for card in column)


def test_a_covered_unknown_card_is_face_down_unless_it_lies_on_a_face_up_one():
    position = read("ranks: 3\ndeck: S S\na: ?? (AS) ?? ??\nb: ??\nc: 2S")
    assert [card.face_up for card in position.columns[0]] == [False, False, False, True]
    position = read("ranks: 3\ndeck: S\na: AS ?? 2S")
    assert all(card.face_up for card in position.columns[0])


def without_settings(position):
    return re.sub("(suits|done|deck):.*\n", "", position.masked().to_text())


def test_the_deck_is_taken_only_where_the_cards_leave_no_doubt():
    assert read(without_settings(DEAL)) == DEAL.masked()
    with pytest.raises(NotationError, match="can't tell which cards the unknown ones are"):
        read(without_settings(Game(2, 1).position))
    win = WINS[0]
    late = replay(Game(win["suits"], win["seed"]).position, win["moves"].split()[:70])
    assert late.done
    assert read(f"suits: 1\n{without_settings(late)}") == late.masked()


@given(positions())
def test_a_deck_is_never_guessed_wrongly(position):
    try:
        found = read(without_settings(position))
    except NotationError:
        return
    assert found == position.masked()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("3S\n", "7H\n", 1), "three 7♥ but the deck has two: lines 2, 7 and 13"),
        (CLEAN.replace("(JD) ", ""), "103 cards but the deck has 104; missing: J♦"),
        (CLEAN.partition("stock")[0], "54 cards can't make whole sets of 13"),
        (CLEAN.replace("9D\n", "9X\n"), "line 5: '9X' is not a card"),
        (CLEAN.replace("(AC)", "(1C)"), "line 5: .*A for an ace and 10 for a ten"),
        (CLEAN.replace("9D\n", "9\n"), "line 5: '9' is not a card: it needs a suit"),
        (CLEAN.replace("9D\n", "9?\n"), "line 5: .*save the file as UTF-8"),
        (CLEAN.replace("(JD)", "(JD"), "line 1: the bracket"),
        (CLEAN.replace("(JD)", "JD"), "line 1: a face-down card lies on the face-up J♦"),
        (CLEAN.replace("c:", "b:"), "line 3: column b is on line 2 already"),
        (CLEAN.replace("j:", "k:"), "line 10: there is no column k"),
        (CLEAN.replace("j:", "10:"), "line 10: .*not with both"),
        (CLEAN.replace("stock: KC", "stock:"), "line 11: 9 stock cards, but a deal has 10"),
        (CLEAN.replace("stock", "stok", 1), "line 11: .*did you mean 'stock'"),
        (CLEAN.replace("stock", "stock 2", 1), "line 11: .*dealing order"),
        (CLEAN + "and then I lost", "line 16: can't read"),
        (CLEAN + "3 deals left", "line 16: the stock has 5 deals, not 3"),
        ("suits: 2\n" + CLEAN, "cards of 4 suits"),
        ("deal_on_emtpy: yes\n" + CLEAN, "line 1: .*did you mean 'deal_on_empty'"),
        ("deal_on_empty: maybe\n" + CLEAN, "line 1: deal_on_empty must be yes or no"),
        ("done: S\n" + CLEAN, "117 cards, counting finished sets"),
        (re.sub("(?m)^.: ", "", CLEAN), "line 1: can't tell where"),
        (SHEET.replace("A;B", "B;A"), "line 2: the header above"),
        (SHEET.replace("(JD);(8H)", ";(8H)"), "line 3: column a has a gap"),
        (SHEET.splitlines()[0], "no cards under"),
        (GRID.replace("7C    3S    2H    4S", "7C 3S 2H 4S"), "line 7: can't tell which columns"),
        ("ranks: 3\na: 3S 2S\nc: AS", "column b .* is missing"),
        ("ranks: 3\na: AS..3S", "line 2: 'AS..3S' is not a run"),
        ("ranks: 3\na: 3S..AH", "line 2: '3S..AH' is not a run"),
        ("ranks: 3\na: (4S) 2S AS", "line 2: 4♠ is too high"),
        ("ranks: 3\nranks: 4\na:", "line 2: 'ranks' is on line 1 already"),
        ("ranks: 1\na: AS", "line 1: ranks must be from 2 to 13"),
        ("a: 3S 2S\nb: AS", "add 'ranks: 3'"),
        ("ranks: 3\na: # AS\nb: 2S", "write \\?\\? for each hidden card"),
        ("You may deal with gaps\nranks: 2\na: 2S\nb: AS", "deal_on_empty: yes"),
        ("", "there are no columns"),
        (b"PK\x03\x04\x14\x00\x00\x00", "save a spreadsheet as CSV"),
        (CLEAN.encode("utf-16")[:-4], "line 15: 'J' is not a card"),
        (None, "from text or bytes, not from NoneType"),
        ("#" * 100_001, "the limit for a position is 100,000 characters"),
        ("a: " + "KS..AS " * 100, "line 1: too many cards"),
        ("a:" + " " * 5000, "line 1: too long"),
        ("a;b\n" + "??;??\n" * 200, "line 106: too many rows"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_what_is_wrong_is_named(text, message):
    with pytest.raises(NotationError, match=message):
        read(text)
