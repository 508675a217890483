"""Right answers to the exercises on positions, heuristics and learning."""

from collections import Counter
from fractions import Fraction
from itertools import pairwise

import spider_widget as spider
from spider_widget import search


def perft(position, depth):
    if depth == 0:
        return 1
    return sum(perft(position.after(move), depth - 1) for move in position.legal_moves())


def perft_in_bulk(position, depth):
    if depth < 1:
        return 1
    moves = position.legal_moves()
    if depth == 1:
        return len(moves)
    total = 0
    for move in moves:
        total += perft_in_bulk(position.after(move), depth - 1)
    return total


def perft_by_layers(position, depth):
    layer = {position: 1}
    for _ in range(depth):
        following = Counter()
        for parent, lines in layer.items():
            for move in parent.legal_moves():
                following[parent.after(move)] += lines
        layer = following
    return sum(layer.values())


def count_lines(node):
    if not node.children:
        return 1
    return sum(count_lines(child) for child in node.children)


def count_lines_with_stack(node):
    stack, lines = [node], 0
    while stack:
        children = stack.pop().children
        if len(children) == 0:
            lines += 1
        stack.extend(children)
    return lines


def count_lines_by_forks(node):
    def forks(node):
        return max(len(node.children) - 1, 0) + sum(forks(child) for child in node.children)

    return 1 + forks(node)


def key(position):
    if position.stock:
        return position.columns, position.stock
    return tuple(sorted(position.columns))


def key_by_counts(position):
    if len(position.stock) > 0:
        return position
    return frozenset(Counter(column for column in position.columns).items())


def key_as_text(position):
    def text(pile):
        return " ".join(f"{card.rank}{card.suit}{card.face_up}" for card in pile)

    columns = [text(column) for column in position.columns]
    deals = [text(deal) for deal in position.stock]
    if not deals:
        columns.sort()
    return "/".join(columns) + "|" + "/".join(deals)


def is_a_win(position, moves):
    try:
        for move in moves:
            position = position.after(move)
    except spider.IllegalMoveError:
        return False
    return position.is_won


def is_a_win_by_asking(position, moves):
    for move in moves:
        if move not in position.legal_moves():
            return False
        position = position.after(move)
    return not any(position.columns) and len(position.stock) == 0


def is_a_win_by_recursion(position, moves):
    if position.is_won or not moves:
        return position.is_won and not moves
    first, rest = moves[0], moves[1:]
    return first in position.legal_moves() and is_a_win_by_recursion(position.after(first), rest)


def odds(position, rank):
    seen = [card.rank for column in position.columns for card in column if card.face_up]
    sets = len(position.sets)
    return Fraction(sets - seen.count(rank), sets * position.ranks - len(seen))


def odds_from_unseen(position, rank):
    fitting = total = 0
    for card, copies in position.unseen.items():
        total += copies
        if card.rank == rank:
            fitting += copies
    return fitting / total


def odds_by_places(position, rank):
    places = sum(position.face_down) + len(position.stock) * len(position.columns)
    left = len(position.sets)
    for column in position.columns:
        for card in column:
            if card.face_up and card.rank == rank:
                left -= 1
    return left / places


def is_consistent(h, graph):
    return all(h(p) <= 1 + h(p.after(move)) for p in graph for move in p.legal_moves())


def is_consistent_by_loops(h, graph):
    for position in graph:
        here = h(position)
        for move in position.legal_moves():
            if here - h(position.after(move)) > 1:
                return False
    return True


def is_consistent_by_worst_fall(h, graph):
    worst = 0
    for position in graph:
        children = [h(position.after(move)) for move in position.legal_moves()]
        if len(children) > 0:
            worst = max(worst, h(position) - min(children))
    return worst <= 1


def sharper(position):
    must_move = sum(
        card.rank == position.ranks
        and position.sets.count(card.suit) == 1
        and any(other.suit == card.suit for other in column[:index])
        for column in position.columns
        for index, card in enumerate(column)
    )
    return search.blocked_links(position) + must_move


def sharper_by_one(position):
    floor = search.blocked_links(position)
    for column in position.columns:
        beneath = set()
        for card in column:
            is_alone = position.sets.count(card.suit) < 2
            if is_alone and card.rank >= position.ranks and card.suit in beneath:
                return floor + 1
            beneath.add(card.suit)
    return floor


def sharper_by_copies(position):
    """A highest card must move if it buries every copy of some card of its suit."""
    extra = 0
    for column in position.columns:
        for index, card in enumerate(column):
            buried = Counter(other.rank for other in column[:index] if other.suit == card.suit)
            if card.rank == position.ranks and position.sets.count(card.suit) in buried.values():
                extra += 1
    return search.blocked_links(position) + extra


def wide_beam(position):
    def breaks(position):
        pairs = (pair for column in position.columns for pair in pairwise(column))
        return sum(beneath.rank != card.rank + 1 for beneath, card in pairs)

    return search.beam(search.Problem(position), breaks, width=5, limit=20)


def td_update(values, state, reward, next_state, alpha):
    values[state] += alpha * (reward + values[next_state] - values[state])


def td_update_as_a_mean(values, state, reward, next_state, alpha):
    target = reward + values[next_state]
    values[state] = (1 - alpha) * values[state] + alpha * target


def td_update_in_steps(values, state, reward, next_state, alpha):
    error = values[next_state]
    error += reward
    error -= values[state]
    if error != 0:
        values[state] += error * alpha
