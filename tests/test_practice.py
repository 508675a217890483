import random
from dataclasses import replace
from itertools import pairwise

import pytest
from IPython.lib.pretty import pretty

import spider_widget as spider
from spider_widget import SpiderError
from spider_widget.practice import Progress, next_drill, progress
from spider_widget.storage import drills as stored
from spider_widget.storage.drills import Attempt

SHIPPED = spider.drills()[:12]


def practised(among, solves, turns):
    """The numbers of the drills that come up, for a player who `solves` some."""
    attempts, numbers = [], []
    for turn in range(turns):
        drill = next_drill(among, attempts)
        numbers.append(among.index(drill))
        attempts.append(Attempt(drill.id, solves(numbers), turn))
    return numbers


def test_drills_can_be_chosen_by_suits_and_goal():
    every = spider.drills()
    assert spider.drills(2) == [drill for drill in every if drill.suits == 2]
    assert spider.drills(4, goal="set") == [d for d in every if (d.suits, d.goal) == (4, "set")]
    every.clear()
    assert spider.drills()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"suits": 3}, "suits must be 1, 2, 4 or None, not 3"),
        ({"suits": True}, "suits must be 1, 2, 4 or None, not True"),
        ({"goal": "win"}, "goal must be 'card', 'column', 'set' or None, not 'win'"),
        ({"mine": "no"}, "mine must be True or False, not 'no'"),
    ],
)
def test_a_wrong_argument_is_told_the_choices(arguments, message):
    with pytest.raises(SpiderError, match=message):
        spider.drills(**arguments)


def test_a_list_of_drills_prints_as_one_line(data_home):
    sets = spider.drills(goal="set")
    assert pretty(sets) == str(sets) == f"<{len(sets)} drills: {len(sets)} for a set>"
    assert repr(spider.drills(mine=True)) == "<0 drills>"


def test_one_who_solves_all_gets_them_in_order_and_then_in_one_long_round():
    assert practised(SHIPPED, lambda numbers: True, 30) == [turn % 12 for turn in range(30)]


def test_a_failed_drill_comes_back_after_three_others_until_it_is_solved():
    assert practised(SHIPPED, lambda n: len(n) != 2, 10) == [0, 1, 2, 3, 4, 1, 5, 6, 7, 8]


def test_each_failure_doubles_the_wait():
    numbers = practised(spider.drills()[:40], lambda numbers: numbers[-1] != 0, 30)
    assert [turn for turn, number in enumerate(numbers) if number == 0] == [0, 4, 11, 24]


@pytest.mark.parametrize("skill", [0, 0.3, 0.7])
def test_whatever_the_skill_every_drill_comes_up_and_none_at_once_again(skill):
    chooser = random.Random(1)
    numbers = practised(SHIPPED, lambda numbers: chooser.random() < skill, 120)
    assert set(numbers[:60]) == set(numbers[60:]) == set(range(12))
    assert all(len(set(numbers[turn : turn + 4])) == 4 for turn in range(117))


def test_to_solve_a_drill_straight_after_its_answer_does_not_settle_it():
    first, *others = SHIPPED
    attempts = [Attempt(first.id, False, 0), Attempt(first.id, True, 1)]
    attempts += [Attempt(drill.id, True, 2) for drill in others[:3]]
    assert next_drill(SHIPPED, attempts) == first
    assert progress(SHIPPED, attempts) == Progress(solved=4, total=12, to_repeat=1)


def test_own_drills_take_turns_with_the_shipped_ones():
    among = SHIPPED[:4] + [replace(drill, from_move=9) for drill in SHIPPED[4:6]]
    assert practised(among, lambda numbers: True, 6) == [4, 0, 5, 1, 2, 3]


def test_a_few_drills_or_none_are_enough():
    assert next_drill([], []) is None
    assert practised(SHIPPED[:1], lambda numbers: False, 3) == [0, 0, 0]
    assert all(a != b for a, b in pairwise(practised(SHIPPED[:2], lambda numbers: False, 9)))


def test_progress_counts_only_the_given_drills():
    attempts = [Attempt(drill.id, number != 1, 0) for number, drill in enumerate(SHIPPED[:5])]
    assert progress(SHIPPED[:3], attempts) == Progress(solved=2, total=3, to_repeat=1)


def test_the_order_follows_from_the_stored_attempts(data_home):
    for number, drill in enumerate(SHIPPED[:4]):
        stored.store_attempt(drill.id, solved=number > 0)
    assert next_drill(SHIPPED, stored.attempts()) == SHIPPED[0]


def test_a_reviewed_game_adds_its_drills_once(data_home):
    table = spider.SpiderWidget(spider.Game(4, 1))
    table.game.play("hd1 deal ic1 deal")
    table.game.report()
    table.game.report()
    table.close()
    mine = spider.drills(mine=True)
    assert [drill.from_move for drill in mine].count(4) == 1
    assert all(drill.check(drill.moves) for drill in mine)
    assert (spider.drills(4, mine=True), spider.drills(2, mine=True)) == (mine, [])
