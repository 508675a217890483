"""`search.SlidingPuzzle` and `search.TicTacToe`, held to exhaustive search and to known counts."""

import re
from collections import Counter
from functools import cache
from itertools import permutations, product
from random import Random

import numpy as np
import pytest

from spider_widget import SpiderError, search
from spider_widget.search import SlidingPuzzle, TicTacToe

BOOK = 7, 2, 4, 5, 0, 6, 8, 3, 1


def distances(goal, columns):
    far, queue = {goal: 0}, [goal]
    for tiles in queue:
        blank = tiles.index(0)
        for index, tile in enumerate(tiles):
            if (
                abs(index // columns - blank // columns) + abs(index % columns - blank % columns)
                == 1
            ):
                after = tuple({0: tile, tile: 0}.get(each, each) for each in tiles)
                if after not in far:
                    far[after] = far[tiles] + 1
                    queue.append(after)
    return far


@pytest.mark.parametrize(("rows", "columns"), [(2, 2), (2, 3), (3, 2)])
def test_just_the_orders_that_reach_the_goal_are_taken(rows, columns):
    orders = list(permutations(range(rows * columns)))
    for goal in orders[0], *Random(1).sample(orders, 2):
        far = distances(goal, columns)
        for number, tiles in enumerate(orders):
            shaped = np.reshape(tiles, (rows, columns))
            if tiles not in far:
                with pytest.raises(SpiderError, match=r"unsolvable.*goal="):
                    SlidingPuzzle(shaped, goal)
                continue
            puzzle = SlidingPuzzle(shaped, goal)
            assert puzzle.misplaced(tiles) <= puzzle.h(tiles) <= far[tiles]
            if number % 23 == 0:
                assert search.astar(puzzle).cost == far[tiles]
        assert set(search.state_graph(puzzle)) == set(far)


def test_the_books_puzzle_has_the_books_figures():
    puzzle = SlidingPuzzle(BOOK)
    assert (puzzle.misplaced(BOOK), puzzle.h(BOOK), search.astar(puzzle).cost) == (8, 18, 26)
    assert puzzle.is_goal(list(range(9)))
    assert type(puzzle.result(BOOK, "up")) is tuple
    assert puzzle.result(BOOK, "up") == (7, 0, 4, 5, 2, 6, 8, 3, 1)


def test_the_fifteen_puzzle_is_told_of_its_usual_goal():
    usual, near = [*range(1, 16), 0], [*range(1, 15), 0, 15]
    with pytest.raises(SpiderError, match=re.escape(f"or pass goal={usual}")):
        SlidingPuzzle(near)
    assert search.astar(SlidingPuzzle(near, usual)).moves == ["right"]
    with pytest.raises(SpiderError, match=r"unsolvable.*or pass goal=\[\.\.\.\]"):
        SlidingPuzzle([*range(1, 14), 15, 14, 0], usual)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([[1, 0, 2, 3, 4, 5]], "6 tiles make no square"),
        ([[[1, 0, 2], [3, 4]]], "row 2 of tiles has a length of 2"),
        ([[1, 2, 3, 4]], "from 0, the blank, to 3 once, but has 4"),
        ([[0, 1, 1, 3]], "has a second 1"),
        ([[None, 1, 2, 3]], "but has None"),
        (["724506831"], "must be a list of numbers"),
        ([[]], "2 to 7 rows"),
        ([[[], []]], "2 to 7 rows"),
        ([[[1, 0, 2]]], "2 to 7 rows"),
        ([range(64)], "2 to 7 rows"),
        ([BOOK, range(6)], "goal must be 3 by 3"),
        ([BOOK, [[0, 1], [2, 3]]], "goal must be 3 by 3"),
        ([[[0, 1, 2], [3, 4, 5]], [[0, 1], [2, 3], [4, 5]]], "goal must be 2 by 3"),
    ],
)
def test_bad_tiles_are_named(arguments, message):
    with pytest.raises(SpiderError, match=re.escape(message)):
        SlidingPuzzle(*arguments)


GAME = TicTacToe()


@cache
def endings(board):
    """How many games from here X wins, draws and loses."""
    if GAME.is_terminal(board):
        return Counter([GAME.utility(board, "X")])
    return sum((endings(GAME.result(board, move)) for move in GAME.actions(board)), Counter())


def test_tic_tac_toe_has_its_known_games_and_is_a_draw():
    assert endings(GAME.initial) == {1: 131_184, 0: 46_080, -1: 77_904}  # 255,168 in all
    assert search.minimax(GAME, graph=True).value == 0


def test_just_the_boards_of_real_games_are_taken_and_estimates_lie_between_loss_and_win():
    reached, queue = {GAME.initial}, [GAME.initial]
    for board in queue:
        new = {GAME.result(board, move) for move in GAME.actions(board)} - reached
        reached |= new
        queue += new
    assert len(reached) == 5_478
    for board in map("".join, product("XO.", repeat=9)):
        if board in reached:
            game = TicTacToe(board)
            assert game.to_move(board) == "MAX"
            assert game.evaluate(board) == -game.evaluate(board, "MIN")
            assert abs(game.evaluate(board)) < 1 or game.is_terminal(board)
        else:
            with pytest.raises(SpiderError, match="no game leads to"):
                TicTacToe(board)


def test_open_lines_choose_the_centre_as_in_nilssons_example():
    result = search.minimax(GAME, depth=2)
    assert (result.moves[0], result.value) == (4, 0.1)
    assert sorted({value for _, value in result.plans}) == [-0.2, -0.1, 0.1]


def test_values_are_those_of_whoever_moves_first():
    game = TicTacToe("XX. OO. X..")
    assert (search.minimax(game).value, search.minimax(game).moves) == (1, [5])
    assert game.evaluate(game.initial, "O") == game.evaluate(game.initial) == -0.1
    with pytest.raises(SpiderError, match="player must be"):
        game.utility(game.initial, 1)


@pytest.mark.parametrize(
    "typed",
    [
        "x__/_o_/___",
        "\n  X . .\n  . O .\n  . . .\n",
        "X..\r\n.O.\r\n...",
        ["X  ", " O ", "   "],
        [["X", None, ""], [" ", "O", "."], [None] * 3],
        [*"X...O...."],
    ],
)
def test_a_board_is_the_same_however_it_is_typed(typed):
    assert TicTacToe(typed).initial == "X...O...."


@pytest.mark.parametrize(
    ("board", "message"),
    [
        ("X...0....", "unknown sign '0'"),
        ("X   O    ", "with . for an empty square"),
        ("X.\n..O.\n...", "three rows of three"),
        ("O........", "it has 0 X and 1 O"),
        ("XXXOO.O..", "O has moved after X had three in a line"),
        (9, "must be text"),
    ],
)
def test_a_bad_board_is_named(board, message):
    with pytest.raises(SpiderError, match=re.escape(message)):
        TicTacToe(board)
