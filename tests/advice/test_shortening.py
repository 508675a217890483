import pytest
from hypothesis import given, settings

from spider_widget import Game, Position
from spider_widget.advice.planning.shortening import shortened
from spider_widget.common.slices import finish

from plan_oracle import fewest_moves
from support import DATA, positions, replay


def test_filling_seven_columns_takes_no_long_way_round():
    position = Position.from_text((DATA / "advice/seven-columns-to-fill.txt").read_bytes())
    assert {len(found.moves) for found in Game(position=position).hints(4)} == {8}


@given(positions())
@settings(max_examples=30)
def test_no_plan_is_much_longer_than_the_shortest_way_to_its_end(position):
    start = position.masked()
    for found in Game(position=position).hints(4):
        moves = [move for move in found.moves if not move.is_deal]
        if fewest := fewest_moves(start, replay(start, moves), most_positions=500):
            assert len(moves) <= 1.25 * fewest


@pytest.mark.parametrize(
    ("text", "plan", "shorter"),
    [
        pytest.param("a: 3S 2S AS 3H\nb:\nc: AH 2H", "ab1 cb1", "ab1 cb1", id="nothing to save"),
        pytest.param(
            "a: (3S) 2S AH\nb: 2H\nc:\nd: AS 3H", "ac1 bd1 cd1 ab1", "ab1 bd2 ab1", id="order"
        ),
        pytest.param(
            "a: 2S\nb: AS\nc: 3S\nstock: AH 2H 3H",
            "ba1 ab1 ba1 ab2 ba1 deal",
            "deal",
            id="columns swapped",
        ),
        pytest.param(
            "a: 3S\nb: 2S\nc: (AH) AS\nd: 2H 3H\ne:", "be1 ea1 ca1", "ba1 ca1", id="a set"
        ),
    ],
)
def test_a_plan_goes_straight_to_its_end(text, plan, shorter):
    game = Game(position=Position.from_text("ranks: 3\n" + text))
    start = game.position.masked()
    game.play(plan)
    assert " ".join(map(str, finish(shortened(start, game.moves)))) == shorter
