import pytest
from hypothesis import given

from spider_widget import Position, hint
from spider_widget.hints import advisor
from spider_widget.hints.steady import _disorder
from spider_widget.hints.tidying import tidied

from support import positions, replay


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        pytest.param("a: 2S\nb: AS 3H\nc: AH 2H 3S", "ac1", id="in suit first"),
        pytest.param("a: 2S\nb: AS 3H\nc: AH 2H 3S AD\nd: 2D 3D", "ab1", id="else any suit"),
        pytest.param("a: 2S\nb: AS 3S 2H\nc: AH 3H", "bc1 ab1", id="after making room"),
        pytest.param("a: AS 3H 2S\nb: 2H AH 3S", "", id="no column is freed"),
        pytest.param("a: 2S\nb: (AS) (3S) 2H\nc: AH 3H", "ac1", id="no card is turned"),
        pytest.param("a: 2S AS\nb: AH 2H 3H 3S", "", id="no set is finished"),
    ],
)
def test_tidying_frees_columns(text, moves):
    line, _ = tidied(Position.from_text("ranks: 3\n" + text))
    assert " ".join(map(str, line)) == moves


@given(positions())
def test_tidying_can_be_taken_back(position):
    line, tidy = tidied(position)
    assert replay(position, line) == tidy
    assert _disorder(tidy) == _disorder(position)
    assert bool(line) == (tidy.columns.count(()) > position.columns.count(()))
    assert tidied(tidy) == ([], tidy)


def test_the_moves_of_a_manoeuvre_share_their_searches():
    position = Position.from_text(
        "ranks: 5\ndeck: S H\na: ?? 3S 2H AS\nb: ?? ?? ?? ?? ?? 4S\nc:\nd:"
    )
    advisor.plans_for.answers.clear()
    moves = hint(position).moves
    assert 0 < len(advisor.plans_for.answers) < len(moves)
