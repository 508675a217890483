"""Problems and games that are not Spider, and answers to them that share no code with `search`."""

from collections import namedtuple
from math import inf

# The distances of Russell and Norvig's map of Romania.
ROADS = """Arad Zerind 75, Arad Sibiu 140, Arad Timisoara 118, Zerind Oradea 71, Oradea Sibiu 151,
Timisoara Lugoj 111, Lugoj Mehadia 70, Mehadia Drobeta 75, Drobeta Craiova 120, Craiova Rimnicu 146,
Craiova Pitesti 138, Sibiu Fagaras 99, Sibiu Rimnicu 80, Rimnicu Pitesti 97, Fagaras Bucharest 211,
Pitesti Bucharest 101, Bucharest Giurgiu 90"""
LINES = """Arad 366, Bucharest 0, Craiova 160, Drobeta 242, Fagaras 176, Giurgiu 77, Lugoj 244,
Mehadia 241, Oradea 380, Pitesti 100, Rimnicu 193, Sibiu 253, Timisoara 329, Zerind 374"""
STRAIGHT = {town: int(miles) for town, miles in map(str.split, LINES.split(","))}
MAP = {town: {} for town in STRAIGHT}
for one, other, miles in map(str.split, ROADS.split(",")):
    MAP[one][other] = MAP[other][one] = int(miles)

TWO_PLY = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]


class Route:
    """In the words of the third edition."""

    def __init__(self, initial="Arad", goal="Bucharest", roads=MAP):
        self.initial, self.goal, self.roads = initial, goal, roads

    def actions(self, state):
        return list(self.roads[state])

    def result(self, state, action):
        return action

    def goal_test(self, state):
        return state == self.goal

    def path_cost(self, c, state1, action, state2):
        return c + self.roads[state1][state2]

    def h(self, node):
        return STRAIGHT[node.state]


class EightPuzzle:
    """In the words of the fourth edition. An action is the square that the blank goes to."""

    def __init__(self, initial):
        self.initial = initial

    def actions(self, state):
        row, column = divmod(list(state).index(0), 3)
        return (s for s in range(9) if abs(s // 3 - row) + abs(s % 3 - column) == 1)

    def result(self, state, action):
        tiles = list(state)
        tiles[tiles.index(0)], tiles[action] = tiles[action], 0
        return tuple(tiles) if isinstance(state, tuple) else tiles

    def is_goal(self, state):
        return list(state) == list(range(9))

    def action_cost(self, state1, action, state2):
        return 1


def manhattan(state):
    return sum(abs(s // 3 - t // 3) + abs(s % 3 - t % 3) for s, t in enumerate(state) if t)


def cheapest(roads):
    """Floyd and Warshall's algorithm."""
    best = {(a, b): 0 if a == b else roads[a].get(b, inf) for a in roads for b in roads}
    for via in roads:
        for a, b in best:
            best[a, b] = min(best[a, b], best[a, via] + best[via, b])
    return best


Board = namedtuple("Board", "to_move marks")
THREES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


class TicTacToe:
    """As in the third edition, a state holds a dict, and so can't be hashed."""

    def __init__(self, *played):
        self.initial = Board("X", {})
        for square in played:
            self.initial = self.result(self.initial, square)

    def to_move(self, state):
        return state.to_move

    def actions(self, state):
        return [square for square in range(9) if square not in state.marks]

    def result(self, state, move):
        return Board("XO"[state.to_move == "X"], {**state.marks, move: state.to_move})

    def utility(self, state, player):
        get = state.marks.get
        winner = next((get(a) for a, b, c in THREES if get(a) and get(a) == get(b) == get(c)), None)
        return 0 if winner is None else 1 if winner == player else -1

    def terminal_test(self, state):
        return bool(self.utility(state, "X")) or not self.actions(state)


class TakeAgain:
    """Take the coin at either end of a row. Whoever takes an even one moves again."""

    def __init__(self, coins):
        self.initial = tuple(coins), 0, 0

    def to_move(self, state):
        return state[1]

    def actions(self, state):
        return [0, -1]

    def result(self, state, end):
        coins, player, lead = state
        rest, coin = coins[:-1] if end else coins[1:], coins[end]
        return rest, (player + coin) % 2, lead - coin if player else lead + coin

    def is_terminal(self, state):
        return not state[0]

    def utility(self, state, player):
        return -state[2] if player else state[2]


def plain_value(game, state, player, depth=-1, evaluate=None, other=min):
    is_over = getattr(game, "terminal_test", None) or game.is_terminal
    if is_over(state):
        return game.utility(state, player)
    if not depth:
        return evaluate(state)
    children = [game.result(state, move) for move in game.actions(state)]
    values = [plain_value(game, child, player, depth - 1, evaluate, other) for child in children]
    return max(values) if game.to_move(state) == player else other(values)


def random_lists(chooser, depth):
    """Ragged, and with many ties."""
    return [
        random_lists(chooser, depth - 1)
        if depth and chooser.random() < 0.8
        else chooser.randint(-4, 4)
        for _ in range(chooser.randint(1, 3))
    ]


def negamax(tree, read, alpha=-inf, beta=inf, sign=1):
    """Alpha-beta in another form than ours. It notes the leaves that it reads."""
    if not isinstance(tree, list):
        read.append(tree)
        return sign * tree
    for child in tree:
        alpha = max(alpha, -negamax(child, read, -beta, -alpha, -sign))
        if alpha >= beta:
            break
    return alpha
