"""Practice on the table: the drill itself, the game that waits, and what is kept."""

import random

import pytest

import spider_widget as spider
from spider_widget import Game, SpiderWidget
from spider_widget.advice.planning import goal_search
from spider_widget.engine.moves import parts_of
from spider_widget.game import session_of
from spider_widget.storage.drills import attempts
from spider_widget.widget.table.coach import Coach
from spider_widget.widget.table.saving import Saving
from spider_widget.widget.table.view import face
from widget.page import Page, page_of
from widget.small_drill import DEAD_END, OTHER_WAY, SMALL

pytestmark = pytest.mark.usefixtures("data_home")


def practising(**options):
    page = page_of(**{"suits": 2, "seed": 1, **options})
    assert page.send("practise") == {}
    return page


def on_drill(drill, autosave=True):
    return Page(SpiderWidget(drill, autosave=autosave))


def shown(page):
    """The drill on the table, told from its cards."""
    seen = page.view["practice"]["task"], page.view["columns"]
    return next(each for each in spider.drills() if (each.task, faces(each.position)) == seen)


def faces(position):
    return [[face(card) for card in column] for column in position.masked().columns]


def play(page, moves):
    for source, target, count in map(parts_of, moves.split() if isinstance(moves, str) else moves):
        assert page.move("abcdefghij"[source], "abcdefghij"[target], count) == {}


def told(page):
    page.think()
    return page.view["practice"]


def noted():
    return [(attempt.drill, attempt.solved) for attempt in attempts()]


@pytest.mark.parametrize("goal", ["card", "column", "set"])
def test_the_goal_is_given_and_is_reached_with_the_last_move_and_no_sooner(goal):
    drill = spider.drills(goal=goal)[0]
    page = page_of(autosave=True)
    page.send("practise", drill=drill.id)
    for move in drill.moves:
        assert (told(page)["task"], told(page)["state"]) == (drill.task, "trying")
        assert noted() == []
        play(page, [move])
    assert page.view["practice"]["state"] == "reached"
    assert page.view["practice"]["message"] == f"Solved, in {len(drill.moves)} moves!"
    assert "1 of " in page.view["practice"]["about"]
    assert "the goal is reached" in page.move("a")["refused"]
    page.send("undo")
    page.send("redo")
    page.send("backToGame")
    assert noted() == [(drill.id, True)]


def test_another_line_than_the_answer_solves_it_with_any_help_but_the_answer():
    page = on_drill(SMALL)
    play(page, DEAD_END)
    page.send("restart")
    page.send("nudge")
    assert told(page)["message"] == SMALL.nudge
    play(page, OTHER_WAY)
    assert told(page)["message"].endswith(f"It can be done in {len(SMALL.moves)}.")
    assert noted() == [(SMALL.id, True)]


def can_reach(drill, start):
    """By trying every line, with the engine alone."""
    seen, todo = {start}, [start]
    while todo:
        position = todo.pop()
        if drill.is_reached(position):
            return True
        later = {position.after(move) for move in position.legal_moves() if not move.is_deal}
        todo += later - seen
        seen |= later
    return False


def test_the_goal_is_called_out_of_reach_just_where_no_line_gets_there():
    chooser, states = random.Random(1), set()
    for _ in range(15):
        page, position = on_drill(SMALL, autosave=False), SMALL.position
        for _ in range(4):
            moves = [move for move in position.legal_moves() if not move.is_deal]
            if not moves or SMALL.is_reached(position):
                break
            play(page, [move := chooser.choice(moves)])
            position = position.after(move)
            states.add(state := told(page)["state"])
            assert (state == "outOfReach") == (not can_reach(SMALL, position))
    assert {"trying", "outOfReach"} <= states


def test_a_search_that_gives_up_proves_nothing(monkeypatch):
    monkeypatch.setattr(goal_search, "MOST_MOVES", 0)
    page = on_drill(SMALL)
    play(page, DEAD_END)
    page.send("nudge")
    assert told(page)["state"] == "trying"
    assert "there may be one" in told(page)["message"]


