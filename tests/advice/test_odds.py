import math
import pickle

import pytest
from search_oracle import chance_of_winning

import spider_widget as spider
from spider_widget import Game, IllegalMoveError, Position, SpiderError, search
from spider_widget.advice import exact
from spider_widget.advice.model.graph_net import graph_value
from spider_widget.advice.odds import chances
from spider_widget.advice.planning import planner
from spider_widget.advice.planning.efforts import USUAL, second_effort
from spider_widget.advice.review.grades import grade_of, severity
from spider_widget.common.slices import clear_caches, finish
from spider_widget.common.wording import percent

from support import replay, small_position

OPENING = Game(2, 1).position
TOSS_UP = search.puzzles["no-peeking"]
WON = Position.from_text("ranks: 3\na: 3S AS\nb: 3H AH\nc: 2H 2S")
LOST = Position.from_text("ranks: 3\na: 3S 2S\nb: 2H 3H AH 2D 3D AD AS")


def test_the_plans_are_the_hints_with_chances_that_never_rise():
    for position in OPENING, Game(4, 2).position.after("deal"), Game(1, 3).position:
        analysis = spider.analyse(position)
        assert analysis.plans == spider.hints(position)
        assert analysis.plans[0] == spider.hint(position)
        figures = [plan.chance for plan in analysis.plans]
        assert figures == sorted(figures, reverse=True)
        assert 0 < figures[-1] <= figures[0] == analysis.chance < 1
        assert (analysis.basis, analysis.interval) == ("estimated", None)


def test_a_hint_holds_a_plan_that_ends_where_the_cards_in_sight_lead():
    found, game = spider.hint(OPENING), spider.Game(position=OPENING.masked())
    game.play(found)
    assert (found.plan, found.plan.end) == (found.moves, game.position)
    assert not found.plan.end.is_known and "??" in repr(found.plan.end)


def test_no_hidden_card_is_used():
    def figures(position):
        clear_caches()
        both = spider.analyse(position), spider.analyse(position, ["ie bd", "deal"])
        return [(each.position, [plan.chance for plan in each.plans]) for each in both]

    assert figures(OPENING) == figures(OPENING.masked().sample(5)) == figures(OPENING.masked())


def test_own_plans_come_in_their_order_and_on_the_scale_of_the_hints():
    best = spider.analyse(OPENING)
    own = spider.analyse(OPENING, ["deal", *reversed(best.plans)])
    assert own.chance == best.chance
    assert [plan.moves for plan in own.plans[:0:-1]] == [plan.moves for plan in best.plans]
    expected = [plan.chance for plan in best.plans]
    assert [plan.chance for plan in own.plans[:0:-1]] == pytest.approx(expected, abs=0.005)
    assert own.plans[0].chance < best.chance - 0.05


@pytest.mark.parametrize("deals", [0, 1, 3, 5])
def test_a_plan_judged_afresh_gets_the_value_that_the_search_gave_it(deals, monkeypatch):
    """Exactly, if both searches end its line alike. Otherwise too nearly to earn a grade."""
    judged, alike = [], 0

    def noted(stacks, plans):
        stops, ends = (stacks.key[layer].sum(axis=0) for layer in (plans.stop, plans.end))
        judged.extend(zip(stops, ends, strict=True))
        return graph_value(stacks, plans)

    monkeypatch.setattr(planner, "graph_value", noted)
    for seed in range(1, 9):
        seen = replay(Game(4, seed).position, ["deal"] * deals).masked()
        for plan in finish(planner.planned(seen, second_effort(seen) or USUAL))[:2]:
            gap = abs(finish(chances.plan_value(seen, plan.moves)) - plan.value)
            assert grade_of(severity(0.5, 1 / (1 + math.exp(gap)))) is None
            if judged.pop() in judged:
                assert gap < 0.005
                alike += 1
    assert alike >= 3


def test_a_single_move_is_judged_by_the_best_that_can_follow():
    position = OPENING.after("deal").after("deal").masked()
    moves = [m for m in position.legal_moves() if not m.is_deal]
    analysis = spider.analyse(position, moves)
    for plan in analysis.plans:
        following = spider.analyse(position.after(plan.move)).chance
        assert plan.chance == pytest.approx(min(following, analysis.chance), abs=0.01)
    assert len({plan.chance for plan in analysis.plans}) > 1


