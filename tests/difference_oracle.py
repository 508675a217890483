"""Reads the sentence of a review, and checks it on the end tables with code of its own."""

import re
from collections import Counter

from spider_widget.advice.planning.goals import Goal
from spider_widget.advice.review.outcome import Outcome
from spider_widget.common.slices import finish

from plan_oracle import (
    CARD,
    COLUMNS,
    SETS,
    columns,
    empty,
    joins_with_sets,
    links,
    sets_in,
    unknown_on_top,
)
from support import replay

COUNTS = {
    "set": lambda table: len(table.done),
    "card": lambda table: -sum(table.face_down),
    "column": lambda table: len(empty(table)),
}


def in_reach(table, most):
    """Every table that moves without a deal lead to, in any order of columns. None if too many."""
    found, met = [table], {tuple(sorted(table.columns))}
    for each in found:
        for child in (each.after(move) for move in each.legal_moves() if not move.is_deal):
            if (key := tuple(sorted(child.columns))) not in met:
                met.add(key)
                found.append(child)
        if len(found) > most:
            return None
    return found


def has_no_way(table, goal):
    """By trying every line."""
    return max(map(COUNTS[goal], in_reach(table, 10_000))) == COUNTS[goal](table)


def witness(table, goal):
    """The review's own line. It is believed only as far as a replay bears it out."""
    return finish(Outcome(table, []).way_on(Goal(goal))).moves or []


class Ending:
    def __init__(self, start, moves):
        self.start, self.moves, self.dealt = start, moves, any(move.is_deal for move in moves)
        self.table = table = replay(start, [move for move in moves if not move.is_deal])
        self.sets = Counter(table.done) - Counter(start.done)
        self.turned = {i for i, n in enumerate(table.face_down) if n < start.face_down[i]}
        self.empty, self.joins = empty(table), joins_with_sets(table)
        self.mixed = links(table, False)
        self.untouched = {i for i, cards in enumerate(table.columns) if cards == start.columns[i]}
        self.kings = {
            i
            for i, (old, new) in enumerate(zip(start.columns, table.columns, strict=True))
            if new and new[0].rank == start.ranks and (not old or old[0].rank != start.ranks)
        }

    def can_match(self, other, goal):
        count, table = COUNTS[goal], self.table
        if self.dealt or count(table) >= count(other.table):
            return False
        while count(table) < count(other.table) or (
            goal == "set" and Counter(other.table.done) - Counter(table.done)
        ):
            if not (line := witness(table, goal)):
                return False
            table = replay(table, line)
        return True

    @property
    def is_stuck(self):
        has_all_in_sight = not unknown_on_top(self.table)
        return has_all_in_sight and not (self.table.is_won or self.table.legal_moves())

    @property
    def is_too_thin(self):
        table = self.table
        cards = sum(map(len, table.columns))
        return bool(table.stock) and not table.deal_on_empty and cards < len(table.columns)


