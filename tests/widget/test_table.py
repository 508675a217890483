import gc
import json
import subprocess
import sys
import threading
import weakref

import ipywidgets
import pytest
import traitlets
from IPython.core.formatters import DisplayFormatter

from spider_widget import Explorer, Game, SpiderError, SpiderWidget
from spider_widget.game import session_of
from spider_widget.widget.table import throttle
from widget.page import SHUTTLE, Page, page_of

from support import WINS


def test_traits_follow_cells_and_gestures():
    page = page_of(suits=2, seed=1)
    seen = []
    page.table.observe(lambda change: seen.append((change.new, page.table.score)), "moves")
    label = ipywidgets.IntText()
    traitlets.link((page.table, "score"), (label, "value"))
    page.game.move("ie")
    page.send("deal")
    assert seen == [(1, 499), (2, 498)]
    assert label.value == page.view["score"] == 498
    assert [str(move) for move in page.game.moves] == ["ie1", "deal"]


def test_every_table_of_a_game_follows_it_to_the_win():
    game = Game(WINS[0]["suits"], WINS[0]["seed"])
    first, second = (Page(SpiderWidget(game, autosave=False)) for _ in range(2))
    for move in WINS[0]["moves"].split():
        reply = first.send("deal") if move == "deal" else first.move(*move[:2], int(move[2:]))
        assert reply == {}
    second.send("tick")
    assert second.table.status == second.view["status"] == "won"
    assert second.table.score == WINS[0]["score"]


def test_the_page_cannot_write_the_figures():
    page = page_of(seed=1)
    page.table.set_state({"score": 9999, "status": "won", "moves": 5, "_view": {}})
    assert (page.table.score, page.table.status, page.view["moves"]) == (500, "playing", 0)
    with pytest.raises(traitlets.TraitError):
        page.table.score = 1


def test_tables_that_look_the_same_send_the_same():
    masked = Game(4, 1).position.masked()
    told = []
    for seed in 1, 2:
        page = page_of(position=masked.sample(seed))
        page.client = "one"
        replies = [
            page.move("a", count=3),
            page.move("a", "b"),
            page.send("list", start=0, count=9, branches=9),
        ]
        state = {key: value for key, value in page.table.get_state().items() if key != "layout"}
        bundle = page.table._repr_mimebundle_()[0]
        told.append((replies, page.messages, state, bundle["image/svg+xml"], bundle["text/plain"]))
    assert told[0] == told[1]


def test_a_fast_script_sends_few_views_and_the_page_catches_up(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(throttle.time, "monotonic", lambda: now[0])
    page = page_of(SHUTTLE)
    for _ in range(2500):
        page.game.move("ab1")
        page.game.move("ba1")
        now[0] += 1 / 2500
    assert page.table.moves == 5000
    assert len(page.messages) <= throttle.BURST + throttle.PER_SECOND
    assert page.view["wake"] == throttle.CATCH_UP_MS
    now[0] += throttle.CATCH_UP_MS / 1000
    page.send("tick")
    assert page.view["moves"] == 5000
    assert page.view["wake"] != throttle.CATCH_UP_MS


def test_a_gesture_gets_one_message_whose_size_does_not_grow():
    page, sizes = page_of(SHUTTLE), []
    for _ in range(2):
        page.game.play(["ab1", "ba1"] * 1000)
        page.send("tick")
        page.messages.clear()
        page.move("a", "b")
        (message,) = page.messages
        sizes.append(len(message))
        page.send("undo")
    assert abs(sizes[1] - sizes[0]) < 20


def test_gestures_beside_a_running_cell_are_all_counted():
    page = page_of(SHUTTLE)

    def shuttle():
        for _ in range(300):
            page.game.play(["ab1", "ba1"])

    cell = threading.Thread(target=shuttle)
    cell.start()
    played = 0
    for _ in range(150):
        gestures = [
            page.event("move", column=source, index=None, target=1 - source) for source in (0, 1)
        ]
        gestures[1]["seen"] = gestures[0]["seen"]
        played += 2 - len(page.post(*gestures))
    cell.join()
    assert page.table.moves == len(page.game.moves) == 600 + played


def test_an_observer_that_raises_is_shown_and_loses_nothing():
    page = page_of(seed=1)
    page.table.observe(lambda _: 1 / 0, "moves")
    assert "ZeroDivisionError" in page.send("deal")["refused"]
    assert (page.view["moves"], page.table.score) == (1, 499)


def test_another_game_can_be_put_on_the_table():
    page = page_of(seed=1)
    first, late = page.game, page.event("deal")
    page.table.game = Game(4, 7)
    first.deal()
    assert "changed" in page.post(late)["1"]["refused"]
    assert (page.view["rules"]["seed"], page.view["game"], page.table.moves) == ("7", 1, 0)


def test_a_closed_table_is_let_go():
    game = Game(seed=1)
    table = SpiderWidget(game)
    layout, gone = table.layout, weakref.ref(table)
    table.close()
    table.close()
    del table
    gc.collect()
    assert gone() is None
    assert layout.comm is None
    assert session_of(game)._listeners == []


def test_a_table_and_an_explorer_are_shown_with_a_picture_for_readers():
    game = Game(1, 1)
    for widget in SpiderWidget(game, autosave=False), Explorer(game):
        data, _ = DisplayFormatter().format(widget)
        assert data["application/vnd.jupyter.widget-view+json"]["model_id"] == widget.model_id
        assert "<svg" in data["image/svg+xml"]


def test_the_repr_is_the_same_in_every_run():
    table = page_of(suits=2, seed=17).table
    assert repr(table) == "<SpiderWidget: 2 suits, kpat deal 17, 0 moves, score 500, playing>"
    assert table._repr_mimebundle_()[0]["image/svg+xml"].startswith("<svg")
    json.dumps(table.get_state())


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ((2,), {}, "expected a Game"),
        ((Game(),), {"suits": 2}, "not both"),
        ((), {"suits": 3}, "1, 2 or 4"),
        ((), {"suit": 2}, "no argument 'suit'"),
        ((), {"autosave": "no"}, "True or False"),
    ],
)
def test_wrong_arguments_say_what_is_allowed(arguments, options, message):
    with pytest.raises(SpiderError, match=message):
        SpiderWidget(*arguments, **options)


def test_importing_the_package_loads_no_widget_code():
    code = "import sys, spider_widget; print({'anywidget', 'traitlets'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
