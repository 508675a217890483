"""The report on the table: its mistakes, their comparison with better plans, and second tries."""

import re
from types import SimpleNamespace

import pytest

import spider_widget as spider
from spider_widget.advice.review.decision import cost_in_words
from spider_widget.advice.review.differences import end_table
from spider_widget.common.wording import percent
from spider_widget.game import session_of
from spider_widget.widget.table.coach import jobs, retry
from spider_widget.widget.table.view import scene
from widget.page import KNIFE_EDGE, LOSING_MOVE, Page, page_of

# Four suits, deal 1: move 3 is the best plan's own first move, and the deal after it is the fault.
EARLY_DEAL = "hd1 deal ic1 deal"


def review(page, **details):
    page.send("report", isAsked=True, **details)
    return page.think()["report"]


def dealt_early(**options):
    page = page_of(suits=4, seed=1, **options)
    page.game.play(EARLY_DEAL)
    review(page)
    return page


def index_of(page, move):
    return [each["depth"] + 1 for each in page.view["coach"]["report"]["mistakes"]].index(move)


def tried(page):
    return page.think()["retry"]


@pytest.fixture
def reviewed():
    page = page_of(KNIFE_EDGE)
    page.game.move(LOSING_MOVE)
    review(page)
    return page


@pytest.fixture(scope="module")
def lost_by_tips():
    results = spider.evaluate(spider.players.tips, suits=2, seeds=[1], progress=False)
    return results.game(1).moves


@pytest.fixture
def lost(lost_by_tips):
    page = page_of(suits=2, seed=1)
    page.game.play(lost_by_tips)
    review(page)
    return page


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


def test_a_second_try_shows_nothing_even_with_instant_hints(reviewed):
    reviewed.send("option", name="instantHints", on=True)
    reviewed.send("mistake", index=0)
    reviewed.send("retry", index=0)
    coach = reviewed.think()
    assert (coach["hint"], coach["marks"], coach["comparison"]) == (None, [], None)
    assert coach["retry"]["text"] == "Look for a better plan than move 1 (A♥ from b to c)."


def test_each_move_of_a_right_plan_is_good_so_far(lost):
    lost.send("option", name="tutor", on=True)
    mistakes = lost.game.report().mistakes
    assert max(len(each.instead.moves) for each in mistakes) > 5
    for index, decision in enumerate(mistakes):
        lost.send("retry", index=index)
        *moves, last = decision.instead.moves
        for move in moves:
            lost.game.move(move)
            assert tried(lost)["text"].startswith("Good so far")
            assert not (tried(lost)["canUndo"] or lost.view["coach"]["tutor"])
        lost.game.move(last)
        assert tried(lost)["text"].startswith("Well found")
        assert tried(lost)["isDone"]
        assert tried(lost)["next"] == (index + 1 if decision is not mistakes[-1] else None)


@pytest.mark.parametrize("help_asked", ["showBetter", "hint"])
def test_a_plan_that_was_shown_is_not_well_found(reviewed, help_asked):
    plan = reviewed.game.report().mistakes[0].instead.moves
    for is_helped in True, False:
        reviewed.send("retry", index=0)
        if is_helped:
            reviewed.send(help_asked)
        reviewed.game.play(plan)
        praise = "" if is_helped else "Well found: "
        assert tried(reviewed)["text"] == f"{praise}that is the better plan."


def test_a_repeated_mistake_is_named_so_that_it_is_not_taken_for_a_later_move(lost):
    index, decision = next(
        (index, each)
        for index, each in enumerate(lost.game.report().mistakes)
        if each.blamed.depth < each.node.depth + len(each.moves)
    )
    lost.send("retry", index=index)
    for _ in range(2):
        lost.game.redo()
        assert re.match(rf"move {decision.blamed.depth} .* played before", tried(lost)["text"])


def test_moves_marks_the_reviewed_game_and_leads_to_its_end_past_later_tries():
    page = dealt_early()
    page.send("retry", index=index_of(page, 4))
    page.game.move(page.game.hint().move)
    for move in "deal", "ie1":
        page.game.restart()
        page.game.move(move)
    branches = page.send("list", start=0, count=9, branches=9)["list"]["branches"]
    assert [each["text"] for each in branches] == ["my game", "deal"]
    page.send("branch", depth=1, child=branches[0]["child"])
    assert " ".join(map(str, page.game.moves)) == EARLY_DEAL


def test_a_try_is_told_of_the_very_move_that_goes_wrong_and_goes_on_after_undo():
    page = dealt_early()
    mistake = next(each for each in page.game.report().mistakes if each.blamed.depth == 4)
    page.send("retry", index=index_of(page, 4))
    page.game.deal()
    assert tried(page)["canUndo"]
    assert tried(page)["text"].endswith(mistake.why)
    page.send("takeBack")
    page.game.move(mistake.instead.move)
    assert tried(page)["text"].startswith("Good so far")
    page.game.deal()
    assert tried(page)["text"].startswith("move 5 (the deal) is a")
    page.send("takeBack")
    assert (page.table.moves, tried(page)["text"][:11]) == (4, "Good so far")