def test_the_answer_is_drawn_only_when_asked_for_and_plays_move_by_move_both_ways():
    drill = spider.drills()[-1]
    page = on_drill(drill)
    for name in "instantHints", "odds", "tutor", "verdict":
        page.send("recall", names=[name])
    page.send("nudge")
    coach = page.think()
    assert not any(coach[key] for key in ("hint", "marks", "odds", "tutor", "verdict"))
    assert "not showing" in page.send("playHint")["refused"]
    page.send("answer")
    for number, move in enumerate(drill.moves, 1):
        page.send("playHint")
        page.send("undo")
        arrow = page.view["coach"]["hint"]["steps"][0]
        assert (arrow["column"], arrow["target"]) == (move.source, move.target)
        assert f"Move {number} of {len(drill.moves)}:" in page.view["practice"]["message"]
        page.send("playHint")
    assert told(page)["state"] == "reached"
    assert "come back" in told(page)["message"]
    page.send("restart")
    assert page.view["coach"]["hint"] is None
    play(page, drill.moves)
    page.table.close()
    assert noted() == [(drill.id, False)]


def test_the_answer_starts_from_the_beginning_when_the_player_has_left_its_line():
    page = on_drill(SMALL)
    play(page, DEAD_END)
    page.send("answer")
    assert (page.view["moves"], page.view["practice"]["state"]) == (0, "answering")


def test_a_turned_card_stays_unknown_and_the_stock_stays_shut():
    page = on_drill(SMALL)
    assert "without a deal" in page.send("deal")["refused"]
    play(page, DEAD_END)
    before = page.view["columns"]
    assert before[3][-1] == "unknown" and not page.view["following"]
    for reply in page.move("d"), page.move("a", "d"):
        assert "stays unknown" in reply["refused"]
    assert page.send("fill", column=3, card="QS")["refused"]
    assert page.view["columns"] == before


@pytest.mark.parametrize("leave", ["backToGame", "practise", "close", "assign"])
@pytest.mark.parametrize("tried", [False, True])
def test_leaving_fails_a_drill_only_after_a_move(leave, tried):
    page = on_drill(SMALL)
    if tried:
        play(page, DEAD_END)
        page.send("restart")
    if leave == "close":
        page.table.close()
    elif leave == "assign":
        page.table.game = Game(1, 1)
        assert (page.view["practice"], page.view["rules"]["seed"]) == (None, "1")
    else:
        page.send(leave)
    assert noted() == [(SMALL.id, False)] * tried


def test_a_failed_drill_comes_back_later_and_progress_outlasts_the_table():
    page = practising(autosave=True)
    failed = shown(page)
    page.send("answer")
    order = []
    for _ in range(4):
        page.table.close()
        page = practising(autosave=True)
        order.append(shown(page))
        came_back = "come back" in told(page)["message"]
        play(page, order[-1].moves)
    assert order.index(failed) == 3 and came_back
    assert len(set(order)) == 4
    assert f"4 of {len(spider.drills(2))} solved" in told(page)["about"]
    assert not spider.games()


def test_next_goes_through_a_group_without_repeating_and_then_round():
    page, group = practising(), spider.drills(suits=1)
    page.send("practise", group="1")
    tables = []
    for _ in range(len(group) + 1):
        assert page.view["rules"]["suits"] == 1
        tables.append(str(page.view["columns"]) + page.view["practice"]["task"])
        page.send("practise")
    assert len(set(tables)) == len(group) and tables[0] == tables[-1]


def test_a_failed_drill_does_not_come_straight_back_even_if_all_others_were_passed_over():
    page = practising(suits=1)
    for _ in spider.drills(suits=1)[1:]:
        page.send("practise")
    failed = shown(page)
    page.send("answer")
    page.send("practise")
    assert shown(page) != failed


@pytest.mark.parametrize(
    ("details", "words"),
    [
        ({"drill": "card-0"}, "not among"),
        ({"drill": ["x"]}, "not among"),
        ({"group": "3"}, "group"),
        ({"group": {}}, "group"),
        ({"group": "mine"}, "review a game"),
    ],
)
def test_a_drill_that_is_not_there_is_refused_and_the_table_stays(details, words):
    for page in page_of(), practising():
        before = page.view
        assert words in page.send("practise", **details)["refused"]
        assert all(page.view[key] == before[key] for key in ("version", "columns", "practice"))


def state_of(game):
    session = session_of(game)
    record = session.record
    return record, len(record.history), session.current, record.help_used, session.version


