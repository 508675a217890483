import random

import pytest
from hypothesis import given, settings

from spider_widget import Game, Position, SpiderError, hint, solve
from spider_widget.advice.hint import hinting
from spider_widget.advice.planning.no_cycles import disorder, rehearsed
from spider_widget.advice.planning.planner import Candidate
from spider_widget.common.slices import clear_caches, finish
from spider_widget.engine.cards import UNKNOWN
from spider_widget.engine.lines import positions_along

from support import DATA, positions, replay, short_expectimax, small_position


def fresh_hint(position):
    clear_caches()
    return hint(position)


def shows_a_new_card(position):
    return any(column[-1:] == (UNKNOWN,) for column in position.columns)


@short_expectimax
@given(positions())
@settings(max_examples=40)
def test_positions_that_look_the_same_get_the_same_hint(position):
    masked = position.masked()
    twins = masked, masked.sample(seed=1), Position.from_text(masked.to_text())
    expected = fresh_hint(position)
    assert [fresh_hint(twin) for twin in twins] == [expected] * 3


@short_expectimax
@given(positions())
@settings(max_examples=60)
def test_a_plan_ends_at_the_first_new_card(position):
    hints = Game(position=position).hints(4)
    assert hints[:1] == [found for found in [hint(position)] if found]
    ends = []
    for found in hints:
        *on_the_way, end = positions_along(position.masked(), found.moves)
        assert not any(map(shows_a_new_card, on_the_way))
        assert not any(move.is_deal for move in found.moves[:-1])
        assert shows_a_new_card(end) or len(end.done) > len(position.done)
        assert ("deal" in found.reason) == found.moves[-1].is_deal
        ends.append(end)
    assert len(set(ends)) == len(ends)


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_following_first_moves_never_repeats_a_position(suits):
    position, met = Game(suits, 5).position, set()
    while found := hint(position):
        assert position not in met
        met.add(position)
        position = position.after(found.move)
    assert not position.stock


@pytest.mark.parametrize("seed", range(40))
def test_even_a_capricious_planner_is_kept_from_circling(seed):
    def capricious(position):
        """Wanders at random until something is gained, differently from each position."""
        chooser, line, here = random.Random(hash(position)), {}, position
        while disorder(here) == disorder(position):
            line[here] = chooser.choice(here.legal_moves())
            here = here.after(line[here])
        moves, here = [], position
        while here in line:
            moves.append(line[here])
            here = here.after(line[here])
        yield
        return Candidate(tuple(moves), value=0, score=chooser.randrange(3))

    start = Position.from_text("ranks: 4\na: AS 4S 3H 2S\nb: AH 2H 4H 3S\nc:\nd:")
    position, met = start, set()
    for _ in range(seed % 5):
        moves = [
            m for m in position.legal_moves() if disorder(position.after(m)) == disorder(start)
        ]
        position = position.after(random.Random(seed).choice(moves))
    while disorder(position) == disorder(start):
        assert position not in met
        met.add(position)
        position = position.after(finish(rehearsed(position, capricious))[0].moves[0])


def test_no_hint_means_no_way_forward():
    def can_go_on(start):
        queue = [start]
        for position in queue:
            for child in map(position.after, position.legal_moves()):
                if shows_a_new_card(child) or child.done != start.done:
                    return True
                if child not in queue:
                    queue.append(child)
        return False

    games = [small_position(seed, most_cards=9).masked() for seed in range(200)]
    helped = [hint(game) is not None for game in games]
    assert helped == list(map(can_go_on, games))
    assert not all(helped)


@pytest.mark.parametrize(
    ("text", "moves", "reason"),
    [
        ("a: (3S) AS\nb: 2S", "ab1", "Turns a card in column a and joins A♠ to 2♠."),
        (
            "a: (3S) (2S) AS\nb: AH 3H 2H",
            "ab1",
            "Turns a card in column a, with a mixed build (A♠ on 2♥).",
        ),
        ("a: 3S\nb: 3H\nstock: 2S 2H\nstock: AS AH", "deal", "Takes the next deal"),
        ("a: 3S 2S AH\nb:\nstock: AS 2H\nstock: 3H 3S\nstock: 2S AS", "ab1 deal", "Fills column b"),
        ("a: 2S AS\nb: (AH) 3S\nc: 2H 3H", "ab2", "Finishes a set of spades, turns a card in"),
    ],
)
def test_reasons_say_what_is_gained(text, moves, reason):
    found = hint(Position.from_text("ranks: 3\n" + text))
    assert " ".join(map(str, found.moves)) == moves
    assert found.reason.startswith(reason)


