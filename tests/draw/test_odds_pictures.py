"""The pictures of an analysis and of a report. Their figures are made up, so no network runs."""

import re
from dataclasses import replace
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from saved_games import SHUTTLE

from spider_widget import Game, Hint, SpiderError, analyse, evaluate, players, search
from spider_widget.advice.analysis import Analysis
from spider_widget.advice.hint import as_hint
from spider_widget.advice.odds.odds import Basis
from spider_widget.advice.review.decision import Decision, cost_in_words
from spider_widget.advice.review.grades import grade_of
from spider_widget.advice.review.report import Report
from spider_widget.draw.export import pixel_size
from spider_widget.engine.plans import Plan

START = Game(suits=4, seed=1).position
PLANS = [
    Hint(Plan([move], START.masked().after(move)), "Turns a card.", chance, basis=Basis.ESTIMATED)
    for move, chance in zip(START.legal_moves(), [0.3, 0.996, 0.004], strict=False)
]
ANALYSIS = Analysis(START.masked(), 0.996, PLANS, Basis.ESTIMATED)


def report_of(game, losses):
    """A decision for each move. Luck gives back what each one cost."""
    decisions = []
    for (node, child), loss in zip(pairwise(game.history), losses, strict=False):
        decision = Decision(node, [child.move], hint_at(node), 0.6, loss, loss, grade_of(loss))
        blame = {"blamed": child, "instead": decision.best, "why": f"It is move {child.depth}."}
        decisions.append(decision._replace(**blame) if decision.grade else decision)
    return Report(decisions, 0.6, 0.6)


def hint_at(node):
    return as_hint(node.position, node.position.legal_moves()[:1])


def five_deals(position=START):
    game = Game(position=position)
    game.play(["deal"] * 5)
    return report_of(game, [0.01, 0.12, 0.5, 0.06, 0.07])


def texts(picture):
    return [text.text for text in ElementTree.fromstring(picture).findall(".//{*}text")]


def words(picture):
    return " ".join(texts(picture))


def count(picture, kind):
    return picture.count(f'class="{kind}"')


def test_an_analysis_lists_each_plan_and_draws_the_best():
    picture = ANALYSIS.svg()
    assert [text for text in texts(picture) if text.endswith("%")] == [
        *("Chance of winning: >99%", "30%", ">99%", "<1%")
    ]
    alone = replace(ANALYSIS, plans=PLANS[1:2]).svg()
    assert count(picture, "arrow") == 1
    assert alone.partition('class="arrow"')[2].partition("</g>")[0] in picture


@pytest.mark.parametrize("basis", Basis)
def test_an_analysis_says_what_it_rests_on(basis):
    analysis = replace(ANALYSIS, basis=basis, chance=None if basis == "unknown" else 0.5)
    assert basis in words(analysis.svg()).lower()
    # Its plans are estimates, and say so where the heading does not.
    assert texts(analysis.svg()).count("estimated") == 3 * (basis != "estimated")
    assert str(analysis).count("(estimated)") == 3 * (basis != "estimated")


def test_playouts_show_their_intervals():
    plans = [replace(PLANS[0], interval=(0.2, 0.4))]
    picture = Analysis(START.masked(), 0.5, plans, Basis.PLAYED_OUT, (0.41, 0.59)).svg()
    assert "The 95% interval is 41% to 59%." in words(picture)
    assert "20% to 40%" in texts(picture)


def test_an_analysis_of_no_plans_or_of_many():
    assert "No plan was found." in words(replace(ANALYSIS, plans=[]).svg())
    assert "for 3 more" in words(replace(ANALYSIS, plans=PLANS * 3).svg())


def test_a_report_marks_deals_and_errors_and_shows_the_three_worst():
    picture = five_deals().svg()
    kinds = "deal", "inaccuracy", "mistake", "blunder"
    assert [count(picture, kind) for kind in kinds] == [5, 2, 1, 1]
    assert [text for text in texts(picture) if ". Move" in text] == [
        "A. Move 3: blunder, from 60% to 10%",
        "B. Move 2: mistake, from 60% to 48%",
        "C. Move 5: inaccuracy, from 60% to 53%",
    ]
    assert "Play \N{MINUS SIGN}76 points Luck +76 points" in words(picture)
    assert "from 60% to 10% It is move 3. Played: the deal Deal. Better: " in words(picture)
    assert "A point is one percentage point" in words(picture)


