import random
import threading

import pytest

from spider_widget import Game, Position, solve
from spider_widget.advice.hint import as_hint
from spider_widget.advice.planning.reasons import reason_for
from spider_widget.game import session_of
from spider_widget.solver import review, solving
from spider_widget.widget.table.coach import plans, verdicts
from widget.page import KNIFE_EDGE, LOSING_MOVE, SHUTTLE, TWO_PLANS, page_of

from support import WINS

# Game(1, 3): a set can be finished, and the run on column b can go to and fro.
SET_IN_REACH = (
    "cf1 fa2 bh1 cj1 gh1 be1 bj1 be1 bh1 ba1 ab4 fe1 hi4 hg1 hb1 ge2 ag1 ae1 fa1 fj1 fh1 af2 hf2 "
    "fh4 hb5"
)
# The 3H can wander between the empty columns, and two moves win.
OPEN = "ranks: 3\na: 3S 2S\nb: AS\nc: 3H\nd: 2H AH\ne:\nf:"


def gives_up(position, nodes):
    return solving(position, nodes=1)


def last_said(page, gesture):
    """Make a gesture, let the coach think, and return the last reply that is not empty."""
    reply = page.send(gesture)
    while page.view["wake"] is not None:
        reply = page.send("tick") or reply
    return reply


def marks_at(position):
    """The marked moves on a new table, which can't know how the position was reached."""
    page = page_of(position=position)
    page.send("option", name="instantHints", on=True)
    marks = page.think()["marks"]
    page.table.close()
    return [move_of(mark, position) for mark in marks]


def move_of(mark, position):
    if mark == "deal":
        return mark
    source, target = "abcdefghij"[mark["column"]], "abcdefghij"[mark["target"]]
    return f"{source}{target}{len(position.columns[mark['column']]) - mark['index']}"


def assert_no_marks_return(position, depth, way=()):
    assert position not in way
    for move in marks_at(position) if depth else []:
        assert_no_marks_return(position.after(move), depth - 1, (*way, position))


def with_verdict(text=None, **options):
    page = page_of(text, **options)
    page.send("option", name="verdict", on=True)
    return page


def test_a_table_left_alone_thinks_of_nothing_and_tells_nothing():
    page = page_of(suits=2, seed=1)
    assert page.view["wake"] is None
    assert not any(page.view["coach"].values())


def test_the_hint_is_the_one_a_cell_gets_and_is_played_move_by_move(monkeypatch):
    monkeypatch.setattr(threading.Thread, "start", lambda _: pytest.fail("a thread was started"))
    page = page_of(suits=2, seed=1)
    expected = Game(2, 1).hint()
    page.send("hint")
    shown = page.think()["hint"]
    assert (shown["reason"], len(shown["steps"])) == (expected.reason, len(expected.moves))
    for _ in expected.moves:
        assert page.send("playHint") == {}
    assert page.game.moves == expected.moves
    assert (page.view["coach"]["hint"], page.game.hint_count) == (None, 1)
    assert "no hint" in page.send("playHint")["refused"]


def test_asking_again_shows_another_plan():
    page = page_of(TWO_PLANS)
    page.send("hint")
    first = page.think()["hint"]
    page.send("hint")
    assert page.view["coach"]["hint"]["steps"] != first["steps"]


def test_instant_hints_do_not_depend_on_hidden_cards():
    masked, views = Game(2, 1).position.masked(), []
    for seed in 1, 2:
        page = page_of(position=masked.sample(seed))
        page.send("option", name="instantHints", on=True)
        views.append(page.think())
        assert page.game.hint_count == 1
    assert views[0] == views[1]
    assert views[0]["marks"]


def test_thinking_is_dropped_when_the_position_changes(monkeypatch):
    searches = []

    def endless(position, **_):
        searches.append(position)
        try:
            while True:
                yield
        finally:
            searches.remove(position)

    monkeypatch.setattr(verdicts, "solving", endless)
    page = with_verdict(seed=1)
    page.send("tick")
    page.game.deal()
    page.send("tick")
    assert (searches, page.view["coach"]["verdict"]) == ([page.game.position], "thinking")
    page.table.close()
    assert searches == []


def test_a_search_that_fails_is_reported_and_not_tried_for_ever(monkeypatch):
    monkeypatch.setattr(verdicts, "solving", lambda *_, **__: 1 / 0)
    page = with_verdict(seed=1)
    assert "ZeroDivisionError" in page.send("tick")["refused"]
    assert page.think()["verdict"] == "unknown"


