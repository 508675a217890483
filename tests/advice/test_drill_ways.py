from collections import Counter

import pytest
from drill_oracle import fewest_moves, has_gained

import spider_widget as spider
from spider_widget.advice.drills.ways import way_on
from spider_widget.advice.planning import goal_search
from spider_widget.advice.planning.goal_search import Way, way_to
from spider_widget.advice.planning.goals import Goal
from spider_widget.common.slices import finish

from support import replay, small_position


def questions():
    """Small games of every shape, from their start and from a move later."""
    for seed in range(150):
        start = small_position(seed, most_cards=12).masked()
        later = [start.after(move) for move in start.legal_moves() if not move.is_deal][:1]
        for goal in Goal:
            for position in start, *later:
                if not has_gained(goal, start, position):
                    yield goal, start, position


@pytest.mark.parametrize("widths", [[10_000], [1], [1, 3]])
def test_lines_and_proofs_agree_with_a_plain_search(widths):
    outcomes = Counter()
    for goal, start, position in questions():
        moves, is_proved = finish(way_to(goal, start, position, widths))
        if moves:
            assert has_gained(goal, start, replay(position, moves))
        if is_proved:
            assert (moves and len(moves)) == fewest_moves(goal, start, position)
        outcomes[bool(moves), is_proved] += 1
    assert min(outcomes[True, True], outcomes[False, True]) > 50
    assert (outcomes[True, False] + outcomes[False, False] == 0) == (widths == [10_000])


@pytest.mark.parametrize(("limit", "value"), [("MOST_POSITIONS", 3), ("MOST_MOVES", 2)])
def test_a_search_that_meets_a_limit_proves_nothing(limit, value, monkeypatch):
    monkeypatch.setattr(goal_search, limit, value)
    drill = spider.drills()[-1]
    assert finish(way_to(drill.goal, drill.position, drill.position)) == Way(None, False)


def test_on_the_answer_the_way_on_is_its_rest():
    drill = spider.drills()[-1]
    for done in range(len(drill.moves) + 1):
        position = replay(drill.position, drill.moves[:done])
        assert finish(way_on(drill, position)).moves == drill.moves[done:]


def test_after_each_first_move_of_a_gentle_drill_the_way_on_is_true():
    outcomes = Counter()
    for drill in [each for each in spider.drills() if () not in each.position.columns][:6]:
        for move in drill.position.legal_moves():
            position = drill.position.after(move)
            moves, is_proved = finish(way_on(drill, position))
            if moves:
                assert drill.check([move, *moves])
            elif is_proved and not move.is_deal:
                assert fewest_moves(drill.goal, drill.position, position) is None
            assert not move.is_deal or (moves, is_proved) == (None, True)
            outcomes[bool(moves), is_proved, move.is_deal] += 1
    assert outcomes[True, True, False] and outcomes[False, True, False]
