import json
import pickle
import random
from dataclasses import FrozenInstanceError
from xml.etree import ElementTree

import pytest
from drill_oracle import card_moves, has_gained, passes_goal

import spider_widget as spider
from spider_widget import Game, Move, Position, SpiderError
from spider_widget.advice.drills.drill import Drill, drill_from_data, drill_to_data
from spider_widget.advice.drills.finding import drill_of, drills_in
from spider_widget.advice.planning.goals import Goal

from support import BADLY_PLAYED, replay


def table(*columns):
    """Two suits, with these columns first. Kings and aces stand in the rest."""
    rest = ["(??) KH", "(??) KH", "(??) KH", "(??) AH", "(??) AH", "(??) AH", "(??) AH", "(??) KS"]
    columns = [*columns, *rest][:10]
    spare = 104 - 50 - sum(len(column.split()) for column in columns)
    columns[-1] = "(??) " * spare + columns[-1]
    lines = [f"{letter}: {column}" for letter, column in zip("abcdefghij", columns, strict=True)]
    return Position.from_text("\n".join(["suits: 2", *lines, *["stock:" + " ??" * 10] * 5]))


def drill(goal, line, *columns):
    start, moves = table(*columns), []
    for text in line.split():
        game = Game(position=replay(start, moves))
        game.move(text)
        moves += game.moves
    return Drill(start, Goal(goal), tuple(moves))


QUEEN_TO_ACE = "QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS"
COLUMN = drill("column", "ab ac", "9S 5H", "(??) 6S", "(??) TH", "(??) 5S", "(??) 6H")
CARD = drill("card", "ab ac", "(??) 9S 5H", "(??) 6S", "(??) TH")
SET = drill("set", "ab ac", f"(??) {QUEEN_TO_ACE} 5H", "(??) 6S", "(??) KS", "(??) 5S")


@pytest.mark.parametrize(
    "line",
    ["ab ac", "AE1, a->c", ["ab", Move(0, 2, 1)], b"1-2 1-3", COLUMN, "db ae ac", "ab ac be"],
)
def test_any_line_that_ends_at_the_goal_is_right_in_any_form(line, capsys):
    assert COLUMN.check(line) is True
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("asked", "line", "complaint"),
    [
        (COLUMN, "ab ad", "Move 2 (ad): 9♠ can't go on 5♠: it needs a 10."),
        (COLUMN, "deal", "Move 1 (deal): a drill is solved without a deal."),
        (CARD, "ab ac deal", "Move 3 (deal): a drill is solved without a deal."),
        (COLUMN, "db ad", "Move 2 (ad): nobody has seen the card that turned in column d"),
        (CARD, "ab ac ab", "Move 3 (ab): nobody has seen the card that turned in column a"),
        (COLUMN, "ab hello", "Move 2 (hello): 'hello' is not a move"),
        (COLUMN, "ab az", "Move 2 (az): there is no column z"),
        (COLUMN, None, "The moves can't be read"),
        (COLUMN, [7], "Move 1 (7): a move is a Move or its text"),
        (COLUMN, "ab ac ba", "You had it after move 2, but the next move fills a column again."),
        (COLUMN, "", "That ends with 0 empty columns, and the goal is 1."),
        (CARD, "ab", "the least covered one lies under 1 card, in column a."),
        (SET, "ab", "the longest run has 12 of 13 cards."),
    ],
)
def test_a_wrong_line_is_told_what_is_wrong(asked, line, complaint, capsys):
    assert asked.check(line) is False
    assert complaint in capsys.readouterr().out


def test_a_set_that_needs_a_lucky_card_does_not_count():
    lucky = drill("set", "ac", f"(??) {QUEEN_TO_ACE}", "(??) 6S", "(??) KS", "(??) 5S")
    samples = (lucky.position.sample(seed) for seed in range(1000))
    real = next(each for each in samples if str(each.after("db").columns[3][-1]) == "K♠")
    assert replay(real, ["db", "ad"]).done == ("S",)
    assert not lucky.check("db ad")


def test_check_agrees_with_the_rules_on_random_lines():
    chooser, verdicts = random.Random(0), []
    for asked in [COLUMN, CARD, SET] * 100:
        line, end = [], asked.position
        while len(line) < chooser.randint(1, 8) and card_moves(end):
            line.append(chooser.choice(card_moves(end)))
            end = end.after(line[-1])
        verdicts.append(has_gained(asked.goal, asked.position, end))
        assert asked.check(line) == asked.is_reached(end) == verdicts[-1]
    assert 30 < sum(verdicts) < 270


def test_no_goal_is_reached_after_a_deal():
    assert not CARD.is_reached(replay(CARD.position, [*CARD.moves, "deal"]))


def test_the_task_counts_the_columns_that_are_empty_already():
    assert COLUMN.task == "Empty a column, without dealing."
    second = drill("column", "ab", "5H", "(??) 6S", "")
    assert second.task == "End with 2 empty columns, without dealing."
    assert not second.check("ac")


