import re
from collections import Counter
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings

from spider_widget import Game, IllegalMoveError, NotationError, Position, SpiderError
from spider_widget.engine.cards import card_text

from support import WINS, positions, replay

START = Game(suits=4, seed=1).position


def cards_in(picture):
    return Counter(re.findall(r'<use href="#spider-card-(\w+)"', picture))


def arrows_in(picture):
    """For each arrow: the columns of its two ends, and its number."""
    found = []
    for group in ElementTree.fromstring(picture).iterfind(".//*[@class='arrow']"):
        ends = [float(re.match(r"M([\d.]+)", path.get("d"))[1]) for path in group[:2]]
        found.append(("".join("abcdefghij"[int(x // 112)] for x in ends), group[-1].text))
    return found


@settings(max_examples=40)
@given(positions())
def test_a_picture_is_whole_and_shows_only_what_a_player_sees(position):
    arrows = position.legal_moves()
    picture = position.svg(arrows=arrows)
    ids = {element.get("id") for element in ElementTree.fromstring(picture).iter()}
    assert set(re.findall(r'href="#([^"]+)"', picture)) <= ids
    assert picture == position.masked().sample(seed=1).svg(arrows=arrows)
    assert len(picture) < 70_000

    drawn = cards_in(picture)
    lying = [card for column in position.columns for card in column]
    assert drawn.pop("back", 0) == sum(not card.face_up for card in lying) + len(position.stock)
    finished = ["?A23456789TJQK"[position.ranks] + suit for suit in position.done]
    assert drawn == Counter([card_text(card) for card in lying if card.face_up] + finished)


def test_hidden_cards_are_shown_when_asked_for():
    drawn = cards_in(START.svg(show_hidden=True))
    assert drawn.pop("back") == 5
    assert (len(drawn), set(drawn.values())) == (52, {2})


def test_only_the_art_that_is_used_is_embedded():
    picture = Position.from_text("ranks: 2\na: AS\nb: 2S").svg()
    assert re.findall(r'<symbol id="spider-card-(\w+)"', picture) == ["AS", "2S"]


def test_a_card_that_nobody_knows_has_its_own_face():
    turned_up = START.masked().after("ai")
    assert cards_in(turned_up.svg())["unknown"] == 1


def test_choices_are_plain_arrows_and_a_line_is_numbered():
    position = Position.from_text("ranks: 3\na: 3S AS\nb: 3H AH\nc: 2H 2S")
    assert arrows_in(position.svg(arrows=position.legal_moves())) == [("ac", None), ("bc", None)]
    assert arrows_in(position.svg(arrows="ac ca")) == [("ac", "1"), ("ca", "2")]


def test_a_line_may_go_on_through_hidden_cards():
    win = WINS[0]
    start, moves = Game(win["suits"], win["seed"]).position, win["moves"].split()
    assert len(arrows_in(start.svg(arrows=moves))) == len(moves)
    assert ">Won<" in replay(start, moves).svg()


def test_a_picture_has_a_short_repr_and_the_width_asked_for():
    picture = START.svg(width=300)
    assert (repr(picture), picture._repr_svg_()) == ("<SVG picture>", str(picture))
    assert ElementTree.fromstring(picture).get("width") == "300"


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"width": 0}, SpiderError, "width must be a whole number"),
        ({"width": "50%"}, SpiderError, "width must be a whole number"),
        ({"show_hidden": "no"}, SpiderError, "show_hidden must be True or False"),
        ({"arrows": 3}, SpiderError, "expected moves, such as"),
        ({"arrows": ["north"]}, NotationError, "not a move"),
        ({"arrows": ["ab"]}, IllegalMoveError, "can't go on"),
        ({"arrows": ["ai", "az"]}, IllegalMoveError, "there is no column z"),
    ],
)
def test_wrong_arguments_are_named(options, error, cause):
    with pytest.raises(error, match=cause):
        START.svg(**options)


def test_the_stock_is_on_the_left_as_on_the_table():
    picture = ElementTree.fromstring(START.svg())
    stock = [float(card.get("x")) for card in picture if card.get("y") == "18"]
    assert len(stock) == 5 and max(stock) < float(picture.get("viewBox").split()[2]) / 4
