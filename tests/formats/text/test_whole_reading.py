"""A line that says something about the game is read or refused, wherever it stands."""

import pickle

import pytest

from spider_widget import Game, NotationError, Position

from support import DATA

read = Position.from_text
COLUMNS = ["a: 3S AS", "b: 2S"]
SMALL = "ranks: 3\na: 3S AS\nb: 2S\n"
DEALS = "stock: 3H 2H\nstock: AH 3H\nstock: 2H AH\n"


def with_line(line, place):
    return "\n".join(["ranks: 3", *COLUMNS[:place], line, *COLUMNS[place:]])


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("deal-lines-taken-for-title", SMALL + DEALS),
        ("numbered-stock-rows", "ranks: 3\na: 3S\nb: 3H\nc: 2S\nstock: AS AH 2H"),
        (
            "rule-line-taken-for-title",
            "ranks: 2\ndeal_on_empty: yes\na: 2S\nb:\nc:\nstock: AS 2H AH",
        ),
        ("stock-as-card-count", "ranks: 3\ndeck: S H\na: 3S\nb: 2H\nstock: ?? ??\nstock: ?? ??"),
    ],
)
def test_files_that_are_read(name, meant):
    assert Game.load(DATA / f"faults/{name}.txt").position == read(meant)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("columns-taken-for-titles", r"line 2: .*its column \('a:'\).*\(7H\) if it is face down"),
        ("dashes-for-face-down", r"line 5: .*write \?\? for a face-down card"),
        ("hyphens-between-cards", "line 2: .*part the cards with spaces"),
        ("stock-line-taken-for-title", "line 2: .*part the cards with spaces"),
    ],
)
def test_files_that_are_refused(name, message):
    with pytest.raises(NotationError, match=message):
        Game.load(DATA / f"faults/{name}.txt")


@pytest.mark.parametrize("place", range(3), ids=["above", "between", "below"])
@pytest.mark.parametrize(
    "line",
    [
        "Reserve: 3H/2H/AH",
        "The next deals are 3H 2H and so on",
        "still to come: kh, then 2h, then 3h",
        "Pile left over [3♥][2♥][A♥]",
        "put aside by me: KH and then QH",
        "rest of them = 3H2HAH",
        "Completed run: 3H..AH",
        "allow deal on empty: yes",
        "deal on empty",
        "You may deal while a column is empty",
        "Empty columns: allowed",
        "gaps;yes",
        "Relaxed = true",
        "Rules: KPat",
        "Deals left: 3",
        "three deals remaining",
        "Stock (3 deals)",
        "6 cards in the stock",
        "Sets done: H",
        "Completed: ♥ ♥",
        "Done hearts",
    ],
)
def test_cards_and_settings_are_never_passed_over(line, place):
    with pytest.raises(NotationError, match=f"^line {place + 2}: "):
        read(with_line(line, place))


@pytest.mark.parametrize(
    "title",
    [
        "My game",
        "Game 17 from Tuesday",
        "Deal 17",
        "Deal: 17",
        "Deal 2c",
        "Number of suits: four",
        "Deal #17: the hard one",
        "Spider, 4 suits, deal 17",
        "As good as it gets",
        "AS GOOD AS IT GETS",
        "Lost with the KS buried",
        "Why cats play cards",
        "Can this be won??",
        "Time: 2h",
        "Winnable: yes",
        "Completed in 12 minutes",
        "Done on 3 May",
        "After 5 deals",
        "No deals left",
        "One empty column",
        "104 cards",
    ],
)
def test_a_title_is_passed_over(title):
    assert read(f"{title}\n{SMALL}") == read(SMALL)


def test_a_title_may_speak_of_what_the_text_gives():
    text = f"deal_on_empty: yes\n{SMALL}{DEALS}"
    assert read(f"Stuck with 3 deals left\nDealing on empty columns\n{text}") == read(text)


@pytest.mark.parametrize("place", range(3), ids=["above", "between", "below"])
@pytest.mark.parametrize(
    "stock",
    [
        "Deal 1: 3H 2H\nDeal 2: AH 3H\nDeal 3: 2H AH",
        "Deal #1: 3H 2H\nDeal #2: AH 3H\nDeal #3: 2H AH",
        "Stock #1: 3H 2H\nStock #2: AH 3H\nStock #3: 2H AH",
        "deal 1;3H;2H\ndeal 2;AH;3H\ndeal 3;2H;AH",
        "Talon: 3H 2H AH 3H 2H AH",
    ],
)
def test_other_labels_of_the_stock(stock, place):
    assert read(with_line(stock, place)) == read(SMALL + DEALS)


@pytest.mark.parametrize("table", ["a: 3S AS\nb: 2S", "1. 3S AS\n2. 2S", "a   b\n3S  2S\nAS"])
@pytest.mark.parametrize("row", ["{}. {}", "({}) {}", "{};{}"])
def test_numbered_rows_of_the_stock(table, row):
    def text(*numbers):
        rows = map(row.format, numbers, ["3H 2H", "AH 3H", "2H AH"])
        return "\n".join(["ranks: 3", table, "Stock", *rows])

    assert read(text(1, 2, 3)) == read(SMALL + DEALS)
    with pytest.raises(NotationError, match="dealing order"):
        read(text(2, 1, 3))


def test_a_numbered_column_may_follow_the_stock():
    assert read(f"ranks: 3\n1: 3S AS\n{DEALS}2: 2S") == read(SMALL + DEALS)


@pytest.mark.parametrize("name", ["deal on empty columns", "Deal onto empty columns"])
def test_the_dealing_rule_as_the_table_words_it(name):
    assert read(f"{name}: yes\n{SMALL}").deal_on_empty


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Number of suits: 1\n" + SMALL + DEALS, "cards of 2 suits"),
        (SMALL + "stock: 3", "line 4: .*as in 'stock: 3 deals'"),
        (SMALL + "stock: 3 cards", "line 4: 3 stock cards, but a deal has 2"),
        (SMALL + DEALS + "stock: 4 cards", "line 7: the stock has 3 deals, not 2"),
        (SMALL + "Deal 2: 3H 2H", "line 4: .*dealing order"),
        ("ranks: 3\na: # # AS", r"line 2: '#' is not a card: .*\?\?"),
        ("ranks: 3\na: #3S #2S AS", r"line 2: .*\(7H\) if it is face down"),
    ],
)
def test_the_right_cause_is_named(text, message):
    with pytest.raises(NotationError, match=message):
        read(text)


@pytest.mark.parametrize(
    "save", [b"RGMH\x01\x00\x00\x00\x28\x20", b"\x02\x00\x00\x00" * 50, pickle.dumps([1, 2], 2)]
)
def test_another_programs_save_is_not_taken_for_a_spreadsheet(save):
    with pytest.raises(NotationError, match="only KPat's can be opened") as caught:
        read(save)
    assert "CSV" not in str(caught.value)
