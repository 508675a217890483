"""Every way to a new deal obeys the Game menu."""

import re

import pytest

from spider_widget import Game
from spider_widget.game import session_of
from spider_widget.storage import deal_of_the_day
from widget.page import page_of

from support import WINS

ONE_EMPTY = "ranks: 3\na: 3S\nb:\nc: 2S AS\nstock: 3H 2H AH"


@pytest.mark.parametrize("gesture", ["new", "daily"])
def test_a_choice_is_obeyed_and_stays(gesture):
    page = page_of(seed=1)
    page.send("choose", suits=4)
    page.send("choose", dealOnEmpty=True)
    assert (page.game.suits, page.view["nextDeal"]["suits"]) == (1, 4)
    for _ in range(2):
        page.send(gesture)
        assert (page.game.suits, page.game.position.deal_on_empty) == (4, True)


def test_a_typed_number_serves_for_one_deal():
    page = page_of(seed=1)
    page.send("choose", seed="#17")
    page.send("new")
    assert (page.game.seed, page.view["nextDeal"]["seed"]) == (17, "")


def test_a_number_as_pysol_writes_it_names_the_game_everywhere(data_home):
    page = page_of(seed=1, autosave=True)
    page.send("choose", seed="# ms100000")
    assert page.send("new")["refused"].endswith("choose “as in PySol”")
    page.send("choose", numbering="pysol")
    page.send("new")
    assert page.game.position == Game(1, 100000, numbering="pysol-ms").position
    assert (page.view["rules"]["seed"], page.view["rules"]["numbering"]) == ("ms100000", "pysol")
    page.send("deal")
    assert page.send("download")["name"] == "spider-1-suit-ms100000.json"
    page.send("choose", seed="1234-5678")
    page.send("new")
    assert (page.game.seed, page.game.numbering) == (12345678, "pysol")
    assert page.send("games")["games"]["rows"][0]["title"] == "1 suit, deal ms100000"


@pytest.mark.parametrize("seed", ["ms", "ms0", "ms8589934592", "-3", "1x2", "1-" * 500])
def test_a_wrong_pysol_number_stays_to_be_corrected(seed):
    page = page_of(seed=1, numbering="pysol")
    page.send("choose", seed=seed)
    assert re.search("in the Game menu: .* must be a whole number", page.send("new")["refused"])
    assert (page.game.seed, page.view["nextDeal"]["seed"][:20]) == (1, seed[:20])


def test_a_refused_deal_says_when_the_other_rule_begins():
    page = page_of(ONE_EMPTY)
    assert page.send("deal")["refused"] == "fill column b before dealing"
    page.send("choose", dealOnEmpty=True)
    assert "holds from the next game" in page.send("deal")["refused"]


def play(page):
    page.send("deal")


def undo_it_all(page):
    page.send("deal")
    page.send("restart")


def win_and_undo(page):
    page.game.play(WINS[0]["moves"])
    page.send("undo")


def only_watch(page):
    with session_of(page.game).demonstration():
        page.game.deal()


KEPT, NOT_KEPT = "in the Game menu, under All games", "did not save"


@pytest.mark.parametrize("gesture", ["new", "daily", "winnable"])
@pytest.mark.parametrize(
    ("before", "autosave", "words"),
    [
        (play, True, KEPT),
        (undo_it_all, True, KEPT),
        (play, False, NOT_KEPT),
        (only_watch, True, NOT_KEPT),
        (win_and_undo, True, None),
        (lambda page: page.send("hint"), True, None),
    ],
)
def test_a_new_game_says_truly_where_the_old_one_went(data_home, gesture, before, autosave, words):
    page = page_of(suits=WINS[0]["suits"], seed=WINS[0]["seed"], autosave=autosave)
    before(page)
    page.send("choose", suits=1)
    page.send("option", name="winnableOnly", on=gesture == "winnable")
    reply = page.send("daily" if gesture == "daily" else "new")
    while page.view["coach"]["working"]:
        reply = page.send("tick")
    assert page.view["game"] == 1
    assert words in reply["said"] if words else reply == {}
    listed = page.send("games", which="unfinished")
    assert (listed["games"]["total"] if autosave else 0) == (words == KEPT)


def test_recalled_switches_keep_the_offer_and_do_not_begin_a_saved_game(data_home):
    page_of(seed=1, autosave=True).send("deal")
    page = page_of(seed=2, autosave=True)
    page.send("recall", names=["odds", "tutor"])
    assert [name for name, is_on in page.view["options"].items() if is_on] == ["odds", "tutor"]
    assert page.view["saving"]["offer"]["moves"] == 1
    assert page.send("new") == {}
    assert page.send("games")["games"]["total"] == 1


def test_play_again_is_a_fresh_game(data_home):
    win = WINS[0]
    page = page_of(suits=win["suits"], seed=win["seed"], autosave=True)
    page.game.deal()
    page.send("undo")
    page.game.play(win["moves"])
    page.send("again")
    assert page.game.position == Game(win["suits"], win["seed"]).position
    assert (page.game.seed, len(page.game.history)) == (win["seed"], 1)
    assert [page.view[name] for name in ("seconds", "undos", "hints", "length")] == [0] * 4
    assert [row["status"] for row in page.send("games")["games"]["rows"]] == ["Won"]


def test_the_deal_of_the_day_offers_the_copy_in_progress(data_home):
    page = page_of(seed=1, autosave=True)
    page.send("daily")
    page.send("deal")
    assert "deal of the day" in page.send("daily")["said"]
    assert page.table.moves == 1
    page.send("new")
    page.send("deal")
    assert page.send("daily") == {}
    page.send("resume", key=page.view["saving"]["offer"]["key"])
    assert (page.game.seed, page.table.moves) == (deal_of_the_day(), 1)
