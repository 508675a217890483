"""Saving as it is done in a browser, with a model of JupyterLite's drive.

tests/lite/test_saving.py tries the real one.
"""

import itertools
import random
import shutil
import sqlite3
import time
from contextlib import closing, suppress
from dataclasses import replace

import pytest
from saved_games import facts, meander, report_of

import spider_widget as spider
from spider_widget import Game, SpiderError
from spider_widget.common import drive
from spider_widget.game import game_of, session_of
from spider_widget.storage import (
    Autosave,
    bursts,
    database,
    drill_files,
    folder,
    forget_game,
    load_game,
    stores,
    unfinished_games,
)
from spider_widget.storage.drills import attempts, own_drills, store_attempt

from support import DATA, WINS

REAL_ASK = drive._ask
pytestmark = pytest.mark.usefixtures("browser")


def play(game, moves="deal"):
    hold = Autosave(session_of(game))
    game.play(moves)
    hold.close()
    assert hold.notice is None
    return game


def stored():
    return [facts(game_of(load_game(saved.key))) for saved in unfinished_games()]


def test_each_change_is_in_a_file_that_opens_as_a_save(watch, browser):
    game = Game(2, 1)
    watch(game)
    assert list(browser.root.iterdir()) == []
    for step in range(8):
        meander(game, 6, step)
        [file] = browser.files()
        assert facts(Game.load(file)) == facts(spider.resume()) == facts(game)
    for comment in "long " * 100, "":
        game.history.root.comment = comment
        assert facts(spider.resume()) == facts(game)


def test_a_win_in_one_tab_leaves_the_line_of_another_in_the_list(browser):
    first, rest = WINS[0]["moves"].split(maxsplit=1)
    play(Game(WINS[0]["suits"], WINS[0]["seed"]), first)
    winner, other = spider.resume(), spider.resume()
    play(winner, rest)
    browser.new_tab()
    assert stored() == []
    play(other)
    assert stored() == [facts(other)]


def visits(seed, browser):
    """Play, resume, win, analyse and delete at random. Yield all that can be seen after each."""
    chooser, win = random.Random(seed), WINS[0]
    for _ in range(30):
        browser.now += chooser.choice([1, 30, 200, 200, -5000])
        if chooser.random() < 0.3:
            browser.new_tab()
        lot, listed = chooser.random(), unfinished_games()
        if listed and lot < 0.15:
            forget_game(chooser.choice(listed).key)
        else:
            is_new = not listed or lot < 0.6
            game = (
                Game(1, win["seed"]) if is_new else game_of(load_game(chooser.choice(listed).key))
            )
            hold = Autosave(session_of(game))
            if lot > 0.9 or 0.5 < lot < 0.6:
                game.restart()
                game.play(win["moves"])
            for _ in range(3):
                meander(game, 3, chooser.random())
                browser.now += chooser.choice([1, 200])
                hold.unfinished()
            if chooser.random() < 0.5:
                session_of(game).note_report(report_of(game, chooser.random(), "early deal"))
                store_attempt(str(chooser.randrange(3)), chooser.random() < 0.5)
            hold.close()
            assert hold.notice is None
        listed = [replace(saved, key=0, last_played=0) for saved in spider.games()]
        tried = [attempt[:2] for attempt in attempts()]
        yield listed, [game[:-1] for game in stored()], spider.statistics(), tried


@pytest.mark.parametrize("seed", range(3))
def test_the_drive_keeps_just_what_the_database_does(seed, browser, monkeypatch):
    monkeypatch.setattr(folder, "MOST_FILES", 3)
    monkeypatch.setattr(time, "monotonic", lambda: 0.0)
    on_the_drive = list(visits(seed, browser))
    assert {"pack", "list"} <= {file.name.split("-")[0] for file in browser.files()}
    monkeypatch.setattr(database, "DRIVE", None)
    assert on_the_drive == list(visits(seed, browser))


def test_a_removed_game_stays_away_until_its_next_change(watch, monkeypatch):
    monkeypatch.setattr(folder, "MOST_FILES", 0)  # so a pack has the game as it once was
    game = Game(1, 1)
    watch(game)
    for _ in range(2):
        game.deal()
        [saved] = unfinished_games()
    forget_game(saved.key)
    session_of(game).save_clock()
    assert [unfinished_games(), unfinished_games()] == [[], []]
    game.deal()
    assert stored() == [facts(game)]


def test_a_move_takes_the_same_requests_with_1000_games_stored(browser):
    def requests():
        """Those that a new kernel makes for a table, and those for two moves."""
        browser.new_tab()
        game, made = Game(1, 1), []
        browser.before_each_request = lambda *request: made.append(request)
        hold = Autosave(session_of(game))
        hold.last_unfinished()
        opening = len(made)
        game.deal()
        game.deal()
        methods, sizes = zip(*made[opening:], strict=True)
        hold.close()
        return opening, methods, sum(sizes)

    _, methods_at_first, size_at_first = requests()
    record = session_of(play(Game(1, 2))).record
    for number in range(1000 - 2):
        journal = browser.tab.journal(replace(record, id=str(number)))
        journal.note_change()
        journal.write()
        if number % 50 == 0:
            unfinished_games()
    assert (spider.statistics()[1].played, len(unfinished_games())) == (1000, 1000)
    opening, methods, size = requests()
    assert (methods, size) == (methods_at_first, pytest.approx(size_at_first, rel=0.05))
    assert opening < 10 and len(browser.files()) < 25


