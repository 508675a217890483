"""Comments in the autosave."""

import pytest
from saved_games import COMMENTS, facts

from spider_widget import Game, resume, statistics
from spider_widget.formats import read_record, record_text
from spider_widget.game import game_of, session_of
from spider_widget.storage import load_game


@pytest.fixture
def stored(watch):
    """The comments on the start of each unfinished game, last played first."""
    menu = watch(Game())
    return lambda: [load_game(saved.key).history.root.comment for saved in menu.unfinished()]


@pytest.fixture
def game(watch):
    game = Game(1, 1)
    watch(game)
    game.deal()
    return game


def test_any_text_is_stored_at_once_and_so_is_its_removal(game, stored):
    for text in [*COMMENTS, ""]:
        game.history.root.comment = text
        assert stored() == [text]


@pytest.mark.parametrize("is_before_the_table", [False, True])
def test_a_comment_before_any_move_is_stored_but_is_no_game_played(
    is_before_the_table, watch, stored
):
    game = Game(1, 1)
    if not is_before_the_table:
        watch(game)
    game.history.root.comment = "for tomorrow"
    watch(game)
    assert (stored(), statistics()[1].played) == (["for tomorrow"], 0)


def test_a_comment_on_a_game_played_elsewhere_does_not_count_it_as_played(watch, stored):
    game = Game(1, 1)
    game.deal()
    watch(game)
    game.history.root.comment = "only looking"
    assert (stored(), statistics()[1].played) == (["only looking"], 0)


def test_comments_follow_their_nodes_when_a_corrected_card_cuts_a_line(watch):
    game = Game(position=Game(1, 1).position.masked())
    watch(game)
    game.move("if")
    game.reveal("i", "2S")
    for move in "ib", "gf":
        game.move(move)
        game.history.current.comment = move
        game.undo()
    game.reveal("i", "KS", correct=True)
    assert [node.comment for node in resume().history] == ["", "", "gf"]


def test_opening_a_save_from_before_a_comment_keeps_the_comment(game, stored):
    download = record_text(session_of(game).snapshot())
    game.history.root.comment = "written later"
    session_of(game).replace(read_record(download))
    assert stored() == ["", "written later"]


def test_two_tables_that_go_on_from_one_save_both_keep_their_comments(game, watch, stored):
    second = resume()
    watch(second)
    second.history.root.comment = "second"
    game.history.root.comment = "first"
    assert stored() == ["first", "second"]


def test_a_comment_edited_away_from_the_table_makes_no_second_game(game, watch, stored):
    game.history.root.comment = "a draft"
    resumed = resume()
    resumed.history.root.comment = "edited"
    watch(resumed)
    assert stored() == ["edited"]
    assert facts(game_of(load_game(1))) == facts(resumed)
