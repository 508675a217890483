"""Right answers to the exercises on game trees."""

from math import inf, log, sqrt


def minimax(game, state, depth=inf, evaluate=None):
    if game.is_terminal(state):
        return game.utility(state, "MAX")
    if depth == 0:
        return evaluate(state)
    children = [game.result(state, move) for move in game.actions(state)]
    values = [minimax(game, child, depth - 1, evaluate) for child in children]
    return max(values) if game.to_move(state) == "MAX" else min(values)


def minimax_in_two_halves(game, state, depth=inf, evaluate=None):
    def max_value(state, moves):
        if game.terminal_test(state):
            return game.utility(state, "MAX")
        if moves >= depth:
            return evaluate(state)
        value = -inf
        for move in game.actions(state):
            value = max(value, min_value(game.result(state, move), moves + 1))
        return value

    def min_value(state, moves):
        if game.terminal_test(state):
            return game.utility(state, "MAX")
        if moves >= depth:
            return evaluate(state)
        value = inf
        for move in game.actions(state):
            value = min(value, max_value(game.result(state, move), moves + 1))
        return value

    return max_value(state, 0)


def plain_negamax(game, state):
    if game.is_terminal(state):
        return game.utility(state, game.to_move(state))
    best = None
    for move in game.actions(state):
        worth = -plain_negamax(game, game.result(state, move))
        if best is None or worth > best:
            best = worth
    return best


def ordered_lookahead(game, state, depth, evaluate, alpha=-inf, beta=inf, sign=1):
    """It tries first the moves that look best, so it evaluates states above the limit too."""

    def estimate(state):
        return sign * (game.utility(state, "MAX") if game.is_terminal(state) else evaluate(state))

    if depth <= 0 or game.is_terminal(state):
        return estimate(state)
    children = [game.result(state, move) for move in game.actions(state)]
    for child in sorted(children, key=estimate, reverse=True):
        worth = -ordered_lookahead(game, child, depth - 1, evaluate, -beta, -alpha, -sign)
        alpha = max(alpha, worth)
        if alpha >= beta:
            break
    return alpha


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


def soft_negamax(game, state, alpha=-inf, beta=inf):
    if game.is_terminal(state):
        return game.utility(state, game.to_move(state))
    best = -inf
    children = [game.result(state, move) for move in game.actions(state)]
    for child in children:
        worth = -soft_negamax(game, child, -beta, -alpha)
        if worth > best:
            best = worth
            alpha = max(alpha, worth)
        if alpha >= beta:
            break
    return best


class FailHard:
    def __init__(self, game):
        self.game = game

    def children(self, state):
        for move in self.game.actions(state):
            yield self.game.result(state, move)

    def highest(self, state, alpha, beta):
        if self.game.is_terminal(state):
            return self.game.utility(state, "MAX")
        for child in self.children(state):
            value = self.lowest(child, alpha, beta)
            if value >= beta:
                return beta
            if value > alpha:
                alpha = value
        return alpha

    def lowest(self, state, alpha, beta):
        if self.game.is_terminal(state):
            return -self.game.utility(state, "MIN")
        for child in self.children(state):
            value = self.highest(child, alpha, beta)
            if value <= alpha:
                return alpha
            if value < beta:
                beta = value
        return beta


def fail_hard(game, state):
    return FailHard(game).highest(state, -inf, inf)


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


def negamax_on_lists(tree, score, alpha=-inf, beta=inf, sign=1):
    if not isinstance(tree, list):
        return sign * score(tree)
    best = -inf
    for child in tree:
        best = max(best, -negamax_on_lists(child, score, -beta, -max(alpha, best), -sign))
        if best >= beta:
            return best
    return best


def alpha_beta_by_depth(tree, score):
    def value(node, depth, alpha, beta):
        if isinstance(node, str):
            return score(node)
        waiting, values = list(node), []
        while waiting and alpha < beta:
            values.append(value(waiting.pop(0), depth + 1, alpha, beta))
            if depth % 2 == 0:
                alpha = max(alpha, values[-1])
            else:
                beta = min(beta, values[-1])
        return min(values) if depth % 2 else max(values)

    return value(tree, 0, -inf, inf)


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