class TabClosed(BaseException):
    pass


@pytest.mark.parametrize("trouble", ["another tab plays", "the tab is closed"])
def test_nothing_is_lost_between_any_two_requests(trouble, browser, monkeypatch):
    """Each tab copies the old database, packs the files, and plays on from the same save."""
    monkeypatch.setattr(folder, "MOST_FILES", 3)
    monkeypatch.setattr("atexit.register", lambda call: None)
    countdown, played = [-1], []

    def visit(first_move):
        browser.new_tab()
        game = Game.load(browser.root / "save.json")
        played.append(facts(game))
        mine, hold = len(played) - 1, Autosave(session_of(game))
        for move in first_move, "deal":
            game.move(move)
            played[mine] = facts(game)
        assert len(hold.unfinished()) >= 3 and hold.notice is None

    def interfere(*_):
        countdown[0] -= 1
        if countdown[0] == -1:
            if trouble == "the tab is closed":
                raise TabClosed
            tab = browser.tab
            with monkeypatch.context() as patch:
                patch.setattr(bursts, "_waiting", {})
                visit("gf")
            browser.tab = tab

    old_database = browser.root / "games.sqlite"
    shutil.copy(DATA / "database-version-2.sqlite", old_database)
    old_games = stored()
    browser.before_each_request = interfere
    for step in itertools.count():
        shutil.rmtree(browser.folder, ignore_errors=True)
        old_database.unlink()
        browser.new_tab()
        others = old_games + [facts(play(Game(2, seed))) for seed in (1, 2)]
        play(Game(1, 1), "if").save(browser.root / "save.json")
        shutil.copy(DATA / "database-version-2.sqlite", old_database)
        played.clear()
        countdown[0] = step
        try:
            visit("deal")
        except TabClosed:
            monkeypatch.setattr(bursts, "_waiting", {})
        was_undisturbed, countdown[0] = countdown[0] >= 0, -1
        browser.new_tab()
        found = stored()
        if trouble == "the tab is closed" and len(found[0][0]) == len(played[0][0]) + 1:
            played[0] = found[0]  # the move under way was stored too
        assert all(game in found for game in others + played), step
        assert len(found) <= len(others + played) + 1, step
        assert [spider.statistics()[suits].played for suits in (1, 2)] == [1, 3], step
        if was_undisturbed:
            break
    assert step > 30


def all_that_is_stored():
    """Of every game, won ones too."""
    with stores.opened() as db:
        keys = db.execute("SELECT key FROM changes GROUP BY key ORDER BY max(saved_at)").fetchall()
    records = [load_game(key) for (key,) in keys]
    whole = [(facts(game_of(record)), round(record.seconds, 3)) for record in records]
    listed = [replace(saved, key=0) for saved in spider.games()]
    return whole, listed, spider.statistics(), own_drills(), attempts()


@pytest.mark.parametrize("version", [1, 2, "2-with-a-win", 3, "generated"])
def test_the_database_of_an_earlier_release_comes_over_whole(version, browser, monkeypatch):
    path = browser.root / "games.sqlite"
    with monkeypatch.context() as patch:
        patch.setattr(database, "DRIVE", None)
        if version == "generated":
            list(visits(7, browser))
        else:
            shutil.copy(DATA / f"database-version-{version}.sqlite", path)
        expected, content = all_that_is_stored(), path.read_bytes()
    assert expected[0] and all_that_is_stored() == expected
    files = browser.files()
    browser.new_tab()
    assert (all_that_is_stored(), browser.files(), path.read_bytes()) == (expected, files, content)
    path.unlink()
    assert all_that_is_stored() == expected


def test_a_database_that_changes_is_copied_again_and_undoes_nothing(browser, monkeypatch):
    shutil.copy(DATA / "database-version-1.sqlite", browser.root / "games.sqlite")
    first, second, *_ = unfinished_games()
    forget_game(second.key)
    resumed, others = play(game_of(load_game(first.key))), stored()[1:]
    browser.now += 1
    with monkeypatch.context() as patch:  # as in a tab that still runs the earlier release
        patch.setattr(database, "DRIVE", None)
        late = play(Game(4, 1))
    assert (len(others), stored()) == (2, [facts(late), facts(resumed), *others])


def test_a_game_that_is_damaged_in_the_database_spares_the_others(browser):
    path = shutil.copy(DATA / "database-version-1.sqlite", browser.root / "games.sqlite")
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE changes SET current = 99 WHERE key = 5")
    damaged, *_ = unfinished_games()
    with pytest.raises(SpiderError, match="the saved game is damaged"):
        load_game(damaged.key)
    forget_game(damaged.key)
    assert len(stored()) == 3


