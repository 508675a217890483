import random
import re
from functools import cache
from itertools import combinations, islice

import pytest
from hypothesis import given, settings

from spider_widget import Card, Game, Position, hint, players
from spider_widget.advice.planning.reasons import reason_for, reasons_for
from spider_widget.advice.planning.steps import MOST_STEPS, steps_of

from plan_oracle import check_reason, check_step, columns, empty, joins_with_sets, links
from support import positions, replay, short_expectimax


def reason(text, moves):
    game = Game(position=Position.from_text("ranks: 3\n" + text))
    start = game.position
    game.play(moves)
    return reason_for(start, game.moves)


@pytest.mark.parametrize(
    ("text", "moves", "expected"),
    [
        pytest.param("a: (3S) AS\nb: 2S", [], "", id="no moves"),
        pytest.param(
            "a: (3S) AS\nb: 2S",
            "ab1 ba2",
            "Turns a card in column a and joins A♠ to 2♠.",
            id="only up to the first new card",
        ),
        pytest.param(
            "a: 3S AS\nb: 3H 2H\nc: AH 2S", "ab1", "Puts A♠ on 2♥.", id="no card is buried"
        ),
        pytest.param("a: 3S AS\nb: 2S\nc:", "ac1", "Moves A♠ to the empty column c.", id="no gain"),
        pytest.param(
            "a: (3S) (3S) (AS) AS\nb: 2S\nc: 2S",
            "ac1",
            "Turns a card in column a and joins A♠ to 2♠ in column c.",
            id="twin targets",
        ),
        pytest.param(
            "a: (AH) (2H) 3H\nb: AS\nc: 3S 3S 2S AS 3D 2D AD 2S",
            "bc1 ab1",
            "Turns a card in column a and joins A♠ to 2♠ in suit, "
            "moving 3♥ to column b once it is empty.",
            id="a column that is spent again is no gain",
        ),
        pytest.param(
            "a: (AH) 3S 2S\nb: AS\nc: 3S 2S\nd: 3H 2H AS",
            "dc1 ba1",
            "Finishes 2 sets of spades, turns a card in column a and empties columns b and c, "
            "ending with A♠ on 2♠.",
            id="two sets of one suit",
        ),
        pytest.param(
            "a: 3S AH\nb: 3H 2S\nstock: 2H AS",
            "ab1 deal",
            "Puts A♥ on 2♠, then deals.",
            id="before a deal",
        ),
    ],
)
def test_a_reason_says_what_any_line_does(text, moves, expected):
    assert reason(text, moves) == expected


@short_expectimax
@given(positions())
@settings(max_examples=60)
def test_reasons_differ_and_stay_true_as_a_plan_is_followed(position):
    hints = Game(position=position).hints(4)
    assert len({found.reason for found in hints}) == len(hints)
    for found in hints:
        assert found.reason == reason_for(position, found.moves)
        for made in range(len(found.moves)):
            here, rest = replay(position.masked(), found.moves[:made]), found.moves[made:]
            check_reason(here, rest, reason_for(here, rest))


@cache
def real_positions():
    """Where a weak player stood in full-size games, which is where plans are long."""
    found = []
    for suits in 1, 2, 4:
        position = Game(suits, 7).position
        while plan := players.tips(position.masked()):
            found.append(position.masked())
            position = replay(position, plan)
    return found[::4]


def test_hints_part_within_five_moves_and_the_best_stays():
    long_pairs = 0
    for position in real_positions():
        hints = Game(position=position.sample(seed=0)).hints(4)
        assert [found.moves for found in hints[:1]] == [*filter(None, [players.hint(position)])]
        for found in hints:
            check_reason(position, found.moves, found.reason)
        for one, other in combinations(hints, 2):
            assert one.moves[:5] != other.moves[:5]
            long_pairs += min(len(one.moves), len(other.moves)) > 5
    assert long_pairs > 10


def test_plans_that_end_differently_never_share_a_reason():
    tallies = {
        "finished set": lambda table: len(table.done),
        "face-down card": lambda table: sum(table.face_down),
        "empty column": lambda table: len(empty(table)),
        "join": joins_with_sets,
        "mixed build": lambda table: links(table, False).total(),
    }
    contrasts = 0
    for position in real_positions():
        plans = list(islice(position.plans(limit=200), 25))
        ends = [replay(position, [move for move in plan if not move.is_deal]) for plan in plans]
        reasons = reasons_for(position, plans)
        assert len(set(reasons)) == len(plans)
        for plan, end, reason in zip(plans, ends, reasons, strict=True):
            own, *others = reason.split(" Compared with plan ")
            check_reason(position, plan, own)
            for words in others:
                number, claim = words.split(", it ")
                other, contrasts = ends[int(number) - 1], contrasts + 1
                if match := re.fullmatch(r"ends with (\d+) (more|fewer) (.*?)s?\.", claim):
                    more = tallies[match[3]](end) - tallies[match[3]](other)
                    assert more == int(match[1]) * (1 if match[2] == "more" else -1)
                else:
                    pairs = enumerate(zip(end.columns, other.columns, strict=True))
                    assert claim.startswith("leaves other cards in ")
                    assert columns(claim) == {i for i, (one, two) in pairs if one != two}
    assert contrasts > 100


def test_a_plan_that_deals_after_its_card_is_told_from_one_that_stops():
    start = Game(suits=2, seed=1).position
    turn, deal = start.legal_moves()[0], start.legal_moves()[-1]
    first, second, again = reasons_for(start, [[turn], [turn, deal], [turn]])
    assert (second, again) == (f"{first} Compared with plan 1, it goes on to deal.", first)


def check_steps(start, moves, steps):
    assert [move for step in steps for move in step.moves] == list(moves)
    assert len([step for step in steps if step.words != "deal"]) <= MOST_STEPS
    for step in steps:
        assert step.moves
        check_step(start, step.moves, step.words)
        start = replay(start, step.moves)


def test_the_steps_of_real_plans_are_true_and_add_up():
    lengths = set()
    for position in real_positions():
        if found := Game(position=position.sample(seed=0)).hint():
            check_steps(position, found.moves, found.steps)
            lengths.add(len(found.steps))
        for player in players.tips, players.random:
            moves = player(position) or []
            check_steps(position, moves, steps_of(position, moves))
    assert lengths >= {1, 2, 3}


@short_expectimax
@given(positions())
@settings(max_examples=60)
def test_the_steps_of_any_plan_are_true_and_add_up(position):
    for plan in islice(position.plans(limit=100), 20):
        check_steps(position.masked(), plan, steps_of(position, plan))


def test_a_win_of_many_moves_has_few_steps():
    cards = [Card(rank, suit) for suit in "SSSHH" for rank in range(1, 14)]
    random.Random(1).shuffle(cards)
    start = Position.from_cards([cards[first::10] for first in range(10)])
    found = hint(start)
    assert len(found.moves) > 58
    check_steps(start, found.moves, found.steps)
    assert len(found.steps) == MOST_STEPS