def readings(you, better):
    """For each form of sentence, its kind and what must hold of its parts."""
    start, at = you.start, f"({COLUMNS})"
    example = rf" \((such as |)({CARD}) on ({CARD})\)"

    def is_example(more, fewer, such_as, lower, upper):
        extra = more - fewer
        return extra[upper, lower] and (such_as or extra.total() == 1)

    def has_more_joins(number):
        shown = links(better.table, True).total() - links(you.table, True).total()
        return better.joins - you.joins == shown == int(number) > 0

    def is_early_deal(where):
        return you.dealt and not (you.turned or better.dealt) and columns(where) == better.turned

    def could_go_on_from(table):
        return any(replay(start, better.moves[:n]) == table for n in range(len(better.moves)))

    def has_hidden(where, number, ending):
        return [start.face_down[i] for i in ending.turned] == [int(number)] and (
            columns(where) == ending.turned
        )

    def leaves_a_way(goal, names_its_gain):
        def holds(gain, length, yours):
            line, count = witness(better.table, goal), COUNTS[goal]
            then = Ending(better.table, line)
            return (
                not (you.dealt or better.dealt or then.dealt)
                and count(you.table) == count(better.table) < count(then.table)
                and len(line) == int(length)
                and names_its_gain(gain, then)
                and not witness(you.table, goal)
                and ("was found" in yours or has_no_way(you.table, goal))
            )

        return holds

    way = "the better plan leaves a way to"
    none = r"\((\d+) moves?\), and (yours has none in sight|none was found after yours)"
    return {
        f"the better plan finishes ({SETS}), as you still can": (
            "missed set",
            lambda sets: sets_in(sets) == better.sets and you.can_match(better, "set"),
        ),
        f"the better plan turns (?:a card|cards) in {at}, and you can still turn as many": (
            "missed card",
            lambda its: columns(its) == better.turned and you.can_match(better, "card"),
        ),
        f"the better plan ends with {at} empty, and you can still have as many empty": (
            "empty column",
            lambda its: columns(its) == better.empty and you.can_match(better, "column"),
        ),
        "you left no legal move": ("dead end", lambda: you.is_stuck and not better.is_stuck),
        "you left too few cards to fill the columns for the next deal": (
            "dead end",
            lambda: you.is_too_thin and not better.is_too_thin,
        ),
        "the game could be won with the cards in sight": (
            "missed set",
            lambda: better.table.is_won and not you.table.is_won,
        ),
        f"({SETS}) (was|were) there to finish": (
            "missed set",
            lambda sets, verb: (
                sets_in(sets) == better.sets
                and not you.sets
                and (verb == "was") == (better.sets.total() == 1)
            ),
        ),
        f"the better plan finishes ({SETS}), and yours only ({SETS})": (
            "missed set",
            lambda its, yours: (
                (sets_in(its), sets_in(yours)) == (better.sets, you.sets)
                and better.sets.total() > you.sets.total()
            ),
        ),
        f"you dealt while (?:a card|cards) could still be turned in {at}": (
            "early deal",
            lambda where: is_early_deal(where) and could_go_on_from(you.table),
        ),
        f"the better plan turns (?:a card|cards) in {at}, where yours ends in a deal": (
            "missed card",
            lambda where: is_early_deal(where) and not could_go_on_from(you.table),
        ),
        f"the better plan turns (?:a card|cards) in {at}, and yours (none|only .*)": (
            "missed card",
            lambda its, yours: (
                (columns(its), columns(yours.partition(" in ")[2])) == (better.turned, you.turned)
                and len(better.turned) > len(you.turned)
            ),
        ),
        f"{way} finish ({SETS}) {none}": (
            "poor follow-up",
            leaves_a_way("set", lambda sets, then: sets_in(sets) == then.sets),
        ),
        f"{way} turn (?:a card|cards) in {at} {none}": (
            "poor follow-up",
            leaves_a_way("card", lambda where, then: columns(where) == then.turned),
        ),
        f"{way} empty {at} {none}": (
            "poor follow-up",
            leaves_a_way("column", lambda it, then: columns(it) == then.empty - better.empty),
        ),
        f"the better plan ends with {at} empty, and yours with (no empty column|only {COLUMNS})": (
            "empty column",
            lambda its, yours: (
                (columns(its), columns(yours)) == (better.empty, you.empty)
                and len(better.empty) > len(you.empty)
            ),
        ),
        f"you spent your (only |)empty columns?, and the better plan ends with {at} empty": (
            "empty column",
            lambda only, its: (
                (len(empty(start)) == 1 if only else len(empty(start)) > 1)
                and (columns(its), set()) == (better.empty, you.empty)
            ),
        ),
        rf"you filled {at} with an? (\w+), which fits on no other card, and the better plan "
        "fills no column with one": (
            "empty column",
            lambda where, rank: (
                columns(where) <= you.kings
                and not better.kings
                and rank.replace("king", "13") == str(start.ranks)
            ),
        ),
        rf"you took ({CARD}) off ({CARD}), and the better plan ends with (\d+) more joins?"
        "(?: in suit)?": (
            "missed join",
            lambda lower, upper, number: (
                has_more_joins(number)
                and all(
                    links(you.table, True)[upper, lower] < links(table, True)[upper, lower]
                    for table in (start, better.table)
                )
            ),
        ),
        rf"the better plan ends with (\d+) more joins?(?: in suit)?{example}": (
            "missed join",
            lambda number, *pair: (
                has_more_joins(number)
                and is_example(links(better.table, True), links(you.table, True), *pair)
            ),
        ),
        rf"you turned a card in {at}, which had (\d+) face down, and the better plan turns one "
        rf"in {at}, which had only (\d+)": (
            "deep column",
            lambda yours, deep, its, shallow: (
                has_hidden(yours, deep, you)
                and has_hidden(its, shallow, better)
                and int(shallow) < int(deep)
            ),
        ),
        rf"you left (\d+) more mixed builds? than the better plan{example}": (
            "mixed build",
            lambda number, *pair: (
                you.mixed.total() - better.mixed.total() == int(number)
                and is_example(you.mixed, better.mixed, *pair)
            ),
        ),
        rf"the better plan turns the same card in (\d+) moves?, not (\d+), and leaves {at} "
        "unchanged": (
            "extra moves",
            lambda its, yours, where: (
                len(better.moves) == int(its) < int(yours) == len(you.moves)
                and you.turned == better.turned != set()
                and columns(where) == better.untouched - you.untouched
            ),
        ),
    }


