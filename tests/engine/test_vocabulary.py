import json
import pickle
from collections import Counter
from dataclasses import asdict
from itertools import chain, islice, pairwise

import numpy as np
import pytest
from hypothesis import given, settings

from spider_widget import Card, Game, IllegalMoveError, Position, SpiderError, encode, search

from support import positions, replay, small_position, wander


def small(*columns, ranks=3, more=""):
    lines = [f"{letter}: {cards}" for letter, cards in zip("abcdefghij", columns, strict=False)]
    return Position.from_text("\n".join([f"ranks: {ranks}", *lines, more]))


def is_link(upper, lower):
    return upper.face_up and (upper.suit, upper.rank) == (lower.suit, lower.rank + 1)


@settings(max_examples=50)
@given(positions())
def test_runs_and_face_down_cards_make_up_the_columns(position):
    for column, runs, down in zip(position.columns, position.runs, position.face_down, strict=True):
        assert column[down:] == tuple(chain(*runs)) == tuple(c for c in column if c.face_up)
        assert all(is_link(*pair) for run in runs for pair in pairwise(run))
        assert not any(is_link(upper[-1], lower[0]) for upper, lower in pairwise(runs))
    hidden = [card for card in chain(*position.columns, *position.stock) if not card.face_up]
    assert position.unseen == Counter(Card(card.rank, card.suit) for card in hidden)
    assert list(position.unseen.items()) == list(position.masked().unseen.items())


@settings(max_examples=50)
@given(positions())
def test_an_effect_is_what_the_move_then_does(position):
    for move in position.legal_moves():
        effect, after = asdict(position.effect(move)), position.after(move)
        assert effect == asdict(position.masked().effect(str(move)))
        if move.is_deal:
            assert not any(effect.values())
            continue
        source, target = position.columns[move.source], position.columns[move.target]
        head, left = source[-move.count], source[: -move.count]
        assert effect == {
            "turns_card": sum(after.face_down) < sum(position.face_down),
            "empties_column": after.columns.count(()) > position.columns.count(()),
            "joins_suit": bool(target) and is_link(target[-1], head),
            "breaks_run": bool(left) and is_link(left[-1], head),
            "finishes_set": after.done != position.done,
        }


def test_an_illegal_move_has_no_effect():
    with pytest.raises(IllegalMoveError, match="it needs a 3"):
        small("3S 2S", "AS").effect("ab1")


def plan_lengths(start):
    """The fewest moves to each end of a plan, found level by level."""
    lengths, level, seen, depth = {}, {start}, {start}, 0
    while level:
        depth += 1
        level = {p.after(move) for p in level for move in p.legal_moves()} - seen
        seen |= level
        hidden = start.face_down, start.stock
        ends = {p for p in level if p.is_won or (p.face_down, p.stock) != hidden}
        lengths |= dict.fromkeys(ends, depth)
        level -= ends
    return lengths


@pytest.mark.parametrize("seed", range(40))
def test_plans_are_the_shortest_lines_to_every_end(seed):
    position = wander(small_position(seed, most_cards=9), seed % 3, seed)
    plans = list(position.plans())
    assert {plan.end: len(plan) for plan in plans} == plan_lengths(position.masked())
    assert all(replay(position.masked(), plan) == plan.end for plan in plans)
    assert plans == sorted(plans, key=len) == list(position.masked().sample(1).plans())


def test_plans_come_lazily_and_a_far_deal_is_not_missed():
    cards = [Card(rank, suit) for suit in "SH" for rank in range(13, 0, -1)]
    wide = Position.from_cards([cards[:8], cards[13:21], *[[]] * 8], [cards[8:13] + cards[21:]])
    [plan] = wide.plans(limit=20)
    assert (len(plan), str(plan[-1]), plan.end.stock) == (9, "deal", ())
    assert replay(wide.masked(), plan) == plan.end
    hidden = Position.from_cards([[Card(1, "S", face_up=False), *cards[:12]], *[[]] * 9])
    assert [str(plan) for plan in islice(hidden.plans(limit=None), 2)] == ["ab12", "ac12"]


def test_a_plan_is_played_and_pickled_like_any_list_of_moves():
    game = Game(2, 1)
    plan = next(game.position.plans())
    assert pickle.loads(pickle.dumps(plan)).end == plan.end
    game.play(plan)
    assert game.moves == plan == plan.moves


def test_a_script_moves_a_mixed_pile():
    position = small("3H 2S AH", "3S", "2H", "AS")
    assert list(map(str, position.pile_moves("ab"))) == ["ac1", "ab1", "cb1"]
    assert position.pile_moves("ab2") == position.pile_moves("ab")
    assert list(map(str, position.pile_moves("dc"))) == ["dc1"]
    with pytest.raises(IllegalMoveError, match="no room"):
        small("3H 2S AH", "3S", "2H AS").pile_moves("ab")


def test_the_card_numbers_never_change():
    cards = Card(1, "S"), Card(13, "H"), Card(10, "D"), Card(7, "C", face_up=False), Card(0, "?")
    assert json.dumps([*cards, Card(0, "?", face_up=False)]) == "[1, 29, 42, 183, 64, 192]"
    assert all(Card.from_number(n) is card for n, card in zip(np.array(cards), cards, strict=True))
    for number in 0, 14, 65, 256, -1:
        with pytest.raises(SpiderError, match="nor the number of one"):
            Card.from_number(number)


@settings(max_examples=30)
@given(positions())
def test_a_position_is_made_of_its_cards_or_their_numbers(position):
    for each in position, position.masked():
        columns, stock = json.loads(json.dumps([each.columns, each.stock]))
        rest = {name: getattr(each, name) for name in ("ranks", "deal_on_empty", "sets", "done")}
        assert Position.from_cards(columns, stock, **rest).to_text() == each.to_text()


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ([["AS"], ["2S"]], "'AS' is neither a card"),
        ([1, 2], "must be a list of lists of cards"),
        ([[1], [192]], "give the suit of each set"),
        ([[1, 1], [3]], "there are 2 of A♠"),
    ],
)
def test_cards_that_make_no_position(columns, message):
    with pytest.raises(SpiderError, match=message):
        Position.from_cards(columns)


@settings(max_examples=30)
@given(positions())
def test_the_array_holds_all_that_is_seen_and_no_more(position):
    array = encode(position)
    assert (array.shape, array.dtype, array.flags.writeable) == ((11, 104), np.uint8, True)
    assert (array == encode(position.masked().sample(1))).all()
    deals, width, ranks, rule, *sets = array[10, :8].tolist()
    assert position.masked() == Position.from_cards(
        [row[row > 0][::-1] for row in array[:width]],
        [[192] * width] * deals,
        ranks=ranks,
        deal_on_empty=bool(rule),
        sets="".join(suit * count for suit, count in zip("SHDC", sets, strict=True)),
    )


def test_unknown_cards_count_as_the_fewest_links_that_they_may_need():
    start = Game(1, 1).position
    assert search.missing_links(start.masked()) >= 44 - 8
    for seed in range(60):
        seen = wander(small_position(seed).masked(), seed % 4, seed)
        for h in search.missing_links, search.blocked_links:
            samples = [seen.sample(sample) for sample in range(8)]
            assert all(h(seen) <= h(sample) for sample in samples if sample.done == seen.done)
