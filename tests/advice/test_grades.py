"""The scale of the grades, the error rate, and a report's totals."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import spider_widget as spider
from spider_widget import Game, search
from spider_widget.advice.review.decision import Decision, cost_in_words
from spider_widget.advice.review.grades import grade_of, severity
from spider_widget.advice.review.report import Report
from spider_widget.game import session_of

chances = st.floats(0.001, 0.999) | st.sampled_from([0.0, 0.001, 0.995, 0.999, 1.0])
falls = st.lists(chances, min_size=2, max_size=2).map(lambda pair: sorted(pair, reverse=True))
ROOT = Game(1, 1).history.root


def decision(before, kept, after, by_solver=False):
    if by_solver:
        return Decision(ROOT, [], None, before, 0.0, after - before, None, by_solver=True)
    grade = grade_of(severity(before, kept))
    return Decision(ROOT, [], None, before, before - kept, after - kept, grade)


@given(falls)
def test_severity_is_never_below_the_cost_and_the_same_ahead_as_behind(fall):
    before, after = fall
    assert severity(before, after) >= before - after - 1e-12
    assert severity(before, after) == pytest.approx(severity(1 - after, 1 - before), abs=1e-9)


@pytest.mark.parametrize(
    ("before", "after", "grade", "words"),
    [
        (0.52, 0.48, None, "from 52% to 48%"),
        (0.6, 0.4, "blunder", "from 60% to 40%"),
        (0.04, 0.005, "blunder", "from 4.0% to 0.5%"),
        (0.999, 0.993, "inaccuracy", "from 99.9% to 99.3%"),
        (1, 0.999, None, "from 100% to >99%"),
        (0.001, 0, None, "from <1% to 0% (a proved loss)"),
    ],
)
def test_a_fall_is_graded_by_where_it_happens(before, after, grade, words):
    fall = decision(before, after, after)
    assert (fall.grade, cost_in_words(fall)) == (grade, words)


@given(falls)
def test_a_graded_fall_shows_in_its_words_and_only_a_proof_reads_as_certain(fall):
    if (graded := decision(*fall, fall[1])).grade:
        shown = [float(each) for each in re.findall(r"[\d.]+", cost_in_words(graded))]
        assert shown[0] > shown[1]
        assert [each in (0, 100) for each in shown] == [each in (0, 1) for each in fall]


@given(chances, st.lists(st.tuples(chances, chances | st.none(), st.booleans()), max_size=5))
def test_the_whole_points_add_up_and_stay_near_the_figures(start, steps):
    decisions, chance = [], start
    for kept, after, by_solver in steps:
        kept = min(kept, chance)
        after = kept if after is None else after
        decisions.append(decision(chance, kept, after, by_solver))
        chance = after
    report = Report(decisions, start, chance)
    first, play, luck, last = report.points
    assert first + play + luck == last == round(100 * chance)
    assert play <= -bool(report.mistakes)
    assert (-play, luck) == pytest.approx((100 * report.loss, 100 * report.luck), abs=2)
    severities = [each.severity for each in report.mistakes]
    assert severities == sorted(severities, reverse=True)


def test_only_a_good_plan_can_meet_a_bad_card():
    cases = (0.6, 0.6, 0.4), (0.6, 0.6, 0.58), (0.6, 0.45, 0.2), (0.6, 0.6, 0.4, True)
    assert [decision(*each).met_a_bad_card for each in cases] == [True, False, False, False]


def test_the_error_rate_orders_players_at_one_suit():
    def report(player):
        game = Game(1, 3)
        while len(game.moves) < 21 and (moves := player(game.position)):
            game.play(moves)
        return game.report()

    hint, tips, random = map(
        report, (spider.players.hint, spider.players.tips, spider.players.random)
    )
    assert 0 == hint.error_rate < tips.error_rate < random.error_rate
    assert hint.mistakes == [] != random.mistakes
    assert Game(1, 3).report().error_rate is None


def test_the_solvers_moves_are_no_mistakes_and_are_named_beside_luck():
    game = Game(position=search.puzzles["first-steps"])
    game.play(spider.solve(game.position))
    report = game.report()
    assert all(each.by_solver and not each.grade for each in report.decisions)
    assert (report.loss, report.luck, report.error_rate, report.is_rough) == (0, 0.5, None, False)
    assert report.points == (50, 0, 50, 100)
    assert "the solver made" in repr(report) and "luck and the solver gave +50" in repr(report)


@pytest.mark.parametrize("solvers", [{3}, {4}])
def test_in_a_shared_stretch_the_player_answers_for_their_own_moves(solvers):
    """Move 3 is the best plan's, and move 4 a blunder."""
    game = Game(4, 1)
    for number, move in enumerate(["hd1", "deal", "ic1", "deal"], 1):
        session_of(game).move(move, by_solver=number in solvers)
    report = game.report()
    assert [each.by_solver for each in report.decisions] == [n in solvers for n in range(1, 5)]
    blamed = {each.blamed.depth for each in report.mistakes}
    assert blamed == {2, 4} - solvers
    start, play, luck, end = report.points
    assert start + play + luck == end
    assert (play > -25) == (4 in solvers)
    assert report.start - report.loss + report.luck == pytest.approx(report.end)
