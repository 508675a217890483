"""Every sentence of a review is read back and checked, on real play and on lines drawn by lot."""

import random
from collections import Counter
from functools import cache
from itertools import accumulate

import pytest
from difference_oracle import COUNTS, Ending, check_difference, check_why, in_reach, readings

from spider_widget import Game, Move, Position, evaluate, players
from spider_widget.advice.planning.facts import end_table
from spider_widget.advice.review.blame import reason
from spider_widget.advice.review.differences import Kind, differences
from spider_widget.common.slices import finish

from support import replay, small_position


def decisions(player, suits, seed):
    """Each stretch of a player's game up to a new card, beside the plan of the hints."""
    position = Game(suits, seed).position
    start, moves = position, []
    while plan := player(position.masked()):
        for move in plan:
            position = position.after(move)
            moves.append(move)
            if move.is_deal or sum(position.face_down) < sum(start.face_down):
                yield start, moves, players.hint(start) or []
                start, moves = position, []


def line_by_lot(position, lots):
    """It may stop short of a new card, or go on past one."""
    position, line = position.masked(), []
    for _ in range(lots.randrange(9)):
        if not position.legal_moves() or (line and line[-1].is_deal):
            break
        line.append(lots.choice(position.legal_moves()))
        position = position.after(line[-1])
    return line


