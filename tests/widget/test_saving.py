import base64
from collections import Counter

import pytest

from spider_widget import Game, Position, SpiderWidget, resume
from spider_widget.engine.deals import DealNumber
from spider_widget.game import session_of
from spider_widget.storage import deal_of_the_day
from spider_widget.widget.table import saved_views
from spider_widget.widget.table.saving import Saving
from widget.page import TWO_PLANS, Page, page_of

from support import DATA, WINS

pytestmark = pytest.mark.usefixtures("data_home")


def upload(page, data):
    return page.send("open", base64=base64.b64encode(data).decode())


def test_a_table_saves_unless_told_not_to(data_home):
    page = page_of(seed=1, autosave=False)
    page.send("deal")
    assert "its autosave is off" in page.send("statistics")["refused"]
    assert not data_home.exists()
    Page(SpiderWidget(seed=2)).send("deal")
    assert (resume().seed, len(resume().moves)) == (2, 1)


def test_a_new_table_offers_the_last_game_until_play_begins():
    page_of(suits=2, seed=5, autosave=True).send("deal")
    taking, declining, playing = (page_of(autosave=True) for _ in range(3))
    offer = taking.view["saving"]["offer"]
    assert (offer["title"], offer["moves"]) == ("2 suits, deal 5", 1)
    taking.send("resume", key=offer["key"])
    declining.send("dismiss")
    playing.send("deal")
    assert (taking.game.seed, taking.table.moves) == (5, 1)
    assert [page.view["saving"]["offer"] for page in (taking, declining, playing)] == [None] * 3


def test_new_deal_destroys_no_game_and_deleting_does():
    page = page_of(seed=5, autosave=True)
    page.send("deal")
    page.send("choose", suits=4)
    page.send("daily")
    assert page.game.position == Game(4, deal_of_the_day()).position
    (left,) = page.send("games")["games"]["rows"]
    assert left["title"] == "1 suit, deal 5"
    assert page.send("forget", key=left["key"])["games"]["rows"] == []
    assert "refused" in page.send("resume", key=left["key"])


def test_statistics_count_a_win():
    page = page_of(suits=WINS[0]["suits"], seed=WINS[0]["seed"], autosave=True)
    page.game.play(WINS[0]["moves"])
    rows = {name: figures for name, *figures in page.send("statistics")["table"]}
    assert rows[""] == ["1 suit", "2 suits", "4 suits"]
    assert rows["Won without help"] == ["1", "0", "0"]
    assert (rows["Best score"][0], rows["Best time"][0]) == (str(WINS[0]["score"]), "0:00")


def test_statistics_give_the_error_rates_and_mistakes_of_the_suit_counts_that_have_any():
    page = page_of(suits=4, seed=1, autosave=True)
    page.game.play("deal deal")
    assert page.send("statistics")["trends"] == []
    report = page.game.report()
    kinds = Counter(mistake.kind for mistake in report.mistakes)
    (trend,) = page.send("statistics")["trends"]
    assert (trend["title"], trend["errorRates"]) == ("4 suits", [report.error_rate])
    assert dict(trend["kinds"]) == kinds != {}


def won_and_left():
    """A page whose earlier games are a won one with a comment, and one that was left."""
    page = page_of(suits=WINS[0]["suits"], seed=WINS[0]["seed"], autosave=True)
    page.game.play(WINS[0]["moves"])
    page.game.history.root.comment = "a good start"
    page.table.close()
    page_of(suits=2, seed=5, autosave=True).send("deal")
    return page_of(autosave=True)


def test_the_list_has_won_games_too_and_can_be_filtered():
    page = won_and_left()
    listed = {
        which: [
            (row["status"], row["comments"])
            for row in page.send("games", which=which)["games"]["rows"]
        ]
        for which in ("all", "won", "unfinished")
    }
    won, left = ("Won", 1), ("Unfinished", 0)
    assert listed == {"all": [left, won], "won": [won], "unfinished": [left]}
    assert "which" in page.send("games", which="lost")["refused"]


def test_a_won_game_is_downloaded_from_the_list_and_opened_with_its_comments():
    page = won_and_left()
    key, other = page.send("games", which="won")["games"]["rows"][0]["key"], page_of()
    upload(other, page.send("download", key=key)["text"].encode())
    assert page.table.moves == 0
    page.send("resume", key=key)
    for each in page, other:
        assert (each.table.status, each.game.history.root.comment) == ("won", "a good start")
    assert page.send("games")["games"]["total"] == 2


def test_the_game_on_the_table_is_listed_and_is_neither_deleted_nor_loaded_over():
    page = page_of(seed=1, autosave=True)
    page.send("deal")
    games, node = page.send("games")["games"], page.game.history.current
    assert [row["key"] for row in games["rows"]] == [games["onTable"]]
    assert "on the table" in page.send("forget", key=games["onTable"])["refused"]
    page.send("resume", key=games["onTable"])
    assert page.game.history.current is node