def test_a_search_that_runs_out_never_calls_the_game_lost(monkeypatch):
    monkeypatch.setattr(verdicts, "VERDICT_SECONDS", 1e-6)
    assert with_verdict(suits=4, seed=1).think()["verdict"] == "unknown"


def test_the_verdict_follows_the_game_and_leads_back_to_the_win():
    page = with_verdict(KNIFE_EDGE)
    assert page.think()["verdict"] == "winnable"
    page.game.move(LOSING_MOVE)
    assert page.view["coach"]["verdict"] == "thinking"
    strip = {"winnableTo": 0, "lostFrom": 1, "blamed": 1, "summary": None}
    assert page.think()["review"] == strip
    assert page.view["coach"]["verdict"] == "unwinnable"
    page.send("rescue")
    assert (page.think()["verdict"], page.table.moves) == ("winnable", 0)
    while page.table.status != "won":
        assert page.send("playSolution") == {}
    assert session_of(page.game).record.solves == 1


def test_the_review_names_the_losing_move_and_marks_a_better_one():
    page = page_of(KNIFE_EDGE)
    page.game.move(LOSING_MOVE)
    page.send("review")
    assert "move 1 (A♥ from b to c) lost the win" in page.think()["review"]["summary"]
    page.send("undo")
    assert len(page.view["coach"]["marks"]) == 1
    page.send("hush")
    assert page.view["coach"]["review"] is None


def test_finishing_is_offered_only_when_nothing_is_hidden():
    page = page_of("ranks: 3\na: (2S) AS\nb: 3S\nc:")
    assert not page.think()["canFinish"]
    page.move("a", "c")
    assert page.think()["canFinish"]
    assert session_of(page.game).record.solves == 0


def test_a_notice_comes_when_only_pointless_moves_remain():
    page = page_of("ranks: 3\na: (3S) (3S) (AS) 2S AS\nb: 2S")
    assert page.think()["notice"].endswith("turn a card or finish a set, and the stock is empty.")
    assert page.view["coach"]["verdict"] is None


def test_winnable_deals_only_checks_random_deals_and_not_chosen_ones():
    page = page_of(seed=1)
    page.send("option", name="winnableOnly", on=True)
    page.send("new")
    assert (page.game.seed, page.view["coach"]["working"]) == (1, "Finding a winnable deal…")
    page.think()
    assert page.game.seed != 1
    page.send("choose", seed="5")
    page.send("new")
    assert page.game.seed == 5


def test_plans_are_numbered_until_one_is_followed_and_then_its_reason_keeps_up():
    page = page_of(suits=1, seed=3)
    page.game.play(SET_IN_REACH)
    hints = page.game.hints(4)
    for number in [*range(1, len(hints) + 1), 1]:
        page.send("hint")
        shown = page.think()["hint"]
        assert shown["heading"].startswith(f"Hint {number} of {len(hints)},")
    assert "set" in shown["reason"]
    page.send("playHint")
    shown = page.view["coach"]["hint"]
    assert (shown["heading"], shown["hasNext"]) == (None, False)
    assert shown["reason"] == reason_for(page.game.position.masked(), hints[0].moves[1:])
    assert shown["reason"] != hints[0].reason


def test_the_best_mark_comes_first_and_no_choice_of_marks_goes_in_a_circle():
    game = Game(1, 3)
    game.play(SET_IN_REACH)
    assert game.position.after(marks_at(game.position)[0]).done == ("S",)
    assert_no_marks_return(game.position, depth=3)


def test_other_plans_are_marked_too():
    assert sorted(marks_at(Position.from_text(TWO_PLANS))) == ["ac1", "bc1"]


def test_the_solution_leaves_out_the_detours_of_the_player():
    page = with_verdict(OPEN)
    page.game.play("ce1 ef1 fe1 ba1 de2")
    assert page.table.status == "won"
    page.game.restart()
    while page.table.status != "won":
        assert page.send("playSolution") == {}
    assert page.table.moves == 2


def test_the_solution_of_a_full_game_is_no_longer_than_a_fresh_one():
    page = with_verdict(suits=1, seed=1)
    page.game.play(WINS[0]["moves"])
    page.game.restart()
    fresh = solve(page.game.position, nodes=verdicts.SHORTENING_NODES, shorten=True)
    assert page.think()["verdict"] == "winnable"
    while page.table.status != "won":
        assert page.send("playSolution") == {}
    assert page.table.moves <= len(fresh.moves) < len(WINS[0]["moves"].split())


