"""Comments on the nodes of a game, as cells and listeners see them."""

import copy
import pickle

import pytest

from spider_widget import Game, Position, SpiderError
from spider_widget.game import session_of

START = Position.from_text("ranks: 3\ndeck: SH\na: (??) 2S\nb: 3S\nc: (??) (??) 2H\nd:")


@pytest.fixture
def game():
    game = Game(position=START)
    game.move("ab")
    game.history.root.comment = "the start"
    game.history.current.comment = "what is under it?"
    return game


def comments(game):
    return [node.comment for node in game.history]


def test_a_comment_is_set_changed_and_removed(game):
    game.move("cd")
    assert comments(game) == ["the start", "what is under it?", ""]
    game.history.root.comment = ""
    game.history.current.parent.comment = "x" * 10_000
    assert comments(game) == ["", "x" * 10_000, ""]


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        (None, "must be text, not NoneType"),
        (7, "must be text, not int"),
        (b"bytes", "must be text, not bytes"),
        ("x" * 10_001, "10,000 characters, not 10,001"),
        ("a\ud83d", "half a character"),
    ],
    ids=range(5),
)
def test_a_wrong_comment_is_refused_and_the_old_one_stays(wrong, message, game):
    with pytest.raises(SpiderError, match=message):
        game.history.root.comment = wrong
    assert game.history.root.comment == "the start"


@pytest.mark.parametrize("clone", [copy.copy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_copy_has_comments_of_its_own(clone, game):
    other = clone(game)
    other.history.root.comment = "another"
    assert comments(other) == ["another", "what is under it?"]
    assert comments(game) == ["the start", "what is under it?"]


def test_naming_a_card_keeps_the_comments_of_the_lines_that_stay(game):
    game.reveal("a", "AS")
    game.move("ab")
    cut = game.history.current
    game.undo()
    game.move("cd")
    game.history.current.comment = "renumbered"
    game.reveal("a", "3H", correct=True)
    assert comments(game) == ["the start", "what is under it?", "renumbered"]
    with pytest.raises(SpiderError, match="not a node of this game"):
        cut.comment = "gone"


def test_listeners_hear_of_a_comment_which_is_no_move():
    game, heard = Game(seed=1), []
    session = session_of(game)
    session.subscribe(lambda: heard.append(game.history.root.comment))
    game.history.root.comment = "a hard deal"
    assert heard == ["a hard deal"]
    assert (session.version, session.clock_stops_in, game.seconds) == (0, 0, 0)


def test_listeners_hear_only_of_the_game_in_play(game):
    session, earlier, heard = session_of(game), game.history.root, []
    session.replace(session_of(Game(seed=1)).record)
    session.subscribe(lambda: heard.append(comments(game)))
    earlier.comment = "put away"
    game.history.root.comment = "in play"
    assert (earlier.comment, heard) == ("put away", [["in play"]])
