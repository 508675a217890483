"""Checks a hint's length and the claims in its reason, with none of the hints' own code."""

import heapq
import re
from collections import Counter
from itertools import count, pairwise

from support import replay

CARD = r"\w+[♠♥♦♣]"
SUITS = {"spades": "S", "hearts": "H", "diamonds": "D", "clubs": "C"}
COLUMNS = r"columns? (?:[a-j], )*(?:[a-j] and )?[a-j]\b"
SETS = r"(?:a|\d) sets? of \w+(?:(?:,| and) (?:a|\d) sets? of \w+)*"


def unknown_on_top(position):
    return {i for i, column in enumerate(position.columns) if repr(column[-1:]) == "(??,)"}


def seats(position):
    """What lies on what. The first card of a column lies on that column's number."""
    return Counter(
        pair
        for i, cards in enumerate(position.columns)
        for pair in pairwise([i, *map(repr, cards)])
    )


def fewest_moves(start, end, most_positions=20_000):
    """By A*, turning no card before the last move; None if that takes too many positions.

    A move gives one card a new seat, so the seats that are missing are a lower bound.
    """
    wanted, ties = seats(end), count()
    queue, depth = [(0, 0, 0, start)], {start: 0}
    while queue and len(depth) < most_positions:
        *_, position = heapq.heappop(queue)
        if position == end:
            return depth[position]
        if unknown_on_top(position) != unknown_on_top(start):
            continue
        moves = depth[position] + 1
        for child in (position.after(m) for m in position.legal_moves() if not m.is_deal):
            if moves < depth.get(child, moves + 1):
                depth[child] = moves
                missing = (wanted - seats(child)).total()
                heapq.heappush(queue, (moves + missing, missing, next(ties), child))
    return None


def links(position, in_suit):
    return Counter(
        (repr(upper), repr(lower))
        for column in position.columns
        for upper, lower in pairwise(column)
        if upper.face_up and lower.is_known and upper.rank == lower.rank + 1
        if (upper.suit == lower.suit) == in_suit
    )


def joins_with_sets(position):
    return links(position, True).total() + (position.ranks - 1) * len(position.done)


def empty(position):
    return {i for i, column in enumerate(position.columns) if not column}


def columns(letters):
    return {ord(letter) - ord("a") for letter in re.findall(r"\b[a-j]\b", letters)}


def sets_in(words):
    found = re.findall(r"(a|\d) sets? of (\w+)", words.lower())
    return Counter({SUITS[suit]: int(n.replace("a", "1")) for n, suit in found})


def check_step(start, moves, words):
    """As `check_reason`, for the words of one step."""
    if words == "deal":
        assert [move.is_deal for move in moves] == [True]
        return
    end = replay(start, moves)
    finished = Counter(end.done[len(start.done) :])
    turned, joined = (
        unknown_on_top(end) - unknown_on_top(start),
        links(end, True) - links(start, True),
    )
    gained = joins_with_sets(end) - joins_with_sets(start)
    # No set, card or column goes unmentioned.
    assert sets_in(words) == finished
    assert ("turn" in words) == bool(turned)
    assert ("empty column" in words and "fill" not in words) == (
        len(empty(end)) > len(empty(start))
    )
    phrases = {
        f"finish {SETS}": lambda: True,
        f"turn (?:a card|cards) in ({COLUMNS})": lambda at: columns(at) == turned,
        rf"fill ({COLUMNS}|\d+ empty columns) with (.*)": lambda at, cards: (
            re.findall(CARD, cards) == [repr(end.columns[i][0]) for i in sorted(filled)]
            and (columns(at) == filled or at.startswith(f"{len(filled)} "))
        ),
        f"empty ({COLUMNS})": lambda at: columns(at) == empty(end) - empty(start),
        r"gain (\d+) joins?(?: in suit)?": lambda number: int(number) == gained,
        f"join (.*{CARD})(?: in suit)?": lambda pairs: (
            Counter(pair[::-1] for pair in re.findall(f"({CARD}) to ({CARD})", pairs)) == joined
        ),
        f"move ({CARD}) to ({COLUMNS})": lambda card, at: (
            [({m.target}, repr(end.columns[m.target][-m.count])) for m in moves]
            == [(columns(at), card)]
        ),
        "rearrange the runs": lambda: gained <= 0,
    }
    filled = empty(start) - empty(end)
    for pattern, holds in phrases.items():
        if match := re.search(pattern, words):
            assert holds(*match.groups()), words
            words = words.replace(match[0], "")
    assert set(re.findall(r"\w+", words)) <= {"and"}


