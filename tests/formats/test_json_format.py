import json
import os
import time
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from saved_games import SHUTTLE, facts, meander

from spider_widget import Game, NotationError, SpiderError
from spider_widget.formats import MOST_BYTES, json_format, read_record, record_text
from spider_widget.game import game_of, session_of

from support import DATA, positions

VERSION_1 = DATA / "record-version-1.json"
VERSION_2 = DATA / "record-version-2.json"
VERSION_3 = DATA / "record-version-3.json"
TWO_COMMENTS = ["Two nines", "", "", "Better than\na deal on 7♠?", ""]
TEXT = VERSION_3.read_text(encoding="utf-8")


def changed(**fields):
    return json.dumps(json.loads(TEXT) | fields)


@pytest.mark.parametrize(
    ("path", "comments"),
    [(VERSION_1, [""] * 5), (VERSION_2, TWO_COMMENTS), (VERSION_3, TWO_COMMENTS)],
    ids=["version 1", "version 2", "version 3"],
)
def test_each_version_is_read_for_good(path, comments):
    game = Game.load(path)
    assert [node.comment for node in game.history] == comments
    tree, is_latest = session_of(game).record.history, path is VERSION_3
    assert [str(node.move) for node in tree if node.by_solver] == ["bd1"] * is_latest
    assert tree.reviewed is (tree.nodes[4] if is_latest else None)
    assert (game.suits, game.seed, game.numbering) == (1, 1, "kpat")
    assert game.history.root.position == Game(1, 1, deal_on_empty=True).position
    assert list(map(str, game.moves)) == ["if1", "gf1"]
    assert (game.seconds, game.undo_count, game.hint_count, len(game.history)) == (61.5, 2, 1, 5)
    game.redo()
    assert str(game.moves[-1]) == "deal"
    game.undo()
    session_of(game).undo(whole_gesture=True)
    assert game.moves == []


@settings(max_examples=60)
@given(positions(), st.booleans(), st.integers(0, 60))
def test_everything_comes_back(position, masked, steps):
    game = meander(Game(position=position.masked() if masked else position), steps, steps)
    text = record_text(session_of(game).record)
    loaded = game_of(read_record(text))
    assert facts(loaded) == facts(game)
    assert loaded.position.done == game.position.done
    assert record_text(session_of(loaded).record) == text


def test_a_file_keeps_the_deal_number_and_the_running_clock(monkeypatch, tmp_path):
    game = meander(Game(2, 10**30, numbering="pysol"), 40, 1)
    later = time.monotonic() + 100
    monkeypatch.setattr(time, "monotonic", lambda: later)
    game.save(tmp_path / "game.json")
    loaded = Game.load(str(tmp_path / "game.json"))
    assert facts(loaded) == facts(game)
    assert 100 <= loaded.seconds <= game.seconds + 0.001


def test_the_cards_have_the_last_word_over_the_deal_number():
    record = read_record(changed(deal={"suits": 1, "seed": 2, "numbering": "kpat"}))
    assert record.deal is None
    assert record.history.root.position == Game(1, 1, deal_on_empty=True).position


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_record_saved_again_by_windows(encoding):
    data = json.dumps(json.loads(TEXT), indent=4).replace("\n", "\r\n").encode(encoding)
    assert record_text(read_record(data)) == TEXT


def test_a_line_of_100_000_moves(tmp_path):
    game = Game(position=SHUTTLE)
    game.play(["ab", "ba"] * 50_000)
    game.save(tmp_path / "long.json")
    assert Game.load(tmp_path / "long.json").moves == game.moves


def test_comments_full_of_brackets_are_not_taken_for_a_huge_record(monkeypatch):
    monkeypatch.setattr(json_format, "MOST_MOVES", 99)
    game = Game(position=SHUTTLE)
    game.history.root.comment = '[{,"\\' * 2000
    assert facts(game_of(read_record(record_text(session_of(game).record)))) == facts(game)