@cache
def cases():
    start = Position.from_text("ranks: 3\na: 3S AH\nb: 3H AS\nc: 2S 2H")
    win = Game(position=start)  # a win that one move throws away is too rare to draw by lot
    win.play("ac1 ca2 bc1 ab2 ca2")
    found = [(start, [Move(1, 2, 1)], win.moves)]
    for player, suits in (players.tips, 4), (players.greedy, 2), (players.random, 1):
        for start, played, better in decisions(player, suits, seed=3):
            unfinished = played[: len(played) // 2]
            found += [(start, played, better), (start, better, played), (start, unfinished, better)]
    for seed in range(4000):
        start, lots = small_position(seed, most_cards=16), random.Random(seed)
        found.append((start, line_by_lot(start, lots), line_by_lot(start, lots)))
    return found


def facts_of(start, played, better):
    return known_facts(start, start.done, tuple(played), tuple(better))


@cache
def known_facts(start, done, played, better):
    """Equal positions may differ in the sets that are done."""
    return finish(differences(start, played, better))


def test_every_sentence_is_true_and_every_form_of_sentence_is_met():
    forms, kinds = set(), set()
    for case in cases():
        *facts, last = facts_of(*case)
        assert last.kind == "no plain difference"
        forms |= {check_difference(*case, fact.kind, fact.sentence) for fact in facts}
        kinds |= {fact.kind for fact in (*facts, last)}
    anything = Ending(Game(1, 1).position.masked(), [])
    assert forms == set(readings(anything, anything))
    assert kinds == set(Kind)


def test_a_set_a_card_or_a_column_is_never_passed_over_for_something_smaller():
    for start, played, better in cases():
        you, it = Ending(start.masked(), played), Ending(start.masked(), better)
        first = next(
            each.kind for each in facts_of(start, played, better) if each.kind != "dead end"
        )
        if it.sets.total() > you.sets.total():
            assert first == "missed set"
        elif len(it.turned) > len(you.turned):
            is_on_its_way = you.table in accumulate(better, Position.after, initial=start.masked())
            is_early = you.dealt and not you.turned and not it.dealt and is_on_its_way
            assert first == ("early deal" if is_early else "missed card")
        elif len(it.empty) > len(you.empty):
            assert first == "empty column"
        elif it.joins > you.joins and it.sets == you.sets:
            assert first in ("poor follow-up", "empty column", "missed join")


def test_every_sentence_of_a_whole_reason_is_true():
    sorts = set()
    for start, played, better in cases()[:1500]:
        if played:
            kind, why = finish(reason(start.masked(), tuple(played), tuple(better), ()))
            assert kind == facts_of(start, played, better)[0].kind
            sorts.update(check_why(start, played, better, kind, why))
    assert sorts == {"covered", "filled", "lost", "nothing lost"}


def test_where_every_line_can_be_tried_the_next_gain_is_never_overlooked():
    met = Counter()
    for start, played, better in cases()[-4000:]:
        you, it = Ending(start.masked(), played), Ending(start.masked(), better)
        yours, its = in_reach(you.table, 50), in_reach(it.table, 50)
        first = facts_of(start, played, better)[0]
        if you.dealt or it.dealt or not (yours and its) or first.kind == "dead end":
            continue
        ahead = [goal for goal, count in COUNTS.items() if count(it.table) > count(you.table)]
        if ahead:
            count, sets = COUNTS[ahead[0]], Counter(it.table.done if ahead[0] == "set" else ())
            can_match = any(count(t) >= count(it.table) and Counter(t.done) >= sets for t in yours)
            # Gains are sought one by one, so the way to the first of two may spoil the second.
            is_far = count(it.table) > count(you.table) + 1
            assert first.is_matched == can_match or (can_match and is_far)
            met[ahead[0], can_match] += 1
            continue
        for (goal, count), verb in zip(COUNTS.items(), ("finish", "turn", "empty"), strict=True):
            if max(map(count, its)) > count(it.table) == count(you.table) == max(map(count, yours)):
                assert first.kind == "poor follow-up" and f"a way to {verb} " in first.sentence
                assert "yours has none in sight" in first.sentence
                met[goal] += 1
                break
    assert len(met) == 9


@pytest.mark.parametrize(
    ("player", "suits", "seed", "move", "kind", "words"),
    [
        (players.tips, 2, 11, 47, "poor follow-up", "a way to finish a set of hearts (2 moves)"),
        (players.tips, 2, 11, 58, "missed card", "2♥ that the better plan uses for the A♥ from"),
        (players.greedy, 1, 2, 67, "missed set", "as you still can. It also ends with columns b,"),
    ],
)
def test_the_reason_of_a_real_mistake(player, suits, seed, move, kind, words):
    mistakes = evaluate(player, suits=suits, seeds=[seed]).game(seed).report().mistakes
    [it] = [each for each in mistakes if each.blamed.depth == move]
    assert it.kind == kind and words in it.why
    played = it.moves[move - 1 - it.node.depth :]
    check_why(it.blamed.parent.position, played, it.instead.moves, it.kind, it.why)


def test_nothing_speaks_for_a_plan_against_itself():
    for start, played, _ in cases()[::5]:
        assert [each.kind for each in facts_of(start, played, played)] == [Kind.UNCLEAR]


def test_no_hidden_card_sways_a_sentence_or_shows_in_an_end_table():
    for start, played, better in cases()[:600]:
        twin = start.masked().sample(seed=1)
        assert facts_of(twin, played, better) == facts_of(start, played, better)
        before_the_deal = [move for move in played if not move.is_deal]
        assert end_table(twin, played) == replay(start.masked(), before_the_deal)


@pytest.mark.parametrize(
    ("text", "played", "better", "expected"),
    [
        (
            "a: (AH) 2S AS\nb: (AD) 3S\nc: 2H 3H\nd: 3D 2D",
            "dc1",
            "ab2",
            "The better plan finishes a set of spades, as you still can.",
        ),
        (
            "a: (AH) 2S AS\nb: (3H) 3S\nc: (AD 3D 2H) 2D",
            "cb1",
            "ab2",
            "A set of spades was there to finish.",
        ),
        (
            "a: (AH) AS\nb: 3S 3H\nc: 2H 2S\nd:",
            "bd1",
            "ac1",
            "The better plan turns a card in column a, and you can still turn as many.",
        ),
        (
            "a: (AH) AS\nb: 3S AD\nc: 2H 2S\nstock: 3H 3D 2D",
            "bc1",
            "ac1",
            "The better plan turns a card in column a, and yours none.",
        ),
        (
            "a: (AH) AS\nb: 3S 3H\nc: 2H 2S\nd:",
            "ad1",
            "ac1",
            "The better plan ends with column d empty, and you can still have as many empty.",
        ),
        (
            "a: (AH) 3H\nb: (2H) AS\nc: (3S) 2S\nd:",
            "ad1",
            "bc1",
            "You spent your only empty column, and the better plan ends with column d empty.",
        ),
        (
            "a: (AH) 3H\nb: 3S 2H\nc: (2S) AS\nd:",
            "ad1",
            "ba1",
            "You spent your only empty column, and the better plan ends with column d empty, "
            "although you turned a card in column a.",
        ),
    ],
)
def test_the_sentence_of_a_plain_case(text, played, better, expected):
    start, lines = Position.from_text("ranks: 3\n" + text), []
    for line in played, better:
        game = Game(position=start)
        game.play(line)
        lines.append(game.moves)
    assert facts_of(start, *lines)[0].sentence == expected