def test_nothing_that_is_sent_in_practice_touches_the_game_or_what_is_stored_of_it():
    page = page_of(suits=2, seed=1, autosave=True)
    second = Page(SpiderWidget(page.game))
    page.send("deal")
    page.send("hint")
    page.think()
    assert page.view["clockStopsIn"] > 0
    page.send("practise")
    session = session_of(page.game)
    before, seconds, view = state_of(page.game), session.seconds, second.view
    stored = repr(spider.statistics()), len(spider.games())
    drill = shown(page)
    kinds = {*Coach.GESTURES, *Saving.GESTURES, "new", "daily", "again", "choose", "branch", "list"}
    for kind in sorted(kinds - {"tick", "hush", "recall", "closeReport"}):
        assert page.send(kind, name="odds", on=True, index=0, key=1)["refused"]
    for kind in "nudge", "answer", "playHint", "undo", "redo", "hush", "restart", "clock":
        assert page.send(kind) == {}
        page.think()
    play(page, drill.moves)
    page.send("goto", depth=1)
    assert (page.table.moves, page.table.game) == (1, page.game)
    page.send("backToGame")
    assert (state_of(page.game), session.seconds) == (before, seconds)
    assert (repr(spider.statistics()), len(spider.games())) == stored
    for key in view.keys() - {"acks", "serial", "coach", "version", "saving"}:
        assert page.view[key] == second.view[key] == view[key]
    assert page.view["coach"]["hint"]
    page.send("undo")
    assert page.view["clockStopsIn"] > 0


def test_a_cell_plays_on_behind_a_drill_and_does_not_make_its_gestures_stale():
    page = practising()
    move = shown(page).moves[0]
    gesture = page.event("move", column=move.source, index=None, target=move.target)
    page.game.move("deal")
    assert page.post(gesture) == {}
    assert (page.view["moves"], page.table.moves) == (1, 1)
    page.send("backToGame")
    assert page.view["columns"] == faces(page.game.position)


@pytest.mark.parametrize("kind", ["undo", "restart", "deal", "answer", "nudge", "playHint"])
def test_a_gesture_is_played_only_on_the_cards_that_it_was_made_on(kind):
    page = page_of(suits=2, seed=1)
    page.send("deal")
    before, versions = state_of(page.game), [page.view["version"]]
    for change in "practise", "practise", "backToGame":
        first, late = page.event(change), page.event(kind)
        assert "changed before" in page.post(first, late)[str(late["n"])]["refused"]
        versions.append(page.view["version"])
    assert versions == sorted(set(versions))
    assert state_of(page.game) == before


def test_a_comment_that_was_being_typed_is_kept():
    page = page_of(seed=1)
    game = page.view["game"]
    page.send("practise")
    assert page.view["game"] != game
    assert page.send("comment", game=game, node=0, text="Late") == {}
    page.send("backToGame")
    assert (page.view["game"], page.view["comment"]) == (game, "Late")


@pytest.mark.parametrize("autosave", [False, True], ids=["autosave off", "unwritable"])
def test_without_storage_the_drills_go_on_and_nothing_is_written(autosave, data_home):
    if autosave:
        data_home.write_text("not a folder", encoding="utf-8")
    page = practising(autosave=autosave)
    first = shown(page)
    play(page, first.moves)
    page.send("practise")
    assert shown(page) != first
    assert "1 of " in told(page)["about"]
    assert "rogress" in told(page)["notice"]
    assert not data_home.is_dir()


def test_a_table_takes_a_drill_alone():
    with pytest.raises(spider.SpiderError, match="not both"):
        SpiderWidget(SMALL, suits=2)


@pytest.mark.parametrize("autosave", [False, True])
def test_a_review_gives_drills_of_my_own_and_is_still_there_afterwards(autosave):
    page = page_of(suits=2, seed=1, autosave=autosave)
    page.send("deal")
    page.send("report", isAsked=True)
    page.think()
    page.send("mistake", index=0)
    coach = page.think()
    page.send("practise", drill=coach["comparison"]["drill"])
    assert "move 1" in told(page)["about"] and "0 of 1 solved" in told(page)["about"]
    assert page.view["coach"]["report"] is page.view["coach"]["comparison"] is None
    page.send("backToGame")
    assert page.view["coach"] == coach
    page.send("practise", group="mine")
    page.table.game = Game(2, 2)
    assert page.send("practise") == {}
    assert ("move 1" in told(page)["about"]) == autosave
