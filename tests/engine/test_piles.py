import pytest
from hypothesis import given

from spider_widget import IllegalMoveError, Position
from spider_widget.engine.piles import gesture_moves, targets

from support import positions, replay


def test_same_suit_then_another_suit_then_an_empty_column():
    position = Position.from_text("ranks: 2\na: AH AS\nb:\nc: 2H\nd: 2S")
    assert targets(position, 0, 1) == [3, 2, 1]


def zebra(empty_columns):
    """Four runs of one card each on a, a place for them on b, and no spare card."""
    lines = ["ranks: 5", "a: 5H 4S 3H 2S AH", "b: 4H 3S 2H AS 5S"]
    return Position.from_text("\n".join(lines + [f"{c}:" for c in "cde"[:empty_columns]]))


@pytest.mark.parametrize(("empty_columns", "moves"), [(2, 9), (3, 7)])
def test_a_pile_moves_through_empty_columns(empty_columns, moves):
    line = gesture_moves(zebra(empty_columns), 0, 1, 4)
    assert len(line) == moves
    assert "a: 5H\nb: 4H 3S 2H AS 5S 4S 3H 2S AH\n" in replay(zebra(empty_columns), line).to_text()


def test_a_pile_needs_room():
    assert targets(zebra(1), 0, 4) == []
    with pytest.raises(IllegalMoveError, match="no room"):
        gesture_moves(zebra(1), 0, 1, 4)


def test_a_pile_moves_by_way_of_a_spare_card():
    position = Position.from_text("ranks: 3\na: 2S AH\nb: AS 3S\nc: 2H 3H 3D AD 2D")
    assert [str(move) for move in gesture_moves(position, 0, 1, 2)] == ["ac1", "ab1", "cb1"]


def test_a_broken_pile_is_refused_where_it_breaks():
    with pytest.raises(IllegalMoveError, match="A♠ and 3♠ can't move together: a run goes down"):
        gesture_moves(Position.from_text("ranks: 3\na: AS 3S 2H\nb: 3H 2S AH\nc:"), 0, 2, 3)


@given(positions())
def test_a_gesture_carries_its_cards_and_disturbs_nothing(position):
    for source, column in enumerate(position.columns):
        for count in range(1, len(column) + 1):
            for target in targets(position, source, count):
                end = replay(position, gesture_moves(position, source, target, count))
                if end.done == position.done:
                    assert end.columns[target] == position.columns[target] + column[-count:]
                for other in set(range(len(end.columns))) - {source, target}:
                    assert end.columns[other] == position.columns[other]