def test_going_back_says_where_to_and_why():
    page = page_of(KNIFE_EDGE)
    page.game.move(LOSING_MOVE)
    said = "Went back to the start, because move 1 lost the win."
    assert (last_said(page, "rescue"), page.table.moves) == ({"said": said}, 0)
    assert page.view["coach"]["review"]["summary"] == (
        "The solver has proved that move 1 (A♥ from b to c) lost the win, "
        "and that 2♠ from c to a would have kept it."
    )


def test_going_back_never_goes_forward():
    page = page_of(OPEN)
    page.game.play("ce1 ba1")
    page.game.undo()
    assert "no move was taken back" in last_said(page, "rescue")["said"]
    assert page.table.moves == 1


def test_a_doubtful_game_goes_back_to_a_win_that_the_verdict_found_and_blames_no_move(monkeypatch):
    page = with_verdict(suits=1, seed=1)
    page.game.deal()
    assert page.think()["verdict"] == "winnable"
    monkeypatch.setattr(verdicts, "VERDICT_SECONDS", 1e-6)
    monkeypatch.setattr(review, "solving", gives_up)
    page.game.play("deal deal deal")
    view = page.think()
    assert (view["verdict"], view["inTrouble"], view["canReview"]) == ("unknown", True, True)
    assert last_said(page, "rescue")["said"] == (
        "Went back to move 1, the last position that the solver can win. "
        "It is not sure after move 2."
    )
    view = page.view["coach"]
    assert (page.table.moves, view["inTrouble"], view["review"]["blamed"]) == (1, False, None)
    assert view["review"]["summary"] == (
        "The game was winnable after move 1, but the solver is not sure after move 2."
    )


def test_a_review_that_finds_no_win_offers_no_way_back(monkeypatch):
    monkeypatch.setattr(review, "solving", gives_up)
    page = page_of(suits=4, seed=1)
    page.game.deal()
    assert not page.view["coach"]["inTrouble"]
    page.send("review")
    assert page.think()["inTrouble"]
    assert not page.view["coach"]["canRescue"]
    assert "no winnable position to go back to" in last_said(page, "rescue")["said"]


@pytest.mark.parametrize("text", [KNIFE_EDGE, OPEN, TWO_PLANS, SHUTTLE])
def test_whatever_the_solver_offers_it_does(text):
    offers = {"canWatch": "playSolution", "canFinish": "playSolution"}
    offers |= {"canRescue": "rescue", "canReview": "review"}
    page, lot, taken = page_of(text), random.Random(text), set()
    for _ in range(150):
        coach = page.think()
        offered = [offer for offer in offers if coach[offer]]
        if offered and lot.random() < 0.6:
            taken.add(offer := lot.choice(offered))
            assert "refused" not in last_said(page, offers[offer])
        elif (moves := page.game.legal_moves()) and lot.random() < 0.8:
            page.game.move(lot.choice(moves))
        else:
            page.send("goto", depth=lot.randint(0, page.view["length"]))
    assert taken


def test_a_won_game_offers_the_solution_only_before_its_end():
    page = page_of(OPEN)
    page.game.play("ba1 dc2")
    page.send("review")
    assert (page.think()["canWatch"], page.table.status) == (False, "won")
    page.send("undo")
    assert page.think()["canWatch"]


def test_a_stuck_game_is_in_trouble_without_asking_the_solver():
    page = page_of("ranks: 3\na: (3S) (3S) AS AS\nb: (2S) 2S")
    page.game.move("ab")
    view = page.view["coach"]
    assert (page.table.status, view["inTrouble"], view["canReview"]) == ("stuck", True, True)


def test_a_game_with_unknown_cards_is_told_plainly_that_the_solver_cannot_help():
    page = page_of(position=Game(1, 1).position.masked())
    page.game.deal()
    sentence = "The solver can't judge this game until every card in it is known."
    assert page.send("review") == page.send("rescue") == {"refused": sentence}
    assert page.send("option", name="verdict", on=True) == {"said": sentence}
    view = page.think()
    assert (view["verdict"], view["canReview"], view["inTrouble"]) == ("unknown", False, False)


def test_no_deal_is_offered_onto_a_card_that_has_no_name(monkeypatch):
    page = page_of(position=Game(1, 1).position.masked())
    turn, *_, deal = page.game.legal_moves()

    def turns_a_card_and_deals(position, n):
        yield
        return [as_hint(position, [turn, deal])]

    monkeypatch.setattr(plans, "hinting", turns_a_card_and_deals)
    page.send("option", name="instantHints", on=True)
    last_said(page, "hint")
    page.send("playHint")
    view = page.think()
    assert (view["hint"], view["marks"]) == (None, [])
    assert page.send("hint") == {"refused": "fill in the unknown card first"}
