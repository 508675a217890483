"""A move is the player's or the solver's, for good."""

import copy
import pickle

import pytest
from saved_games import SHUTTLE

import spider_widget as spider
from spider_widget import Game, Position
from spider_widget.game import session_of

SMALL = Position.from_text("ranks: 3\na: (AS) 2H\nb: (3S) 2S\nc: (AH) 3H\nd:")


def by_solver(game):
    return [node.by_solver for node in game.history][1:]


@pytest.mark.parametrize(
    "line",
    [
        lambda game: game.solve(),
        lambda game: game.solve(shorten=True).moves,
        lambda game: spider.solve(game.position).moves[:2],
        lambda game: pickle.loads(pickle.dumps(spider.solve(game.position))),
        lambda game: game.review().winning_line,
    ],
)
def test_what_the_solver_found_is_the_solvers_and_counts_as_help(line):
    game = Game(position=SMALL)
    game.play(line(game))
    assert set(by_solver(game)) == {True}
    assert session_of(game).record.solves == 1


def test_a_hint_and_typed_moves_are_the_players_though_the_solver_was_asked():
    game = Game(position=SMALL)
    game.play(" ".join(map(str, game.solve().moves)))
    game.restart()
    game.play(game.hint())
    assert set(by_solver(game)) == {False}


def test_a_move_belongs_to_whoever_played_it_first():
    game = Game(position=SHUTTLE)
    game.move("ab")
    game.undo()
    session_of(game).play(["ab", "ba"], by_solver=True)
    game.restart()
    game.redo()
    game.play("ba ab")
    assert by_solver(game) == [False, True, False]


def test_copies_saves_and_naming_a_card_keep_who_played(tmp_path):
    game = Game(position=SMALL.masked())
    session_of(game).move("ac", by_solver=True)
    game.reveal("a", "AS")
    game.move("ab")
    game.save(tmp_path / "game.json")
    copies = copy.copy(game), pickle.loads(pickle.dumps(game)), Game.load(tmp_path / "game.json")
    assert [by_solver(each) for each in (game, *copies)] == [[True, False]] * 4


def test_a_line_that_an_explorer_shows_is_not_the_players():
    game = Game(position=SHUTTLE)
    with session_of(game).demonstration():
        session_of(game).goto(game.history.root, then=["ab"])
    game.move("ba")
    assert by_solver(game) == [True, False]


@pytest.mark.parametrize(
    "ask", [lambda game: game.solve().moves, lambda game: game.review().winning_line]
)
@pytest.mark.parametrize("play", [Game.move, Game.play, lambda game, move: game.play([move])])
def test_the_solvers_moves_are_known_one_by_one(ask, play):
    game = Game(position=SMALL)
    first, *rest = ask(game)
    game.move(str(first))
    for move in rest:
        play(game, move)
    assert (game.status, by_solver(game)) == ("won", [False, *[True] * len(rest)])
