"""Brute force that shares no code with the search package."""

from collections import defaultdict
from fractions import Fraction
from functools import cache
from itertools import permutations
from math import inf

from spider_widget.engine.cards import turned_up
from spider_widget.engine.position import make_position


def reachable(start, moves_of=lambda position: position.legal_moves()):
    """For each position, the positions that its moves lead to."""
    successors, waiting = {}, [start]
    while waiting:
        position = waiting.pop()
        if position not in successors:
            successors[position] = [position.after(move) for move in moves_of(position)]
            waiting += successors[position]
    return successors


def distances(start, successors=None):
    """Moves to a win, by improving every estimate until none changes."""
    successors = successors or reachable(start)
    best = {position: 0 if position.is_won else inf for position in successors}
    changed = True
    while changed:
        changed = False
        for position, children in successors.items():
            for child in children:
                if best[child] + 1 < best[position]:
                    best[position], changed = best[child] + 1, True
    return best


def worlds(position):
    """Every way that the hidden cards may lie; all are equally likely."""
    hidden = [
        card for pile in position.columns + position.stock for card in pile if not card.face_up
    ]
    found = []
    for order in set(permutations(hidden)):
        cards = iter(order)
        columns = [[c if c.face_up else next(cards) for c in pile] for pile in position.columns]
        stock = [[turned_up(next(cards)) for _ in row] for row in position.stock]
        rule = position.deal_on_empty
        found.append(make_position(columns, stock, ranks=position.ranks, deal_on_empty=rule))
    return found


@cache
def worlds_won(belief):
    """In how many of these worlds, which look alike, the best strategy that can't peek wins."""
    best, seen, waiting = 0, {belief}, [belief]
    while waiting:
        now = waiting.pop()
        one = next(iter(now))
        if one.is_won:
            return len(belief)
        for move in one.legal_moves():
            groups = defaultdict(set)
            for world in now:
                after = world.after(move)
                groups[after.masked()].add(after)
            beliefs = [frozenset(group) for group in groups.values()]
            if len(beliefs) > 1:
                best = max(best, sum(map(worlds_won, beliefs)))
            elif beliefs[0] not in seen:
                seen.add(beliefs[0])
                waiting.append(beliefs[0])
    return best


def chance_of_winning(position, plan=()):
    """With the best play that can't peek, once the plan has been carried out."""
    groups, every = defaultdict(set), worlds(position)
    for world in every:
        for move in plan:
            world = world.after(move)
        groups[world.masked()].add(world)
    return Fraction(sum(worlds_won(frozenset(group)) for group in groups.values()), len(every))
