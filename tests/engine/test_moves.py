import dataclasses
import pickle

import pytest

from spider_widget import Game, Move, NotationError, Position, SpiderError, search

START = Game(2, 1)


@pytest.mark.parametrize(
    "moves",
    [
        START.legal_moves(),
        START.position.legal_moves(),
        search.Problem(START.position).actions(START.position),
    ],
)
def test_a_legal_move_is_found_by_its_text(moves):
    for place, move in enumerate(moves):
        for given in move, str(move), str(move).upper().rstrip("1"):
            assert (given in moves, moves.index(given), moves.count(given)) == (True, place, 1)
    assert ("ab" in moves, "if2" in moves, None in moves, moves.count("ab")) == (False,) * 4
    with pytest.raises(SpiderError, match="'ab' is not among these moves"):
        moves.index("ab")
    with pytest.raises(NotationError, match="'dael' is not a move"):
        assert "dael" in moves


def test_a_text_that_fits_several_moves_has_no_index():
    moves = Position.from_text("ranks: 3\na: 2S AS\nb:\nc: 3S").legal_moves()
    assert ("ab" in moves, moves.count("ab")) == (True, 2)
    with pytest.raises(SpiderError, match="may be ab1 or ab2"):
        moves.index("ab")
    moves.remove("ab1")
    assert moves[moves.index("ab")] == Move(0, 1, 2)


@pytest.mark.parametrize(
    "line_of",
    [
        lambda game: game.hint().moves,
        lambda game: game.solve().moves,
        lambda game: game.review().winning_line,
        lambda game: search.astar(search.Problem(game.position)).moves,
        lambda game: search.expectimax(game.position).moves,
        lambda game: (game.deal(), game.report())[1].decisions[0].moves,
    ],
)
def test_a_move_is_found_by_its_text_in_every_line(line_of):
    assert "deal" in line_of(Game(position=search.puzzles["deal-now"]))


def test_the_moves_played_are_found_by_their_text():
    game = Game(2, 1)
    game.play("deal deal")
    assert game.moves.count("deal") == 2
    assert game.moves.index("deal", 1) == 1


def test_the_deal_is_not_found_while_a_card_waits_to_be_named():
    text = "ranks: 2\ndeck: S S\na: ??\nb: AS\nstock: 1 deal"
    game = Game(position=Position.from_text(text))
    assert "deal" in game.position.legal_moves()
    assert "deal" not in game.legal_moves()


def test_a_move_is_a_plain_value_that_equals_no_text():
    move = Move(source=0, target=1, count=2)
    assert move != "ab2"
    assert hash(move) == hash((0, 1, 2))
    assert move < dataclasses.replace(move, count=3)
    assert pickle.loads(pickle.dumps(START.legal_moves())) == list(START.legal_moves())
