"""A chance is exact, or estimated where estimates were measured, or it is not given."""

import random
from functools import cache

import pytest
from search_oracle import chance_of_winning

import spider_widget as spider
from spider_widget import Game, Position, search
from spider_widget.advice import exact
from spider_widget.advice.measured import is_measured
from spider_widget.common.slices import clear_caches, finish
from spider_widget.engine.cards import turned_down
from spider_widget.engine.deck import cards_of
from spider_widget.engine.lines import positions_along
from spider_widget.engine.position import make_position

from support import WINS, small_position, wander


def dealt(deck, ranks=13, width=10, deals=0, face_up=1, seed=1, done=""):
    """A shuffled game of any shape."""
    cards = cards_of(deck, ranks)
    random.Random(seed).shuffle(cards)
    stock = [[cards.pop() for _ in range(width)] for _ in range(deals)]
    columns = [cards[index::width] for index in range(width)]
    for column in columns:
        column[:-face_up] = map(turned_down, column[:-face_up])
    return make_position(columns, stock, ranks=ranks, done=done)


ODD_GAMES = {
    "one deck": dealt("SHDC"),
    "one deck with a stock": dealt("SSHH", deals=3),
    "one deck, said to be the end of two": dealt("SHDC", done="SHDC"),
    "three suits": dealt("SSSHHHDD", deals=5),
    "suits of unequal size": dealt("SSSSSSSH", deals=5),
    "twelve ranks": dealt("SSSSHHHH", ranks=12, deals=5),
    "nine columns": dealt("SSSSHHHH", width=9, deals=5),
    "four deals": dealt("SSSSHHHH", deals=4),
    "six deals": dealt("SSSSHHHH", deals=6),
    "dealt face up": dealt("SSSSHHHH", deals=5, face_up=6),
    "24 cards": dealt("SSHH", ranks=6, width=5, deals=2),
    "an exposed ??": Game(2, 1).position.masked().after("ie"),
    "a row of ??": Game(1, 1).position.masked().after("deal"),
}


@pytest.mark.parametrize("name", ODD_GAMES)
def test_an_odd_game_gets_hints_and_no_figure(name):
    position = ODD_GAMES[name]
    analysis = spider.analyse(position)
    assert bool(analysis.plans) == bool(position.legal_moves()[:1] and name != "a row of ??")
    for each in [analysis, *analysis.plans, *spider.hints(position)]:
        assert (each.chance, each.basis, each.interval) == (None, "unknown", None)
    assert "%" not in str(analysis) + repr(analysis)
    assert "Chance of winning: unknown" in analysis.svg()
    assert ("is named" if "??" in name else "playouts=30") in str(analysis)


def test_every_position_of_a_standard_game_has_a_figure():
    starts = [
        Game(suits, 1, numbering=n).position for suits in (1, 2, 4) for n in ("kpat", "pysol")
    ]
    assert all(is_measured(wander(s, n, n).masked()) for s in starts for n in range(0, 200, 20))
    assert is_measured(dealt("CCCCDDDD", deals=5).masked())
    for win in WINS:
        start = Game(win["suits"], win["seed"], deal_on_empty=True).position
        for position in positions_along(start, win["moves"].split()):
            can_deal = not position.stock or sum(map(len, position.columns)) >= 10
            assert is_measured(position.masked()) == can_deal
            assert is_measured(Position.from_text(position.to_text()).masked()) == can_deal


def test_equal_positions_of_different_games_do_not_share_a_figure():
    win = WINS[-1]
    start = Game(win["suits"], win["seed"], deal_on_empty=True).position
    late = next(
        each
        for each in positions_along(start, win["moves"].split())
        if each.done and each.stock and is_measured(each.masked())
    )
    twin = Position.from_cards(late.columns, late.stock, deal_on_empty=True)
    assert twin == late
    for position, is_known in [(late, True), (twin, False)] * 2:
        game = Game(position=position)
        game.play(game.hint())
        assert (game.report().decisions[0].loss is not None) == is_known


