"""The move that is blamed, and the chance from move to move."""

import random
from contextlib import suppress
from functools import cache
from itertools import pairwise

import pytest
from difference_oracle import check_why
from search_oracle import chance_of_winning

import spider_widget as spider
from spider_widget import Game
from spider_widget.advice.review.decision import judging
from spider_widget.advice.review.stretches import ends_a_decision, odds_at
from spider_widget.common.slices import clear_caches, finish
from spider_widget.engine.cards import turned_down
from spider_widget.engine.deck import cards_of
from spider_widget.engine.position import make_position
from spider_widget.solver.review import way_back

from support import replay

# Where the tips lose two-suit deal 1. A search from two moves into this plan misses the rest.
LONG_PLAN = "bh1 db1 ab1 aj5 da6 ad9 cj1 ba1 cb1 jg5 cf7 gc7 fc4 cb12".split()  # noqa: SIM905
ASTRAY = "bh1 db1 dj6 ab1 ca1 cd1"  # only the last move leaves no way back to that plan


@cache
def by_the_tips(suits, seed):
    game = Game(suits, seed)
    while moves := spider.players.tips(game.position):
        game.play(moves)
    return list(game.history)


def before_the_long_plan():
    return Game(position=by_the_tips(2, 1)[87].position)


def meter(node):
    return finish(odds_at(node)).chance


def played_at_random(position, seed, most_moves):
    """One stretch, which puts off new cards so as to be long."""
    game, chooser = Game(position=position), random.Random(seed)
    while len(game.moves) < most_moves and not ends_a_decision(game.history.current):
        if not (moves := game.legal_moves()):
            break
        quiet = [m for m in moves if not (m.is_deal or game.position.effect(m).turns_card)]
        game.move(chooser.choice(quiet if quiet and chooser.random() < 0.85 else moves))
    return game


def test_the_deal_is_blamed_and_not_the_best_plans_own_first_move():
    game = Game(4, 1)
    game.play("hd1 deal ic1 deal")
    report = game.report()
    last = report.decisions[-1]
    assert (last.blamed.depth, last.grade, last.kind) == (4, "blunder", "early deal")
    assert [last.moves[0], *last.instead.moves] == last.best.moves
    assert "Move 3" not in str(report)
    assert f"Move 4 (deal): blunder, from 52% to 27%. {last.why} Better: ci2" in str(report)
    row = report.rows[-1]
    assert (row["move"], row["blamed"], row["instead"]) == (3, 4, str(last.instead.plan))


def small_game(seed):
    """Ten cards in three columns, two of them face down."""
    cards = cards_of("SH", 5)
    random.Random(seed).shuffle(cards)
    cards[:2] = map(turned_down, cards[:2])
    return make_position([cards[index::3] for index in range(3)], ranks=5)


def losing_at_random(start):
    """A stretch of several moves that lowers the true chance, if one is met."""
    games = (played_at_random(start, seed, most_moves=5) for seed in range(6))
    best = chance_of_winning(start)
    return next(
        (g for g in games if g.moves[1:] and chance_of_winning(start, g.moves) < best), None
    )


def test_in_small_games_the_move_with_the_greatest_true_fall_is_blamed():
    blamed_at = []
    for seed in range(150):
        start = small_game(seed)
        if not (chance_of_winning(start) and (game := losing_at_random(start))):
            continue
        nodes, moves = list(game.history), game.moves
        true = [float(chance_of_winning(start, moves[:made])) for made in range(len(nodes))]
        unfinished = [node for node in nodes if not ends_a_decision(node)]
        assert list(map(meter, unfinished)) == true[: len(unfinished)]
        [decision], falls = game.report().decisions, [a - b for a, b in pairwise(true)]
        made = decision.blamed.depth - 1
        assert falls[made] == pytest.approx(max(falls))
        better = [*moves[:made], *decision.instead.moves]
        assert float(chance_of_winning(start, better)) == true[made]
        blamed_at.append(made)
    assert len(blamed_at) > 15 and sum(made > 0 for made in blamed_at) > 5


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_what_is_said_of_a_random_stretch_holds_together(suits):
    graded = 0
    for seed in range(1, 7):
        game = played_at_random(Game(suits, seed).position.after("deal"), seed, most_moves=7)
        levels = [meter(node) for node in game.history if not ends_a_decision(node)]
        assert levels == sorted(levels, reverse=True)
        report = game.report()
        [decision] = report.decisions
        assert (report.start, report.end) == (levels[0], meter(game.history.current))
        said = decision.blamed, decision.instead, decision.kind, decision.why
        assert {each is None for each in said} == {decision.grade is None}
        if blamed := decision.blamed:
            graded += 1
            parent, rest = blamed.parent.position, decision.moves[blamed.depth - 1 :]
            assert not way_back(parent, blamed.move)
            assert decision.instead.move != blamed.move
            check_why(parent, rest, decision.instead.moves, decision.kind, decision.why)
    assert graded


def test_the_meter_is_level_along_a_plan_that_a_fresh_search_loses_sight_of():
    game = before_the_long_plan()
    start, fresh = meter(game.history.root), []
    for move in LONG_PLAN[:-1]:
        game.move(move)
        decision = finish(judging(game.history.current))
        assert (meter(game.history.current), decision.loss, decision.grade) == (start, 0, None)
        fresh += [game.analyse().chance] if len(game.moves) < 3 else []
    assert min(fresh) < start - 0.05


def test_the_same_table_by_other_moves_costs_nothing():
    """Each order of the long plan in which two neighbours can change places."""
    start, orders = before_the_long_plan().position, 0
    for at in range(len(LONG_PLAN) - 2):
        game = Game(position=start)
        with suppress(spider.IllegalMoveError):
            game.play([*LONG_PLAN[:at], LONG_PLAN[at + 1], LONG_PLAN[at], *LONG_PLAN[at + 2 :]])
        if game.position == replay(start, LONG_PLAN):
            orders += 1
            *on_the_way, _ = game.history
            assert {meter(node) for node in on_the_way} == {meter(game.history.root)}
            assert game.report().loss == 0
    assert orders >= 2


def test_a_second_try_is_not_charged_for_what_was_lost_before_it():
    game = before_the_long_plan()
    game.play(ASTRAY)
    since = game.history.current
    assert finish(judging(since)).blamed is since
    game.move(game.hint().move)
    assert finish(judging(game.history.current)).blamed is since
    again = finish(judging(game.history.current, since))
    assert (again.node, again.chance, again.loss, again.grade) == (since, meter(since), 0, None)


def test_neither_hidden_cards_nor_the_order_of_visits_change_a_figure_or_the_blame():
    def verdict(position, backwards):
        clear_caches()
        game = Game(position=position)
        game.play(ASTRAY)
        nodes = sorted(game.history, key=lambda node: node.depth, reverse=backwards)
        return {node.depth: meter(node) for node in nodes}, game.report().rows

    position = before_the_long_plan().position
    assert verdict(position, False) == verdict(position.masked().sample(3), True)
