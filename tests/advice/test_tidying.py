import pytest
from hypothesis import given

from spider_widget import Game, Position, hint
from spider_widget.advice.planning import choice as analysis
from spider_widget.advice.planning.no_cycles import disorder
from spider_widget.advice.planning.tidying import polished, tidied
from spider_widget.common.slices import clear_caches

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
    assert disorder(tidy) == disorder(position)
    assert bool(line) == (tidy.columns.count(()) > position.columns.count(()))
    assert tidied(tidy) == ([], tidy)


def test_the_moves_of_a_manoeuvre_share_their_searches():
    position = Position.from_text(
        "ranks: 5\ndeck: S H\na: ?? 3S 2H AS\nb: ?? ?? ?? ?? ?? 4S\nc:\nd:"
    )
    clear_caches()
    moves = hint(position).moves
    assert 0 < len(analysis.searched_plans.answers) < len(moves)


@pytest.mark.parametrize(
    ("plan", "better"),
    [
        pytest.param("ab1", "ac1", id="to its own suit"),
        pytest.param("ae1", "ac1", id="and not to an empty column"),
        pytest.param("db1 ae1", "db1 ac1", id="after other moves"),
        pytest.param("dc1 ae1", "db1 ac1", id="both moves"),
        pytest.param("ac1", "ac1", id="no move is added"),
    ],
)
def test_a_run_goes_straight_to_where_it_would_be_tidied(plan, better):
    game = Game(position=Position.from_text("ranks: 3\na: (AS) 2S\nb: AH 3H\nc: 3S\nd: 2H\ne:"))
    start = game.position.masked()
    game.play(plan)
    assert " ".join(map(str, polished(start, game.moves))) == better


@pytest.mark.parametrize("suits", [2, 4])
def test_no_opening_hint_passes_over_a_card_of_its_own_suit(suits):
    for seed in range(1, 21):
        game = Game(suits, seed)
        exposed = [column[-1] for column in game.position.columns]
        for move in (found.move for found in game.hints(5) if not found.move.is_deal):
            own = exposed[move.source] + 1
            assert exposed[move.target] == own or own not in exposed
