import random
from dataclasses import replace

import pytest

from spider_widget import Game, Position, Verdict, solve
from spider_widget.engine.lines import positions_along
from spider_widget.solver import review as review_module
from spider_widget.solver import solving
from spider_widget.solver.review import Review, way_back

from support import BADLY_PLAYED, WINS, replay, small_position

TRAP = "ranks: 3\na: 3S AS\nb: 3H AH\nc: 2H 2S"


def test_the_losing_move_and_a_better_one():
    game = Game(position=Position.from_text(TRAP))
    game.move("bc")
    review = game.review()
    assert review.verdicts == ["winnable", "unwinnable"]
    assert (review.lost_at, str(review.better_move)) == (1, "ac1")
    assert str(review) == "move 1 (bc1) lost the win; ac1 would have kept it"


def test_a_won_game_was_winnable_throughout():
    game = Game(1, 1)
    game.play(WINS[0]["moves"])
    review = game.review()
    assert set(review.verdicts) == {"winnable"}
    assert (review.lost_at, review.better_move, str(review)) == (None, None, "the game is won")


def test_without_a_proof_no_move_is_blamed():
    game = Game(4, 1)
    game.play("deal deal")
    review = game.review(nodes=50)
    assert (review.verdicts, review.lost_at) == (["unknown"] * 3, None)


def test_the_review_agrees_with_solving_every_position():
    blamed = 0
    for seed in range(120):
        game, chooser = Game(position=small_position(seed, most_cards=10)), random.Random(seed)
        while len(game.moves) < 6 and game.legal_moves():
            game.move(chooser.choice(game.legal_moves()))
        passed, review = positions_along(game.history.root.position, game.moves), game.review()
        assert review.verdicts == [solve(position).verdict for position in passed]
        if review.lost_at:
            blamed += 1
            assert solve(passed[review.lost_at - 1].after(review.better_move)).verdict == "winnable"
    assert blamed > 3


def test_a_win_is_found_beyond_positions_where_the_solver_gives_up(monkeypatch):
    monkeypatch.setattr(review_module, "_CLOSER_LOOK", 2)
    game = Game(4, 3)
    game.play(BADLY_PLAYED)
    early = replay(game.history.root.position, game.moves[:10])
    assert solve(early, nodes=100_000).verdict == "unknown"
    review = game.review(nodes=100_000)
    last = review.last_winnable
    assert last >= 19
    assert replay(game.history.root.position, game.moves[:last] + review.winning_line).is_won
    assert (review.lost_at, review.verdicts[-1]) == (None, "unwinnable")
    assert f"not sure after move {last + 1};" in str(review)


@pytest.mark.parametrize("solved", [0, 7, 40, 41, 59])
def test_a_win_is_found_wherever_the_solver_can_find_one(monkeypatch, solved):
    game = Game(1, 1)
    game.play(WINS[0]["moves"].split()[:60])
    passed = positions_along(game.history.root.position, game.moves)
    solution = solve(passed[solved])

    def gives_up_elsewhere(position, nodes):
        yield
        is_won = position == passed[solved]
        return solution if is_won else replace(solution, verdict=Verdict.UNKNOWN, moves=[])

    monkeypatch.setattr(review_module, "solving", gives_up_elsewhere)
    monkeypatch.setattr(review_module, "_MOST_SECOND_TRIES", len(passed))
    review = game.review()
    assert review.last_winnable >= solved
    assert replay(passed[review.last_winnable], review.winning_line).is_won


def test_moves_that_can_be_taken_back_cost_no_searches(monkeypatch):
    searched = []

    def counting(position, nodes):
        searched.append(position)
        return solving(position, nodes=nodes)

    monkeypatch.setattr(review_module, "solving", counting)
    game = Game(position=Position.from_text("ranks: 3\na: 3S 3S AS 2S AS\nb: 2S"))
    game.play("ab ba " * 500)
    assert (game.review().first_unwinnable, len(searched)) == (0, 1)


def test_a_move_has_a_way_back_only_if_it_changes_nothing_for_good():
    position = Position.from_text("ranks: 3\na: 2H AS\nb: 3S 2S\nc: (3H) AH\nd:")
    ways = {str(move): way_back(position, move) for move in position.legal_moves()}
    assert (str(ways["ad1"]), str(ways["bd2"])) == ("da1", "db2")
    assert ways["ab1"] is None  # it finishes a set
    assert ways["cb1"] is None  # it turns a card


@pytest.mark.parametrize(
    ("last", "lost", "words"),
    [
        (0, None, "the game was winnable at the start, but the solver is not sure after move 1"),
        (1, 3, "not sure after move 2; the game is lost for certain after move 3"),
        (None, None, "the solver is not sure that the game could be won from the start"),
        (None, 1, "from the start; the game is lost for certain after move 1"),
    ],
)
def test_the_words_blame_no_move_without_a_proof(last, lost, words):
    moves = Game(1, 1).legal_moves()[:3]
    said = str(Review(moves, last, lost, [] if last is None else moves))
    assert said.endswith(words)
    assert not any(str(move) in said for move in moves)