def check_reason(start, moves, reason):
    """Each phrase must be true at the end of the plan, and no phrase may be left unread."""
    played = [move for move in moves if not move.is_deal]
    before, end = replay(start, played[:-1]), replay(start, played)
    new, text = seats(end) - seats(start), reason[0].lower() + reason[1:]
    finished = Counter(end.done[len(start.done) :])

    def claims(pattern):
        nonlocal text
        found = [match.groups() for match in re.finditer(pattern, text)]
        text = re.sub(pattern, " ", text)
        return found

    if wins := claims(r"nothing is hidden any more, and this wins in (\d+) moves?"):
        assert (start.is_known, end.is_won, int(wins[0][0])) == (True, True, len(moves))
        return
    costs = {
        "spends": len(empty(start)) - len(empty(end)),
        "gives up": joins_with_sets(start) - joins_with_sets(end),
        "adds": links(end, False).total() - links(start, False).total(),
    }
    said = claims(r"(spends|gives up|adds) (\d+) (?:empty column|join|mixed build)s?(?: in suit)?")
    assert bool(claims("In all it")) == bool(said)
    assert all(costs[verb] == int(number) for verb, number in said)
    if not moves[-1].is_deal:  # the last move, which is named, accounts for one at most
        assert {verb for verb, number in costs.items() if number > 1} <= dict(said).keys()
    assert bool(claims("then deals|takes the next deal")) == moves[-1].is_deal
    assert bool(claims("straight away")) == (not played)
    sets = claims(r"(?:finishes |)(a|\d) sets? of (\w+)")
    assert {SUITS[suit]: int(n.replace("a", "1")) for n, suit in sets} == finished
    letters = r"columns? ((?:[a-j], )*(?:[a-j] and )?[a-j])\b"
    turned = claims(f"turns (?:a card|cards) in {letters}")
    assert columns(turned[0][0] if turned else "") == unknown_on_top(end) - unknown_on_top(start)
    for (emptied,) in claims(f"empties {letters}"):
        assert all(start.columns[i] and not end.columns[i] for i in columns(emptied))
    for *_, cards in claims(
        rf"fills (?:{letters}|\d+ empty columns) with ((?:{CARD}(?:, | and |))+)"
    ):
        filled = [now for old, now in zip(start.columns, end.columns, strict=True) if not old]
        assert re.findall(CARD, cards) == [repr(now[0]) for now in filled if now]
    for (number,) in claims(r"gains (\d+) joins?(?: in suit)?"):
        assert int(number) == links(end, True).total() - links(start, True).total()
    for (number,) in claims(r"makes (\d+) mixed builds"):
        assert int(number) == (links(end, False) - links(start, False)).total()
    for lower, upper in claims(f"(?:joins |)({CARD}) to ({CARD})(?: in suit)?"):
        assert new[upper, lower] and upper[-1] == lower[-1]
    if played:
        last = played[-1]
        head, target = repr(before.columns[last.source][-last.count]), before.columns[last.target]
    for card, is_empty, letter in claims(rf"moving ({CARD}) to (the empty |)column (\w)"):
        assert (card, {last.target}, target) == (head, columns(letter), ())
        assert (
            bool(is_empty) == (not start.columns[last.target]) != bool(claims("once it is empty"))
        )
    for how, lower, upper in claims(
        rf"(ending with|with a mixed build|first) \(?({CARD}) on ({CARD})"
    ):
        assert (lower, upper) == (head, repr(target[-1]))
        assert (upper[-1] == lower[-1]) == (how == "ending with")
    for (letter,) in claims(r"in column (\w)"):
        assert columns(letter) == {last.target}
    for lower, upper in claims(f"(?:puts |)({CARD}) on ({CARD})"):
        assert new[upper, lower]
    claims("building on the higher card|rearranges the runs")
    assert set(re.findall(r"\w+", text)) <= {"and"}
