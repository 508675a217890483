import doctest
from dataclasses import fields
from pathlib import Path
from zlib import crc32

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import spider_widget as spider
from spider_widget import Position, SpiderError, players
from spider_widget.players import Tips

from support import positions, replay, small_position

SWITCHES = [tip.name for tip in fields(Tips)]
any_tips = st.builds(Tips, **{name: st.booleans() for name in SWITCHES})


@settings(max_examples=60)
@given(positions(), st.sampled_from([players.random, players.greedy]) | any_tips)
def test_a_player_is_legal_fair_and_never_comes_back(position, player):
    assert player(position) == player(position.masked().sample(seed=1))
    seen = set()
    while moves := player(position.masked()):
        assert position not in seen
        seen.add(position)
        position = replay(position, moves)


@pytest.mark.parametrize(
    ("tip", "columns", "followed", "ignored"),
    [
        ("build_in_suit", "AH 3H / 2H AS 3S / 2S", "cb1", "ca1"),
        ("build_in_suit", "AH 2S AS / 3S 2S / 3H 3S 2H AS 2H AH 3H", "ab1", "ac2"),
        ("make_empty_columns", "AS AS 2S / 2S / 3S 3S", "bc1", "ac1"),
        ("build_on_higher_cards", "3S AS / AS 2S / 2S 3S", "bc1", "ab1"),
        ("turn_cards", "AS 2S / (AS) 2S / 3S 3S", "bc1", "ac1"),
        ("keep_columns_even", "2S / AS AS 2S 3S / 3S", "ac1", "ab1"),
        ("accept_mixed_builds", "AS 2S / AH 3S 2H 3H", "ab1", None),
        ("delay_dealing", "3S / 2S / AS 3S AS 2S + AH 2H 3H", "ba1", "deal"),
    ],
)
def test_each_tip_decides_a_move(tip, columns, followed, ignored):
    table, _, stock = columns.partition("+")
    lines = [f"{letter}: {cards}" for letter, cards in zip("abc", table.split("/"), strict=False)]
    position = Position.from_text("\n".join(["ranks: 3", *lines, f"stock: {stock}"]))
    # This tip breaks ties in most small positions, which would hide the others.
    rest = {"keep_columns_even": False}
    for is_on, expected in (True, followed), (False, ignored):
        moves = Tips(**rest | {tip: is_on})(position)
        assert (moves and str(moves[0])) == expected


def test_a_run_is_split_to_fill_a_column_for_the_deal():
    position = Position.from_text("ranks: 3\na: 3S 2S\nb:\nc: 3H\nstock: AH AS 2H")
    for player in players.greedy, players.tips:
        assert list(map(str, player(position))) == ["ab1", "deal"]


def test_the_players_rank_as_expected():
    ladder = players.random, players.greedy, players.tips
    wins = [spider.evaluate(player, 1, range(1, 21), progress=False).wins for player in ladder]
    assert wins[0] < wins[1] < wins[2]


def test_the_manuals_planner_is_short_and_never_comes_back():
    manual = (Path(__file__).parents[2] / "docs" / "experiments.md").read_text(encoding="utf-8")
    sources = [example.source for example in doctest.DocTestParser().get_examples(manual)]
    code, names = "".join(s for s in sources if s.startswith(("def mess", "def planner"))), {}
    assert len(code.splitlines()) == 10
    exec(code, names)
    starts = [small_position(seed, most_cards=20) for seed in range(100)]
    result = spider.evaluate(names["planner"], positions=starts, progress=False)
    assert {row["outcome"] for row in result} == {"won", "stuck", "resigned"}


@pytest.mark.parametrize(
    ("player", "digest"),
    [(players.tips, "daa5667a"), (players.greedy, "b0a54e13"), (players.random, "9e60c30d")],
)
def test_a_player_keeps_its_moves(player, digest):
    """The odds were calibrated on games that these players began."""
    results = [spider.evaluate(player, suits, range(1, 4), progress=False) for suits in (1, 2, 4)]
    moves = [str(move) for each in results for seed in (1, 2, 3) for move in each.game(seed).moves]
    assert f"{crc32(' '.join(moves).encode()):08x}" == digest


def test_the_hint_player_plays_the_hint():
    position = spider.Game(2, 1).position.masked()
    assert players.hint(position) == spider.hint(position).moves
    assert players.hint(Position.from_text("ranks: 3\na: 2S 3S\nb: AS")) is None


def test_bad_arguments():
    with pytest.raises(SpiderError, match="turn_cards must be True or False"):
        Tips(turn_cards="no")
    with pytest.raises(SpiderError, match="expected a Position"):
        players.tips(spider.Game())
