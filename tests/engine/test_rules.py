import pytest

from spider_widget import Game, IllegalMoveError, Move, NotationError, Position, SpiderError

from support import DEALS, SMALL_GAMES, WINS


def perft(position, depth):
    moves = position.legal_moves()
    return len(moves) if depth == 1 else sum(perft(position.after(m), depth - 1) for m in moves)


def distances(start):
    found, layer = {start: 0}, [start]
    for position in layer:
        for child in map(position.after, position.legal_moves()):
            if child not in found:
                found[child] = found[position] + 1
                layer.append(child)
    return found


def fewest_moves(start):
    return min((moves for end, moves in distances(start).items() if end.is_won), default=None)


@pytest.mark.parametrize("deal", DEALS, ids=lambda d: f"{d['numbering']}-{d['suits']}-{d['seed']}")
def test_layouts_and_perft(deal):
    position = Game(deal["suits"], deal["seed"], numbering=deal["numbering"]).position
    assert position.to_text() == deal["text"]
    assert [perft(position, depth) for depth in (1, 2, 3, 4)] == deal["perft"]


@pytest.mark.parametrize("win", WINS, ids=lambda win: f"{win['suits']}-{win['seed']}")
def test_winning_lines(win):
    game = Game(win["suits"], win["seed"])
    game.play(win["moves"])
    assert (game.status, game.score, len(game.position.done)) == ("won", win["score"], 8)
    assert " ".join(map(str, game.moves)) == win["moves"]


@pytest.mark.parametrize("case", SMALL_GAMES, ids=lambda case: case["name"])
def test_edge_cases(case):
    position = Position.from_text(case["text"])
    assert [str(move) for move in position.legal_moves()] == case["legal"]
    assert position.status == ("playing" if case["legal"] else "stuck")
    assert len(distances(position)) == case["positions"]
    assert fewest_moves(position) == case["fewest_moves"]
    relaxed = Position.from_text(case["text"], deal_on_empty=True)
    assert fewest_moves(relaxed) == case["fewest_moves_with_deal_on_empty"]
    if "play" in case:
        assert position.after(case["play"]).to_text() == case["gives"]


MIXED = "ranks: 4\na: (4S) 3S 2H\nb: 4H AS\nc:\nd: 2S AH 3H\n"


@pytest.mark.parametrize(
    ("move", "message"),
    [
        ("ab", "2♥ can't go on A♠: nothing goes on an ace, and it needs a 3"),
        ("da", "3♥ can't go on 2♥: it needs a 4"),
        ("ac2", "3♠ and 2♥ can't move together: a run is all of one suit"),
        ("dc2", "A♥ and 3♥ can't move together: a run goes down one rank at a time"),
        ("ac3", "column a has only 2 face-up cards, not 3"),
        ("ac0", "a move takes at least one card"),
        ("ca", "column c is empty"),
        ("aa", "the cards are on column a already"),
        ("ak", "there is no column k: use a to d"),
        (Move(-2, 0, 1), "there is no column [-2]: use a to d"),
        ("deal", "the stock is empty: there is nothing left to deal"),
    ],
)
def test_a_refusal_names_the_rule(move, message):
    with pytest.raises(IllegalMoveError) as refusal:
        Position.from_text(MIXED).after(move)
    assert str(refusal.value) == message


def test_dealing_needs_full_columns():
    with pytest.raises(IllegalMoveError, match="fill column b before dealing"):
        Position.from_text("ranks: 3\na: 3S\nb:\nstock: 2S AS").after("deal")


@pytest.mark.parametrize("move", ["", "a", "a b", "ab-1", "ab²", None, 3, ("a", "b")])
def test_what_is_no_move(move):
    with pytest.raises(NotationError):
        Position.from_text(MIXED).after(move)


def test_a_move_without_a_count_takes_what_fits():
    position = Position.from_text("ranks: 4\na: 3S 2S AS\nb: 4S 4H 2H AH 3H\nc:")
    assert position.after("AB") == position.after("ab2")
    assert position.after("ac") == position.after("ac3")


def test_an_uncovered_set_leaves():
    assert Position.from_text("ranks: 2\na: 2S AS AH\nb: 2H").after("ab").is_won


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"suits": 3}, "suits must be 1, 2 or 4, not 3"),
        ({"suits": True}, "suits must be 1, 2 or 4"),
        ({"seed": 0}, "seed must be a whole number, from 1 to 2147483647, not 0"),
        ({"seed": "x"}, "from 1 to 2147483647, not 'x'"),
        ({"seed": 2**31}, "from 1 to 2147483647"),
        ({"seed": 1.5, "numbering": "pysol"}, "1 or more"),
        ({"numbering": "windows"}, "'kpat', 'pysol' or 'pysol-ms'"),
        ({"deal_on_empty": "no"}, "True or False"),
        ({"position": MIXED}, "Position.from_text"),
        ({"position": Position.from_text(MIXED), "seed": 1}, "not both"),
    ],
)
def test_wrong_arguments_say_what_is_allowed(arguments, message):
    with pytest.raises(SpiderError, match=message):
        Game(**arguments)