def test_a_mistake_is_shown_from_the_blamed_move_on_with_the_table_of_each_way():
    game = Game(suits=4, seed=1)
    game.play("hd1 deal ic1 deal")
    report = game.report()
    worst = report.mistakes[0]
    assert (worst.node.depth, worst.blamed.depth) == (2, 4)
    picture = Report([worst], worst.chance, report.end).svg()
    assert f"Move 4: blunder, {cost_in_words(worst)} {worst.why} Played: the deal" in words(picture)
    assert all(step.words in words(picture).lower() for step in worst.instead.steps)
    played, better = worst.blamed.parent.position.masked(), worst.instead.plan.end
    shown = [
        re.findall(r'<use href="#spider-card-.*?>', each.svg().partition("</defs>")[2])
        for each in (played, better)
    ]
    assert re.findall(r'<use href="#spider-card-.*?>', picture.partition("</defs>")[2]) == [
        *shown[0],
        *shown[1],
    ]
    unlike = sum(one != other for one, other in zip(played.columns, better.columns, strict=True))
    assert count(picture, "lit") == 2 * unlike > 0


def test_the_solver_and_a_bad_card_are_shown_as_such():
    report = five_deals()
    assert count(report.svg(), "solver") == count(report.svg(), "bad-card") == 0
    first, second, *_ = decisions = report.decisions
    decisions[0], decisions[1] = first._replace(luck=-0.19), second._replace(chance=0.4)
    for index in 3, 4:
        decisions[index] = Decision(*decisions[index][:4], 0.0, 0.2, None, by_solver=True)
    picture = replace(report, end=1.0).svg()
    assert count(picture, "solver") == count(picture, "bad-card") == 1
    assert "A good plan met a bad card at move 1 (a deal, from 59% to 40%)." in words(picture)
    assert re.search(r"Luck, solver \+\d+ points At the end 100% Your decisions 3", words(picture))
    assert "not known" not in words(picture)
    assert "The solver played every move." in words(Report(decisions[3:], 0.6, 1.0).svg())


def test_real_mistakes_each_fit_a_window_and_lose_no_word():
    report = evaluate(players.greedy, suits=2, seeds=[1], progress=False).game(1).report()
    assert len(report.mistakes) >= 3
    summary = pixel_size(Report([], 0.5, 0.5).svg())[1]
    for worst in report.mistakes:
        picture = Report([worst], 0.5, 0.5).svg()
        assert pixel_size(picture)[1] - summary <= 520
        assert worst.why in words(picture) and "…" not in words(picture)


def test_a_report_shows_no_hidden_card():
    dealt = START.after("deal")
    twins = [Game(position=position) for position in (dealt, dealt.masked().sample(seed=1))]
    for game in twins:
        game.move(game.legal_moves()[0])
    one, other = (report_of(game, [0.5]).svg() for game in twins)
    assert one == other


def test_a_report_with_nothing_to_mark_says_so():
    game = Game(position=START)
    assert "nothing to judge" in words(report_of(game, []).svg())
    game.deal()
    assert "No choice cost enough" in words(report_of(game, [0.01]).svg())


def test_a_report_says_when_it_leaves_undone_moves_out():
    assert "undone" not in words(five_deals().svg())
    assert "leaves out 2 undone moves" in words(replace(five_deals(), moves_beyond=2).svg())


def test_the_curve_has_a_gap_where_the_chance_is_not_known():
    report = five_deals()
    decisions = report.decisions
    decisions[1] = decisions[1]._replace(luck=None)
    decisions[2] = decisions[2]._replace(chance=None, loss=None, luck=None, grade=None)
    picture = report.svg()
    assert (count(picture, "curve"), count(picture, "blunder")) == (2, 0)
    assert "For 2 decisions, the cost or the luck is not known" in words(picture)
    assert "Play \N{MINUS SIGN}26 points Luck +14 points" in words(picture)


def test_the_letters_of_neighbouring_choices_stay_apart_in_a_long_game():
    game = Game(position=SHUTTLE)
    game.play(["ab", "ba"] * 75)
    picture = ElementTree.fromstring(report_of(game, [0] * 147 + [0.3] * 3).svg())
    places = [float(t.get("x")) for t in picture.findall(".//{*}text") if t.text in tuple("ABC")]
    assert [left - right >= 12 for left, right in pairwise(places)] == [True, True]


@pytest.mark.parametrize(
    ("source", "parts"), [(ANALYSIS, 1), (five_deals(), 3)], ids=["analysis", "report"]
)
def test_each_fits_a_notebook_and_takes_a_width(source, parts, tmp_path):
    width, height = pixel_size(source._repr_svg_())
    assert width <= 930 and height <= 520 * parts
    assert "max-width:100%" in source._repr_mimebundle_()["text/html"]
    source.svg(width=300).save(tmp_path / "small.png")
    assert pixel_size(source.svg(width=300))[0] == 300
    with pytest.raises(SpiderError, match="width must be"):
        source.svg(width=0)


def test_a_small_game_is_drawn_with_its_exact_figures():
    game = Game(position=search.puzzles["gamble"])
    picture = analyse(game.position).svg()
    assert "Chance of winning: 67% Exact" in words(picture)
    assert {"1", "2"} < set(texts(picture))  # in order, although either move could come first
    game.deal()
    assert "Better: A♠ from b to a, and 1 more move Join A♠ to 2♠ (ba1), then deal." in words(
        game.report().svg()
    )
