import copy
import pickle
import subprocess
import sys
import threading

import pytest
from hypothesis import given

from spider_widget import Game, IllegalMoveError, Position, SpiderError, session
from spider_widget.game import session_of

from support import WINS, positions

SHUTTLE = "ranks: 3\na: AS 3S 2S\nb: AH 2H 3H"


@given(positions())
def test_undo_restores_and_redo_repeats(position):
    game = Game(position=position)
    for move in position.legal_moves():
        game.move(move)
        game.undo()
        assert (game.position, game.score, game.moves) == (position, 500, [])
        game.redo()
        assert game.position == position.after(move)
        game.undo()
    assert [child.move for child in game.history.root.children] == position.legal_moves()


def test_a_line_that_is_left_stays():
    game = Game(1, 1)
    game.play(WINS[0]["moves"])
    won = game.history.current
    game.restart()
    game.deal()
    assert (game.score, len(game.history.root.children)) == (499, 2)
    game.goto(won)
    assert (game.status, game.score, game.undo_count) == ("won", WINS[0]["score"], 2)


def test_replaying_a_move_keeps_the_line_after_it():
    game = Game(1, 1)
    game.play("if gf bd")
    game.restart()
    game.deal()
    game.undo()
    game.move("if")
    game.redo()
    game.redo()
    assert [str(move) for move in game.moves] == ["if1", "gf1", "bd1"]


def test_the_ends_of_the_line():
    game = Game(1, 1)
    with pytest.raises(IllegalMoveError, match="no move to undo"):
        game.undo()
    with pytest.raises(IllegalMoveError, match="no move to redo"):
        game.redo()
    with pytest.raises(SpiderError, match="not a node of this game"):
        game.goto(Game(1, 1).history.root)


def test_a_move_list_is_all_or_nothing():
    game = Game(1, 1)
    with pytest.raises(IllegalMoveError, match=r"move 3 \(ab\): 7♠ can't go on 3♠"):
        game.play("if, GF1 ab deal")
    assert (game.moves, len(game.history)) == ([], 1)


def test_a_gesture_is_undone_whole_only_on_request():
    game = Game(1, 1)
    session_of(game).play(["if", "gf", "bd"], as_one_gesture=True)
    session_of(game).undo(whole_gesture=True)
    assert game.moves == []
    session_of(game).redo(whole_gesture=True)
    game.undo()
    assert len(game.moves) == 2


@pytest.mark.parametrize(("drag", "undos"), [([3, 2, 1, 0], 1), ([5, 4, 5, 1], 1), ([5, 5], 0)])
def test_the_jumps_of_one_drag_are_at_most_one_undo(drag, undos):
    game = Game(position=Position.from_text(SHUTTLE))
    game.play("ab ba ab ba ab")
    game.undo()
    nodes = list(game.history)
    for step, depth in enumerate(drag):
        session_of(game).goto(nodes[depth], continues=step > 0)
    assert (len(game.moves), game.undo_count) == (drag[-1], 1 + undos)
    game.move(game.legal_moves()[0])
    session_of(game).goto(nodes[0], continues=True)
    assert game.undo_count == 2 + undos


def test_the_clock_starts_at_the_first_move_and_waits_for_an_absent_player(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(session.time, "monotonic", lambda: now[0])
    game = Game(position=Position.from_text("ranks: 3\na: 3S\nb: 2S\nc: AS"))
    now[0] = 50
    game.move("ba")
    now[0] = 57
    assert game.seconds == 7
    now[0] = 5000
    game.move("ca")
    now[0] = 9000
    assert game.seconds == session.IDLE_SECONDS


def test_a_long_line_copies_and_pickles():
    game = Game(position=Position.from_text(SHUTTLE))
    game.play(["ab", "ba"] * 10_000)
    game.undo()
    for twin in copy.copy(game), copy.deepcopy(game), pickle.loads(pickle.dumps(game)):
        assert (twin.moves, twin.undo_count) == (game.moves, 1)
        twin.redo()
        assert len(twin.moves) == len(game.moves) + 1
    assert copy.deepcopy(game.history.current).depth == 19_999


def test_threads_lose_no_move():
    game = Game(position=Position.from_text(SHUTTLE))
    threads = [
        threading.Thread(target=lambda: [game.play("ab ba") for _ in range(500)]) for _ in range(4)
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(game.moves) == 4000


def test_a_script_loads_no_heavy_library():
    code = (
        "import sys, spider_widget; spider_widget.Game().deal();"
        "print(*{'anywidget', 'ipywidgets', 'traitlets', 'numpy', 'joblib'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""


def test_a_report_says_how_many_moves_lie_beyond_it():
    game = Game(1, 1)
    game.play("if gf deal")
    game.goto(list(game.history)[1])
    assert game.report().moves_beyond == 2
