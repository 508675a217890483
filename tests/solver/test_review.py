import random

from spider_widget import Game, Position, solve
from spider_widget.solver.lines import positions_along

from support import WINS, small_position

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


def test_bisection_agrees_with_solving_every_position():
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