def test_pages_cover_the_list_and_deleting_the_last_row_turns_back(monkeypatch):
    monkeypatch.setattr(saved_views, "PAGE_SIZE", 2)
    for seed in range(1, 6):
        page_of(seed=seed, autosave=True).send("deal")
    page = page_of(autosave=True)
    rows = [row for start in (0, 2, 4) for row in page.send("games", start=start)["games"]["rows"]]
    assert [row["title"] for row in rows] == [f"1 suit, deal {seed}" for seed in (5, 4, 3, 2, 1)]
    left = page.send("forget", key=rows[-1]["key"], start=4)["games"]
    assert (left["start"], left["total"], left["rows"]) == (2, 4, rows[2:4])


def test_a_comment_from_a_cell_reaches_the_page_and_refuses_no_gesture():
    page = page_of(seed=1, autosave=True)
    on_its_way, sent = page.event("deal"), len(page.messages)
    page.game.history.root.comment = "deal at once"
    assert (len(page.messages), resume().history.root.comment) == (sent + 1, "deal at once")
    assert (page.post(on_its_way), len(page.game.moves)) == ({}, 1)


def test_a_shown_hint_outlasts_a_comment():
    page = page_of(TWO_PLANS)
    page.send("hint")
    shown = page.think()
    page.game.history.root.comment = "either two"
    assert "Turns a card" in str(shown)
    assert page.view["coach"] == shown


def test_storage_trouble_is_told_once_and_play_goes_on(data_home):
    data_home.write_text("not a folder", encoding="utf-8")
    page = page_of(seed=1, autosave=True)
    page.send("deal")
    assert "Autosave has a problem" in page.view["saving"]["notice"]
    page.send("dismiss")
    page.send("deal")
    assert (page.view["saving"]["notice"], page.table.moves) == (None, 2)


def test_a_downloaded_record_opens_and_does_not_linger_in_the_state():
    page, other = page_of(suits=4, seed=9), page_of()
    page.send("deal")
    record = page.send("download")
    page.post()
    assert record["name"] == "spider-4-suit-9.json"
    assert page.view["acks"][page.client]["replies"] == {}
    upload(other, record["text"].encode())
    assert (other.game.position, other.table.moves) == (page.game.position, 1)


def test_a_typed_file_opens_and_a_bad_one_changes_nothing():
    page = page_of(seed=1)
    assert "refused" in upload(page, b'{"format": "spi')
    assert page.game.seed == 1
    upload(page, (DATA / "typed" / "notepad-utf16.txt").read_bytes())
    assert page.game.position == Game.load(DATA / "typed" / "clean.txt").position


def test_the_copied_position_holds_no_hidden_card():
    page = page_of(suits=4, seed=1)
    assert Position.from_text(page.send("copy")["text"]) == page.game.position.masked()


def test_an_unknown_card_is_filled_in():
    page = page_of("ranks: 3\na: (??) 2S\nb: 3S")
    page.move("a", "b")
    assert page.view["columns"][0] == ["unknown"]
    assert "refused" in page.send("fill", column=0, card="2S")
    page.send("fill", column=0, card="as")
    page.move("a")
    assert page.table.status == "won"


@pytest.mark.parametrize("autosave", [True, False])
def test_help_stays_counted_when_an_earlier_download_is_opened(autosave):
    page = page_of(seed=1, autosave=autosave)
    page.send("deal")
    download = page.send("download")["text"].encode()
    page.send("undo")
    page.send("new")
    upload(page, download)
    assert (page.view["moves"], page.view["undos"]) == (1, 1)


def test_help_stays_counted_when_an_older_copy_is_resumed():
    page = page_of(seed=1, autosave=True)
    page.send("deal")
    download = page.send("download")["text"].encode()
    page.send("deal")
    upload(page, download)
    page.send("undo")
    other = page_of(autosave=True)
    other.send("resume", key=other.send("games")["games"]["rows"][-1]["key"])
    assert (other.view["moves"], other.view["undos"]) == (2, 1)


def test_only_another_unfinished_game_of_the_same_deal_is_offered_as_its_copy():
    for numbering, moves in ("kpat", "deal"), ("kpat", "deal deal"), ("pysol", "deal"):
        page_of(suits=2, seed=7, numbering=numbering, autosave=True).game.play(moves)
    game = Game(2, 7)
    saving = Saving(session_of(game), autosave=True)
    game.play("deal deal deal")
    saving.offer_copy(DealNumber(2, 7))
    assert saving.view()["offer"]["moves"] == 2
    saving.offer_copy(DealNumber(4, 7))
    assert saving.view()["offer"] is None


@pytest.mark.parametrize("gesture", ["statistics", "games", "resume", "forget", "download"])
def test_a_damaged_database_is_not_shown_as_an_empty_one(gesture, data_home):
    data_home.mkdir()
    (data_home / "games.sqlite").write_bytes(b"something else " * 100)
    assert "games.sqlite is damaged" in page_of(autosave=True).send(gesture, key=1)["refused"]


@pytest.mark.parametrize("key", [None, "1", 0, 2**70])
def test_a_wrong_key_is_refused_in_plain_words(key):
    reply = page_of(autosave=True).send("resume", key=key)
    assert reply == {"refused": "that game is not among the saved ones"}
