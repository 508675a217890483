from itertools import cycle

import pytest

from spider_widget import Game, NotationError, Position, SpiderError, search
from spider_widget.formats import text as reading


@pytest.mark.parametrize(
    "text",
    [
        "if, GF1 bd deal",
        "if;gf\tbd\r\nDEAL.",
        "1. if 2. gf\n3) bd  # turns a card\n// then\n4: deal",
        "i-f g->f b → d deal",
        "[<Move if1>, <Move gf1>, <Move bd1>, <Move deal>]",
        "['if1', 'gf1', 'bd1', 'deal']",
        "('if1', 'gf1', 'bd1', 'deal')",
        "```text\nif gf bd deal\n```",
        "<if,gf,bd,deal>",
        "i to f, g to f, b to d, deal",
        "9-6 7-6 2-4 deal",
        "1. 9 -> 6. 2. 7>6x1\n3) 2 to 4\n4) deal",
        bytearray(b"if gf bd deal"),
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


def test_the_tenth_column_is_10():
    game = Game(1, 1)
    game.play("9-10")
    assert list(map(str, game.moves)) == ["ij1"]


@pytest.mark.parametrize("text", ["0-1", "11-2", "9-6-4", "96", "9 6", "if (gf) bd"])
def test_a_doubtful_move_is_refused(text):
    with pytest.raises(NotationError, match=r"is not a move: .*columns from 1 to 10"):
        Game(1, 1).play(text)


@pytest.mark.parametrize("moves", ["if gf bd", ["if", "gf", "bd"], cycle(["if"])])
def test_the_limit(moves, monkeypatch):
    monkeypatch.setattr(reading, "MOST_MOVES", 2)
    game = Game(1, 1)
    for use in game.play, lambda moves: game.svg(arrows=moves):
        with pytest.raises(NotationError, match="too many moves: the limit is 2"):
            use(moves)


def test_a_review_is_not_played():
    game = Game(position=search.puzzles["first-steps"])
    game.move(game.legal_moves()[0])
    review = game.review()
    game.restart()
    with pytest.raises(SpiderError, match=r"play review\.winning_line"):
        game.play(review)
    assert game.moves == []


def test_a_solution_without_a_win_is_not_played():
    lost, hard = Game(position=Position.from_text("ranks: 3\na: AS 2S 3S")), Game(4, 1)
    for game, verdict in (lost, "unwinnable"), (hard, "unknown"):
        with pytest.raises(SpiderError, match=f"no win was found.*{verdict}"):
            game.play(game.solve(nodes=10))


def test_the_solution_of_a_won_game_is_to_do_nothing():
    game = Game(position=Position.from_text("ranks: 2\na: 2S AS"))
    game.play(game.solve())
    assert (game.status, game.moves) == ("won", [])


def test_a_set_of_moves_is_refused_since_it_has_no_order():
    game = Game(2, 1)
    with pytest.raises(NotationError, match="no order"):
        game.play({"ie", "bd"})
    assert game.moves == []
