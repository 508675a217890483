"""The report on the table: its mistakes, and their comparison with better plans."""

import re
from types import SimpleNamespace

import pytest

import spider_widget as spider
from spider_widget.advice.planning.facts import end_table
from spider_widget.advice.review.decision import cost_in_words
from spider_widget.common.wording import percent
from spider_widget.game import session_of
from spider_widget.widget.table.coach import jobs
from spider_widget.widget.table.view import scene
from widget.page import Page, page_of
from widget.reviewing import dealt_early, review


def test_the_list_and_the_totals_are_those_of_the_cell(lost):
    shown, report = lost.view["coach"]["report"], lost.game.report()
    assert report.mistakes
    for row, decision in zip(shown["mistakes"], report.mistakes, strict=True):
        blamed = decision.blamed
        assert row["depth"] == blamed.depth - 1
        assert (row["grade"], row["kind"]) == (decision.grade, decision.kind)
        assert row["cost"] == cost_in_words(decision)
        if not blamed.move.is_deal:
            card = blamed.parent.position.columns[blamed.move.source][-blamed.move.count]
            assert row["move"] == "{} from {} to {}".format(card, *str(blamed.move)[:2])
        assert {"depth": row["depth"], "chance": row["chance"]} in shown["chances"]
    totals = dict(shown["totals"])
    play, luck = (int(totals[name].replace("\N{MINUS SIGN}", "-")) for name in ("Play", "Luck"))
    assert (play, luck) == (report.points.play, report.points.luck)
    unlucky = [each for each in report.decisions if each.met_a_bad_card]
    assert len(shown["badCards"]) == min(len(unlucky), 3)


def test_short_slices_of_a_report_are_joined(monkeypatch):
    def work():
        for _ in range(20):
            steps.append(jobs.SLICE_SECONDS * 0.3)
            yield

    steps = []
    monkeypatch.setattr(jobs, "time", SimpleNamespace(monotonic=lambda: sum(steps)))
    assert [len(steps) for _ in jobs.in_full_slices(work())] == [4, 8, 12, 16, 20]


def test_the_panel_says_which_moves_it_covers():
    page = dealt_early()
    page.game.undo()
    assert page.view["coach"]["report"]["scope"] == "Moves 1 to 4, to the end of the slider."
    page.game.play("deal deal")
    assert page.view["coach"]["report"]["scope"] == "Moves 1 to 4, not those played since."
    assert review(page)["length"] == 5


def test_looking_through_both_plans_changes_nothing_and_shows_no_hidden_card(lost):
    record = session_of(lost.game).record
    for index, decision in enumerate(lost.game.report().mistakes):
        lost.send("mistake", index=index)
        assert lost.game.history.current is decision.blamed.parent
        before = len(record.history), record.undos, record.hints, lost.view["version"]
        seen, comparison = lost.game.position.masked(), lost.view["coach"]["comparison"]
        assert comparison["why"] == decision.why
        played = decision.moves[decision.blamed.depth - decision.node.depth - 1 :]
        for plan, moves in ("played", played), ("better", decision.instead.moves):
            named = [name for step in comparison[plan]["steps"] for name in step["moves"]]
            assert len(named) == comparison[plan]["end"] == len(moves) - moves[-1].is_deal
            for name, move in zip(named, moves, strict=False):
                assert name.split()[1] == "{}→{}".format(*str(move))
            for at in range(len(named) + 1):
                assert lost.send("look", plan=plan, at=at) == {}
            table = lost.view["coach"]["comparison"]["look"]["table"]
            assert table == scene(end_table(seen, moves))
            assert faces(table) <= faces(lost.view) | {"unknown"}
        assert (len(record.history), record.undos, record.hints, lost.view["version"]) == before
    assert record.undos == 1


def faces(table):
    return {face for column in table["columns"] for face in column}


