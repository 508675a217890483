import pytest
from saved_games import kpat_save

from spider_widget import Game, NotationError
from spider_widget.formats import read_record
from spider_widget.game import game_of

from support import WINS


def won(win):
    game = Game(win["suits"], win["seed"])
    game.play(win["moves"])
    return game


def opened(data):
    return game_of(read_record(data))


MOVES = won(WINS[0]).moves
SAVE = kpat_save(1, 1, MOVES[:3])


@pytest.mark.parametrize("lift", ["at once", "next state"])
@pytest.mark.parametrize("win", WINS[::2], ids=lambda win: f"{win['suits']}-{win['seed']}")
def test_a_whole_game_with_its_finished_sets(win, lift):
    moves = won(win).moves
    game = opened(kpat_save(win["suits"], win["seed"], moves, lift=lift))
    assert (game.moves, game.status, game.score) == (moves, "won", win["score"])
    assert (game.suits, game.seed, game.position.deal_on_empty) == (win["suits"], win["seed"], True)


def test_undone_moves_can_be_redone():
    game = opened(kpat_save(1, 1, MOVES[:5], current=3).replace("\n", "\r\n").encode("utf-16"))
    assert game.moves == MOVES[:3]
    game.redo()
    assert game.moves == MOVES[:4]


def test_a_state_that_holds_several_moves():
    game = opened(kpat_save(1, 1, MOVES[:6], states=[0, 2, 5, 6]))
    assert len(game.moves) == 6
    assert game.position == opened(kpat_save(1, 1, MOVES[:6])).position


def test_a_game_that_begins_in_the_middle_has_no_deal_number():
    game = opened(kpat_save(1, 1, MOVES, states=range(90, len(MOVES) + 1)))
    assert (game.seed, game.moves, len(game.position.done)) == (None, MOVES[90:], 8)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SAVE[:-40], "cut short"),
        (SAVE.replace("</move>", "</state>", 1), "damaged"),
        (SAVE.replace('"spider"', '"klondike"'), "'klondike', not Spider"),
        (
            SAVE.replace('"stack5" position="5"', '"stack0" position="6"'),
            "state 2 .* no legal move",
        ),
        (SAVE.replace("stack3", "waste"), "state 1 .* no such place: pile 'waste'"),
        (SAVE.replace('"king"', '"joker"'), "no such card: rank 'joker'"),
        (SAVE.replace('"king"', '"queen"', 1), "9 of Q♠ but the deck has 8"),
        ('<kpat-game game-type="spider"/>', "no cards"),
        ("<!DOCTYPE kpat><dealer/>", "legacy format"),
        ("<html></html>", "not a KPat game"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><kpat-game>&b;</kpat-game>', "entities"),
        ('<kpat-game game-type="spider"><state>' + "<move/>" * 1001, "the limit for a state"),
        ("<kpat-game " + 'a="" ' * 30_000, "the limit for a tag"),
        ('<kpat-game game-type="spider">' + "<state>" * 10_000, "nested too deeply"),
        ("<state/>" * 1_000_001, "too large"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_what_is_wrong_is_named(text, message):
    with pytest.raises(NotationError, match=message):
        read_record(text)
