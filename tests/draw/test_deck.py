import re
from xml.etree import ElementTree

import pytest

from spider_widget.draw.cards import sprite as deck

SPRITE = (deck.FOLDER / "cards.svg").read_text(encoding="utf-8")
ELEMENTS = {element.get("id"): element for element in ElementTree.fromstring(SPRITE)[0]}


def parts_of(name):
    return [use.get("href") for use in ELEMENTS[name].iter() if use.get("href")]


def test_the_sprite_is_fresh():
    assert deck.build_sprite() == SPRITE, "run: python -m spider_widget.draw.cards.sprite"


def test_the_sprite_stands_alone():
    assert set(re.findall(r'href="#([^"]+)"', SPRITE)) <= set(ELEMENTS)
    assert not re.search(r"<text|url\(", SPRITE)


@pytest.mark.parametrize("suit", "SHDC")
def test_each_card_has_its_own_rank_and_pips(suit):
    for number, rank in enumerate("A23456789TJQK", start=1):
        parts = parts_of(f"spider-card-{rank}{suit}")
        in_the_middle = number if number <= 10 else 0
        assert [p for p in parts if "rank" in p] == [f"#spider-rank-{rank}"]
        assert [p for p in parts if "pip" in p] == [f"#spider-pip-{suit}"] * (1 + in_the_middle)
        assert (f"#spider-half-{rank}{suit}" in parts) == (number > 10)