def test_no_move_is_called_good_that_the_solver_proves_to_lose(reviewed):
    def check(depth):
        for move in reviewed.game.legal_moves():
            reviewed.game.move(move)
            mark = tried(reviewed)
            if mark["text"].startswith(("Good", "Well")):
                praised.append(spider.solve(reviewed.game.position).verdict)
            if depth and not (mark["isDone"] or mark["canUndo"]):
                check(depth - 1)
            reviewed.game.undo()

    praised = []
    reviewed.send("retry", index=0)
    check(2)
    assert set(praised) == {"winnable"}


def test_a_try_that_cannot_be_judged_is_not_called_good(monkeypatch):
    def not_known(node, since):
        decision = yield from real(node, since)
        return decision._replace(loss=None, grade=None, blamed=None)

    real = retry.judging
    monkeypatch.setattr(retry, "judging", not_known)
    page = dealt_early()
    mistake = next(each for each in page.game.report().mistakes if each.blamed.depth == 4)
    page.send("retry", index=index_of(page, 4))
    page.game.play([mistake.instead.move, "deal"])
    assert page.view["coach"]["retry"]["text"] == "Judging that move…"
    assert "not known" in tried(page)["text"]


def test_a_try_ends_further_along_the_old_line():
    page = page_of(suits=2, seed=1)
    page.game.play("deal deal deal")
    review(page)
    page.send("retry", index=index_of(page, 1))
    page.send("goto", depth=3)
    assert tried(page) is None


def test_the_games_report_stays_through_a_try_until_the_new_moves_are_asked_for(reviewed):
    mistakes = reviewed.view["coach"]["report"]["mistakes"]
    reviewed.send("retry", index=0)
    while reviewed.table.status != "won":
        reviewed.game.play(reviewed.game.hint())
    reviewed.send("closeReport")
    for is_asked in False, True:  # the panel of a win, and Review
        reviewed.send("report", isAsked=is_asked)
        report = reviewed.think()["report"]
        assert (report["mistakes"], report["isStale"], report["sharedTo"]) == (mistakes, True, 0)
    won = reviewed.game.history.current
    reviewed.send("ownLine")
    assert [str(move) for move in reviewed.game.moves] == [LOSING_MOVE]
    assert (tried(reviewed), reviewed.view["coach"]["report"]["isStale"]) == (None, False)

    reviewed.game.goto(won)
    assert review(reviewed, afresh=True)["mistakes"] == []
    reviewed.send("new")
    assert reviewed.think()["report"] is None
    assert "refused" in reviewed.send("mistake", index=0)


def test_the_games_report_stays_when_the_solver_wins_it(reviewed):
    for gesture in "review", "rescue":
        reviewed.send(gesture)
        reviewed.think()
    while reviewed.table.status != "won":
        assert reviewed.send("playSolution") == {}
    reviewed.send("closeReport")
    assert len(review(reviewed)["mistakes"]) == 1


def test_a_try_ends_when_the_new_moves_are_reviewed():
    page = dealt_early()
    page.send("retry", index=0)
    page.game.move(page.game.hint().move)
    assert tried(page)
    review(page, afresh=True)
    assert tried(page) is None


def test_a_dead_end_that_is_undone_unreviewed_is_not_the_game():
    page = page_of("ranks: 3\na: (3S) (3S) AS AS\nb: (2S) 2S\nc:")
    page.game.play("ab ac")
    page.send("report")
    page.think()
    page.send("closeReport")
    page.game.restart()
    page.game.move("bc")
    assert (review(page)["length"], page.view["coach"]["report"]["isStale"]) == (1, False)


def test_a_game_that_was_reviewed_in_its_middle_is_reviewed_anew_at_its_end():
    page = page_of(suits=1, seed=1)
    page.game.play("deal deal")
    review(page)
    page.send("retry", index=0)
    page.game.play(page.game.solve().moves)
    assert review(page)["length"] == page.table.moves


def test_after_a_restart_the_review_is_of_the_game_and_not_of_the_try(data_home):
    page = dealt_early(autosave=True)
    mistakes, index = page.view["coach"]["report"]["mistakes"], index_of(page, 4)
    page.send("retry", index=index)
    page.game.move(page.game.hint().move)
    page.table.close()

    later = Page(spider.SpiderWidget(suits=1, seed=1))
    later.send("resume", key=spider.games()[0].key)
    assert review(later)["mistakes"] == mistakes
    later.send("mistake", index=index)
    assert later.view["coach"]["comparison"]["played"]["first"] == "deal"
    later.send("ownLine")
    assert " ".join(map(str, later.game.moves)) == EARLY_DEAL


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
