import pytest
from hypothesis import given, settings

from spider_widget import Game, Position
from spider_widget.advice.planning.reasons import reason_for

from plan_oracle import check_reason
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