def test_a_run_is_split_to_fill_a_column():
    found = hint(Position.from_text("ranks: 4\na: 4S 3S\nb:\nstock: 2S AS"))
    assert str(found) == "ab1 deal: Fills column b with 3♠, then deals."


def test_a_set_waits_if_too_few_cards_would_be_left_to_deal():
    position = Position.from_text("ranks: 3\na: 3S 2S\nb: AS\nc:\nstock: 3H 2H AH")
    moves = hint(position).moves
    assert moves[-1].is_deal
    assert replay(position, moves[:-1]).done == ()


def test_with_nothing_hidden_the_hint_is_a_win():
    position = Position.from_text("ranks: 3\na: 3S AS\nb: 3H AH\nc: 2H 2S")
    found = hint(position)
    assert replay(position, found.moves).is_won
    assert "wins in" in found.reason


def test_hints_are_counted_and_their_number_checked():
    game = Game(2, 1)
    assert game.hint() == game.hints(3)[0]
    assert (len(game.hints(3)), game.hint_count) == (3, 3)
    with pytest.raises(SpiderError, match="n must be a whole number"):
        game.hints(0)
    with pytest.raises(SpiderError, match=r"game\.position"):
        hint(game)


def test_further_hints_turn_other_cards_or_by_other_moves():
    game, compared = Game(1, 5), 0
    while game.position.stock:
        hints = game.hints(4)
        last_moves = [found.moves[-1] for found in hints]
        turns = [(move.source, move.target) for move in last_moves if not move.is_deal]
        assert len(set(turns)) == len(turns)
        compared += len(turns) > 1
        game.play(hints[0])
    assert compared > 10


def test_a_table_of_stacks_that_has_to_grow_gives_the_same_hint(monkeypatch):
    position = Game(2, 1).position
    expected = fresh_hint(position)
    monkeypatch.setattr("spider_widget.batch.stacks.FIRST_CAPACITY", 10)
    assert fresh_hint(position) == expected


@pytest.mark.parametrize(
    ("first", "played", "given"),
    [
        pytest.param(
            "ad1 dc1 ab1 ad1", "ac1 cd1 dc1 ab1 ad1", "ac1 ab1 ad1", id="later detours go"
        ),
        pytest.param(
            "ad1 ab1 dc1 ad1", "ad1 dc1 ab1 ad1", "ad1 ab1 dc1 ad1", id="or the plan stands"
        ),
    ],
)
def test_a_change_of_mind_leaves_no_detour_in_the_plan(monkeypatch, first, played, given):
    position = Position.from_text("ranks: 4\na: (AS) 4H 3S 2H\nb: (AH) (2S) 4S\nc: 3H\nd:")

    def moves(text):
        game = Game(position=position)
        game.play(text)
        return game.moves

    def changes_its_mind(position, advisor):
        yield
        return [Candidate(tuple(moves(text)), value=0, score=0) for text in (first, played)]

    monkeypatch.setattr("spider_widget.advice.planning.choice.rehearsed", changes_its_mind)
    assert fresh_hint(position).moves == moves(given)
    clear_caches()


def test_with_nothing_hidden_even_a_hard_win_is_found_in_slices():
    position = Position.from_text((DATA / "advice/hard-with-nothing-hidden.txt").read_bytes())
    assert solve(position, nodes=71_000).verdict == "unknown"
    assert sum(1 for _ in hinting(position, 1)) > 10
    assert replay(position, hint(position).moves).is_won


@pytest.mark.parametrize("rule", [False, True])
def test_no_plan_deals_onto_a_card_that_has_no_name_yet(rule):
    text = "ranks: 3\ndeck: S H\na: ??\nb: {}\nc: 3H\nstock: 1 deal"
    stuck, free = (Position.from_text(text.format(b), deal_on_empty=rule) for b in ("3S", "2S"))
    assert hint(stuck) is hint(free) is None
    text = "ranks: 3\ndeck: S H S\na: ??\nb: ?? ?? ?? 2S\nc: 3H\nstock: 1 deal"
    game = Game(position=Position.from_text(text, deal_on_empty=rule))
    assert [str(found.move) for found in game.hints(4)] == ["bc1"]
