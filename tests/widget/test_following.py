"""Naming cards on the table, in a game followed from another program."""

import re

import pytest

from spider_widget import Game
from widget.page import page_of

PYTHON = re.compile(r"\w=|\w\(|\w\.\w|_")


@pytest.fixture
def page():
    page = page_of(position=Game(4, 1).position.masked())
    page.send("deal")
    return page


def exposed(page):
    return " ".join(column[-1] for column in page.view["columns"])


def test_a_dealt_row_is_typed_at_once_and_a_slip_corrected(page):
    assert page.send("fill", column=2, card="7h") == {}
    assert page.send("fill", column=0, card="AS 2S 3H 4H 5D 6D 8D 9H 10H") == {}
    assert exposed(page) == "AS 2S 7H 3H 4H 5D 6D 8D 9H TH"
    reply = page.send("fill", column=2, card="7D")
    assert reply == {"said": "Corrected: column c shows 7♦, not 7♥."}
    assert exposed(page).split()[2] == "7D"


@pytest.mark.parametrize("typed", ["", "7", "7H 8H", "(7H)", "??", "AS " * 10])
def test_a_wrong_name_is_refused_in_plain_words(page, typed):
    assert not PYTHON.search(page.send("fill", column=0, card=typed)["refused"])
    assert exposed(page) == " ".join(["unknown"] * 10)


def test_a_deal_onto_an_unnamed_card_is_refused_in_plain_words(page):
    page.send("fill", column=0, card="AS")
    refusal = page.send("deal")["refused"]
    assert "columns b, c" in refusal
    assert not PYTHON.search(refusal)
