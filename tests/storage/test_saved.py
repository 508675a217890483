"""The list of saved games, in both stores."""

import random
import time
from dataclasses import replace

import pandas as pd
import pytest
from IPython.lib.pretty import pretty
from saved_games import SHUTTLE, facts, meander, report_of

import spider_widget as spider
from spider_widget import Game, SpiderError
from spider_widget.game import session_of
from spider_widget.storage import saved_games

from support import WINS, small_position

pytestmark = pytest.mark.usefixtures("restart")
WIN = WINS[0]
STUCK_SEED = 645  # with four suits, after five deals


@pytest.fixture
def played(watch):
    def played(game, moves="deal"):
        hold = watch(game)
        game.play(moves)
        hold.close()
        assert hold.notice is None
        return game

    return played


def as_replayed(game):
    """What the list should say, worked out from the game's public side."""
    wins = [node for node in game.history if node.position.is_won]
    node, tree = game.history.current, session_of(game).record.history
    if tree.reviewed:
        node = tree.own_end
    comments = sum(bool(each.comment) for each in game.history)
    game.goto(wins[0] if wins else node)
    return game.status.replace("playing", "unfinished"), len(game.moves), game.score, comments


def test_the_list_says_what_a_replay_finds(watch, restart):
    chooser, expected = random.Random(1), []
    for seed in range(60):
        game = Game(position=small_position(seed, most_cards=8))
        game.history.root.comment = "so that it is stored"
        hold = watch(game)
        meander(game, chooser.randrange(25), seed)
        hold.close()
        expected.insert(0, (facts(game), as_replayed(game)))
    restart()
    listed = [
        (facts(saved.open()), (saved.status, saved.moves, saved.score, saved.comments))
        for saved in spider.games()
    ]
    assert listed == expected
    assert {status for _, (status, *_) in listed} == {"won", "stuck", "unfinished"}


def test_a_won_game_stays_one_win_however_it_is_reopened(watch, restart, monkeypatch):
    now = [0.0]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    game = Game(WIN["suits"], WIN["seed"])
    hold = watch(game)
    first, *rest = WIN["moves"].split()
    game.move(first)
    now[0] += 50
    game.play(rest)
    game.history.current.comment = "at last"
    hold.close()
    restart()
    [saved], figures = spider.games(), spider.statistics()
    assert facts(saved.open()) == facts(game)
    for attempt in range(1, 4):
        game = saved.open()  # as when a cell is run again, with the list that it had
        hold = watch(game)
        game.goto(list(game.history)[attempt])
        now[0] += 100
        game.deal()
        hold.close()
        restart()
        [listed] = spider.games()
        assert (listed.status, listed.moves, listed.score) == ("won", len(rest) + 1, WIN["score"])
        assert (listed.seconds, listed.comments, spider.statistics()) == (50, 1, figures)
        assert facts(listed.open()) == facts(game)
    with pytest.raises(SpiderError, match="no unfinished game"):
        spider.resume()
    saved.delete()
    assert (spider.games(), spider.statistics()) == ([], figures)
    with pytest.raises(SpiderError, match="no longer"):
        saved.open()


def test_a_game_is_stuck_only_where_no_move_is_left(played, watch):
    game = played(Game(4, STUCK_SEED), "deal " * 5)
    watch(game)
    statuses = [spider.games()[0].status]
    for step in game.undo, game.redo:
        step()
        statuses.append(spider.games()[0].status)
    session_of(game).set_reviewed(game.history.current)
    for step in game.restart, lambda: game.move(game.legal_moves()[0]):
        step()
        statuses.append(spider.games()[0].status)
    assert statuses == ["stuck", "unfinished", "stuck", "stuck", "stuck"]


def test_two_copies_that_differ_in_who_moved_are_both_kept(played, watch):
    played(Game(1, 1))
    mine, solvers = spider.resume(), spider.resume()
    session_of(solvers).move("deal", by_solver=True)
    watch(solvers).close()
    played(mine)
    assert [saved.open().history.current.by_solver for saved in spider.games()] == [False, True]


def test_pages_and_filters(played):
    for seed in range(2, 6):
        played(Game(1, seed))
    played(Game(WIN["suits"], WIN["seed"]), WIN["moves"])
    played(Game(4, STUCK_SEED), "deal " * 5)

    def seeds(*args, **options):
        page, total = saved_games(*args, **options)
        return [saved.seed for saved in page], total

    assert seeds() == ([STUCK_SEED, 1, 5, 4, 3, 2], 6)
    assert seeds("all", 1, 2) == ([1, 5], 6)
    assert seeds("won", 0, 5) == ([1], 1)
    assert seeds("unfinished", 3, 5) == ([3, 2], 5)
    assert seeds("unfinished", 9, 5) == ([], 5)
    assert seeds("unfinished", 0, 1, but=spider.games()[0].key) == ([5], 4)
    with pytest.raises(SpiderError, match="which must be"):
        saved_games("lost")


def test_the_list_goes_into_a_data_frame(played, watch):
    played(Game(position=SHUTTLE), "ab")
    played(Game(2, "ms100000", numbering="pysol"))
    game = Game(4, 7)
    watch(game)
    game.deal()
    report = report_of(game, 0.25)
    session_of(game).note_report(report)
    frame = pd.DataFrame(spider.games())
    assert frame[["suits", "seed", "status", "moves", "score"]].values.tolist() == [
        [4, 7, "unfinished", 1, 499],
        [2, "ms100000", "unfinished", 1, 499],
        [2, None, "unfinished", 1, 499],
    ]
    assert frame.error_rate.dropna().tolist() == [report.error_rate]
    assert frame.last_played.dt.year.tolist() == [time.localtime(time.time()).tm_year] * 3


def test_a_long_list_prints_short(played, data_home):
    assert repr(spider.games()).startswith("No game is saved")
    assert not list(data_home.glob("*"))
    for seed in range(1, 14):
        played(Game(1, seed))
    saved = spider.games()
    printed = pretty(saved).splitlines()
    assert (len(printed), printed[-1]) == (11, "... and 3 more")
    assert printed[0].endswith(", 1 suit, deal 13, unfinished, 1 move, score 499")
    assert repr(replace(saved[0], seed=None, comments=2)).endswith(
        "1 suit, a custom position, unfinished, 1 move, score 499, 2 comments>"
    )
