"""Right answers to the exercises, in the several styles in which students write them.

The tests make the usual mistakes by changing a few characters of these.
"""

import heapq
from collections import deque
from fractions import Fraction
from itertools import count, pairwise
from math import inf, log, sqrt

import spider_widget as spider
from spider_widget import search


def perft(position, depth):
    if depth == 0:
        return 1
    return sum(perft(position.after(move), depth - 1) for move in position.legal_moves())


def count_lines(node):
    if not node.children:
        return 1
    return sum(count_lines(child) for child in node.children)


def key(position):
    if position.stock:
        return position.columns, position.stock
    return tuple(sorted(position.columns))


def is_a_win(position, moves):
    try:
        for move in moves:
            position = position.after(move)
    except spider.IllegalMoveError:
        return False
    return position.is_won


def odds(position, rank):
    seen = [card.rank for column in position.columns for card in column if card.face_up]
    sets = len(position.sets)
    return Fraction(sets - seen.count(rank), sets * position.ranks - len(seen))


def bfs(problem):
    frontier = deque([(problem.initial, [])])
    reached = {problem.initial}
    while frontier:
        state, line = frontier.popleft()
        if problem.is_goal(state):
            return line
        for move in problem.actions(state):
            child = problem.result(state, move)
            if child not in reached:
                reached.add(child)
                frontier.append((child, [*line, move]))
    return None


def bfs_on_positions(problem):
    """With a position's own methods, and a list for a set."""
    frontier, done = [(problem.initial, [])], []
    for position, line in frontier:
        if position.is_won:
            return line
        if position not in done:
            done.append(position)
            frontier += [(position.after(m), [*line, m]) for m in position.legal_moves()]
    return None


def bfs_with_early_test(problem):
    root = search.Node(problem.initial)
    if problem.goal_test(root.state):
        return root
    frontier, reached = deque([root]), {root.state}
    while frontier:
        node = frontier.popleft()
        for move in problem.actions(node.state) if problem.actions(node.state) else ():
            child = search.Node(problem.result(node.state, move), node, move)
            if problem.goal_test(child.state):
                return child
            if child.state not in reached:
                reached.add(child.state)
                frontier.append(child)
    return None


def dfs(problem):
    frontier, done = [(problem.initial, [])], set()
    while frontier:
        state, line = frontier.pop()
        if problem.is_goal(state):
            return line
        if state not in done:
            done.add(state)
            frontier += [(problem.result(state, m), [*line, m]) for m in problem.actions(state)]
    return None


def recursive_dfs(problem, state=None, seen=None):
    state = problem.initial if state is None else state
    seen = set() if seen is None else seen
    if problem.is_goal(state):
        return []
    seen.add(state)
    for move in problem.actions(state):
        child = problem.result(state, move)
        if child not in seen and (line := recursive_dfs(problem, child, seen)) is not None:
            return [move, *line]
    return None


def a_star(problem, h=lambda state: 0):
    age = count()
    frontier, best = [(0, next(age), 0, problem.initial, [])], {problem.initial: 0}
    while frontier:
        _, _, g, state, line = heapq.heappop(frontier)
        if g > best[state]:
            continue
        if problem.is_goal(state):
            return line
        for move in problem.actions(state):
            child = problem.result(state, move)
            cost = g + problem.action_cost(state, move, child)
            if cost < best.get(child, inf):
                best[child] = cost
                heapq.heappush(frontier, (cost + h(child), next(age), cost, child, [*line, move]))
    return None


def a_star_with_closed_set(problem, h=lambda state: 0):
    """Right only if h is consistent."""
    frontier, closed = [(0, 0, problem.initial, [])], set()
    while frontier:
        frontier.sort()
        _, g, state, line = frontier.pop(0)
        if problem.goal_test(state):
            return line
        if state not in closed:
            closed.add(state)
            for move in problem.actions(state):
                child = problem.result(state, move)
                cost = problem.path_cost(g, state, move, child)
                frontier.append((cost + h(child), cost, child, [*line, move]))
    return None