@pytest.mark.parametrize("seed", range(12))
def test_small_games_are_exact(seed):
    position = small_position(seed, most_cards=6)
    analysis = spider.analyse(position)
    assert (analysis.chance, analysis.basis) == (float(chance_of_winning(position)), "exact")
    for plan in analysis.plans:
        assert plan.chance == float(chance_of_winning(position, plan.moves))


@pytest.mark.parametrize("name", ["no-peeking", "trap", "deal-now", "safe-or-likely", "lucky-deal"])
def test_in_a_small_game_the_hint_is_the_plan_that_is_proved_best(name):
    position = search.puzzles[name]
    analysis = spider.analyse(position)
    assert analysis.plans[0] == spider.hint(position)
    assert analysis.chance == analysis.plans[0].chance == float(search.expectimax(position).value)


@pytest.mark.parametrize(("position", "chance"), [(WON, 1), (LOST, 0)])
def test_a_proof_needs_no_playouts(position, chance):
    assert spider.analyse(position).chance == chance
    analysis = spider.analyse(position, playouts=10**9)
    assert (analysis.chance, analysis.interval) == (chance, (chance, chance))
    assert analysis.basis == "exact"


def test_a_plan_that_leaves_too_few_cards_to_deal_onto_is_proved_lost():
    position = Position.from_text("ranks: 2\na: 2S\nb: AS\nstock: 2S AS")
    assert [plan.chance for plan in spider.analyse(position, ["ba"]).plans] == [0]


def test_without_a_proof_nothing_is_0_or_1(monkeypatch):
    monkeypatch.setattr(exact, "_LONG", 0)
    clear_caches()
    for position in TOSS_UP, Position.from_text("ranks: 3\na: (3S) AS\nb: 2S"):
        analysis = spider.analyse(position)
        assert {each.chance for each in [analysis, *analysis.plans]} == {None}
        analysis = spider.analyse(position, playouts=2)
        assert all(0 < each.chance < 1 for each in [analysis, *analysis.plans])
    clear_caches()


@pytest.mark.parametrize("chance", [1e-9, 0.001, 0.005, 0.995, 0.999, 1 - 1e-9])
def test_an_unproved_figure_is_never_rounded_to_a_certainty(chance):
    assert percent(chance) in ("<1%", ">99%")


def test_playouts_count_the_same_samples_for_each_plan():
    analysis = spider.analyse(TOSS_UP, playouts=30)
    samples = [TOSS_UP.masked().sample(seed) for seed in range(30)]

    def wins(position):
        while found := spider.hint(position):
            position = replay(position, found.moves)
        return position.is_won

    for plan in analysis.plans:
        assert plan.chance == sum(wins(replay(each, plan.moves)) for each in samples) / 30
        assert plan.interval[0] < plan.chance < plan.interval[1]
    assert (analysis.chance, analysis.interval) == (
        analysis.plans[0].chance,
        analysis.plans[0].interval,
    )
    assert "played out (95% interval" in str(analysis)


def test_more_processes_count_the_same():
    alone, shared = (spider.analyse(TOSS_UP, playouts=6, jobs=jobs) for jobs in (1, 2))
    assert [plan.chance for plan in alone.plans] == [plan.chance for plan in shared.plans]


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"plans": "ie bd"}, SpiderError, "plans must be a list"),
        ({"plans": []}, SpiderError, "plans is empty"),
        ({"plans": ["ie", ""]}, SpiderError, "plan 2: it has no move"),
        ({"plans": ["ab"]}, IllegalMoveError, "plan 1: .* can't go on"),
        ({"plans": ["ie ib"]}, IllegalMoveError, "plan 1: an unknown card can't move"),
        ({"plans": ["deal deal"]}, IllegalMoveError, "plan 1: it goes on after a deal"),
        ({"playouts": 0}, SpiderError, "playouts must be a whole number, 1 or more"),
        ({"jobs": 0}, SpiderError, "jobs must be a whole number"),
    ],
)
def test_a_wrong_request_names_its_cause_and_counts_as_no_hint(options, error, message):
    game = Game(2, 1)
    with pytest.raises(error, match=message):
        game.analyse(**options)
    assert game.hint_count == 0


def test_a_games_analysis_counts_as_a_hint_and_can_be_pickled():
    game = Game(2, 1)
    analysis = game.analyse()
    assert game.hint_count == 1
    assert pickle.loads(pickle.dumps(analysis)) == analysis == spider.analyse(game.position)
