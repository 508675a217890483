"""Saved games on the real drive of the built site, in two tabs of one browser."""

import base64
import json
import shutil
import time

import pytest
from browser.servers import launch_chromium

from lite.visitor import LAPTOP, LiteNotebook

from support import DATA

# A table's saving without the table, which would take seconds more to load.
SETUP = """
import time
import spider_widget as spider
from spider_widget.game import session_of
from spider_widget.formats import record_text
from spider_widget.storage import Autosave, bursts, folder, load_game
from spider_widget.storage import unfinished_games
from spider_widget.storage.drills import attempts, own_drills

def listed():
    return [[saved.status, saved.comments, len(saved.open().history)] for saved in spider.games()]

def practised():
    return [[drill.id for drill in own_drills()], [list(attempt) for attempt in attempts()]]

def stored():
    return [record_text(load_game(saved.key)) for saved in unfinished_games()]
"""
# Each new game looks at the other tab's files, and often packs them.
PLAY_AT_ONCE = """
folder.MOST_FILES = 3
game, played = spider.Game.load("shared.json"), []
session = session_of(game)
hold = Autosave(session)
time.sleep(max({start} - time.time(), 0))
began = time.time()
game.move({move!r})
for seed in range({seed}, {seed} + 10):
    for _ in range(4):
        game.deal()
    played.append(session.record)
    session.replace(session_of(spider.Game(1, seed)).record)
ended = time.time()
"""
SAVE = "(file) => jupyterapp.serviceManager.contents.save(file.name, file)"
DELETE = "(path) => jupyterapp.serviceManager.contents.delete(path)"


@pytest.fixture(scope="module")
def two_tabs(link):
    with launch_chromium() as chromium:
        browser = chromium.new_context(viewport=LAPTOP, reduced_motion="reduce")
        tabs = [LiteNotebook(browser.new_page(), link) for _ in range(2)]
        for tab in tabs:
            tab.execute(SETUP)
        yield tabs


@pytest.fixture
def tabs(two_tabs):
    for path in "saved-games", "games.sqlite":
        two_tabs[0].page.evaluate(DELETE, path)
    return two_tabs


def test_two_tabs_that_save_at_once_lose_no_move(tabs):
    tabs[0].execute("game = spider.Game(1, 1); game.move('if'); game.save('shared.json')")
    start = time.time() + 3
    for tab, move, seed in zip(tabs, ("gf", "ib"), (100, 200), strict=True):
        tab.start(PLAY_AT_ONCE.format(start=start, move=move, seed=seed))
    for tab in tabs:
        tab.wait()
    outcomes = [tab.value("[began, ended, hold.notice]") for tab in tabs]
    began, ended, notices = zip(*outcomes, strict=True)
    assert max(began) < min(ended) and notices == (None, None)
    played = [text for tab in tabs for text in tab.value("list(map(record_text, played))")]
    for tab in tabs:
        assert sorted(tab.value("stored()")) == sorted(played)
        assert tab.value("spider.statistics()[1].played") == 19


@pytest.mark.parametrize("version", [1, 2, "2-with-a-win", 3])
def test_a_visitors_database_comes_over_whole(version, tabs, data_home):
    data_home.mkdir()
    path = shutil.copy(DATA / f"database-version-{version}.sqlite", data_home / "games.sqlite")
    everything, native = "[stored(), repr(spider.statistics()), listed(), practised()]", {}
    exec(SETUP, native)
    content = base64.b64encode(path.read_bytes()).decode()
    tabs[0].page.evaluate(
        SAVE, {"name": path.name, "type": "file", "format": "base64", "content": content}
    )
    assert tabs[0].value(everything) == eval(everything, native)
    tabs[0].page.evaluate(DELETE, path.name)
    assert tabs[1].value(everything) == eval(everything, native)


def test_the_end_of_a_burst_is_stored_after_an_error(tabs):
    tabs[0].start("""
bursts.BURST_SECONDS = 1000
game = spider.Game(1, 1)
hold = Autosave(session_of(game))
for _ in range(50):
    game.deal(); game.undo()
bursts.BURST_SECONDS = 0.02
1 / 0""")
    tabs[0].wait()
    tabs[0].page.wait_for_timeout(2000)
    assert [json.loads(text)["undos"] for text in tabs[1].value("stored()")] == [50]


def test_what_was_deleted_in_the_file_browser_does_not_hang_the_kernel(tabs):
    tab = tabs[0]
    tab.execute("import os; os.mkdir('mine'); game = spider.Game(1, 1)")
    tab.execute("hold = Autosave(session_of(game)); game.deal()")
    tab.execute("for name in 'a.json', 'b.json', 'mine/c.json': game.save(name); os.stat(name)")
    for path in "a.json", "b.json", "mine", "saved-games":
        tab.page.evaluate(DELETE, path)
    tab.execute("game.save('a.json'); game.deal()")
    assert tab.value("[len(spider.Game.load('a.json').moves), len(spider.resume().moves)]") == [
        1,
        2,
    ]
    for code, fault in (
        ("spider.Game.load('b.json')", "file"),
        ("game.save('mine/c.json')", "folder"),
    ):
        with pytest.raises(AssertionError, match=f"there is no such {fault}"):
            tab.execute(code)
