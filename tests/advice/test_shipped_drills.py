"""Every shipped drill, checked by the engine alone."""

import random
import re
from collections import Counter
from itertools import product

from drill_oracle import card_moves, has_gained, passes_goal, tables_along

import spider_widget as spider

from support import replay

DRILLS = spider.drills()
SUITS = {"spades": "S", "hearts": "H", "diamonds": "D", "clubs": "C"}


def test_there_are_many_of_every_kind_easiest_first():
    assert len({drill.id for drill in DRILLS}) == len({d.position for d in DRILLS}) == len(DRILLS)
    assert len(DRILLS) >= 150
    kinds = Counter((drill.suits, drill.goal) for drill in DRILLS)
    assert min(kinds[kind] for kind in product([1, 2, 4], ["card", "column", "set"])) >= 8
    lengths, levels = [len(drill.moves) for drill in DRILLS], [drill.level for drill in DRILLS]
    assert (lengths, levels) == (sorted(lengths), sorted(levels))
    assert min(levels.count(level) for level in range(1, 6)) >= 10


def test_each_is_full_size_and_holds_no_hidden_card():
    for drill in DRILLS:
        position = drill.position
        cards = [card for pile in position.columns + position.stock for card in pile]
        assert (len(position.columns), len(cards) + 13 * len(position.done)) == (10, 104)
        assert all(card.is_known == card.face_up for card in cards)
        assert spider.Game(position=position).suits == drill.suits


def test_each_answer_reaches_the_goal_whatever_the_hidden_cards_are():
    for drill in DRILLS:
        assert drill.check(drill.moves)
        for start in drill.position, *map(drill.position.sample, range(5)):
            game = spider.Game(position=start)
            game.play(drill.moves)
            assert has_gained(drill.goal, start, game.position)
            assert len(game.position.stock) == len(start.stock)


def test_no_move_of_an_answer_can_be_left_out():
    for drill in DRILLS:
        for index in range(len(drill.moves)):
            shorter = drill.moves[:index] + drill.moves[index + 1 :]
            assert not passes_goal(drill.goal, drill.position, shorter)


def test_no_single_move_solves_one():
    for drill in DRILLS:
        for move in card_moves(drill.position):
            assert not passes_goal(drill.goal, drill.position, [move])


def test_the_simple_players_miss_each():
    for drill, player in product(DRILLS, [spider.players.greedy, spider.players.tips]):
        line = []
        while not any(move.is_deal for move in line):
            if not (more := player(replay(drill.position, line))):
                break
            line += more
        assert not passes_goal(drill.goal, drill.position, line)


def test_random_play_seldom_solves_one():
    chooser, solved = random.Random(1), 0
    for drill in DRILLS * 5:
        line, position = [], drill.position
        while len(line) < 40 and (moves := card_moves(position)):
            line.append(chooser.choice(moves))
            position = position.after(line[-1])
        solved += passes_goal(drill.goal, drill.position, line)
    assert solved < 0.05 * 5 * len(DRILLS)


NUDGE = re.compile(
    r"One way (?:turns a card in|empties|finishes a set of (\w+) in) columns? (.+), "
    r"in (\d+) moves\."
    r"(?: On the way it (?:empties columns? (.+), to use the room|(splits a run))\.)?"
)


def columns_in(words):
    return ["abcdefghij".index(letter) for letter in re.findall(r"\b[a-j]\b", words)]


def test_each_nudge_is_true_of_the_answer():
    for drill in DRILLS:
        suit, where, length, borrowed, splits = NUDGE.fullmatch(drill.nudge).groups()
        start, tables = drill.position, list(tables_along(drill.position, drill.moves))
        before, end = tables[-2:]
        assert int(length) == len(drill.moves)
        assert columns_in(where)
        for index in columns_in(where):
            if drill.goal == "card":
                assert end.face_down[index] < start.face_down[index]
            elif drill.goal == "column":
                assert start.columns[index] and not end.columns[index]
            else:
                king = before.runs[index][-1][0], before.runs[index][-2:][0][0]
                assert spider.Card(13, SUITS[suit]) in king
                assert end.sets.count(SUITS[suit]) < start.sets.count(SUITS[suit])
        for index in columns_in(borrowed or ""):
            assert start.columns[index] and end.columns[index]
            assert any(not table.columns[index] for table in tables)
        if splits:
            steps = zip([start, *tables], drill.moves, strict=False)
            assert any(move.count < len(table.runs[move.source][-1]) for table, move in steps)
