"""Try again: what is said of each move, and what becomes of the game's own review."""

import re

import pytest

import spider_widget as spider
from spider_widget.widget.table.coach import retry
from widget.page import LOSING_MOVE, Page, page_of
from widget.reviewing import EARLY_DEAL, dealt_early, index_of, review, tried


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
