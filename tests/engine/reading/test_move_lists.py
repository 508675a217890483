import pytest

from spider_widget import Game, NotationError
from spider_widget.engine import reading


@pytest.mark.parametrize(
    "text",
    [
        "if, GF1 bd deal",
        "if;gf\tbd\r\nDEAL.",
        "1. if 2. gf\n3) bd  # turns a card\n// then\n4: deal",
        "i-f g->f b → d deal",
        "[<Move if1>, <Move gf1>, <Move bd1>, <Move deal>]",
        "['if1', 'gf1', 'bd1', 'deal']",
        "\ufeffif gf bd deal",
        "if gf bd deal".encode("utf-16"),
    ],
)
def test_ways_to_write_moves(text):
    game = Game(1, 1)
    game.play(text)
    assert list(map(str, game.moves)) == ["if1", "gf1", "bd1", "deal"]


def test_a_word_that_is_no_move_is_named_and_nothing_is_played():
    game = Game(1, 1)
    with pytest.raises(NotationError, match=r"move 3 \(3\)"):
        game.play("if gf 3 deal")
    assert len(game.history) == 1


def test_the_limit(monkeypatch):
    monkeypatch.setattr(reading, "MOST_MOVES", 2)
    with pytest.raises(NotationError, match="too many moves: the limit is 2"):
        Game(1, 1).play("if gf bd")