def test_a_nudge_names_the_column_of_a_set_that_is_uncovered():
    covered = drill("set", "bc ab", f"(??) KS {QUEEN_TO_ACE} 5H", "(??) 6S 9H", "(??) TH")
    assert covered.nudge == "One way finishes a set of spades in column a, in 2 moves."
    assert SET.nudge == "One way finishes a set of spades in column c, in 2 moves."


def test_a_drill_shows_its_task_and_not_its_answer():
    other_answer = Drill(COLUMN.position, COLUMN.goal, (Move(0, 4, 1), Move(0, 2, 1)))
    for show in repr, str, Drill.svg, lambda each: each.id:
        assert show(COLUMN) == show(other_answer)
    assert COLUMN.task in ElementTree.fromstring(COLUMN._repr_svg_()).itertext()
    assert repr(COLUMN) == "<Drill: Empty a column, without dealing. (2 suits, gentle)>"
    assert ElementTree.fromstring(COLUMN.svg(width=300)).get("width") == "300"


def test_a_drill_cannot_be_changed():
    COLUMN.moves.clear()
    assert len(COLUMN.moves) == 2
    with pytest.raises(FrozenInstanceError):
        COLUMN.goal = "card"
    assert pickle.loads(pickle.dumps(COLUMN)) == COLUMN


STORED = {
    "goal": "card",
    "moves": "ab1 ac1",
    "columns": ["c00915", "c006", "c01a", *["c01d"] * 3, *["c011"] * 3, "c0" * 34 + "11"],
    "deals": 5,
    "sets": "SSSSHHHH",
    "done": "",
    "deal_on_empty": False,
    "from_move": 42,
}


def test_a_stored_drill_keeps_opening_with_its_id():
    stored = drill_from_data(STORED)
    assert (stored.position, stored.goal, stored.moves) == (CARD.position, "card", CARD.moves)
    assert (stored.id, stored.source) == ("card-71ea7b248a", "From your game, move 42")
    assert json.loads(json.dumps(drill_to_data(stored))) == STORED


@pytest.mark.parametrize("key", STORED)
@pytest.mark.parametrize("value", ["ab1", -1, [7]])
def test_a_damaged_drill_is_refused(key, value):
    with pytest.raises(SpiderError, match="damaged"):
        drill_from_data(STORED | {key: value})


@pytest.mark.parametrize(
    "position",
    [
        CARD.position.sample(1),
        table("(??) 9S 5H", "(??) 6S", "(??) TH", "(??) ??"),
        Position.from_text("ranks: 3\na: (??) 2S AS\nb: 2H\nc: 3H AH"),
    ],
    ids=["not masked", "an exposed ??", "small"],
)
def test_only_a_full_size_masked_position_makes_a_drill(position):
    with pytest.raises(SpiderError, match="full-size masked"):
        Drill(position, Goal.CARD, tuple(CARD.moves))


def test_an_own_drill_starts_before_the_blamed_move():
    game = Game(4, 1)
    game.play("hd1 deal ic1 deal")
    report = game.report()
    own = next(each for each in drills_in(report) if each.from_move == 4)
    assert own.position == replay(Game(4, 1).position, game.moves[:3]).masked()
    assert (own.source, own.suits) == ("From your game, move 4", 4)


def test_a_mistake_has_a_drill_just_when_the_better_plan_had_a_gain():
    game = Game(4, 3)
    game.play(BADLY_PLAYED)
    report, found = game.report(), []
    for decision in report.decisions:
        gains = set()
        if decision.grade:
            starts = (decision.blamed.parent, decision.instead), (decision.node, decision.best)
            gains = {
                (node.depth + 1, goal)
                for node, better in starts
                for goal in ("card", "column", "set")
                if passes_goal(goal, node.position, better.moves)
                and not passes_goal(
                    goal, node.position, decision.moves[node.depth - decision.node.depth :]
                )
            }
        if own := drill_of(decision):
            found.append(own)
            assert (own.from_move, own.goal) in gains
            real = replay(Game(4, 3).position, game.moves[: own.from_move - 1])
            assert own.position == real.masked()
            assert has_gained(own.goal, real, replay(real, own.moves))
        else:
            assert not gains
    assert found
    assert drills_in(report) == found


def test_an_own_drill_owes_nothing_to_the_hidden_cards():
    found = []
    for seed in 1, 2:
        game = Game(position=Game(4, 1).position.masked().sample(seed))
        game.deal()
        found.append(drills_in(game.report()))
    assert found[0] == found[1] != []


def test_a_small_game_has_mistakes_but_no_drills():
    reports = []
    for start in spider.search.puzzles.values():
        game = Game(position=start)
        if "deal" in game.legal_moves() and any(start.face_down):
            game.deal()
            reports.append(game.report())
    assert any(report.mistakes for report in reports)
    assert not any(map(drills_in, reports))
