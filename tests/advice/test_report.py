import pandas as pd
import pytest
from saved_games import kpat_save

import spider_widget as spider
from spider_widget import Game, Position, search
from spider_widget.advice import exact
from spider_widget.advice.planning import planner
from spider_widget.advice.review.decision import judging
from spider_widget.advice.review.grades import THRESHOLDS, grade_of
from spider_widget.advice.review.report import reporting
from spider_widget.advice.review.stretches import ends_a_decision
from spider_widget.common.slices import clear_caches, finish

from support import BADLY_PLAYED

MOVES = BADLY_PLAYED.split()[:10]


def played(moves=MOVES, game=None):
    game = game or Game(4, 3)
    game.play(moves)
    return game


def assert_adds_up(report):
    assert report.start - report.loss + report.luck == pytest.approx(report.end, abs=1e-12)
    following = [*(decision.chance for decision in report.decisions), report.end]
    assert following[0] == report.start
    for decision, chance in zip(report.decisions, following[1:], strict=True):
        assert 0 <= decision.loss <= decision.chance
        assert decision.chance - decision.loss + decision.luck == pytest.approx(chance)


def test_each_stretch_up_to_a_new_card_is_a_decision():
    game = played()
    report = game.report()
    assert_adds_up(report)
    assert [move for decision in report.decisions for move in decision.moves] == game.moves
    assert [len(decision.moves) for decision in report.decisions] == [1, 1, 3, 4, 1]
    for decision in report.decisions:
        analysis = spider.analyse(decision.node.position, [decision.moves])
        assert decision.best == spider.hint(decision.node.position)
        assert decision.chance == analysis.chance
        assert decision.loss == pytest.approx(analysis.chance - analysis.plans[0].chance)
    assert report.end == game.analyse().chance


def test_following_the_hints_costs_nothing_and_an_early_deal_is_graded():
    game = Game(4, 1)
    for _ in range(3):
        game.play(game.hint())
    game.deal()
    *hinted, dealt = game.report().decisions
    assert [(decision.loss, decision.grade) for decision in hinted] == [(0, None)] * 3
    assert dealt.grade in ("inaccuracy", "mistake", "blunder")


def test_grades_begin_at_their_thresholds_in_whole_points():
    assert [grade_of(cost - 0.004) for cost in THRESHOLDS.values()] == list(THRESHOLDS)
    assert [grade_of(cost - 0.006) for cost in THRESHOLDS.values()] == [*list(THRESHOLDS)[1:], None]


def test_a_game_without_moves_has_no_decisions():
    report = Game(2, 1).report()
    assert (report.decisions, report.rows, report.loss, report.luck) == ([], [], 0, 0)
    assert 0 < report.start == report.end < 1


def test_the_report_ends_where_the_game_stands():
    game = played()
    game.goto(list(game.history)[8])  # in the middle of a stretch
    report = game.report()
    assert_adds_up(report)
    assert list(map(str, report.decisions[-1].moves)) == MOVES[5:8]
    last = report.decisions[-1]
    assert report.end == spider.analyse(last.node.position, [last.moves]).plans[0].chance
    assert report.end == pytest.approx(game.analyse().chance, abs=0.005)  # a search from here


def test_a_win_ends_at_1_and_its_report_is_no_help():
    game = Game(position=search.puzzles["first-steps"])
    game.play(str(move) for move in spider.solve(game.position).moves)
    report = game.report()
    assert_adds_up(report)
    assert (report.end, game.hint_count) == (1, 0)
    game.undo()
    game.report()
    assert game.hint_count == 1


def test_throwing_a_proved_win_away_costs_it_all():
    game = Game(position=Position.from_text("ranks: 3\na: 3H 2S 2H\nb: 3S AS\nc: AH"))
    game.move("ba")
    report = game.report()
    assert (report.start, report.loss, report.luck, report.end) == (1, 1, 0, 0)
    assert report.decisions[0].grade == "blunder"


def verdicts(game):
    clear_caches()
    return [(d.moves, d.best, d.chance, d.loss, d.grade) for d in game.report().decisions]


def test_later_cards_change_no_verdict():
    """Not those that are turned later, and not those that the decision itself turns."""
    first_two = verdicts(played(MOVES[:2]))
    assert verdicts(played(MOVES[:5]))[:2] == first_two
    other_cards = Game(position=Game(4, 3).position.masked().sample(1))
    assert verdicts(played(MOVES[:1], other_cards)) == first_two[:1]


def test_a_followed_game_is_judged_as_the_game_that_it_follows():
    real = Game(4, 3)
    followed = Game(position=real.position.masked())
    for move in MOVES[:5]:
        real.move(move)
        followed.move(move)
        waiting = followed.report()
        assert_adds_up(waiting)
        if any(not column[-1].is_known for column in followed.position.columns):
            assert waiting.decisions[-1].luck == 0  # until the new cards are named
        followed.reveal(" ".join(repr(column[-1]) for column in real.position.columns))
    assert followed.report().rows == real.report().rows


def test_a_kpat_save_is_judged_as_a_strict_game_is(tmp_path):
    path = tmp_path / "saved.kpat"
    path.write_text(kpat_save(4, 3, played(MOVES[:3]).moves))
    report = Game.load(path).report()
    assert_adds_up(report)
    assert [row["moves"] for row in report.rows] == MOVES[:3]
    assert report.rows == played(MOVES[:3]).report().rows
    assert not report.is_rough


def test_rows_and_decisions_go_into_pandas():
    report = played().report()
    for frame in pd.DataFrame(report.decisions), pd.DataFrame(report.rows), pd.DataFrame(report):
        assert frame["loss"].sum() == pytest.approx(report.loss)
        assert {"moves", "best", "chance", "luck", "grade"} < set(frame)
    assert list(pd.DataFrame(report.rows)["move"]) == [1, 2, 3, 6, 10]


def test_a_second_report_searches_nothing_and_tells_its_progress(monkeypatch):
    line, told = list(played().history), []
    clear_caches()
    first = finish(reporting(line))
    monkeypatch.delattr(planner, "Beam")
    monkeypatch.delattr(exact, "_Expectimax")
    assert finish(reporting(line, lambda *count: told.append(count))) == first
    assert told == [(done, 5) for done in range(5)]


def test_one_decision_is_judged_as_in_the_report():
    game = played()
    judged = [finish(judging(node)) for node in game.history if ends_a_decision(node)]
    assert judged == game.report().decisions
