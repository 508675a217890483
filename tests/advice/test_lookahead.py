import pytest

from spider_widget import Game, Position, Verdict, solve
from spider_widget.advice.model.weights import UNIT
from spider_widget.advice.planning.lookahead import CERTAIN, chances_after_the_turn, looked_ahead
from spider_widget.advice.planning.planner import Candidate
from spider_widget.common.slices import finish

from support import replay

# The ace and the nine are face down. With the empty column spent, the ace on top is the end.
FORK = Position.from_text("deck: S\na: ?? ?? TS\nb: 2S KS QS JS\nc: 5S 4S 8S 7S 6S 3S\nd:")


def plan(text, log_odds):
    game = Game(position=FORK.sample(seed=1))
    game.play(text)
    return Candidate(tuple(game.moves), value=log_odds, score=round(log_odds * UNIT))


@pytest.mark.parametrize(("moves", "chance"), [("ab1", 1), ("cd1 ab1", 0.5)])
def test_the_chance_after_a_turn_is_the_share_of_cards_that_win(moves, chance):
    end = replay(FORK, moves.split())
    verdicts = [solve(each).verdict for each in {end.sample(seed) for seed in range(9)}]
    assert verdicts.count(Verdict.WINNABLE) / len(verdicts) == chance
    [expected] = finish(chances_after_the_turn(FORK, [end]))
    assert expected / CERTAIN == pytest.approx(chance, abs=0.02)


def test_a_close_plan_that_wins_with_more_cards_comes_first():
    rash, careful = plan("cd1 ab1", 1), plan("ab1", 0.9)
    assert finish(looked_ahead(FORK, [rash, careful])) == [careful, rash]


@pytest.mark.parametrize(("first", "second"), [(1, 0), (6, 5.9)], ids=["not close", "no doubt"])
def test_no_time_is_spent_where_little_could_change(first, second):
    plans = [plan("cd1 ab1", first), plan("ab1", second)]
    assert finish(looked_ahead(FORK, plans)) == plans
