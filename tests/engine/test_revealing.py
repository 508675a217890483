import pickle

import pytest
from saved_games import facts

from spider_widget import Game, IllegalMoveError, Position, SpiderError
from spider_widget.engine.revealing import unnamed_columns

from support import WINS


def small_game(text="ranks: 3\ndeck: S H\na: ?? ?? 2S\nb: 3S\nstock: ?? ??"):
    return Game(position=Position.from_text(text))


@pytest.mark.parametrize("win", WINS[::2], ids=lambda win: f"{win['suits']}-{win['seed']}")
def test_following_a_whole_game_in_another_program(win, tmp_path):
    real = Game(win["suits"], win["seed"])
    game = Game(position=real.position.masked())
    for move in win["moves"].split():
        before = real.position
        real.move(move)
        game.move(move)
        if move == "deal":
            game.reveal(
                " ".join(card.suit + "A23456789TJQK"[card.rank - 1] for card in before.stock[0])
            )
        while unnamed := unnamed_columns(game.position):
            game.reveal(unnamed[0], repr(real.position.columns[unnamed[0]][-1]))
        assert game.position.masked() == real.position.masked()
    assert (game.status, game.score, game.undo_count) == ("won", win["score"], 0)
    assert game.history.root.position == real.history.root.position
    game.save(tmp_path / "game")
    assert facts(Game.load(tmp_path / "game")) == facts(game)


def test_a_named_card_stays_known_but_hidden_after_undo():
    game = small_game()
    start = game.position
    game.move("ab")
    node = game.history.current
    game.reveal("A", "3♥")
    game.undo()
    assert game.position.masked() == start
    game.goto(node)
    assert repr(game.position.columns[0][-1]) == "3♥"
    assert pickle.loads(pickle.dumps(game)).position == game.position


def test_a_deal_may_not_bury_an_unnamed_card():
    game = small_game()
    with pytest.raises(IllegalMoveError, match=r"move 2 .* bury the \?\? on column a"):
        game.play("ab deal")
    game.move("ab")
    assert game.legal_moves() == []
    with pytest.raises(IllegalMoveError, match=r"game.reveal\('a', '7H'\)"):
        game.deal()
    game.reveal("AH")
    assert "deal" in map(str, game.legal_moves())


def test_a_dealt_card_can_finish_a_set():
    game = small_game()
    game.move("ab")
    game.reveal("3H")
    game.deal()
    game.reveal("2H AS")
    assert (game.position.done, game.score) == (("S",), 598)


def test_a_slip_is_corrected_and_only_impossible_lines_go():
    game = small_game()
    game.deal()
    game.restart()
    game.move("ab")
    game.reveal("a", "AH")
    game.move("ab")
    impossible = game.history.current
    with pytest.raises(SpiderError, match=r"move 2 \(ab1\) would be illegal"):
        game.reveal("b", "3H", correct=True)
    game.undo()
    game.reveal("a", "3H", correct=True)
    assert (repr(game.position.columns[0][-1]), len(game.history)) == ("3♥", 3)
    with pytest.raises(SpiderError, match="not a node"):
        game.goto(impossible)
    with pytest.raises(IllegalMoveError, match="no move to redo"):
        game.redo()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("a", "2S"), "2 of 2♠ but the deck has 1; nothing was changed"),
        (("a", "4S"), "too high"),
        (("a", "??"), "name each card by its face"),
        (("a", "AS AH"), "one card for the column, not 2"),
        (("a", "7X"), "not a card"),
        (("b", "AS"), "column b shows 2♠ already"),
        (("c", "AS"), "no column 'c'"),
        ((-1, "AS"), "column must be"),
        (("AS AH 2H",), "3 cards for 1 exposed unknown card"),
        (("AS AH",), "column b shows 2♠ already"),
        ((0,), "not from int"),
    ],
)
def test_a_refusal_changes_nothing(arguments, message):
    game = small_game()
    game.move("ab")
    before = facts(game)
    with pytest.raises(SpiderError, match=message):
        game.reveal(*arguments)
    assert facts(game) == before


def test_the_cards_of_a_known_game_are_not_for_editing():
    with pytest.raises(SpiderError, match="no card is unknown"):
        Game(1, 1).reveal("3S 7S 2S 4S 9S 9S 7S 3S 8S 9S", correct=True)
