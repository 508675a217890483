"""Every sentence of a review is read back and checked, on real play and on lines drawn by lot."""

import random
from functools import cache
from itertools import accumulate

import pytest
from difference_oracle import Ending, check_difference, readings

from spider_widget import Game, Position, players
from spider_widget.advice.review.differences import Kind, differences, end_table

from support import replay, small_position


def decisions(player, suits, seed):
    """Each stretch of a player's game up to a new card, beside the plan of the hints."""
    position = Game(suits, seed).position
    start, moves = position, []
    while plan := player(position.masked()):
        for move in plan:
            position = position.after(move)
            moves.append(move)
            if move.is_deal or sum(position.face_down) < sum(start.face_down):
                yield start, moves, players.hint(start) or []
                start, moves = position, []


def line_by_lot(position, lots):
    """It may stop short of a new card, or go on past one."""
    position, line = position.masked(), []
    for _ in range(lots.randrange(9)):
        if not position.legal_moves() or (line and line[-1].is_deal):
            break
        line.append(lots.choice(position.legal_moves()))
        position = position.after(line[-1])
    return line


@cache
def cases():
    found = []
    for player, suits in (players.tips, 4), (players.greedy, 2), (players.random, 1):
        for start, played, better in decisions(player, suits, seed=3):
            unfinished = played[: len(played) // 2]
            found += [(start, played, better), (start, better, played), (start, unfinished, better)]
    for seed in range(4000):
        start, lots = small_position(seed, most_cards=16), random.Random(seed)
        found.append((start, line_by_lot(start, lots), line_by_lot(start, lots)))
    return found


def test_every_sentence_is_true_and_every_form_of_sentence_is_met():
    forms, kinds = set(), set()
    for case in cases():
        *facts, last = differences(*case)
        assert last.kind == "no plain difference"
        forms |= {check_difference(*case, *fact) for fact in facts}
        kinds |= {fact.kind for fact in (*facts, last)}
    anything = Ending(Game(1, 1).position.masked(), [])
    assert forms == set(readings(anything, anything))
    assert kinds == set(Kind)


def test_a_set_a_card_or_a_column_is_never_passed_over_for_something_smaller():
    for start, played, better in cases():
        you, it = Ending(start.masked(), played), Ending(start.masked(), better)
        first = next(
            each.kind for each in differences(start, played, better) if each.kind != "dead end"
        )
        if it.sets.total() > you.sets.total():
            assert first == "missed set"
        elif len(it.turned) > len(you.turned):
            is_on_its_way = you.table in accumulate(better, Position.after, initial=start.masked())
            is_early = you.dealt and not you.turned and not it.dealt and is_on_its_way
            assert first == ("early deal" if is_early else "missed card")
        elif len(it.empty) > len(you.empty):
            assert first == "empty column"
        elif it.joins > you.joins and it.sets == you.sets:
            assert first in ("missed card", "empty column", "missed join")


def test_nothing_speaks_for_a_plan_against_itself():
    for start, played, _ in cases():
        assert [each.kind for each in differences(start, played, played)] == [Kind.UNCLEAR]


def test_no_hidden_card_sways_a_sentence_or_shows_in_an_end_table():
    for start, played, better in cases()[:600]:
        twin = start.masked().sample(seed=1)
        assert differences(twin, played, better) == differences(start, played, better)
        before_the_deal = [move for move in played if not move.is_deal]
        assert end_table(twin, played) == replay(start.masked(), before_the_deal)


@pytest.mark.parametrize(
    ("text", "played", "better", "expected"),
    [
        (
            "a: (AH) 2S AS\nb: (AD) 3S\nc: 2H 3H\nd: 3D 2D",
            "dc1",
            "ab2",
            "A set of spades was there to finish.",
        ),
        (
            "a: (AH) AS\nb: 3S 3H\nc: 2H 2S\nd:",
            "bd1",
            "ac1",
            "The better plan turns a card in column a, and yours none.",
        ),
        (
            "a: (AH) AS\nb: 3S 3H\nc: 2H 2S\nd:",
            "ad1",
            "ac1",
            "You spent your only empty column, and the better plan ends with column d empty.",
        ),
        (
            "a: (AH) 3H\nb: 3S 2H\nc: AS 2S\nd:",
            "ad1",
            "ba1",
            "You spent your only empty column, and the better plan ends with column d empty, "
            "although you turned a card in column a.",
        ),
    ],
)
def test_the_sentence_of_a_plain_case(text, played, better, expected):
    start, lines = Position.from_text("ranks: 3\n" + text), []
    for line in played, better:
        game = Game(position=start)
        game.play(line)
        lines.append(game.moves)
    assert differences(start, *lines)[0].sentence == expected
