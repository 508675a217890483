import pickle
from collections import Counter
from itertools import chain, product

import pytest
from hypothesis import given

from spider_widget import Game, IllegalMoveError, Move, Position

from support import positions


def all_cards(position):
    cards = Counter((card.rank, card.suit) for card in chain(*position.columns, *position.stock))
    return cards + Counter(product(range(1, position.ranks + 1), position.done))


@given(positions())
def test_no_card_is_made_or_lost(position):
    for move in position.legal_moves():
        assert all_cards(position.after(move)) == all_cards(position)


@given(positions())
def test_exactly_the_listed_moves_are_accepted(position):
    accepted = set()
    for move in ["deal", *(Move(*m) for m in product(range(10), range(10), range(14)))]:
        try:
            position.after(move)
        except IllegalMoveError:
            continue
        accepted.add(str(move))
    assert accepted == set(map(str, position.legal_moves()))


@given(positions())
def test_text_and_pickles_round_trip(position):
    masked = position.masked()
    for original in position, masked, *map(masked.after, masked.legal_moves()[-3:]):
        for copy in Position.from_text(original.to_text()), pickle.loads(pickle.dumps(original)):
            assert copy == original
            assert hash(copy) == hash(original)


@given(positions())
def test_a_sample_agrees_with_what_is_seen(position):
    masked = position.masked()
    sample = masked.sample(seed=1)
    assert sample.is_known
    assert sample.masked() == masked
    assert sample == masked.sample(seed=1)
    assert all_cards(sample) == all_cards(position)
    assert masked.legal_moves() == position.legal_moves()


@given(positions())
def test_nothing_printed_depends_on_hidden_cards(position):
    twin = position.masked().sample(seed=2)
    for show in str, repr, lambda p: repr((p.columns, p.stock)), lambda p: p.masked().to_text():
        assert show(twin) == show(position)


def test_samples_differ_by_seed():
    masked = Game(4, 1).position.masked()
    assert masked.sample(seed=1) != masked.sample(seed=2)


def test_the_rules_are_part_of_a_position():
    strict, relaxed = Game(1, 1).position, Game(1, 1, deal_on_empty=True).position
    assert strict != relaxed
    assert (strict < relaxed) != (relaxed < strict)
    assert Game(position=strict, deal_on_empty=True).position == relaxed


def test_positions_are_immutable():
    with pytest.raises(AttributeError):
        Game().position.columns = ()


def test_an_unknown_card_neither_moves_nor_takes_cards():
    position = Position.from_text("ranks: 3\na: (2S) AS\nb: 3S\nc:").masked().after("ac")
    assert position.legal_moves() == []
    assert position.status == "playing"
    for move in "ab", "ca":
        with pytest.raises(IllegalMoveError, match="unknown card"):
            position.after(move)


def test_the_grid():
    position = Position.from_text("ranks: 3\na: (3S) 2S\nb:\nc: AS")
    assert str(position) == "  a   b   c\n ##      A♠\n 2♠\n0 deals left"
