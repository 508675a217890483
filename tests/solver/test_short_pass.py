import pytest

from spider_widget import Game, Position, solve
from spider_widget.solver.beam import Settings
from spider_widget.solver.cost import UNIT, PricedStacks
from spider_widget.solver.short_pass import ShortPass

from support import replay

PROFILE = "1 suit, short"


def line_of(position, fewer_moves_than, width=30):
    steps = ShortPass(position, Settings(width, PROFILE, idle_layers=3), fewer_moves_than).run()
    try:
        while True:
            next(steps)
    except StopIteration as end:
        return end.value


@pytest.mark.parametrize("deal_on_empty", [False, True])
def test_a_short_pass_alone_beats_the_first_win(deal_on_empty):
    position = Game(1, 2, deal_on_empty=deal_on_empty).position
    line = line_of(position, 1000)
    assert replay(position, line).is_won
    assert len(line) < len(solve(position).moves) - 15


def test_a_short_pass_gives_only_a_shorter_win():
    position = Game(1, 2).position
    line = line_of(position, 1000)
    assert line_of(position, len(line) + 1) is not None
    shorter = line_of(position, len(line))
    assert shorter is None or len(shorter) < len(line)


def test_only_the_next_deal_and_its_own_suit_earn_credit():
    position = Position.from_text(
        "ranks: 4\na: 4H 4S\nb: AS 3H\nstock: 3S 2S\nstock: AH 2H",
    )
    stacks = PricedStacks(position, PROFILE, 14)
    columns = stacks.sums.take(stacks.lay_out(position.columns), axis=0)
    one = round(stacks.weights[0].deal_join * UNIT)
    assert [int(stacks.deal_credit(column, 2)[0]) for column in columns] == [one, 0]
    assert [int(stacks.deal_credit(column, 1)[0]) for column in columns] == [0, one]