def test_a_record_cut_anywhere_says_so():
    for length in range(1, len(TEXT) - 1):
        with pytest.raises(NotationError, match="cut short"):
            read_record(TEXT[:length])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (changed(version=4), "version 4, from a newer spider-widget"),
        (changed(reviewed=5), '"reviewed" names node 5, but the last is 4'),
        (changed(history=[{"from": 0, "moves": "if1 *"}]), "move 2 .* is illegal"),
        (changed(history=[{"from": 0, "moves": "if1**"}]), "move 1 .* is illegal"),
        (changed(comments=[{"node": 5, "text": "x"}]), 'entry 1 of "comments": "node" names node'),
        (changed(comments=[{"node": 0, "text": 7}]), '"text" must be text, not 7'),
        (changed(comments=[{"node": 0, "text": "x" * 10_001}]), "10,000 characters"),
        (changed(comments=[{"node": 0, "text": "x"}] * 2), "entry 2 .* has a comment already"),
        (changed(history=[{"from": 0, "moves": "if1 ab1"}]), r"move 2 \('ab1'\) is illegal: 7♠"),
        (changed(history=[{"from": 1, "moves": "if1"}]), '"from" names node 1'),
        (changed(current=5), '"current" names node 5, but the last is 4'),
        (changed(current=-1), '"current" must be from 0'),
        (changed(seconds=float("nan")), '"seconds" must be from 0'),
        (changed(undos=True), '"undos" must be a whole number, not true'),
        (changed(id="<b>"), '"id" must be'),
        (changed(deal={"suits": 1, "seed": 1, "numbering": "x"}), 'in "deal", numbering must be'),
        (TEXT.replace("(JS)", "(QS)", 1), 'in "start" .* 9 Q♠ but the deck has eight'),
        (TEXT.replace('"hints"', '"undos"'), '"undos" is given twice'),
        (TEXT.replace('"hints"', '"other"'), 'lacks "hints"'),
        (TEXT.replace("61.5", "6" * 5000), "too many digits"),
        ("// mine\n" + TEXT, "line 1: the record is damaged"),
        ('{"cells": []}', "not a game record"),
        ("[" * 100_000, "nested too deeply"),
        (f"```json\n{TEXT}```", "line 1: the record is damaged"),
        (TEXT + "the end", "the record is damaged"),
        (changed(current=[[0]]), '"current" must be a whole number, not a list'),
        ("", "the file is empty"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_bad_file_is_named_and_left_as_it_is(text, message, tmp_path):
    path = tmp_path / "bad.json"
    path.write_text(text, encoding="utf-8")
    with pytest.raises(NotationError, match=f"^bad.json: .*{message}"):
        Game.load(path)
    assert path.read_text(encoding="utf-8") == text


def test_limits(tmp_path, monkeypatch):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(MOST_BYTES + 1)
    with pytest.raises(NotationError, match="the limit for a saved game is 32,000,000 bytes"):
        Game.load(tmp_path / "huge")
    game = Game(position=SHUTTLE)
    game.play(["ab", "ba"] * 50)
    game.save(tmp_path / "long")
    monkeypatch.setattr(json_format, "MOST_MOVES", 99)
    with pytest.raises(NotationError, match="too many moves"):
        Game.load(tmp_path / "long")
    with pytest.raises(SpiderError, match="too long to save"):
        game.save(tmp_path / "long")


@pytest.mark.parametrize(
    ("field", "message"),
    [
        (lambda: {"history": [{"from": 0, "moves": "ab " * 3_000_000}]}, "too many moves"),
        (lambda: {"history": [{"from": 0, "moves": "+" * 9_000_000}]}, "is not a move"),
        (lambda: {"redo": [0] * 3_100_000}, "too large"),
    ],
)
def test_a_huge_record_is_refused_in_little_memory(field, message):
    text = changed(**field())
    tracemalloc.start()
    try:
        with pytest.raises(NotationError, match=message):
            read_record(text)
        assert tracemalloc.get_traced_memory()[1] < 10 * len(text)
    finally:
        tracemalloc.stop()


def test_a_failed_save_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "game.json"
    Game(1, 1).save(path)
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(SpiderError, match="No space left"):
        Game(1, 2).save(path)
    assert (Game.load(path).seed, list(tmp_path.iterdir())) == (1, [path])


@pytest.mark.skipif(os.name == "nt", reason="links and modes are POSIX's")
def test_a_save_keeps_links_and_modes(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(0o600)
    link.symlink_to(real)
    Game(1, 5).save(link)
    assert (link.is_symlink(), Game.load(real).seed, real.stat().st_mode & 0o777) == (
        True,
        5,
        0o600,
    )


def test_bad_paths(tmp_path):
    with pytest.raises(FileNotFoundError, match="no such file") as caught:
        Game.load(tmp_path / "absent")
    assert isinstance(caught.value, SpiderError)
    with pytest.raises(SpiderError, match="no such folder"):
        Game().save(tmp_path / "absent" / "game.json")
    for use in Game.load, Game().save:
        for path, message in (tmp_path, "a folder"), (3, "not int"), ("a:\nb:", "from_text"):
            with pytest.raises(SpiderError, match=message):
                use(path)