@pytest.mark.parametrize("is_the_folder", [False, True])
def test_a_game_whose_file_was_deleted_is_stored_anew(is_the_folder, watch, browser):
    game = Game(1, 1)
    hold = watch(game)
    game.deal()
    shutil.rmtree(browser.folder) if is_the_folder else browser.files()[0].unlink()
    assert stored() == []
    game.deal()
    assert (stored(), spider.statistics()[1].played, hold.notice) == ([facts(game)], 1, None)


def test_without_a_drive_there_is_a_notice_and_saving_catches_up(watch, monkeypatch):
    game = Game(1, 1)
    with monkeypatch.context() as patch:
        patch.setattr(drive, "_ask", REAL_ASK)
        hold = watch(game)
        game.deal()
    assert "this browser keeps no files for Python" in hold.notice
    hold.close()
    assert stored() == [facts(game)]


@pytest.mark.parametrize(
    ("name", "content", "fault"),
    [
        ("games.sqlite", b"a", "is damaged"),
        ("games.sqlite", b"not a database" * 100, "is damaged"),
        ("saved-games/game-a.json", b'{"saved": [1, [', "is damaged"),
        ("saved-games/game-a.json", b'{"saved": [1, [[1, 2]], []]}', "is damaged"),
        ("saved-games/list-a.json", b"[\xff]", "is damaged"),
        ("saved-games/game-a.json", b'{"saved": [3]}', "was written by a newer"),
    ],
)
def test_a_bad_file_is_named_and_left_alone_and_saving_goes_on(
    name, content, fault, watch, browser
):
    browser.folder.mkdir()
    file = browser.root / name
    file.write_bytes(content)
    game = Game(1, 1)
    hold = watch(game)
    game.deal()
    assert f"{file} {fault}" in hold.notice
    with pytest.raises(SpiderError, match=fault):
        spider.statistics()
    assert file.read_bytes() == content
    file.unlink()
    assert stored() == [facts(game)]


def test_other_files_in_the_folder_do_no_harm(browser):
    game = play(Game(1, 1))
    (browser.folder / "notes.json").write_text("x", encoding="utf-8")
    assert stored() == [facts(game)]


def test_version_1_of_the_folder_is_read_for_good(browser):
    shutil.copytree(DATA / "saved-games-version-1", browser.folder)
    histories = [game_of(load_game(saved.key)).history for saved in unfinished_games()]
    assert [[(str(node.move), node.comment) for node in history][1:] for history in histories] == [
        [("if1", ""), ("deal", "in a file of its own")],
        [("deal", "in a pack")],
    ]
    one_suit = spider.statistics()[1]
    assert (one_suit.played, one_suit.won, one_suit.mistake_costs) == (4, 1, (0.25,))
    assert one_suit.error_rates == ()
    [won] = [saved for saved in spider.games() if saved.status == "won"]
    assert (won.comments, won.open().status) == (None, "won")


def test_version_2_of_the_folder_holds_what_version_3_of_the_database_does(browser):
    def contents():
        whole, listed, figures, drills, tried = all_that_is_stored()
        return (
            [game[:-1] for game, _ in whole],
            [replace(saved, last_played=0, seconds=0) for saved in listed],
            [replace(level, best_seconds=0) for level in figures.values()],
            (drills, [attempt[:2] for attempt in tried]),
        )

    shutil.copytree(DATA / "saved-games-version-2", browser.folder)
    in_files = contents()
    shutil.rmtree(browser.folder)
    shutil.copy(DATA / "database-version-3.sqlite", browser.root / "games.sqlite")
    assert (len(in_files[0]), in_files) == (3, contents())


@pytest.mark.parametrize("trouble", ["another tab practises", "the tab is closed"])
def test_no_attempt_is_lost_between_any_two_requests(trouble, browser, monkeypatch):
    monkeypatch.setattr(drill_files, "MOST_FILES", 2)
    countdown = [-1]

    def interfere(*_):
        countdown[0] -= 1
        if countdown[0] == -1:
            if trouble == "the tab is closed":
                raise TabClosed
            tab = browser.tab
            browser.new_tab()
            store_attempt("other", True)
            browser.tab = tab

    browser.before_each_request = interfere
    for step in itertools.count():
        shutil.rmtree(browser.folder, ignore_errors=True)
        for name in "ab":
            store_attempt(name, False)
        browser.new_tab()
        countdown[0] = step
        with suppress(TabClosed):
            store_attempt("c", False)
        was_undisturbed, countdown[0] = countdown[0] >= 0, -1
        browser.new_tab()
        found = sorted(attempt.drill for attempt in attempts())
        if was_undisturbed:
            break
        whole = [["a", "b", "c", "other"]] if "another" in trouble else [[*"ab"], [*"abc"]]
        assert found in whole, step
    assert step > 6 and len(browser.files()) == 1