def check_difference(start, played, better, kind, sentence):
    """The sentence must be true, and grant what the played moves have more of. Gives its form."""
    you, it = Ending(start.masked(), played), Ending(start.masked(), better)
    assert sentence[0].upper() == sentence[0] and sentence.endswith(".")
    fact, _, granted = (sentence[0].lower() + sentence[1:-1]).partition(", although you ")
    if granted or " still " not in fact.replace("could still", ""):  # else it makes no charge
        check_granted(you, it, granted)
    for pattern, (its_kind, holds) in readings(you, it).items():
        if match := re.fullmatch(pattern, fact):
            assert kind in (its_kind, None) and holds(*match.groups()), sentence
            return pattern
    raise AssertionError(f"not understood: {sentence}")


def check_why(start, played, better, kind, why):
    """Each sentence of a `why` must be true. Gives the sorts of those after the first."""
    first, *more = re.split(r"(?<=\.) ", why)
    if kind == "no plain difference":
        assert first == "No plain fact about the two end tables speaks for the better plan."
    else:
        check_difference(start, played, better, kind, first)
    assert len(why) <= 170 or not more
    sorts = []
    for sentence in more:
        if sentence.startswith("Your move"):
            sorts.append(check_taken(start.masked(), played, better, sentence))
            continue
        assert re.search("you (still can|can still)", first) and " can " not in sentence
        if sentence == "No plain fact shows what was lost.":
            sorts.append("nothing lost")
        else:
            whole = sentence.replace("It also", "The better plan")
            check_difference(start, played, better, None, whole)
            sorts.append("lost")
    return sorts


def check_taken(start, played, better, sentence):
    took, place, card, source = re.fullmatch(
        rf"Your move (covered|filled) the ({CARD}|empty column) that the better plan uses "
        rf"for the ({CARD}) from ({COLUMNS})\.",
        sentence,
    ).groups()
    at = played[0].target
    cards, in_the_end = start.columns[at], Ending(start, played).table.columns[at]
    assert (took, place) == (("covered", repr(cards[-1])) if cards else ("filled", "empty column"))
    assert in_the_end[: len(cards)] == cards != in_the_end
    made, move = next((n, m) for n, m in enumerate(better) if at in (m.source, m.target))
    table = replay(start, better[:made])
    assert (move.target, {move.source}) == (at, columns(source)) and move.source != played[0].source
    assert repr(table.columns[move.source][-move.count]) == card
    places = [
        other.target
        for other in table.legal_moves()
        if (other.source, other.count) == (move.source, move.count)
        if bool(table.columns[other.target]) == bool(cards)
    ]
    assert places == [at]
    return took


def check_granted(you, better, words):
    def said(pattern):
        nonlocal words
        match = re.search(pattern, words)
        words = re.sub(pattern, "", words)
        return match and match[1]

    sets = said(f"finished (more sets|{SETS})")
    assert bool(sets) == (you.sets.total() > better.sets.total())
    assert sets in (None, "more sets") or sets_in(sets) == you.sets
    for pattern, yours, its in (
        (f"turned (?:a card|cards) in ({COLUMNS})", you.turned, better.turned),
        (f"left ({COLUMNS}) empty", you.empty, better.empty),
    ):
        assert columns(said(pattern) or "") == (yours if len(yours) > len(its) else set())
    assert not said("(ended with more joins)(?: in suit)?") or you.joins > better.joins
    assert set(re.findall(r"\w+", words)) <= {"and"}
