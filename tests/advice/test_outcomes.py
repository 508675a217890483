"""The cards that a plan may turn, and the chance after each."""

import pickle
from collections import Counter
from fractions import Fraction

import pytest

from spider_widget import Game, Position, analyse, hint, hints
from spider_widget.advice.hint import turned_by
from spider_widget.advice.odds import outcomes as module
from spider_widget.common.slices import clear_caches

SMALL = "ranks: 4\ndeck: S H\na: ?? ?? ??\nb: ?? ?? ??\nc: ?? ??"


def small_games(count):
    return [Position.from_text(SMALL).sample(seed) for seed in range(count)]


def test_the_chance_after_a_card_is_that_of_the_game_in_which_it_comes():
    seen = Game(suits=2, seed=1).position.masked()
    plan = hint(seen)
    chances = {card: chance for card, _, chance in plan.outcomes}
    assert len(set(chances.values())) > 10
    for seed in range(12):
        game = Game(position=seen.sample(seed))
        game.play(plan)
        clear_caches()
        assert chances[game.position.columns[plan.moves[-1].source][-1]] == game.analyse().chance


def test_probabilities_are_shares_of_the_cards_that_are_face_down():
    position = Game(suits=4, seed=1).position
    piles = *position.columns, *position.stock
    down = Counter((card.rank, card.suit) for pile in piles for card in pile if not card.face_up)
    found = {(card.rank, card.suit): share for card, share, _ in hint(position).outcomes}
    assert found == {card: Fraction(copies, 94) for card, copies in down.items()}


def test_positions_that_look_alike_have_the_same_outcomes():
    seen, found = Game(suits=2, seed=4).position.masked(), []
    for position in seen, seen.sample(1), seen.sample(2):
        clear_caches()
        found.append([plan.outcomes for plan in hints(position, 2)])
    assert found[0] == found[1] == found[2]
    assert all(found[0])


def test_an_exact_chance_is_the_mean_of_its_outcomes():
    plans = [plan for each in small_games(60) for plan in analyse(each).plans if plan.outcomes]
    assert sum(0 < plan.chance < 1 for plan in plans) > 10
    for plan in plans:
        assert plan.basis == "exact"
        assert sum(p * chance for _, p, chance in plan.outcomes) == pytest.approx(plan.chance)


def test_a_deal_a_win_and_moves_that_stop_short_have_none():
    dealt, turned_and_dealt = Game(suits=2, seed=1).analyse(["deal", "ie deal"]).plans
    assert dealt.outcomes == turned_and_dealt.outcomes == []
    position = Position.from_text("ranks: 3\na: 3S\nb: 2S\nc: AS")
    assert [plan.outcomes for plan in analyse(position, ["ba ca", "cb"]).plans] == [[], []]


def test_of_two_cards_it_is_about_the_leftmost_and_estimates_nothing():
    (plan,) = Game(suits=2, seed=1).analyse(["ie bd"]).plans
    assert {each.chance for each in plan.outcomes} == {None}

    set_on_a_card = Position.from_text("ranks: 3\na: (AH) 3S 2S\nb: (3H) (2H) AS")
    plan = hint(set_on_a_card)
    expected = {end.columns[0][-1]: analyse(end).chance for _, end in plan.plan.end.outcomes()}
    assert {card: chance for card, _, chance in plan.outcomes} == expected
    assert len(set(expected.values())) > 1


def test_it_is_about_the_plans_own_card_while_another_waits_for_its_name():
    game = Game(position=Game(suits=2, seed=1).position.masked())
    game.move("bd")
    (plan,) = game.analyse(["ie"]).plans
    ends = {card: turn.end for card, turn in turned_by(plan).turns.items()}
    assert [(end.columns[1][-1].is_known, end.columns[8][-1]) for end in ends.values()] == [
        (False, each.card) for each in plan.outcomes
    ]


def test_the_work_waits_for_first_use_outlasts_an_interrupt_and_is_kept(monkeypatch):
    asked, real = [], module.odds_of

    def noted(position):
        asked.append(position)
        if len(asked) == 5:
            raise KeyboardInterrupt
        return real(position)

    monkeypatch.setattr(module, "odds_of", noted)
    plan = Game(suits=2, seed=1).hint()
    assert not asked
    with pytest.raises(KeyboardInterrupt):
        _ = plan.outcomes
    plan.outcomes.clear()
    assert pickle.loads(pickle.dumps(plan)).outcomes == plan.outcomes
    assert (len(plan.outcomes), len(asked)) == (26, 27)


def test_a_pickled_or_played_out_plan_can_still_work_them_out():
    position = small_games(1)[0]
    expected = hint(position).outcomes
    assert expected
    assert pickle.loads(pickle.dumps(hint(position))).outcomes == expected
    assert analyse(position, playouts=3).plans[0].outcomes == expected