def expectimax_by_loops(tree):
    if isinstance(tree, int | float):
        return tree
    if isinstance(tree, tuple):
        mean = 0
        for pair in tree:
            if pair[0] > 0:
                mean += pair[0] * expectimax_by_loops(pair[1])
        return mean
    best = -inf
    for child in tree:
        value = expectimax_by_loops(child)
        if value > best:
            best = value
    return best


def expectimax_by_weight(tree, weight=1):
    match tree:
        case list():
            return sorted(expectimax_by_weight(child, weight) for child in tree)[-1]
        case tuple():
            return sum(expectimax_by_weight(child, weight * p) for p, child in tree)
    return weight * tree


def expectiminimax(tree, is_max=True):
    if isinstance(tree, list):
        values = [expectiminimax(child, not is_max) for child in tree]
        return max(values) if is_max else min(values)
    if isinstance(tree, tuple):
        return sum(p * expectiminimax(child, is_max) for p, child in tree)
    return tree


def expectinegamax(tree, sign=1):
    match tree:
        case list():
            return max(-expectinegamax(child, -sign) for child in tree)
        case tuple():
            return sum(expectinegamax(child, sign) * p for p, child in tree if p)
    return sign * tree


def expectiminimax_in_parts(tree):
    def value(node, turn):
        if isinstance(node, int | float):
            return node
        return mean(node, turn) if isinstance(node, tuple) else best(node, turn)

    def mean(pairs, turn):
        total = 0
        for pair in pairs:
            total += pair[0] * value(pair[1], turn)
        return total

    def best(children, turn):
        return sorted(value(child, turn + 1) for child in children)[0 if turn % 2 else -1]

    return value(tree, 0)


def ucb1(total, visits, parent_visits, c):
    if visits == 0:
        return inf
    return total / visits + c * sqrt(log(parent_visits) / visits)


def ucb1_in_parts(total, visits, parent_visits, c):
    if visits < 1 or parent_visits < 1:
        return inf
    mean = total / visits
    bonus = (log(parent_visits) / visits) ** 0.5 if parent_visits > 1 else 0
    return mean + c * bonus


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


class Node:
    def __init__(self, game, state, parent=None, move=None):
        self.state, self.parent, self.move = state, parent, move
        self.children, self.visits, self.wins = [], 0, 0
        self.untried = [] if game.is_terminal(state) else game.actions(state)

    def bound(self):
        return self.wins / self.visits + sqrt(2 * log(self.parent.visits) / self.visits)


def mcts_with_nodes(game, iterations, random):
    """It counts wins as 1 and losses as 0, and expands in a random order."""
    root = Node(game, game.initial)
    for _ in range(iterations):
        node = root
        while node.children and not node.untried:
            node = max(node.children, key=Node.bound)
        if node.untried:
            move = node.untried.pop(random.randrange(len(node.untried)))
            node.children.append(Node(game, game.result(node.state, move), node, move))
            node = node.children[-1]
        end = node.state
        while not game.is_terminal(end):
            end = game.result(end, random.choice(game.actions(end)))
        winner = "MAX" if game.utility(end, "MAX") > 0 else "MIN"
        while node:
            node.visits += 1
            node.wins += game.to_move(node.state) != winner
            node = node.parent
    return max(root.children, key=lambda child: child.visits).move


def recursive_mcts(game, iterations, random):
    """It negates a reward on the way up, breaks ties by lot, and chooses by the mean."""
    counts = {}

    def rollout(state):
        if game.is_terminal(state):
            return game.utility(state, game.to_move(state))
        return -rollout(game.result(state, random.choice(game.actions(state))))

    def visit(state):
        if game.is_terminal(state):
            return rollout(state)
        if state not in counts:
            counts[state] = {move: [0, 0] for move in game.actions(state)}
            return rollout(state)
        edges = counts[state]
        visits = sum(edge[1] for edge in edges.values())
        move = max(edges, key=lambda move: (ucb1(*edges[move], visits, 1), random.random()))
        reward = -visit(game.result(state, move))
        edges[move][0] += reward
        edges[move][1] += 1
        return reward

    for _ in range(iterations):
        visit(game.initial)
    edges = counts[game.initial]
    return max(edges, key=lambda move: edges[move][0] / edges[move][1])