def test_a_mistakes_page_says_what_earlier_moves_and_then_the_new_cards_did():
    results = spider.evaluate(spider.players.greedy, suits=2, seeds=[5], progress=False)
    page = Page(spider.SpiderWidget(results.game(5), autosave=False))
    review(page)
    report, costs = page.game.report(), []
    chances_after = [*(each.chance for each in report.decisions[1:]), report.end]
    for index, decision in enumerate(report.mistakes):
        page.send("mistake", index=index)
        costs.append(cost := page.view["coach"]["comparison"]["cost"])
        if luck := re.search(r"at move (\d+) then (gave|took) (\d+) points, \w+ (.+)\.$", cost):
            assert int(luck[1]) == decision.node.depth + len(decision.moves)
            points = int(luck[3]) * (1 if luck[2] == "gave" else -1)
            assert points == pytest.approx(100 * decision.luck, abs=1)
            assert luck[4] == percent(chances_after[report.decisions.index(decision)])
        else:
            assert abs(decision.luck) < 0.04
    for words in "then gave", "then took", "earlier ones had already lowered it to":
        assert any(words in cost for cost in costs)


def test_the_tutor_ends_at_the_chance_that_the_meter_shows():
    page = page_of(suits=2, seed=2068132149)
    for name in "odds", "tutor":
        page.send("option", name=name, on=True)
    page.send("deal")
    coach = page.think()
    assert "The cards dealt at move 1 then took" in coach["tutor"]["text"]
    assert f"leaving {percent(coach['odds']['chance'])}." in coach["tutor"]["text"]


def test_the_clock_waits_after_the_reviews_jumps_until_a_move(reviewed):
    assert reviewed.view["clockStopsIn"] == 0
    for gesture in "mistake", "ownLine", "retry", "showBetter":
        assert reviewed.send(gesture, index=0) == {}
        assert reviewed.view["clockStopsIn"] == 0
    reviewed.send("playHint")
    assert reviewed.view["clockStopsIn"] > 0


def test_a_look_that_makes_no_sense_is_refused(reviewed):
    assert "choose a mistake" in reviewed.send("look", plan="better", at=0)["refused"]
    reviewed.send("mistake", index=0)
    for plan, at in ("best", 0), ("better", 99), ("played", -1), ("played", None):
        assert "must be" in reviewed.send("look", plan=plan, at=at)["refused"]


@pytest.mark.parametrize("gesture", ["hint", "hush", "closeReport", "redo", "playHint", "new"])
def test_the_games_own_table_comes_back(reviewed, gesture):
    reviewed.send("mistake", index=0)
    reviewed.send("look", plan="better", at=1)
    reviewed.send(gesture)
    assert reviewed.think()["comparison"] is None


def test_the_better_plan_can_be_played_and_practised(lost):
    mistakes, drills = lost.game.report().mistakes, []
    for index, decision in enumerate(mistakes):
        lost.send("mistake", index=index)
        drills.append(lost.view["coach"]["comparison"]["drill"])
        lost.send("playHint")
        assert lost.game.moves[-1] == decision.instead.move
    assert lost.send("practise", drill=next(filter(None, drills))) == {}


def test_the_solvers_moves_are_marked_and_not_held_against_the_player(data_home):
    page = page_of(suits=1, seed=475363930, autosave=True)
    for name in "verdict", "tutor":
        page.send("option", name=name, on=True)
    page.think()
    for _ in range(20):
        page.send("playSolution")
    assert page.think()["tutor"] is None
    page.table.close()

    for shown in page.game, spider.games()[0].open():
        page = Page(spider.SpiderWidget(shown))
        report = review(page)
        assert (report["mistakes"], dict(report["totals"])["Play"]) == ([], "0")
        assert report["bySolver"] == [{"from": 0, "to": 20}]
        assert "The solver played moves 1 to 20" in report["note"]
        rows = page.send("list", start=0, count=20, branches=0)["list"]["rows"]
        assert all(row["text"].endswith("solver") for row in rows)
        page.table.close()
    assert spider.statistics()[1].error_rates == ()


def test_a_report_on_the_table_reaches_the_statistics(data_home):
    page = dealt_early(autosave=True)
    rates = spider.statistics()[4].error_rates
    assert rates == pytest.approx([page.game.report().error_rate])