def is_consistent(h, graph):
    return all(h(p) <= 1 + h(p.after(move)) for p in graph for move in p.legal_moves())


def sharper(position):
    must_move = sum(
        card.rank == position.ranks
        and position.sets.count(card.suit) == 1
        and any(other.suit == card.suit for other in column[:index])
        for column in position.columns
        for index, card in enumerate(column)
    )
    return search.blocked_links(position) + must_move


def wide_beam(position):
    def breaks(position):
        pairs = (pair for column in position.columns for pair in pairwise(column))
        return sum(beneath.rank != card.rank + 1 for beneath, card in pairs)

    return search.beam(search.Problem(position), breaks, width=5, limit=20)


def minimax(game, state, depth=inf, evaluate=None):
    if game.is_terminal(state):
        return game.utility(state, "MAX")
    if depth == 0:
        return evaluate(state)
    children = [game.result(state, move) for move in game.actions(state)]
    values = [minimax(game, child, depth - 1, evaluate) for child in children]
    return max(values) if game.to_move(state) == "MAX" else min(values)


def alpha_beta_game(game, state, alpha=-inf, beta=inf):
    if game.is_terminal(state):
        return game.utility(state, "MAX")
    is_max = game.to_move(state) == "MAX"
    best = -inf if is_max else inf
    for move in game.actions(state):
        value = alpha_beta_game(game, game.result(state, move), alpha, beta)
        if is_max:
            best = max(best, value)
            if best >= beta:
                break
            alpha = max(alpha, best)
        else:
            best = min(best, value)
            if best <= alpha:
                break
            beta = min(beta, best)
    return best


def negamax(game, state, alpha=-inf, beta=inf):
    if game.terminal_test(state):
        return game.utility(state, game.to_move(state))
    for move in game.actions(state):
        alpha = max(alpha, -negamax(game, game.result(state, move), -beta, -alpha))
        if alpha >= beta:
            break
    return alpha


def alpha_beta(tree, score, alpha=-inf, beta=inf, is_max=True):
    if isinstance(tree, str):
        return score(tree)
    for child in tree:
        value = alpha_beta(child, score, alpha, beta, not is_max)
        if is_max:
            alpha = max(alpha, value)
        else:
            beta = min(beta, value)
        if alpha >= beta:
            break
    return alpha if is_max else beta


def two_levels(tree, score):
    """Not an answer: it has no β."""
    best = -inf
    for branch in tree:
        worst = inf
        for leaf in branch:
            if (worst := min(worst, score(leaf))) <= best:
                break
        best = max(best, worst)
    return best


def expectimax(tree):
    if isinstance(tree, list):
        return max(expectimax(child) for child in tree)
    if isinstance(tree, tuple):
        return sum(p * expectimax(child) for p, child in tree)
    return tree


def ucb1(total, visits, parent_visits, c):
    if visits == 0:
        return inf
    return total / visits + c * sqrt(log(parent_visits) / visits)


def mcts(game, iterations, random):
    visits, totals = {game.initial: 0}, {}

    def bound(parent, child):
        return ucb1(totals.get(child, 0), visits.get(child, 0), visits[parent], 1.4)

    for _ in range(iterations):
        state, path = game.initial, []
        while state in visits and not game.is_terminal(state):
            children = [game.result(state, move) for move in game.actions(state)]
            child = max(children, key=lambda child, state=state: bound(state, child))
            path.append((child, game.to_move(state)))
            state = child
        while not game.is_terminal(state):
            state = game.result(state, random.choice(game.actions(state)))
        visits[game.initial] += 1
        for node, mover in path:
            visits[node] = visits.get(node, 0) + 1
            totals[node] = totals.get(node, 0) + game.utility(state, mover)
    moves = game.actions(game.initial)
    return max(moves, key=lambda move: visits.get(game.result(game.initial, move), 0))


def td_update(values, state, reward, next_state, alpha):
    values[state] += alpha * (reward + values[next_state] - values[state])
