"""The fast move generators, held against the engine."""

import numpy as np
from hypothesis import given

from spider_widget import Move
from spider_widget.batch.layers import Children, Reach, legal_moves
from spider_widget.batch.stacks import Stacks
from spider_widget.engine.cards import FACE_DOWN_BIT, turned_up
from spider_widget.engine.position import under_rule
from spider_widget.solver.proof import _Rules

from support import positions


def cards_in(stacks, stack):
    cards, is_down = [], 0
    while stack >= stacks.width:
        exposed = stacks.card[stack]
        cards += [exposed | is_down, *range(exposed + 1, exposed + stacks.length[stack])]
        is_down, stack = stacks.under[stack] & FACE_DOWN_BIT, stacks.below[stack]
    return tuple(reversed(cards))


def expand(position, reach):
    """Each move that the generator finds, with the columns that it leads to."""
    stacks = Stacks(len(position.columns), position.ranks, memo_bits=3)
    layer = stacks.lay_out(position.columns)
    children = Children(stacks, layer, legal_moves(stacks, layer, reach))
    return {
        Move(*map(int, move[1:])): tuple(cards_in(stacks, stack) for stack in columns)
        for move, columns in zip(children.moves.T, children.layer().T, strict=True)
    }


@given(positions())
def test_every_move_and_its_result_agree_with_the_engine(position):
    moves = [move for move in position.legal_moves() if not move.is_deal]
    expected = {move: position.after(move).columns for move in moves}
    assert expand(position, Reach.EVERYTHING) == expected
    for reach in Reach:
        assert expand(position, reach).items() <= expected.items()


@given(positions())
def test_a_deal_agrees_with_the_engine(position):
    if position.stock:
        position = under_rule(position, True)
        stacks = Stacks(len(position.columns), position.ranks)
        columns = stacks.lay_out(position.columns).ravel()
        dealt = stacks.push(columns, np.array([turned_up(card) for card in position.stock[0]]), 1)
        assert tuple(cards_in(stacks, stack) for stack in dealt) == position.after("deal").columns


@given(positions())
def test_the_complete_search_reaches_what_the_engine_reaches(position):
    rules = _Rules(position)

    def state(of):
        return tuple(map(bytes, of.columns)), len(position.stock) - len(of.stock)

    found = dict(rules.children(state(position)))
    assert all(child == state(position.after(move)) for move, child in found.items())
    is_hopeless = (
        position.stock
        and not position.deal_on_empty
        and sum(map(len, position.columns)) < len(position.columns)
    )
    expected = [] if is_hopeless else map(position.after, position.legal_moves())
    assert set(map(rules.key, found.values())) == {rules.key(state(child)) for child in expected}