@pytest.mark.parametrize("budget", [20, 200, exact._LONG])
def test_in_a_small_game_every_figure_is_the_true_one(budget, monkeypatch):
    """With a small budget, known and unknown figures meet in one analysis or report."""
    monkeypatch.setattr(exact, "_LONG", budget)
    clear_caches()
    bases = set()
    for game in small_games():
        start = game.history.root.position
        for analysis in spider.analyse(start), spider.analyse(start, start.legal_moves()):
            assert analysis.chance in (None, true_chance(start))
            for plan in analysis.plans:
                assert plan.chance in (None, true_chance(start, tuple(plan.moves)))
                assert plan.basis == ("unknown" if plan.chance is None else "exact")
                bases.add(plan.basis)
        report = game.report()
        for decision, last in zip(report.decisions, ends_of(game, report), strict=True):
            before = true_chance(decision.node.position)
            kept = true_chance(decision.node.position, tuple(decision.moves))
            assert decision.chance in (None, before)
            assert decision.loss in (None, pytest.approx(before - kept))
            assert decision.luck in (None, pytest.approx(true_chance(last) - kept))
            assert decision.loss is not None or decision.grade is None
        assert str(report) and report.svg()
    assert bases == ({"exact"} if budget > 200 else {"exact", "unknown"})
    clear_caches()


@cache
def true_chance(position, plan=()):
    return float(chance_of_winning(position, plan))


def small_games():
    """Played at random, with so few hidden cards that every way for them to lie can be tried."""
    for seed in range(100, 260):
        game, chooser = Game(position=small_position(seed, most_cards=9)), random.Random(seed)
        is_small = len(game.position.columns) <= 3 and 2 <= game.position.unseen.total() <= 5
        if is_small and game.legal_moves():
            while game.legal_moves() and len(game.moves) < 6:
                game.move(chooser.choice(game.legal_moves()))
            yield game


def ends_of(game, report):
    return [*(decision.node.position for decision in report.decisions[1:]), game.position]


@pytest.mark.parametrize("seed", range(6))
def test_it_is_the_work_that_counts_and_not_the_number_of_arrangements(seed):
    position = dealt("SH", ranks=6, width=2, seed=seed)  # 3,628,800 arrangements
    analysis = spider.analyse(position)
    assert (analysis.chance, analysis.basis) == (float(search.expectimax(position).value), "exact")


def test_a_hopeless_search_is_given_up_early(monkeypatch):
    tried = []
    after = Position.after
    monkeypatch.setattr(Position, "after", lambda *both: tried.append(1) or after(*both))
    clear_caches()
    assert finish(exact.exactly(ODD_GAMES["24 cards"].masked())) is None
    assert 0 < len(tried) < exact._LONG / 10


def test_playouts_give_an_odd_game_a_figure():
    analysis = spider.analyse(ODD_GAMES["one deck"], playouts=2)
    for each in [analysis, *analysis.plans]:
        assert each.basis == "played out"
        assert each.interval[0] <= each.chance <= each.interval[1]


def test_a_report_with_no_figure_claims_no_cost_and_no_luck():
    game = Game(position=ODD_GAMES["one deck"])
    game.play(game.hint())
    report = game.report()
    assert (report.start, report.loss, report.luck, report.end) == (None,) * 4
    assert report.is_rough
    assert report.rows[0]["grade"] is report.rows[0]["loss"] is None
    assert "points" not in str(report)
    assert "No choice could be judged" in report.svg()


def test_a_proved_win_is_called_exact_beside_plans_that_are_not():
    win, met = WINS[-1], 0
    start = Game(win["suits"], win["seed"], deal_on_empty=True).position
    for position in positions_along(start, win["moves"].split())[-60::4]:
        analysis = spider.analyse(position)
        for each in [analysis, *analysis.plans]:
            assert (each.chance == 1) <= (each.basis == "exact")
        met += analysis.chance == 1
    assert met
